"""The roles that the bot has given, which are the only ones that it takes back."""

from typing import NamedTuple

from data.engines import Transaction


class Grant(NamedTuple):
    holder: int
    role: int


async def servers(tx: Transaction) -> list[int]:
    """Those with a role to give, or one that is given."""
    query = """SELECT id FROM servers WHERE champion_role IS NOT NULL
               UNION SELECT server FROM role_grants"""
    return [row[0] for row in await tx.all(query)]


async def of_server(tx: Transaction, server: int) -> dict[Grant, bool]:
    """With whether Discord has confirmed each."""
    rows = await tx.all("SELECT holder, role, confirmed FROM role_grants WHERE server = $1", server)
    return {Grant(holder, role): bool(confirmed) for holder, role, confirmed in rows}


async def store(tx: Transaction, server: int, grant: Grant, *, confirmed: bool) -> None:
    await tx.execute(
        """INSERT INTO role_grants VALUES ($1, $2, $3, $4)
           ON CONFLICT (server, holder, role) DO UPDATE SET confirmed = excluded.confirmed""",
        *(server, *grant, int(confirmed)),
    )


async def delete(tx: Transaction, server: int, grant: Grant) -> None:
    query = "DELETE FROM role_grants WHERE server = $1 AND holder = $2 AND role = $3"
    await tx.execute(query, server, *grant)


async def set_trouble(tx: Transaction, server: int, code: str) -> bool:
    """True for the one caller who changes it."""
    query = "UPDATE servers SET role_trouble = $2 WHERE id = $1 AND role_trouble != $2"
    return await tx.execute(query, server, code) == 1
