"""A DM before a daily streak ends, for those who ask."""

import math
from dataclasses import dataclass

from bot.service.daily.dailies import days_in_a_row
from bot.service.days import day_after, day_of, end_of
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.resources import Resources
from bot.settings import Preferences
from data import dailies, players, reminders

DEFAULT_HOURS = 4
MOST_HOURS = 23


@dataclass(frozen=True, slots=True)
class Reminder:
    player: int
    preferences: Preferences
    day: str
    streak: int


async def turn_on(player: Player, hours: int | None) -> int:
    """Return how many hours before the daily closes it comes."""
    if hours is not None and not 1 <= hours <= MOST_HOURS:
        raise RefusedError("reminder_hours", most=MOST_HOURS)
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        hours = hours or await reminders.hours_of(tx, player.id) or DEFAULT_HOURS
        await reminders.store(tx, player.id, hours)
    return hours


async def turn_off(player: Player) -> None:
    async with player.database.write() as tx:
        await reminders.delete(tx, player.id)


async def hours_of(player: Player) -> int | None:
    async with player.database.read() as tx:
        return await reminders.hours_of(tx, player.id)


async def due(resources: Resources, most: int) -> list[int]:
    now = resources.clock()
    today = day_of(now)
    hours_left = math.ceil((end_of(today) - now) / 3600)
    async with resources.database.read(slow=True) as tx:
        return await reminders.due(tx, today, day_after(today, -1), hours_left, most)


async def claim(resources: Resources, player: int, day: str) -> Reminder | None:
    """None if it has been sent, or is no longer wanted or needed."""
    async with resources.database.write() as tx:
        if not await reminders.claim(tx, player, day, day_after(day, -1)):
            return None
        chosen, won = await players.preferences(tx, player), await dailies.days_won(tx, player)
    return Reminder(player, Preferences(chosen), day, days_in_a_row(won, day_after(day, -1)))


async def release(resources: Resources, player: int) -> None:
    async with resources.database.write() as tx:
        await reminders.release(tx, player)
