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
    """An attempt counts from its first move, unless it was imported.

    A streak ends when a started attempt is left, or its daily or race closes before it is won.
    """
    rows = connection.execute(
        """SELECT a.id, a.variant, a.kind, a.deal, a.left_at, r.won_at, r.moves, r.seconds,
               CASE WHEN a.day < :today THEN CAST(strftime('%s', a.day, '+1 day') AS REAL)
                    WHEN races.stage = 'finished' THEN races.active_at END AS closed_at
           FROM attempts a LEFT JOIN results r ON r.attempt = a.id
           LEFT JOIN races ON races.id = a.race
           WHERE a.player = :player AND a.kind != 'imported' AND a.started_at IS NOT NULL""",
        {"player": player, "today": today},
    )
    by_variant = {key: Record() for key in VARIANTS}
    outcomes: list[tuple[float, int, Record, Win | None]] = []
    for row in rows:
        record = by_variant.get(row["variant"], Record())
        record.played += 1
        lost_at = row["left_at"] or (None if row["won_at"] else row["closed_at"])
        if lost_at:
            outcomes.append((lost_at, row["id"], record, None))
        if row["won_at"]:
            public = row["kind"] == "casual" or row["closed_at"]
            win = Win(row["deal"] if public else None, row["moves"], row["seconds"])
            outcomes.append((row["won_at"], row["id"], record, win))
    for _, _, record, outcome in sorted(outcomes, key=lambda each: each[:2]):
        if outcome:
            record.add_win(outcome)
        else:
            record.streak = 0
    return by_variant
