"""What managers have taken out of their server's rankings: single dailies, and whole players."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from data.engines import Transaction


class Void(NamedTuple):
    player: int
    day: str
    variant: str


async def voids(tx: Transaction, server: int, first: str = "", last: str = "9") -> list[Void]:
    """From one day to another, the latest first."""
    rows = await tx.all(
        """SELECT player, day, variant FROM voids WHERE server = $1 AND day BETWEEN $2 AND $3
           ORDER BY day DESC, player, variant""",
        *(server, first, last),
    )
    return [Void(*row) for row in rows]


async def set_void(tx: Transaction, server: int, void: Void, *, in_force: bool) -> None:
    adding = "INSERT INTO voids VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
    deleting = "DELETE FROM voids WHERE server = $1 AND player = $2 AND day = $3 AND variant = $4"
    await tx.execute(adding if in_force else deleting, server, *void)


async def excluded(tx: Transaction, server: int, among: Iterable[int]) -> set[int]:
    marks = {
        row[0] for row in await tx.all("SELECT mark FROM exclusions WHERE server = $1", server)
    }
    return {player for player in among if marks and _mark(server, player) in marks}


async def set_excluded(tx: Transaction, server: int, player: int, *, in_force: bool) -> None:
    adding = "INSERT INTO exclusions VALUES ($1, $2) ON CONFLICT DO NOTHING"
    deleting = "DELETE FROM exclusions WHERE server = $1 AND mark = $2"
    await tx.execute(adding if in_force else deleting, server, _mark(server, player))


def _mark(server: int, player: int) -> str:
    return hashlib.sha256(f"excluded {server} {player}".encode()).hexdigest()
