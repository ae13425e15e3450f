"""A player's record in each variant."""

import sqlite3
from dataclasses import dataclass

from data.database import reads
from freecell.variants import VARIANTS


@dataclass(frozen=True, slots=True)
class Win:
    """`deal` is None while it is a secret."""

    deal: int | None
    moves: int
    par: int | None
    seconds: float


@dataclass(slots=True)
class Record:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: Win | None = None
    fastest: Win | None = None

    def add_win(self, win: Win) -> None:
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        if self.fewest_moves is None or win.moves < self.fewest_moves.moves:
            self.fewest_moves = win
        if self.fastest is None or win.seconds < self.fastest.seconds:
            self.fastest = win


@reads
def records(connection: sqlite3.Connection, player: int, today: str) -> dict[str, Record]:
    """Attempts count from their first move, in that order. Imported games do not count.

    An attempt that is not won ends the streak, unless it is still being played and no other
    was started while it was put away.
    """
    rows = connection.execute(
        """SELECT a.variant, a.deal, a.walked_away, a.kind, r.moves, r.par, r.seconds,
               a.day IS :today OR a.race IN (SELECT id FROM races WHERE id = a.race
                   AND stage = 'running') AS open,
               a.id IN (SELECT g.attempt FROM slots s JOIN games g ON g.id = s.game
                   WHERE s.player = :player AND g.status = 'playing') AS in_play
           FROM attempts a LEFT JOIN results r ON r.attempt = a.id
           WHERE a.player = :player AND a.kind != 'imported' AND a.started_at IS NOT NULL
           ORDER BY a.started_at, a.id""",
        {"player": player, "today": today},
    ).fetchall()
    latest = {row["variant"]: row for row in rows}
    by_variant = {key: Record() for key in VARIANTS}
    for row in rows:
        record = by_variant.get(row["variant"], Record())
        record.played += 1
        if row["moves"] is not None:
            deal = None if row["open"] else row["deal"]
            record.add_win(Win(deal, row["moves"], row["par"], row["seconds"]))
            continue
        undecided = row["in_play"] and (row["kind"] == "casual" or row["open"])
        if not undecided or (row["walked_away"] and row is not latest[row["variant"]]):
            record.streak = 0
    return by_variant
