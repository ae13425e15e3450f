"""Reading games."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from data import codec
from data.database import reads
from data.errors import UnreadableSaveError
from data.records import Kind, Origin, Result, Save, Status
from freecell.game import Game, Step
from freecell.position import Position
from freecell.variants import VARIANTS, AutoPlay

_FIELDS = {
    **{name: f"g.{name}" for name in ("id", "attempt", "status", "autoplay", "version")},
    **{name: f"g.{name}" for name in ("moves", "recorded", "par", "line")},
    **{name: f"a.{name}" for name in ("player", "kind", "variant", "deal", "day", "race")},
    **{name: f"a.{name}" for name in ("hints", "undos", "started_at")},
    **{f"won_{name}": f"r.{name}" for name in ("moves", "par", "hints", "undos", "helped")},
    "won_at": "r.won_at",
    "seconds": "r.seconds",
    "step": "CAST(s.step AS TEXT)",
    "race_running": "(SELECT stage = 'running' FROM races WHERE id = a.race)",
}
# One JSON column: sqlite3 gives up the GIL for each column, and a busy bot is slow to return it.
SAVE_JSON = f"json_array({', '.join(_FIELDS.values())})"
SAVE_JOINS = """
    LEFT JOIN attempts a ON a.id = g.attempt
    LEFT JOIN results r ON r.attempt = g.attempt
    LEFT JOIN steps s ON s.game = g.id AND s.number = g.moves
"""


@contextmanager
def _decoding(game: int) -> Iterator[None]:
    try:
        yield
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise UnreadableSaveError(f"Game {game} cannot be read: {error!r}") from error


def save_from(text: str) -> Save | None:
    """From `SAVE_JSON`; None where an outer join found no game."""
    row = dict(zip(_FIELDS, json.loads(text), strict=True))
    if row["id"] is None:
        return None
    with _decoding(row["id"]):
        variant = VARIANTS[row["variant"]]
        result = None
        if row["won_at"] is not None:
            figures = (row[f"won_{name}"] for name in ("moves", "par", "hints", "undos"))
            moves, par, hints, undos = figures
            helped = bool(row["won_helped"])
            result = Result(row["won_at"], row["seconds"], moves, par, hints, undos, helped)
        return Save(
            id=row["id"],
            owner=row["player"],
            attempt=row["attempt"],
            origin=Origin(Kind(row["kind"]), variant, row["deal"], row["day"], row["race"]),
            race_running=bool(row["race_running"]),
            status=Status(row["status"]),
            autoplay=AutoPlay(row["autoplay"]),
            version=int(row["version"]),
            moves=int(row["moves"]),
            recorded=int(row["recorded"]),
            par=row["par"],
            line=codec.decode_moves(row["line"]),
            hints=int(row["hints"]),
            undos=int(row["undos"]),
            started=row["started_at"] is not None,
            step=codec.decode_step(row["step"], variant),
            result=result,
        )


def find_save(connection: sqlite3.Connection, game: int) -> Save | None:
    query = f"SELECT {SAVE_JSON} FROM games g {SAVE_JOINS} WHERE g.id = ?"
    row = connection.execute(query, (game,)).fetchone()
    return None if row is None else save_from(row[0])


def fetch_save(connection: sqlite3.Connection, game: int) -> Save:
    save = find_save(connection, game)
    if save is None:
        raise UnreadableSaveError(f"Game {game} is missing")
    return save


def fetch_start(connection: sqlite3.Connection, save: Save) -> Position:
    row = connection.execute("SELECT start FROM attempts WHERE id = ?", (save.attempt,)).fetchone()
    with _decoding(save.id):
        return codec.decode_position(row[0], save.variant)


find = reads(find_save)
start = reads(fetch_start)


@reads
def step(connection: sqlite3.Connection, save: Save, number: int) -> Step:
    query = "SELECT step FROM steps WHERE game = ? AND number = ?"
    row = connection.execute(query, (save.id, number)).fetchone()
    with _decoding(save.id):
        return codec.decode_step(row[0], save.variant)


@reads
def history(connection: sqlite3.Connection, save: Save) -> Game:
    """The game from its start to the present step, without what was undone."""
    query = "SELECT step FROM steps WHERE game = ? AND number <= ? ORDER BY number"
    rows = connection.execute(query, (save.id, save.moves)).fetchall()
    with _decoding(save.id):
        if len(rows) != save.moves + 1:
            raise ValueError("steps are missing")
        steps = tuple(codec.decode_step(row[0], save.variant) for row in rows)
    return Game(fetch_start(connection, save), steps)
