"""Streak reminders, sent slowly enough that Discord does not stop the bot from opening DMs."""

import asyncio
import logging
from functools import partial

from bot.chat.jobs.rounds import Rounds, until_next_hour
from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.channels import Channels
from bot.service.daily import reminders
from bot.service.days import day_of
from bot.service.events import Event, ReminderSet
from bot.service.resources import Resources
from bot.views.daily.dailies import show_reminder

log = logging.getLogger(__name__)

# Discord publishes no limit on opening DMs, and bots report trouble at a few dozen in a burst.
OPENED_A_MINUTE = 10
_MINUTE_SECONDS = 60
_MOST_AT_ONCE = 1000


class ReminderJobs:
    def __init__(
        self, background: BackgroundSender, channels: Channels, resources: Resources
    ) -> None:
        self._background = background
        self._channels = channels
        self._resources = resources
        # At a full hour many are due at once, and players' reads must not queue behind them all.
        self._reading = asyncio.Semaphore(2)
        self._opened = (0.0, 0)
        self.rounds = Rounds(background, resources.clock, self._look)

    def hear(self, event: Event) -> None:
        if isinstance(event, ReminderSet):
            self.rounds.now()

    async def _look(self) -> float:
        now = self._resources.clock()
        due = await reminders.due(self._resources, _MOST_AT_ONCE)
        more = len(due) == _MOST_AT_ONCE
        for player, channel in due:
            if channel:
                self._channels.note_dm_channel(player, channel)
            if self._channels.dm_channel(player) or self._may_open_one(now):
                self.rounds.run(("reminder", player), partial(self._remind, player, day_of(now)))
            else:
                more = True
        return _MINUTE_SECONDS if more else until_next_hour(now)

    def _may_open_one(self, now: float) -> bool:
        minute, opened = self._opened
        if now // _MINUTE_SECONDS != minute:
            opened = 0
        self._opened = now // _MINUTE_SECONDS, opened + 1
        return opened < OPENED_A_MINUTE and self._channels.may_open_dms

    async def _remind(self, player: int, day: str) -> None:
        async with self._reading:
            reminder = await reminders.reminder_for(self._resources, player, day)
        if reminder is None:
            return
        key = f"reminder {player} {day}"
        sending = partial(self._background.dm, player, show_reminder(reminder), key)
        if await self._background.send_once(reminders.claim(reminder), sending):
            channel, refused = self._channels.dm_channel(player), self._channels.refuses_dms(player)
            if refused:
                log.info("Player %d takes no DMs, and so got no reminder", player)
            await reminders.note_delivery(self._resources, player, channel, refused=refused)
