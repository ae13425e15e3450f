"""Which players are in which servers, and under what name."""

from collections.abc import Sequence
from typing import NamedTuple

from data.engines import Transaction


class Member(NamedTuple):
    name: str
    # As stored, for `players.decode_preferences`.
    preferences: str
    username: str


_MEMBERS = "members m JOIN players p ON p.id = m.player WHERE m.server = $1"


async def add(
    tx: Transaction, server: int, player: int, name: str, username: str, day: int
) -> None:
    await tx.execute(
        """INSERT INTO members (server, player, name, checked, username)
           SELECT $1, id, $3, $4, $5 FROM players WHERE id = $2 ON CONFLICT (server, player)
           DO UPDATE SET name = excluded.name, checked = excluded.checked,
               username = excluded.username""",
        *(server, player, name, day, username),
    )


async def remove(tx: Transaction, server: int, player: int) -> None:
    await tx.execute("DELETE FROM members WHERE server = $1 AND player = $2", server, player)


async def find(tx: Transaction, server: int, player: int) -> Member | None:
    query = f"SELECT m.name, p.preferences, m.username FROM {_MEMBERS} AND m.player = $2"
    row = await tx.one(query, server, player)
    return None if row is None else Member(*row)


async def of_server(tx: Transaction, server: int) -> dict[int, Member]:
    """In the order of their ids."""
    query = f"SELECT m.player, m.name, p.preferences, m.username FROM {_MEMBERS} ORDER BY m.player"
    return {player: Member(*rest) for player, *rest in await tx.all(query, server)}


async def servers_of(tx: Transaction, player: int) -> list[int]:
    """The one played in last comes first."""
    rows = await tx.all(
        """SELECT m.server FROM members m
           LEFT JOIN seats t ON t.player = m.player AND t.server = m.server WHERE m.player = $1
           GROUP BY m.server ORDER BY max(t.played_at) DESC NULLS LAST, m.server""",
        player,
    )
    return [row[0] for row in rows]


async def unchecked(
    tx: Transaction, day: int, shards: Sequence[int], shard_count: int, most: int
) -> list[tuple[int, int]]:
    """Servers of those shards with a player of dailies, the longest unchecked first."""
    rows = await tx.all(
        f"""SELECT server, player FROM members m
            WHERE checked != $1 AND server / 4194304 % $2 IN ({", ".join(f"{n:d}" for n in shards)})
                AND EXISTS (SELECT 1 FROM attempts WHERE player = m.player AND kind = 'daily')
            ORDER BY checked, server, player LIMIT $3""",
        *(day, shard_count, most),
    )
    return [(server, player) for server, player in rows]


async def set_checked(tx: Transaction, server: int, player: int, day: int) -> None:
    query = "UPDATE members SET checked = $3 WHERE server = $1 AND player = $2"
    await tx.execute(query, server, player, day)
