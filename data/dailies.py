"""The deal of each day, and who played it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from data.engines import Transaction
from freecell.variants import Variant

# The kind is written out in each query, since the indexes on `day` hold only that kind.
WON_IN_TIME = """attempts a JOIN results r
    ON r.attempt = a.id AND a.kind = 'daily' AND r.won_at < a.closes_at"""


@dataclass(frozen=True, slots=True)
class Daily:
    deal: int
    par: int


class Entry(NamedTuple):
    """A started daily, or deal of an event. Its figures are None unless it was won in time."""

    player: int
    name: str
    # As stored, for `players.decode_preferences`.
    preferences: str
    variant: str
    day: str
    moves: int | None
    par: int | None
    undos: int | None
    seconds: float | None
    helped: int | None
    messages: int | None
    won_at: float | None
    event: int | None = None
    # Which of the event's deals it is.
    stage: int | None = None


class Played(NamedTuple):
    """One player's started daily. `helped` is None unless it was won in time."""

    day: str
    variant: str
    helped: int | None


class WinCount(NamedTuple):
    player: int
    helped: int
    wins: int


async def find(tx: Transaction, day: str, variant: Variant) -> Daily | None:
    query = "SELECT deal, par FROM dailies WHERE day = $1 AND variant = $2"
    row = await tx.one(query, day, variant.key)
    return None if row is None else Daily(*row)


async def add(tx: Transaction, day: str, variant: Variant, daily: Daily) -> Daily:
    """The first deal stored for a day stays, whatever a later release would choose."""
    await tx.execute(
        "INSERT INTO dailies (day, variant, deal, par) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT DO NOTHING",
        *(day, variant.key, daily.deal, daily.par),
    )
    return await find(tx, day, variant) or daily


async def games_as_long_as_win(
    tx: Transaction, player: int, day: str, variant: Variant
) -> list[int]:
    """The player's games of that daily that record as many moves as its result, oldest first."""
    rows = await tx.all(
        f"""SELECT g.id FROM {WON_IN_TIME} JOIN games g ON g.attempt = a.id AND g.recorded = r.moves
            WHERE a.player = $1 AND a.day = $2 AND a.variant = $3 ORDER BY g.id LIMIT 10""",
        *(player, day, variant.key),
    )
    return [row[0] for row in rows]


async def unwon_games(
    tx: Transaction, server: int, day: str, variant: Variant, most: int
) -> list[int]:
    """The longest game of each member who started that daily and has not won it."""
    rows = await tx.all(
        """SELECT (SELECT id FROM games WHERE attempt = a.id ORDER BY moves DESC, id LIMIT 1)
           FROM members m CROSS JOIN attempts a
           WHERE m.server = $1 AND a.player = m.player AND a.kind = 'daily' AND a.day = $2
               AND a.variant = $3 AND a.started_at < a.closes_at
               AND NOT EXISTS (SELECT 1 FROM results WHERE attempt = a.id)
           ORDER BY a.id LIMIT $4""",
        *(server, day, variant.key, most),
    )
    return [game for (game,) in rows if game]


async def record_before(
    tx: Transaction, player: int, variant: Variant, day: str
) -> tuple[int, int]:
    """How many earlier dailies the player won without help, and the fewest moves over par."""
    ((count, best),) = await tx.all(
        f"""SELECT count(*), coalesce(min(r.moves - r.par), 0) FROM {WON_IN_TIME}
            WHERE a.player = $1 AND a.day < $2 AND a.variant || '' = $3 AND r.helped = 0""",
        *(player, day, variant.key),
    )
    return count, best


async def days_won(tx: Transaction, player: int) -> set[str]:
    query = f"SELECT DISTINCT a.day FROM {WON_IN_TIME} WHERE a.player = $1"
    return {row[0] for row in await tx.all(query, player)}


async def days_played(tx: Transaction, player: int) -> set[str]:
    query = "SELECT day FROM attempts WHERE player = $1 AND kind = 'daily'"
    return {row[0] for row in await tx.all(query, player)}


