"""The deal of each day, and who won it."""

import sqlite3
from dataclasses import dataclass
from datetime import date, timedelta

from data.database import reads, writes
from freecell.variants import Variant

# A daily counts only if it was won on its own day.
_WINS = """
    attempts a JOIN results r ON r.attempt = a.id
        AND a.day IS NOT NULL AND date(r.won_at, 'unixepoch') = a.day
"""
_LISTED_WINS = f"""
    members m JOIN players p ON p.id = m.player JOIN {_WINS}
    WHERE m.server = :server AND a.player = m.player AND CASE WHEN json_valid(p.preferences)
        THEN json_extract(p.preferences, '$.leaderboard') IS NOT 0 END
"""


@dataclass(frozen=True, slots=True)
class Daily:
    deal: int
    par: int


@dataclass(frozen=True, slots=True)
class Standing:
    """A line of a leaderboard. Helped wins rank apart, after the others."""

    name: str
    helped: bool
    rank: int
    wins: int = 1
    moves: int = 0
    undos: int = 0
    seconds: float = 0


def _find(connection: sqlite3.Connection, day: str, variant: Variant) -> Daily | None:
    query = "SELECT deal, par FROM dailies WHERE day = ? AND variant = ?"
    row = connection.execute(query, (day, variant.key)).fetchone()
    return None if row is None else Daily(*row)


find = reads(_find)


@writes
def fix(connection: sqlite3.Connection, day: str, variant: Variant, daily: Daily) -> Daily:
    """The first deal stored for a day stays, whatever a later release would choose."""
    connection.execute(
        "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?)",
        (day, variant.key, daily.deal, daily.par),
    )
    return _find(connection, day, variant) or daily


@reads
def streak(connection: sqlite3.Connection, player: int, today: str) -> int:
    """Days in a row with a daily won, up to today or, while today is open, yesterday."""
    query = f"SELECT DISTINCT a.day FROM {_WINS} WHERE a.player = ?"
    won = {date.fromisoformat(day) for (day,) in connection.execute(query, (player,))}
    day = date.fromisoformat(today)
    if day not in won:
        day -= timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in won:
        length += 1
    return length


@reads
def standings_of_day(
    connection: sqlite3.Connection, server: int, day: str, variant: Variant
) -> list[Standing]:
    rows = connection.execute(
        f"""SELECT m.name, r.helped, r.moves, r.undos, r.seconds,
                rank() OVER (PARTITION BY r.helped ORDER BY r.moves, r.undos, r.seconds) AS rank
            FROM {_LISTED_WINS} AND a.day = :day AND a.variant = :variant
            ORDER BY r.helped, rank, r.won_at""",
        {"server": server, "day": day, "variant": variant.key},
    )
    return [Standing(**row) for row in rows]


@reads
def standings_of_all_time(
    connection: sqlite3.Connection, server: int, variant: Variant | None
) -> list[Standing]:
    rows = connection.execute(
        f"""SELECT m.name, r.helped, count(*) AS wins,
                rank() OVER (PARTITION BY r.helped ORDER BY count(*) DESC) AS rank
            FROM {_LISTED_WINS} AND a.variant = coalesce(:variant, a.variant)
            GROUP BY m.player, r.helped ORDER BY r.helped, rank, max(r.won_at)""",
        {"server": server, "variant": variant and variant.key},
    )
    return [Standing(**row) for row in rows]
