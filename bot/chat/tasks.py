"""What happens without a command: race messages, abandoned races, the daily's post."""

import logging
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import tasks

from bot.chat.outbox import Outbox
from bot.service import dailies, races
from bot.service.days import day_of
from bot.service.resources import Resources
from bot.views.dailies import announcement
from bot.views.races import show_race
from bot.views.reply import Reply
from bot.views.words import words_for
from data.errors import StoreError
from data.races import Race
from data.records import Status

log = logging.getLogger(__name__)

# Within a channel's rate limit, however many racers are moving.
_RACE_SECONDS = 3
_DAILY_SECONDS = 60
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
            tasks.loop(seconds=_DAILY_SECONDS)(self._post_dailies),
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

    async def _post_dailies(self) -> None:
        day = day_of(self._resources.clock())
        try:
            for server, channel_id in await dailies.awaiting_post(self._resources, day):
                guild = self._client.get_guild(server)
                if guild and not guild.unavailable and self._outbox.may_post(channel_id):
                    announcing = partial(self._announce, guild, channel_id, day)
                    self._outbox.start(("daily", server), announcing)
        except StoreError as error:
            log.warning("The daily will be posted later: %s", error)
        except Exception:
            log.exception("The daily could not be posted")

    async def _announce(self, guild: discord.Guild, channel: int, day: str) -> None:
        # Claimed first, so that a crash can skip a post but never double one.
        if await dailies.claim_post(self._resources, guild.id, day):
            reply = announcement(words_for(guild.preferred_locale.value), day)
            if (await self._outbox.post(channel, reply, f"daily {guild.id} {day}")).retry:
                await dailies.release_post(self._resources, guild.id)
