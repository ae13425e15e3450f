"""Forgetting the servers that removed the bot, and the channels that were deleted.

An event is believed at once. What happened while the bot was away is inferred from what the
gateway no longer lists, and Discord is asked to confirm it, since a deletion cannot be undone.

If the database knows more than three servers and the bot is in none of them, it suspects another
application's token, deletes nothing and logs a warning.
"""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

import discord
from discord.ext import tasks

from bot.chat.jobs.notices import Notices
from bot.chat.sending import rest
from bot.chat.shards import shard_of
from bot.service import accounts, servers
from bot.service.contests import events
from bot.service.resources import Resources
from data.errors import StoreError
from data.servers import Server

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL, _UNKNOWN_SERVER, _MISSING_ACCESS = 10003, 10004, 50001
# To lose more than this many and keep none, the bot has more likely been given another's token.
_MOST_LOST_WITH_NONE_KEPT = 3


class Departures:
    def __init__(
        self, client: discord.AutoShardedClient, resources: Resources, notices: Notices
    ) -> None:
        self._notices = notices
        self._client = client
        self._resources = resources
        self._ready_shards: set[int] = set()
        # By shard. After a new session discord.py's cache keeps the servers that have gone.
        self._arrived: defaultdict[int, set[int]] = defaultdict(set)
        # For what a failure of the database or of Discord left undone.
        self._hourly = tasks.loop(hours=1)(self._sweep_again)

    def stop(self) -> None:
        self._hourly.cancel()

    def session_began(self, shard: int) -> None:
        self._ready_shards.discard(shard)
        self._arrived[shard].clear()

    async def shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)
        if not self._hourly.is_running():
            self._hourly.start()
        await self._sweep({shard})

    async def server_arrived(self, guild: discord.Guild) -> None:
        self._arrived[guild.shard_id].add(guild.id)
        if guild.shard_id in self._ready_shards:
            # Back from an outage. The cache keeps the channels that were deleted during it.
            with _left_for_later():
                for channel in _channels_of(await servers.load(self._resources, guild.id)):
                    await self._drop_if_deleted(guild.id, channel)

    async def server_removed(self, server: int) -> None:
        self._arrived[shard_of(self._client, server)].discard(server)
        with _left_for_later():
            await accounts.forget_server(self._resources, server)
            log.info("Removed from server %d, and deleted its data", server)

    async def channel_deleted(self, guild: discord.Guild, channel: int) -> None:
        with _left_for_later():
            await events.channel_deleted(self._resources, guild.id, channel)
            chosen = _channels_of(await servers.load(self._resources, guild.id))
            if channel in chosen:
                await self._drop(guild.id, channel)
            # Its threads go with it, unannounced.
            await self._check_unlisted(guild, chosen - {channel})

    async def _sweep_again(self) -> None:
        if self._hourly.current_loop:
            await self._sweep(set(self._ready_shards))

    async def _sweep(self, shards: set[int]) -> None:
        with _left_for_later():
            known = await servers.known(self._resources)
            ours = [server for server in known if shard_of(self._client, server.id) in shards]
            lost = [server.id for server in ours if not self._is_listed(server.id)]
            if len(lost) == len(ours) > _MOST_LOST_WITH_NONE_KEPT:
                log.warning(
                    "The bot is in none of the %d servers that the database knows. Is this "
                    "another application's token? Their data is kept.",
                    len(lost),
                )
                return
            for server_id in lost:
                fetch = partial(self._client.fetch_guild, server_id, with_counts=False)
                if await _refused_with(fetch, {_UNKNOWN_SERVER, _MISSING_ACCESS}):
                    await self.server_removed(server_id)
            for server in ours:
                if guild := self._client.get_guild(server.id):
                    await self._check_unlisted(guild, _channels_of(server))

    async def _check_unlisted(self, guild: discord.Guild, channels: set[int]) -> None:
        """An archived thread is unlisted too."""
        for channel in channels:
            if not guild.unavailable and guild.get_channel_or_thread(channel) is None:
                await self._drop_if_deleted(guild.id, channel)

    async def _drop_if_deleted(self, server: int, channel: int) -> None:
        if await _refused_with(partial(self._client.fetch_channel, channel), {_UNKNOWN_CHANNEL}):
            await self._drop(server, channel)

    async def _drop(self, server: int, channel: int) -> None:
        left = await servers.channel_deleted(self._resources, server, channel)
        log.info("Channel %d is gone from the settings of server %d", channel, server)
        if left.no_channel_left and (guild := self._client.get_guild(server)):
            self._notices.no_channel_left(guild)

    def _is_listed(self, server: int) -> bool:
        """A server in an outage is listed, as unavailable."""
        guild = self._client.get_guild(server)
        return guild is not None and (guild.unavailable or server in self._arrived[guild.shard_id])


def _channels_of(server: Server) -> set[int]:
    return {each for each in (*server.channels, server.daily_channel) if each}


async def _refused_with(fetch: Callable[[], Awaitable[object]], codes: set[int]) -> bool:
    try:
        await rest.with_retries(fetch, rest.Priority.TIDYING)
    except rest.FAILURES as error:
        return rest.code_of(error) in codes
    return False


@contextmanager
def _left_for_later() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        log.warning("Servers and channels that are gone will be forgotten later: %s", error)
