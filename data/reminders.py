"""Who has asked to be reminded of their daily streak."""

from data.dailies import WON_IN_TIME
from data.engines import Transaction

_WON_ON = f"SELECT 1 FROM {WON_IN_TIME} WHERE a.player = reminders.player AND a.day ="
_AT_RISK = f"sent != $1 AND EXISTS ({_WON_ON} $2) AND NOT EXISTS ({_WON_ON} $1)"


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


async def due(tx: Transaction, today: str, yesterday: str, hours_left: int, most: int) -> list[int]:
    """Those who won yesterday, and have neither won nor been reminded today."""
    query = (
        f"SELECT player FROM reminders WHERE hours >= $3 AND {_AT_RISK} ORDER BY player LIMIT $4"
    )
    return [row[0] for row in await tx.all(query, today, yesterday, hours_left, most)]


async def claim(tx: Transaction, player: int, today: str, yesterday: str) -> bool:
    """True for one caller a day, however many processes ask."""
    query = f"UPDATE reminders SET sent = $1 WHERE player = $3 AND {_AT_RISK}"
    return await tx.execute(query, today, yesterday, player) == 1


async def release(tx: Transaction, player: int) -> None:
    await tx.execute("UPDATE reminders SET sent = '' WHERE player = $1", player)
