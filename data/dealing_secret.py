"""The database's own secret, without which nobody can tell a day's cards from its date."""

import secrets

from data.engines import Transaction


def new() -> str:
    return secrets.token_hex(32)


async def get_or_make(tx: Transaction) -> str:
    await tx.execute("INSERT INTO dealing_secret VALUES (1, $1) ON CONFLICT DO NOTHING", new())
    ((secret,),) = await tx.all("SELECT secret FROM dealing_secret")
    return str(secret)
