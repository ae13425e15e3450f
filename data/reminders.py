"""Who has asked to be reminded of their daily streak."""

from data.dailies import WON_IN_TIME
from data.engines import Transaction

_WON_IN_TIME_ON = f"SELECT 1 FROM {WON_IN_TIME} WHERE a.player = reminders.player AND a.day ="
_EVER_WON = """SELECT 1 FROM attempts a JOIN results r ON r.attempt = a.id
    WHERE a.player = reminders.player AND a.day = $4 AND a.kind ="""


async def hours_of(tx: Transaction, player: int) -> int | None:
    row = await tx.one("SELECT hours FROM reminders WHERE player = $1", player)
    return row[0] if row else None


async def store(tx: Transaction, player: int, hours: int) -> None:
    await tx.execute(
        """INSERT INTO reminders (player, hours) VALUES ($1, $2)
           ON CONFLICT (player) DO UPDATE SET hours = excluded.hours""",
        *(player, hours),
    )


async def delete(tx: Transaction, player: int) -> None:
    await tx.execute("DELETE FROM reminders WHERE player = $1", player)


async def unsent(
    tx: Transaction, day: str, hours: int, most: int, *, won_on: str, not_won_on: str
) -> list[tuple[int, int | None]]:
    """Each with their DM's channel: those who asked for at least that notice, and have had none."""
    rows = await tx.all(
        f"""SELECT player, channel FROM reminders WHERE sent != $1 AND hours >= $2
                AND (EXISTS ({_EVER_WON} 'daily') OR EXISTS ({_EVER_WON} 'past_daily'))
                AND NOT EXISTS ({_WON_IN_TIME_ON} $5)
            ORDER BY channel IS NULL, player LIMIT $3""",
        *(day, hours, most, won_on, not_won_on),
    )
    return [(player, channel) for player, channel in rows]


async def mark_sent(tx: Transaction, player: int, day: str) -> bool:
    """False if it was so marked already, or the player wants no reminder."""
    query = "UPDATE reminders SET sent = $2 WHERE player = $1 AND sent != $2"
    return await tx.execute(query, player, day) == 1


async def note_delivery(
    tx: Transaction, player: int, channel: int | None, *, refused: bool
) -> None:
    query = "UPDATE reminders SET channel = coalesce($2, channel), refused = $3 WHERE player = $1"
    await tx.execute(query, player, channel, int(refused))


async def was_refused(tx: Transaction, player: int) -> bool:
    query = "SELECT 1 FROM reminders WHERE player = $1 AND refused = 1"
    return await tx.one(query, player) is not None
