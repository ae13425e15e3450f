"""Where players play: the live board in each channel, and their name in each server."""

import sqlite3

from data.database import reads, writes


@reads
def last_played(connection: sqlite3.Connection, player: int, channel: int) -> float | None:
    query = "SELECT played_at FROM seats WHERE player = ? AND channel = ?"
    row = connection.execute(query, (player, channel)).fetchone()
    return None if row is None else float(row[0])


@writes
def sit(
    connection: sqlite3.Connection,
    player: int,
    channel: int,
    server: int | None,
    name: str,
    now: float,
) -> None:
    names = {"player": player, "channel": channel, "server": server, "name": name, "now": now}
    connection.execute(
        """INSERT INTO seats SELECT id, :channel, NULL, :now FROM players WHERE id = :player
           ON CONFLICT (player, channel) DO UPDATE SET played_at = :now""",
        names,
    )
    if server is not None:
        connection.execute(
            """INSERT OR REPLACE INTO members
               SELECT :server, id, :name FROM players WHERE id = :player""",
            names,
        )


@writes
def swap_board(
    connection: sqlite3.Connection, player: int, channel: int, message: int | None, now: float
) -> int | None:
    """Make the message the player's live board in the channel, and return the one before."""
    names = {"player": player, "channel": channel, "message": message, "now": now}
    query = "SELECT message FROM seats WHERE player = :player AND channel = :channel"
    row = connection.execute(query, names).fetchone()
    connection.execute(
        """INSERT OR REPLACE INTO seats
           SELECT id, :channel, :message, :now FROM players WHERE id = :player""",
        names,
    )
    return row[0] if row and row[0] != message else None
