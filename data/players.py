"""Players: their preferences, where they have played, and deleting them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from data import servers
from data.engines import Transaction
from data.errors import UnreadableSaveError
from data.games import CLOCK_COLUMNS, SAVE_COLUMNS, SAVE_JOINS, clock_from, save_from
from data.records import Clock, Save, Status
from data.servers import Server


@dataclass(frozen=True, slots=True)
class Stored:
    """All that a command starts from, read in one query so that none of it needs a cache."""

    preferences: Mapping[str, object] = field(default_factory=dict)
    # The error if the current game cannot be read, so that the rest still works.
    save: Save | UnreadableSaveError | None = None
    # Whether the current game was changed for the player, who has not been shown it since.
    unseen: bool = False
    has_other_attempts: bool = False
    server: Server | None = None
    played_here_at: float | None = None
    name_here: str | None = None
    username: str | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """The current game without its cards, so that an unreadable one can still be left."""

    game: int | None = None
    # When it was chosen or last played, whichever is later.
    at: float = 0
    playing: bool = False
    clock: Clock = field(default_factory=lambda: Clock(None, 0, None))


_LOAD = f"""
    SELECT p.preferences, p.unseen, {SAVE_COLUMNS}, {servers.SERVER_COLUMNS},
        t.played_at AS played_here_at, m.name, m.username,
        (SELECT 1 FROM attempts WHERE player = $1 AND id != a.id LIMIT 1) AS other_attempt
    FROM (SELECT 1) AS one_row LEFT JOIN players p ON p.id = $1
    LEFT JOIN games g ON g.id = p.current_game {SAVE_JOINS}
    LEFT JOIN servers v ON v.id = $2
    LEFT JOIN members m ON m.server = $2 AND m.player = $1
    LEFT JOIN seats t ON t.player = $1 AND t.channel = $3
"""


async def load(
    tx: Transaction, player: int, server: int | None = None, channel: int | None = None
) -> Stored:
    (row,) = await tx.all(_LOAD, player, server, channel)
    save: Save | UnreadableSaveError | None
    try:
        save = None if row["id"] is None else save_from(row)
    except UnreadableSaveError as error:
        save = error
    return Stored(
        decode_preferences(row["preferences"]),
        save,
        bool(row["unseen"]),
        row["other_attempt"] is not None,
        None if server is None else servers.server_from(server, row),
        row["played_here_at"],
        row["name"],
        row["username"],
    )


def decode_preferences(text: str | None) -> dict[str, object]:
    with suppress(TypeError, ValueError):
        if isinstance(stored := json.loads(text or "{}"), dict):
            return stored
    return {}


async def lock(tx: Transaction, player: int) -> None:
    """Take the player's lock, and make sure that they have a row."""
    await tx.lock("player", player)
    await tx.execute("INSERT INTO players (id) VALUES ($1) ON CONFLICT DO NOTHING", player)


async def preferences(tx: Transaction, player: int) -> dict[str, object]:
    row = await tx.one("SELECT preferences FROM players WHERE id = $1", player)
    return decode_preferences(row[0] if row else None)


async def set_preferences(tx: Transaction, player: int, chosen: Mapping[str, object]) -> None:
    query = "UPDATE players SET preferences = $2 WHERE id = $1"
    await tx.execute(query, player, json.dumps(dict(chosen)))


async def choice(tx: Transaction, player: int) -> Choice:
    row = await tx.one(
        f"""SELECT g.id, p.chosen_at, g.played_at, g.status, {CLOCK_COLUMNS}
            FROM players p JOIN games g ON g.id = p.current_game WHERE p.id = $1""",
        player,
    )
    if row is None:
        return Choice()
    at, playing = max(row["chosen_at"], row["played_at"] or 0), row["status"] == Status.PLAYING
    return Choice(row["id"], at, playing, clock_from(row))


async def set_current(tx: Transaction, player: int, game: int, when: float) -> None:
    query = "UPDATE players SET current_game = $2, chosen_at = $3 WHERE id = $1"
    await tx.execute(query, player, game, when)


async def set_unseen(tx: Transaction, player: int, *, unseen: bool) -> None:
    await tx.execute("UPDATE players SET unseen = $2 WHERE id = $1", player, int(unseen))


async def note_played(
    tx: Transaction, player: int, server: int | None, channel: int, now: float
) -> None:
    await tx.execute(
        """INSERT INTO seats (player, server, channel, played_at)
           SELECT id, $2, $3, $4 FROM players WHERE id = $1 ON CONFLICT (player, channel)
           DO UPDATE SET server = coalesce(excluded.server, seats.server),
               played_at = excluded.played_at""",
        *(player, server, channel, now),
    )


async def delete_games(tx: Transaction, player: int, most: int) -> int:
    """Delete that many of the player's games, with attempts left empty; return how many went."""
    rows = await tx.all(
        """DELETE FROM games WHERE id IN (
               SELECT g.id FROM attempts a JOIN games g ON g.attempt = a.id
               WHERE a.player = $1 LIMIT $2) RETURNING attempt""",
        *(player, most),
    )
    await tx.many(
        """DELETE FROM attempts
           WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE attempt = $1)""",
        [(attempt,) for attempt in {row[0] for row in rows}],
    )
    return len(rows)


async def delete(tx: Transaction, player: int) -> None:
    """Every table that names a player refers to this row, and goes with it."""
    await tx.execute("DELETE FROM players WHERE id = $1", player)
