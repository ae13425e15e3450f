"""How far the actions of each visit to the table's page are stored."""

from typing import NamedTuple

from data.engines import Transaction
from data.errors import ConflictError


class Receipt(NamedTuple):
    """A visit's actions are numbered from 1. `made_at` is when the last stored one was made."""

    visit: str
    done: int
    made_at: float


async def find(tx: Transaction, sign_in: int, visit: str) -> Receipt | None:
    """None if the browser is signed out. A receipt outlasts the sign-in that it began in."""
    row = await tx.one(
        """SELECT r.done, r.made_at FROM sign_ins s
           LEFT JOIN receipts r ON r.player = s.player AND r.visit = $2 WHERE s.id = $1""",
        *(sign_in, visit),
    )
    return Receipt(visit, row[0] or 0, row[1] or 0) if row else None


async def store(tx: Transaction, sign_in: int, receipt: Receipt, replacing: int) -> None:
    """Raise ConflictError unless `replacing` is still the stored count, and the sign-in lives."""
    rows = await tx.execute(
        """INSERT INTO receipts (player, visit, done, made_at)
           SELECT player, $2, $3, $4 FROM sign_ins WHERE id = $1
           ON CONFLICT (player, visit) DO UPDATE
           SET done = excluded.done, made_at = excluded.made_at WHERE receipts.done = $5""",
        *(sign_in, *receipt, replacing),
    )
    if rows != 1:
        raise ConflictError(f"Action {receipt.done} is stored already, or was signed out")
