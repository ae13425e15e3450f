"""The deal of each day, and who won it."""

from collections.abc import Mapping
from dataclasses import dataclass

from data.engines import Transaction
from data.players import decode_preferences
from freecell.variants import Variant

_WON_IN_TIME = "attempts a JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at"


@dataclass(frozen=True, slots=True)
class Daily:
    deal: int
    par: int


@dataclass(frozen=True, slots=True)
class Wins:
    """A member's wins, with help or without; the figures are sums."""

    name: str
    preferences: Mapping[str, object]
    helped: bool
    count: int
    moves: int
    undos: int
    seconds: float
    last_won_at: float


async def find(tx: Transaction, day: str, variant: Variant) -> Daily | None:
    query = "SELECT deal, par FROM dailies WHERE day = $1 AND variant = $2"
    row = await tx.one(query, day, variant.key)
    return None if row is None else Daily(*row)


async def add(tx: Transaction, day: str, variant: Variant, daily: Daily) -> Daily:
    """The first deal stored for a day stays, whatever a later release would choose."""
    await tx.execute(
        "INSERT INTO dailies (day, variant, deal, par) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT DO NOTHING",
        *(day, variant.key, daily.deal, daily.par),
    )
    return await find(tx, day, variant) or daily


async def game_of(tx: Transaction, player: int, day: str, variant: Variant) -> int | None:
    """The player's game of that daily: the one in its slot, or else the newest."""
    row = await tx.one(
        """SELECT g.id FROM attempts a JOIN games g ON g.attempt = a.id
           LEFT JOIN slots s ON s.player = a.player AND s.game = g.id
           WHERE a.player = $1 AND a.day = $2 AND a.variant = $3
           ORDER BY s.game IS NULL, g.id DESC LIMIT 1""",
        *(player, day, variant.key),
    )
    return row[0] if row else None


async def days_won(tx: Transaction, player: int) -> set[str]:
    query = f"SELECT DISTINCT a.day FROM {_WON_IN_TIME} WHERE a.player = $1 AND a.day IS NOT NULL"
    return {row[0] for row in await tx.all(query, player)}


async def wins_in(
    tx: Transaction, server: int, first: str, last: str, variant: Variant | None
) -> list[Wins]:
    rows = await tx.all(
        f"""SELECT m.name, p.preferences, r.helped, count(*), sum(r.moves), sum(r.undos),
                sum(r.seconds), max(r.won_at)
            FROM {_WON_IN_TIME} JOIN members m ON m.player = a.player
            JOIN players p ON p.id = m.player
            WHERE m.server = $1 AND a.day BETWEEN $2 AND $3 AND a.variant = coalesce($4, a.variant)
            GROUP BY m.player, m.name, p.preferences, r.helped""",
        *(server, first, last, variant.key if variant else None),
    )
    return [
        Wins(name, decode_preferences(chosen), bool(helped), count, int(moves), int(undos), *times)
        for name, chosen, helped, count, moves, undos, *times in rows
    ]