async def played_by(tx: Transaction, player: int) -> list[Played]:
    rows = await tx.all(
        """SELECT a.day, a.variant, r.helped FROM attempts a
           LEFT JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at
           WHERE a.player = $1 AND a.kind = 'daily' AND a.day IS NOT NULL
               AND a.started_at IS NOT NULL""",
        player,
    )
    return list(map(Played._make, rows))


async def late_wins(tx: Transaction, player: int) -> list[tuple[str, float]]:
    """The day and the time of each win of a daily that had closed."""
    wins = "SELECT a.day, r.won_at FROM attempts a JOIN results r ON r.attempt = a.id"
    rows = await tx.all(
        f"""{wins} WHERE a.player = $1 AND a.kind = 'daily' AND a.day IS NOT NULL
                AND r.won_at >= a.closes_at
            UNION {wins} WHERE a.player = $1 AND a.kind = 'past_daily'""",
        player,
    )
    return [(day, won_at) for day, won_at in rows]


async def entries(
    tx: Transaction, server: int, first: str, last: str, variant: Variant | None
) -> list[Entry]:
    """Of the server's members, from one day to another."""
    # CROSS JOIN makes SQLite start from the members, and not from everyone who played that day.
    rows = await tx.all(
        """SELECT m.player, m.name, p.preferences, a.variant, a.day,
               r.moves, r.par, r.undos, r.seconds, r.helped, r.messages, r.won_at
           FROM members m CROSS JOIN attempts a JOIN players p ON p.id = a.player
           LEFT JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at
           WHERE m.server = $1 AND a.player = m.player AND a.kind = 'daily'
               AND a.day BETWEEN $2 AND $3 AND a.variant = coalesce($4, a.variant)
               AND a.started_at < a.closes_at""",
        *(server, first, last, variant.key if variant else None),
    )
    return [Entry(*row) for row in rows]


async def win_counts(
    tx: Transaction, server: int, players: tuple[int, int], variant: Variant | None
) -> list[WinCount]:
    """Of the server's members whose ids lie in that range, without wins that are void there."""
    rows = await tx.all(
        f"""SELECT a.player, r.helped, count(*) FROM {WON_IN_TIME}
            WHERE a.player IN (
                    SELECT player FROM members WHERE server = $1 AND player BETWEEN $2 AND $3)
                AND a.variant = coalesce($4, a.variant) AND NOT EXISTS (
                    SELECT 1 FROM voids v WHERE v.server = $1
                        AND (v.player, v.day, v.variant) = (a.player, a.day, a.variant))
            GROUP BY a.player, r.helped""",
        *(server, *players, variant.key if variant else None),
    )
    return [WinCount(*row) for row in rows]


async def count_below(
    tx: Transaction, day: str, variant: Variant, score: Mapping[str, float], *, helped: bool
) -> tuple[int, int]:
    """How many of a day's wins, with or without help, sort below the score; and how many in all.

    `score` has values for three columns of `results`, which are compared in that order.
    """
    columns = ", ".join(f"r.{name}" for name in score)
    ((below, wins),) = await tx.all(
        f"""SELECT count(CASE WHEN ({columns}) < ($4, $5, $6) THEN 1 END), count(*)
            FROM {WON_IN_TIME} WHERE a.day = $1 AND a.variant = $2 AND r.helped = $3""",
        *(day, variant.key, int(helped)),
        *score.values(),
    )
    return below, wins


async def of_day(tx: Transaction, day: str) -> dict[str, int]:
    """The deals that have been chosen for that day, by variant."""
    rows = await tx.all("SELECT variant, deal FROM dailies WHERE day = $1", day)
    return {row[0]: row[1] for row in rows}


async def add_mark(tx: Transaction, day: str, mark: str) -> None:
    await tx.execute("INSERT INTO seen_dailies VALUES ($1, $2) ON CONFLICT DO NOTHING", day, mark)


async def has_mark(tx: Transaction, day: str, mark: str) -> bool:
    query = "SELECT 1 FROM seen_dailies WHERE day = $1 AND mark = $2"
    return await tx.one(query, day, mark) is not None


async def delete_marks_before(tx: Transaction, day: str) -> int:
    return await tx.execute("DELETE FROM seen_dailies WHERE day < $1", day)
