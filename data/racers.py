"""A racer's progress, written in the same transaction as the move that made it."""

import sqlite3

from data.records import Save


def touch(connection: sqlite3.Connection, race: int, now: float) -> None:
    """Mark the race's message as outdated, and end the race if nobody is left playing."""
    connection.execute(
        """UPDATE races SET revision = revision + 1, active_at = :now, stage = CASE
               WHEN EXISTS (SELECT 1 FROM racers WHERE race = :race AND status = 'playing')
                   THEN stage
               WHEN stage = 'lobby' THEN 'cancelled'
               WHEN stage = 'running' THEN 'finished'
               ELSE stage END
           WHERE id = :race""",
        {"race": race, "now": now},
    )


def note_progress(connection: sqlite3.Connection, save: Save, now: float) -> None:
    """A finish is final: undoing a won race game does not give the place back."""
    if save.origin.race is None or not save.race_running:
        return
    connection.execute(
        """UPDATE racers SET status = :status, cards_home = :home, moves = :moves,
               finished_at = CASE WHEN :status = 'won' THEN :now END,
               helped = coalesce((SELECT helped FROM results WHERE attempt = :attempt), 0)
           WHERE race = :race AND player = :player AND status != 'won'
               AND (SELECT stage FROM races WHERE id = :race) = 'running'""",
        {
            "status": save.status.value,
            "home": save.position.cards_home,
            "moves": save.moves,
            "now": now,
            "attempt": save.attempt,
            "race": save.origin.race,
            "player": save.owner,
        },
    )
    touch(connection, save.origin.race, now)
