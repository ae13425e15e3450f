"""The days and weeks in which a server's members won a daily: final places, and what was posted."""

from collections.abc import Sequence
from typing import NamedTuple

from data.engines import Transaction

ONE_PERIOD = "server = $1 AND days = $2 AND first_day = $3"


class Period(NamedTuple):
    days: int
    # Counted from 1970-01-01.
    first_day: int


class Unsettled(NamedTuple):
    server: int
    period: Period
    revision: int


async def note_win(tx: Transaction, player: int, period: Period, server: int | None = None) -> None:
    """In that server, or else in all of the player's, in order so that two wins never deadlock."""
    await tx.execute(
        """INSERT INTO periods (server, days, first_day)
           SELECT server, $2, $3 FROM members WHERE player = $1 AND server = coalesce($4, server)
           ORDER BY server
           ON CONFLICT (server, days, first_day) DO UPDATE
           SET revision = periods.revision + 1, settled = 0""",
        *(player, *period, server),
    )


async def note_day_made_up(tx: Transaction, player: int, period: Period) -> None:
    """It counts for the streak of each of the player's servers, and changes no place."""
    await tx.execute(
        """INSERT INTO periods (server, days, first_day)
           SELECT server, $2, $3 FROM members WHERE player = $1 ORDER BY server
           ON CONFLICT DO NOTHING""",
        *(player, *period),
    )


async def note_change(tx: Transaction, server: int, period: Period) -> None:
    await tx.execute(
        f"UPDATE periods SET revision = revision + 1 WHERE {ONE_PERIOD}", server, *period
    )


async def revision(tx: Transaction, server: int, period: Period) -> int | None:
    """None until a member has won in it."""
    row = await tx.one(f"SELECT revision FROM periods WHERE {ONE_PERIOD}", server, *period)
    return row[0] if row else None


async def days_won(tx: Transaction, server: int) -> set[int]:
    query = "SELECT first_day FROM periods WHERE server = $1 AND days = 1"
    return {row[0] for row in await tx.all(query, server)}


async def unsettled(tx: Transaction, today: int, server: int | None, most: int) -> list[Unsettled]:
    """Periods that closed before that day, of one server or of all, the latest first."""
    rows = await tx.all(
        f"""SELECT server, days, first_day, revision FROM periods
            WHERE settled < revision AND first_day + days <= $1
                {"" if server is None else "AND server = $3"}
            ORDER BY first_day + days DESC, server, days LIMIT $2""",
        *(today, most, *(() if server is None else (server,))),
    )
    return [Unsettled(row[0], Period(row[1], row[2]), row[3]) for row in rows]


async def settle(tx: Transaction, due: Unsettled, placed: Sequence[tuple[str, int, int]]) -> None:
    """Keep each variant, player and place, unless the period has changed or is settled by now."""
    key = (due.server, *due.period)
    claim = f"""UPDATE periods SET settled = revision
                WHERE {ONE_PERIOD} AND revision = $4 AND settled < revision"""
    if await tx.execute(claim, *key, due.revision):
        await tx.execute(f"DELETE FROM places WHERE {ONE_PERIOD}", *key)
        await tx.many(
            """INSERT INTO places (server, days, first_day, variant, player, place)
               SELECT $1, $2, $3, $4, id, $6 FROM players WHERE id = $5""",
            [(*key, *each) for each in placed],
        )


async def places(
    tx: Transaction, server: int, period: Period, variant: str
) -> dict[int, int] | None:
    """By player; None if the period is not settled."""
    query = f"SELECT 1 FROM periods WHERE {ONE_PERIOD} AND settled = revision"
    if await tx.one(query, server, *period) is None:
        return None
    query = f"SELECT player, place FROM places WHERE {ONE_PERIOD} AND variant = $4"
    return {row[0]: row[1] for row in await tx.all(query, server, *period, variant)}


async def entrants(tx: Transaction, server: int, period: Period) -> set[tuple[str, int]] | None:
    """Each variant and player that the period was settled with; None if a win has come since."""
    query = f"SELECT 1 FROM periods WHERE {ONE_PERIOD} AND settled > 0"
    if await tx.one(query, server, *period) is None:
        return None
    query = f"SELECT variant, player FROM places WHERE {ONE_PERIOD}"
    return {(row[0], row[1]) for row in await tx.all(query, server, *period)}


async def weekly_places(tx: Transaction, player: int) -> list[tuple[int, str, int]]:
    """The first day, variant and place of each of the player's final places in a week."""
    query = "SELECT first_day, variant, place FROM places WHERE player = $1 AND days = 7"
    return [(day, variant, place) for day, variant, place in await tx.all(query, player)]
