"""Servers: what their managers have chosen, and who has played in them."""

import json
from dataclasses import dataclass

from data.engines import Row, Transaction

SERVER_COLUMNS = "v.prefix, v.channels, v.daily_channel"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    prefix: str = "!"
    channels: tuple[int, ...] = ()
    daily_channel: int | None = None


def server_from(server: int, row: Row | None) -> Server:
    """From a row with `SERVER_COLUMNS`. A server that has chosen nothing has none."""
    if row is None or row["prefix"] is None:
        return Server(server)
    return Server(server, row["prefix"], tuple(json.loads(row["channels"])), row["daily_channel"])


async def load(tx: Transaction, server: int) -> Server:
    row = await tx.one(f"SELECT {SERVER_COLUMNS} FROM servers v WHERE id = $1", server)
    return server_from(server, row)


async def store(tx: Transaction, server: Server) -> None:
    await tx.execute(
        """INSERT INTO servers (id, prefix, channels, daily_channel) VALUES ($1, $2, $3, $4)
           ON CONFLICT (id) DO UPDATE SET prefix = excluded.prefix, channels = excluded.channels,
               daily_channel = excluded.daily_channel""",
        *(server.id, server.prefix, json.dumps(server.channels), server.daily_channel),
    )


async def with_data(tx: Transaction) -> list[Server]:
    """Every server that anything is stored about."""
    rows = await tx.all(
        f"""SELECT k.server, {SERVER_COLUMNS} FROM (SELECT id AS server FROM servers
                UNION SELECT server FROM members UNION SELECT server FROM races WHERE server != 0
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
    query = "UPDATE challenges SET server = NULL, channel = NULL WHERE server = $1"
    await tx.execute(query, server)
    await tx.execute("DELETE FROM members WHERE server = $1", server)
    await tx.execute("DELETE FROM servers WHERE id = $1", server)


async def add_member(tx: Transaction, server: int, player: int, name: str) -> None:
    await tx.execute(
        """INSERT INTO members (server, player, name) SELECT $1, id, $3 FROM players WHERE id = $2
           ON CONFLICT (server, player) DO UPDATE SET name = excluded.name""",
        *(server, player, name),
    )


async def awaiting_daily(tx: Transaction, day: str) -> list[tuple[int, int]]:
    """Each server, with its channel, where this day's daily is still to be posted."""
    query = """SELECT id, daily_channel FROM servers
               WHERE daily_channel IS NOT NULL AND coalesce(daily_posted, '') != $1"""
    return [(server, channel) for server, channel in await tx.all(query, day)]


async def claim_daily(tx: Transaction, server: int, day: str) -> bool:
    """True for one caller a day, however many processes and restarts ask."""
    query = (
        "UPDATE servers SET daily_posted = $2 WHERE id = $1 AND coalesce(daily_posted, '') != $2"
    )
    return await tx.execute(query, server, day) == 1


async def release_daily(tx: Transaction, server: int) -> None:
    await tx.execute("UPDATE servers SET daily_posted = NULL WHERE id = $1", server)
