"""Players: their preferences, their current game, and forgetting them."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, fields

from data import racers
from data.database import Database, reads, writes
from data.errors import UnreadableSaveError
from data.records import Save
from data.saves import SAVE_JOINS, SAVE_JSON, save_from


@dataclass(frozen=True, slots=True)
class Preferences:
    theme: str = "green"
    colours: str = "two"
    contrast: bool = False
    text: bool = False
    language: str = "auto"
    # The language of the player's Discord when last seen; typed messages do not carry it.
    seen_language: str = ""
    verdict: bool = False
    private: bool = False
    leaderboard: bool = True
    # When `forget` last asked for confirmation.
    forget_asked: float = 0
    # By variant; a variant that is missing has its default.
    autoplay: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Player:
    """`save` holds the error if the current game cannot be read, so that the rest still works."""

    preferences: Preferences = field(default_factory=Preferences)
    save: Save | UnreadableSaveError | None = None


_PREFERENCE_NAMES = frozenset(entry.name for entry in fields(Preferences))
_LOAD = f"""
    SELECT p.preferences, {SAVE_JSON}
    FROM players p LEFT JOIN games g ON g.id = p.current_game {SAVE_JOINS} WHERE p.id = ?
"""


def enrol(connection: sqlite3.Connection, player: int) -> None:
    connection.execute("INSERT OR IGNORE INTO players (id) VALUES (?)", (player,))


def patch_preferences(
    connection: sqlite3.Connection, player: int, patch: dict[str, object]
) -> None:
    enrol(connection, player)
    connection.execute(
        """UPDATE players SET preferences =
           json_patch(CASE WHEN json_valid(preferences) THEN preferences ELSE '{}' END, ?)
           WHERE id = ?""",
        (json.dumps(patch), player),
    )


set_preferences = writes(patch_preferences)


@reads
def load(connection: sqlite3.Connection, player: int) -> Player:
    row = connection.execute(_LOAD, (player,)).fetchone()
    if row is None:
        return Player()
    preferences = Preferences()
    with suppress(AttributeError, TypeError, ValueError):
        stored = json.loads(row["preferences"])
        preferences = Preferences(**{key: stored[key] for key in stored.keys() & _PREFERENCE_NAMES})
    try:
        return Player(preferences, save_from(row[1]))
    except UnreadableSaveError as error:
        return Player(preferences, error)


async def forget(database: Database, player: int, now: float) -> None:
    """Delete everything about the player, from the write-ahead log too where no reader holds it."""
    await _delete(database, player, now)
    await _empty_log(database)


@writes
def _delete(connection: sqlite3.Connection, player: int, now: float) -> None:
    races = connection.execute("SELECT race FROM racers WHERE player = ?", (player,)).fetchall()
    connection.execute("DELETE FROM players WHERE id = ?", (player,))
    for (race,) in races:
        racers.touch(connection, race, now)


@reads
def _empty_log(connection: sqlite3.Connection) -> None:
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
