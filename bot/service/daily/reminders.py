"""A DM before a daily streak ends, for those who ask."""

import math
from dataclasses import dataclass

from bot.service import streaks
from bot.service.claims import Claim
from bot.service.days import day_after, day_of, end_of
from bot.service.errors import RefusedError
from bot.service.events import ReminderSet
from bot.service.player import Player
from bot.service.resources import Resources
from bot.settings import Preferences
from data import players, reminders

DEFAULT_HOURS = 4
MOST_HOURS = 23


@dataclass(frozen=True, slots=True)
class Reminder:
    player: int
    preferences: Preferences
    day: str
    streak: int


async def turn_on(player: Player, hours: int | None) -> None:
    """The reminder comes so many hours before the daily closes, or else as it did before."""
    if hours is not None and not 1 <= hours <= MOST_HOURS:
        raise RefusedError("reminder_hours", most=MOST_HOURS)
    async with player.resources.change() as change:
        await players.lock(change.tx, player.id)
        hours = hours or await reminders.hours_of(change.tx, player.id) or DEFAULT_HOURS
        await reminders.store(change.tx, player.id, hours)
        change.events.append(ReminderSet())


async def turn_off(player: Player) -> None:
    async with player.database.write() as tx:
        await reminders.delete(tx, player.id)


async def hours_of(player: Player) -> int | None:
    async with player.database.read() as tx:
        return await reminders.hours_of(tx, player.id)


async def due(resources: Resources, most: int) -> list[tuple[int, int | None]]:
    """Those whose streak ends at midnight and who asked to be told by now, with their DMs."""
    now = resources.clock()
    today = day_of(now)
    hours_left = math.ceil((end_of(today) - now) / 3600)
    async with resources.database.read(slow=True) as tx:
        return await reminders.unsent(
            tx, today, hours_left, most, won_on=day_after(today, -1), not_won_on=today
        )


async def reminder_for(resources: Resources, player: int, day: str) -> Reminder | None:
    """None if the player has won a daily since they were found due."""
    async with resources.database.read() as tx:
        chosen, streak = await players.preferences(tx, player), await streaks.of_dailies(tx, player)
    days = 0 if day in streak.won else streak.on(day)
    return Reminder(player, Preferences(chosen), day, days) if days else None


async def note_delivery(
    resources: Resources, player: int, channel: int | None, *, refused: bool
) -> None:
    async with resources.database.write() as tx:
        await reminders.note_delivery(tx, player, channel, refused=refused)


async def was_refused(player: Player) -> bool:
    """Whether their DMs were closed to the last reminder. True only once, to tell them once."""
    async with player.database.read() as tx:
        refused = await reminders.was_refused(tx, player.id)
    if refused:
        await note_delivery(player.resources, player.id, None, refused=False)
    return refused


def claim(reminder: Reminder) -> Claim:
    return Claim(
        lambda tx: reminders.mark_sent(tx, reminder.player, reminder.day),
        lambda tx: reminders.mark_sent(tx, reminder.player, ""),
    )
