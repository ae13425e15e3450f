"""What happens without a command: race messages and abandoned races."""

import logging
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import tasks

from bot.chat.outbox import Outbox
from bot.service import races
from bot.service.resources import Resources
from bot.views.races import show_race
from bot.views.reply import Reply
from data.errors import StoreError
from data.races import Race
from data.records import Status

log = logging.getLogger(__name__)

# Within a channel's rate limit, however many racers are moving.
_RACE_SECONDS = 3
_REMEMBERED = 10_000


class Tasks:
    def __init__(
        self, client: discord.AutoShardedClient, outbox: Outbox, resources: Resources
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._resources = resources
        self._just_shown: TTLCache[int, bool] = TTLCache(_REMEMBERED, _RACE_SECONDS)
        self._loops = [
            tasks.loop(seconds=_RACE_SECONDS)(self._tend_races),
        ]

    def start(self) -> None:
        for loop in self._loops:
            if not loop.is_running():
                loop.start()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    def after(self, reply: Reply) -> None:
        """Show a racer's move at once, unless the message was edited a moment ago."""
        save = reply.save
        if not reply.ok or save is None or save.origin.race is None:
            return
        if save.origin.race not in self._just_shown or save.status is not Status.PLAYING:
            self._outbox.start("races", self._tend_races)

    def _serves(self, server: int) -> bool:
        ids, count = self._client.shard_ids, self._client.shard_count
        return ids is None or count is None or (server >> 22) % count in ids

    async def _tend_races(self) -> None:
        try:
            await races.close_overdue(self._resources)
            for race in await races.outdated(self._resources):
                if self._serves(race.server):
                    self._outbox.start(("race", race.id), partial(self._refresh, race))
        except StoreError as error:
            log.warning("Races will be updated later: %s", error)
        except Exception:
            log.exception("Races could not be updated")

    async def _refresh(self, race: Race) -> None:
        assert race.message is not None
        self._just_shown[race.id] = True
        delivery = await self._outbox.update(race.channel, race.message, show_race(race))
        # With no message it is not tried again: Discord blocks a bot that is refused too often.
        if not delivery.retry:
            await races.note_refreshed(self._resources, race, delivery.message)
