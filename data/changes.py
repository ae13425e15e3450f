"""Changes to one game. Each checks the version that it was decided on."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from data import codec, racers
from data.database import writes
from data.errors import ConflictError
from data.players import patch_preferences
from data.records import Save, Status
from data.saves import fetch_save
from freecell.game import Step
from freecell.moves import Move
from freecell.variants import AutoPlay


def update(connection: sqlite3.Connection, changed: Save, now: float) -> Save:
    """Store `changed` as the next version of the game."""
    _write(connection, changed, now)
    return _as_stored(connection, changed)


def _write(connection: sqlite3.Connection, changed: Save, now: float) -> None:
    """A win and its record go together."""
    cursor = connection.execute(
        """UPDATE games SET version = version + 1, status = ?, autoplay = ?, moves = ?,
               recorded = ?, par = ?, line = ?
           WHERE id = ? AND version = ?""",
        (
            changed.status.value,
            changed.autoplay.value,
            changed.moves,
            changed.recorded,
            changed.par,
            codec.encode_moves(changed.line),
            changed.id,
            changed.version,
        ),
    )
    if cursor.rowcount != 1:
        raise ConflictError(f"Game {changed.id} is no longer at version {changed.version}")
    if changed.status is Status.WON:
        _record_win(connection, changed, now)
    racers.note_progress(connection, changed, now)


def _as_stored(connection: sqlite3.Connection, changed: Save) -> Save:
    """The end of a game may have made a result or closed a race; any other change is known."""
    if changed.status is Status.PLAYING:
        return replace(changed, version=changed.version + 1)
    return fetch_save(connection, changed.id)


def insert_steps(
    connection: sqlite3.Connection, game: int, first: int, steps: Sequence[Step]
) -> None:
    connection.executemany(
        "INSERT INTO steps VALUES (?, ?, ?)",
        [(game, number, codec.encode_step(step)) for number, step in enumerate(steps, first)],
    )


def count_undos(connection: sqlite3.Connection, save: Save, undos: int) -> None:
    connection.execute("UPDATE attempts SET undos = undos + ? WHERE id = ?", (undos, save.attempt))


def status_of(step: Step) -> Status:
    return Status.WON if step.position.won else Status.PLAYING


@writes
def append(
    connection: sqlite3.Connection,
    save: Save,
    steps: Sequence[Step],
    line: tuple[Move, ...],
    now: float,
) -> Save:
    """Make moves, dropping whatever could have been redone."""
    moves, last = save.moves + len(steps), steps[-1]
    changed = replace(
        save,
        step=last,
        moves=moves,
        recorded=moves,
        line=line,
        status=status_of(last),
        started=True,
    )
    _write(connection, changed, now)
    if save.recorded > save.moves:
        connection.execute("DELETE FROM steps WHERE game = ? AND number > ?", (save.id, save.moves))
    insert_steps(connection, save.id, save.moves + 1, steps)
    if not save.started:
        connection.execute("UPDATE attempts SET started_at = ? WHERE id = ?", (now, save.attempt))
    return _as_stored(connection, changed)


@writes
def seek(connection: sqlite3.Connection, save: Save, number: int, step: Step, now: float) -> Save:
    """Undo or redo to a recorded step. Each move taken back counts as an undo."""
    undone = max(save.moves - number, 0)
    if undone:
        count_undos(connection, save, undone)
    changed = replace(
        save, step=step, moves=number, line=(), status=status_of(step), undos=save.undos + undone
    )
    return update(connection, changed, now)


@writes
def set_autoplay(
    connection: sqlite3.Connection, save: Save, mode: AutoPlay, par: int | None, now: float
) -> Save:
    """The hinted line held only for the old mode."""
    patch_preferences(connection, save.owner, {"autoplay": {save.variant.key: mode.value}})
    if mode is save.autoplay:
        return save
    return update(connection, replace(save, autoplay=mode, par=par, line=()), now)


@writes
def note_help(connection: sqlite3.Connection, save: Save) -> None:
    connection.execute("UPDATE attempts SET helped = 1 WHERE id = ?", (save.attempt,))


@writes
def note_hint(connection: sqlite3.Connection, save: Save, line: tuple[Move, ...]) -> Save:
    """Keep the hinted line. The version stays, since the table has not changed."""
    connection.execute(
        """UPDATE attempts SET helped = 1,
               hints = hints + (SELECT hinted_version IS NOT version FROM games WHERE id = ?)
           WHERE id = ?""",
        (save.id, save.attempt),
    )
    cursor = connection.execute(
        "UPDATE games SET line = ?, hinted_version = version WHERE id = ? AND version = ?",
        (codec.encode_moves(line), save.id, save.version),
    )
    if cursor.rowcount != 1:
        raise ConflictError(f"Game {save.id} changed during a hint")
    return fetch_save(connection, save.id)


def _record_win(connection: sqlite3.Connection, save: Save, now: float) -> None:
    # Another game of the same cards is a rehearsal, and an import may be of any position reached.
    connection.execute(
        """INSERT OR IGNORE INTO results
           SELECT a.id, :now, max(:now - a.dealt_at, 0), :moves, :par, a.hints, a.undos,
               a.helped OR a.kind IN ('daily', 'race') AND EXISTS (
                   SELECT 1 FROM attempts other
                   WHERE other.player = a.player AND other.id != a.id
                       AND (other.start = a.start OR other.kind = 'imported' AND other.id > a.id))
           FROM attempts a WHERE a.id = :attempt""",
        {"now": now, "moves": save.moves, "par": save.par, "attempt": save.attempt},
    )
