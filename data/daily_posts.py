"""Which of the daily's messages have been sent: the morning post, and the day's results."""

from typing import NamedTuple

from data.engines import Transaction
from data.periods import ONE_PERIOD, Period


class PostDue(NamedTuple):
    server: int
    channel: int
    # The days of the last few posts, oldest first.
    posted: tuple[str, ...]


class ResultsDue(NamedTuple):
    server: int
    channel: int
    period: Period
    revision: int
    # None if there is none in that channel yet.
    message: int | None


async def posts_due(tx: Transaction, day: str) -> list[PostDue]:
    rows = await tx.all(
        """SELECT id, daily_channel, coalesce(daily_posted, '') FROM servers
           WHERE daily_channel IS NOT NULL AND coalesce(daily_posted, '') NOT LIKE $1
           ORDER BY id""",
        f"%{day}%",
    )
    return [PostDue(server, channel, tuple(posted.split())) for server, channel, posted in rows]


async def swap_posted(
    tx: Transaction, server: int, before: tuple[str, ...], after: tuple[str, ...]
) -> bool:
    """True for one caller, however many processes ask."""
    query = "UPDATE servers SET daily_posted = $3 WHERE id = $1 AND coalesce(daily_posted, '') = $2"
    return await tx.execute(query, server, " ".join(before), " ".join(after)) == 1


async def results_due(tx: Transaction, today: int) -> list[ResultsDue]:
    """Today's messages that are missing, and those of today or yesterday that are out of date."""
    rows = await tx.all(
        """SELECT p.server, v.daily_channel, p.first_day, p.revision,
               CASE WHEN p.channel = v.daily_channel THEN p.message END
           FROM periods p JOIN servers v ON v.id = p.server
           WHERE p.days = 1 AND p.first_day BETWEEN $1 AND $2 AND v.daily_channel IS NOT NULL
               AND CASE WHEN p.channel = v.daily_channel
                   THEN p.message IS NOT NULL AND p.shown < p.revision ELSE p.first_day = $2 END
           ORDER BY p.server, p.first_day""",
        *(today - 1, today),
    )
    return [ResultsDue(row[0], row[1], Period(1, row[2]), row[3], row[4]) for row in rows]


async def claim_results(tx: Transaction, due: ResultsDue) -> bool:
    """True for the one caller who may post the day's message in that channel."""
    query = f"""UPDATE periods SET channel = $4, message = NULL
                WHERE {ONE_PERIOD} AND coalesce(channel, 0) != $4"""
    return await tx.execute(query, due.server, *due.period, due.channel) == 1


async def release_results(tx: Transaction, due: ResultsDue) -> None:
    query = f"UPDATE periods SET channel = NULL WHERE {ONE_PERIOD} AND channel = $4"
    await tx.execute(query, due.server, *due.period, due.channel)


async def note_results(tx: Transaction, due: ResultsDue, message: int | None) -> None:
    query = f"UPDATE periods SET message = $5, shown = $6 WHERE {ONE_PERIOD} AND channel = $4"
    await tx.execute(query, due.server, *due.period, due.channel, message, due.revision)
