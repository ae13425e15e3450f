"""Servers: what their managers have chosen, and deleting them."""

import json
from dataclasses import dataclass

from data.engines import Row, Transaction

SERVER_COLUMNS = "v.prefix, v.channels, v.daily_channel, v.daily_game"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    prefix: str = "!"
    channels: tuple[int, ...] = ()
    daily_channel: int | None = None
    # A variant's key, once a manager has chosen one.
    daily_game: str | None = None


def server_from(server: int, row: Row | None) -> Server:
    """From a row with `SERVER_COLUMNS`. A server that has chosen nothing has none."""
    if row is None or row["prefix"] is None:
        return Server(server)
    channels = tuple(json.loads(row["channels"]))
    return Server(server, row["prefix"], channels, row["daily_channel"], row["daily_game"])


async def load(tx: Transaction, server: int) -> Server:
    row = await tx.one(f"SELECT {SERVER_COLUMNS} FROM servers v WHERE id = $1", server)
    return server_from(server, row)


async def store(tx: Transaction, server: Server) -> None:
    await tx.execute(
        """INSERT INTO servers (id, prefix, channels, daily_channel, daily_game)
           VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT (id) DO UPDATE SET prefix = excluded.prefix, channels = excluded.channels,
               daily_channel = excluded.daily_channel, daily_game = excluded.daily_game""",
        *(server.id, server.prefix, json.dumps(server.channels), server.daily_channel),
        server.daily_game,
    )


async def with_data(tx: Transaction) -> list[Server]:
    """Every server that anything is stored about."""
    rows = await tx.all(
        f"""SELECT k.server, {SERVER_COLUMNS} FROM (SELECT id AS server FROM servers
                UNION SELECT server FROM members UNION SELECT server FROM races WHERE server != 0
                UNION SELECT server FROM periods UNION SELECT server FROM shared_boards
                UNION SELECT server FROM challenges WHERE server IS NOT NULL) AS k
            LEFT JOIN servers v ON v.id = k.server"""
    )
    return [server_from(row["server"], row) for row in rows]


async def delete(tx: Transaction, server: int) -> None:
    await tx.execute("DELETE FROM seats WHERE server = $1", server)
    await tx.execute("DELETE FROM announcements WHERE server = $1", server)
    # Races and challenges are in their players' records, so only what ties them here goes.
    for side, event in (("racers", "race"), ("challengers", "challenge")):
        there = f"SELECT id FROM {event}s WHERE server = $1"
        await tx.execute(f"UPDATE {side} SET name = '' WHERE {event} IN ({there})", server)
    query = "UPDATE races SET server = 0, channel = 0, message = NULL WHERE server = $1"
    await tx.execute(query, server)
    query = "UPDATE challenges SET server = NULL, channel = NULL, message = NULL WHERE server = $1"
    await tx.execute(query, server)
    await tx.execute("DELETE FROM puzzle_posts WHERE server = $1", server)
    await tx.execute("DELETE FROM shared_boards WHERE server = $1", server)
    await tx.execute("DELETE FROM periods WHERE server = $1", server)
    await tx.execute("DELETE FROM members WHERE server = $1", server)
    await tx.execute("DELETE FROM servers WHERE id = $1", server)
