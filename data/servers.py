"""What a server's managers have chosen."""

import json
import sqlite3
from dataclasses import dataclass

from data.database import reads, writes


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    prefix: str = "!"
    channels: tuple[int, ...] = ()
    daily_channel: int | None = None


@reads
def load(connection: sqlite3.Connection, server: int) -> Server:
    row = connection.execute("SELECT * FROM servers WHERE id = ?", (server,)).fetchone()
    if row is None:
        return Server(server)
    return Server(server, row["prefix"], tuple(json.loads(row["channels"])), row["daily_channel"])


@writes
def store(connection: sqlite3.Connection, server: Server) -> None:
    connection.execute(
        """INSERT INTO servers (id, prefix, channels, daily_channel) VALUES (?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET prefix = excluded.prefix, channels = excluded.channels,
               daily_channel = excluded.daily_channel""",
        (server.id, server.prefix, json.dumps(server.channels), server.daily_channel),
    )


@reads
def awaiting_daily(connection: sqlite3.Connection, day: str) -> list[tuple[int, int]]:
    """Each server, with its channel, where this day's daily is still to be posted."""
    query = """SELECT id, daily_channel FROM servers
               WHERE daily_channel IS NOT NULL AND coalesce(daily_posted, '') < ?"""
    return [(server, channel) for server, channel in connection.execute(query, (day,))]


@writes
def claim_daily(connection: sqlite3.Connection, server: int, day: str) -> bool:
    """True for one caller a day, however many processes and restarts ask."""
    query = "UPDATE servers SET daily_posted = ? WHERE id = ? AND coalesce(daily_posted, '') < ?"
    return connection.execute(query, (day, server, day)).rowcount == 1


@writes
def release_daily(connection: sqlite3.Connection, server: int) -> None:
    connection.execute("UPDATE servers SET daily_posted = NULL WHERE id = ?", (server,))
