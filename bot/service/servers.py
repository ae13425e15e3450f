"""What a server's managers can set, and what happens when a channel or the server goes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.service.contests import races as race_rules
from bot.service.errors import ChannelId, RefusedError
from bot.service.resources import Resources
from data import races, servers
from data.servers import Server
from freecell.variants import FREECELL, VARIANTS, Variant

MOST_CHANNELS = 50
PREFIX = re.compile(r"[a-z]{0,3}[!$%&+,.:;=?^~-]{1,2}")

Change = Callable[[Server], Server]
# The channel that holds a thread, or None.
ParentOf = Callable[[int], int | None]


def allows(server: Server, channel: int | None, parent: int | None) -> bool:
    return not server.channels or channel in server.channels or parent in server.channels


async def load(resources: Resources, server: int) -> Server:
    async with resources.database.read() as tx:
        return await servers.load(tx, server)


async def change(resources: Resources, server: int, decide: Change) -> Server:
    async with resources.database.write() as tx:
        await tx.lock("server", server)
        before = await servers.load(tx, server)
        after = decide(before)
        if after != before:
            await servers.store(tx, after)
    return after


def with_channels(server: Server, channels: Sequence[int], parent_of: ParentOf) -> Server:
    """Allow those too, and the daily's channel, where the post's buttons must go on working."""
    allowed = replace(server, channels=tuple(dict.fromkeys([*server.channels, *channels])))
    if server.daily_channel and not _allows_daily(allowed, parent_of):
        allowed = replace(allowed, channels=(*allowed.channels, server.daily_channel))
    if len(allowed.channels) > MOST_CHANNELS:
        raise RefusedError("too_many_channels", limit=MOST_CHANNELS)
    return allowed


def without_channels(server: Server, channels: Sequence[int], parent_of: ParentOf) -> Server:
    left = replace(server, channels=tuple(each for each in server.channels if each not in channels))
    if not left.channels:
        raise RefusedError("last_channel")
    if server.daily_channel and not _allows_daily(left, parent_of):
        raise RefusedError("daily_posted_there", channel=ChannelId(server.daily_channel))
    return left


def with_every_channel(server: Server) -> Server:
    return replace(server, channels=())


def with_daily_channel(server: Server, channel: int | None, parent_of: ParentOf) -> Server:
    changed = replace(server, daily_channel=channel)
    if channel and not _allows_daily(changed, parent_of):
        raise RefusedError("daily_not_allowed", channel=ChannelId(channel))
    return changed


def with_featured_game(server: Server, variant: Variant) -> Server:
    return replace(server, daily_game=variant.key)


def featured_game(server: Server) -> Variant:
    return VARIANTS.get(server.daily_game or "", FREECELL)


def with_prefix(server: Server, prefix: str) -> Server:
    """An empty one turns it off."""
    if prefix and not PREFIX.fullmatch(prefix):
        raise RefusedError("bad_prefix")
    return replace(server, prefix=prefix)


def _allows_daily(server: Server, parent_of: ParentOf) -> bool:
    return allows(server, server.daily_channel, parent_of(server.daily_channel or 0))


async def channel_deleted(resources: Resources, server: int, channel: int) -> None:
    """If it was the only one allowed, all are: the bot would otherwise be shut out."""

    def without(before: Server) -> Server:
        daily = None if before.daily_channel == channel else before.daily_channel
        channels = tuple(each for each in before.channels if each != channel)
        return replace(before, channels=channels, daily_channel=daily)

    await change(resources, server, without)


async def known(resources: Resources) -> list[Server]:
    """Every server that anything is stored about."""
    async with resources.database.read(slow=True) as tx:
        return await servers.with_data(tx)


async def remove(resources: Resources, server: int) -> None:
    """Delete what is stored about a server. Its players keep their games and records."""
    async with resources.database.write() as tx:
        for race_id in await races.open_in_server(tx, server):
            if race := await races.locked(tx, race_id):
                await race_rules.close(tx, race, resources.clock())
        await tx.lock("server", server)
        await servers.delete(tx, server)
