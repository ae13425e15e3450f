"""What happens without a command: race messages, abandoned races, the daily's post."""

import logging
import time

import discord
from discord.ext import tasks

from bot.chat import callers, rest
from bot.chat.outgoing import OutgoingMessage
from bot.chat.posting import post
from bot.core.actions.daily import announcement
from bot.core.actions.race import close_overdue
from bot.core.views.race import show_race
from bot.service.resources import Resources, day_of
from bot.views.reply import Reply
from bot.views.words import words_for
from data import races, servers
from data.errors import StoreError
from data.races import Race
from data.records import Status

log = logging.getLogger(__name__)

# Within a channel's rate limit, however many racers are moving.
_RACE_SECONDS = 3
_DAILY_SECONDS = 60


class Tasks:
    def __init__(self, client: discord.AutoShardedClient, resources: Resources) -> None:
        self._client = client
        self._resources = resources
        self._refreshing = False
        self._refreshed_at = float("-inf")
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

    async def after(self, reply: Reply) -> None:
        """Show a racer's move at once, unless the message was edited a moment ago."""
        save = reply.save
        if reply.ok and save and save.origin.race is not None:
            rested = time.perf_counter() - self._refreshed_at >= _RACE_SECONDS
            if rested or save.status is not Status.PLAYING:
                await self._tend_races()

    def _serves(self, server: int) -> bool:
        ids, count = self._client.shard_ids, self._client.shard_count
        return ids is None or count is None or (server >> 22) % count in ids

    async def _tend_races(self) -> None:
        if self._refreshing:
            return
        self._refreshing = True
        try:
            await close_overdue(self._resources)
            for race in await races.outdated(self._resources.database):
                if self._serves(race.server):
                    self._refreshed_at = time.perf_counter()
                    await self._refresh(race)
        except StoreError as error:
            log.warning("Races will be updated later: %s", error)
        except Exception:
            log.exception("Races could not be updated")
        finally:
            self._refreshing = False

    async def _refresh(self, race: Race) -> None:
        reply = show_race(race)
        outgoing, message = OutgoingMessage(reply, reply.text), race.message
        channel = self._client.get_partial_messageable(race.channel)
        try:
            try:
                await rest.within(
                    channel.get_partial_message(message or 0).edit(**outgoing.for_editing())
                )
            except discord.HTTPException as error:
                if not rest.is_lasting(error):
                    raise
                # Deleted, archived, or too old to edit again.
                message = (await post(channel, outgoing)).id
        except rest.FAILURES as error:
            rest.note_failure("update a race", error)
            if not rest.is_lasting(error):
                return
            # Stop trying: Discord blocks a bot that is refused too often.
            message = None
        await races.note_refreshed(self._resources.database, race, message)

    async def _post_dailies(self) -> None:
        database, day = self._resources.database, day_of(self._resources.clock())
        try:
            for server, channel_id in await servers.awaiting_daily(database, day):
                guild = self._client.get_guild(server)
                channel = guild and guild.get_channel_or_thread(channel_id)
                # Claimed first, so that a crash can skip a post but never double one.
                if (
                    guild
                    and callers.can_post(channel)
                    and await servers.claim_daily(database, server, day)
                ):
                    await self._announce(guild, channel_id, day)
        except StoreError as error:
            log.warning("The daily will be posted later: %s", error)
        except Exception:
            log.exception("The daily could not be posted")

    async def _announce(self, guild: discord.Guild, channel: int, day: str) -> None:
        reply = announcement(words_for(guild.preferred_locale.value), day)
        where = self._client.get_partial_messageable(channel)
        try:
            await post(where, OutgoingMessage(reply, reply.text), nonce=f"{day}{guild.id % 10**15}")
        except rest.FAILURES as error:
            rest.note_failure("post the daily", error)
            if not rest.is_lasting(error):
                await servers.release_daily(self._resources.database, guild.id)
