"""Who has asked to be reminded of their daily streak."""

from data.dailies import WON_IN_TIME
from data.engines import Transaction

_WON_ON = f"SELECT 1 FROM {WON_IN_TIME} WHERE a.player = reminders.player AND a.day ="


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
) -> list[int]:
    """Players who asked for at least so many hours' notice, and have had none that day."""
    rows = await tx.all(
        f"""SELECT player FROM reminders WHERE sent != $1 AND hours >= $2
                AND EXISTS ({_WON_ON} $4) AND NOT EXISTS ({_WON_ON} $5) ORDER BY player LIMIT $3""",
        *(day, hours, most, won_on, not_won_on),
    )
    return [row[0] for row in rows]


async def mark_sent(tx: Transaction, player: int, day: str) -> bool:
    """False if it was so marked already, or the player wants no reminder."""
    query = "UPDATE reminders SET sent = $2 WHERE player = $1 AND sent != $2"
    return await tx.execute(query, player, day) == 1
