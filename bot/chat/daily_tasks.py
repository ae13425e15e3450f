"""What the daily sends without a command."""

import logging
from functools import partial

import discord
from discord.ext import tasks

from bot.chat.outbox import Outbox
from bot.service import dailies
from bot.service.days import day_of
from bot.service.resources import Resources
from bot.views.dailies import announcement
from bot.views.words import words_for
from data.errors import StoreError

log = logging.getLogger(__name__)


class DailyTasks:
    def __init__(self, client: discord.Client, outbox: Outbox, resources: Resources) -> None:
        self._client = client
        self._outbox = outbox
        self._resources = resources
        self._loop = tasks.loop(seconds=60)(self._post_dailies)

    def start(self) -> None:
        if not self._loop.is_running():
            self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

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
