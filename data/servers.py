"""Servers: what their managers have chosen, and deleting them."""

import json
from dataclasses import dataclass
from typing import Literal

from data.engines import Row, Transaction

SERVER_COLUMNS = """v.prefix, v.channels, v.daily_channel, v.daily_game, v.post_minute, v.post_zone,
    v.no_channel_left, v.posts_puzzle, v.ping_role, v.champion_role, v.role_trouble"""
_TABLES = (
    "live_messages",
    "shared_boards",
    "periods",
    "members",
    "voids",
    "exclusions",
    "events",
    "role_grants",
)


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    prefix: str = "!"
    channels: tuple[int, ...] = ()
    daily_channel: int | None = None
    # A variant's key, once a manager has chosen one.
    daily_game: str | None = None
    # When the morning post comes: minutes after midnight, in that time zone.
    post_minute: int = 0
    post_zone: str = "UTC"
    # Every channel that was allowed has been deleted, which allows no others.
    no_channel_left: bool = False
    posts_puzzle: bool = True
    ping_role: int | None = None
    champion_role: int | None = None
    # Why that role could not last be given or taken back; empty if it could.
    role_trouble: str = ""

    @property
    def is_restricted(self) -> bool:
        return bool(self.channels) or self.no_channel_left


def server_from(server: int, row: Row | None) -> Server:
    """From a row with `SERVER_COLUMNS`. A server that has chosen nothing has none."""
    if row is None or row["prefix"] is None:
        return Server(server)
    channels = tuple(json.loads(row["channels"]))
    daily = row["daily_channel"], row["daily_game"], row["post_minute"], row["post_zone"]
    flags = bool(row["no_channel_left"]), bool(row["posts_puzzle"])
    roles = row["ping_role"], row["champion_role"], row["role_trouble"]
    return Server(server, row["prefix"], channels, *daily, *flags, *roles)


async def load(tx: Transaction, server: int) -> Server:
    row = await tx.one(f"SELECT {SERVER_COLUMNS} FROM servers v WHERE id = $1", server)
    return server_from(server, row)


async def store(tx: Transaction, server: Server) -> None:
    await tx.execute(
        """INSERT INTO servers (id, prefix, channels, daily_channel, daily_game, post_minute,
               post_zone, no_channel_left, posts_puzzle, ping_role, champion_role, role_trouble)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
           ON CONFLICT (id) DO UPDATE SET prefix = excluded.prefix, channels = excluded.channels,
               daily_channel = excluded.daily_channel, daily_game = excluded.daily_game,
               post_minute = excluded.post_minute, post_zone = excluded.post_zone,
               no_channel_left = excluded.no_channel_left, posts_puzzle = excluded.posts_puzzle,
               ping_role = excluded.ping_role, champion_role = excluded.champion_role,
               role_trouble = excluded.role_trouble, warned = 0""",
        *(server.id, server.prefix, json.dumps(server.channels), server.daily_channel),
        *(server.daily_game, server.post_minute, server.post_zone, int(server.no_channel_left)),
        *(int(server.posts_puzzle), server.ping_role, server.champion_role, server.role_trouble),
    )


async def set_told(
    tx: Transaction, server: int, notice: Literal["greeted", "warned"], *, told: bool
) -> bool:
    """True for the one caller who changes it."""
    await tx.execute("INSERT INTO servers (id) VALUES ($1) ON CONFLICT DO NOTHING", server)
    query = f"UPDATE servers SET {notice} = $2 WHERE id = $1 AND {notice} != $2"
    return await tx.execute(query, server, int(told)) == 1


async def has_players(tx: Transaction, server: int) -> bool:
    return await tx.one("SELECT 1 FROM members WHERE server = $1 LIMIT 1", server) is not None


async def with_data(tx: Transaction) -> list[Server]:
    """Every server that anything is stored about."""
    rows = await tx.all(
        f"""SELECT k.server, {SERVER_COLUMNS} FROM (SELECT id AS server FROM servers
                UNION SELECT server FROM members UNION SELECT server FROM races WHERE server != 0
                UNION SELECT server FROM exclusions UNION SELECT server FROM events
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
    query = "UPDATE races SET server = 0, channel = 0 WHERE server = $1"
    await tx.execute(query, server)
    query = "UPDATE challenges SET server = NULL, channel = NULL WHERE server = $1"
    await tx.execute(query, server)
    for table in _TABLES:
        await tx.execute(f"DELETE FROM {table} WHERE server = $1", server)
    await tx.execute("DELETE FROM servers WHERE id = $1", server)
