"""A server's settings: who may change them, and in which channels the bot may be used."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.service import live
from bot.service.claims import Claim
from bot.service.errors import ChannelId, RefusedError
from bot.service.events import ServerChanged
from bot.service.player import Player
from bot.service.resources import Resources
from data import servers
from data.live_messages import LiveKind, Subject
from data.servers import Server
from freecell.variants import FREECELL, VARIANTS, Variant

MOST_CHANNELS = 50
PREFIX = re.compile(r"[a-z]{0,3}[!$%&+,.:;=?^~-]{1,2}")


def _allows(server: Server, channel: int | None, parent: int | None) -> bool:
    return not server.is_restricted or channel in server.channels or parent in server.channels


def is_allowed_channel(player: Player) -> bool:
    server, caller = player.stored.server, player.caller
    return server is None or _allows(server, caller.channel, caller.parent_channel)


def require_allowed_channel(player: Player) -> None:
    if not is_allowed_channel(player):
        if player.server().no_channel_left:
            raise RefusedError("no_channel_left")
        raise RefusedError("wrong_channel", channels=list(map(ChannelId, player.server().channels)))


def require_posting(player: Player, channel: int) -> None:
    if player.caller.in_closed_thread and channel == player.caller.channel:
        raise RefusedError("closed_thread")
    if not player.caller.bot_can_post_in(channel):
        raise RefusedError("cannot_post", channel=ChannelId(channel))


def featured_game(server: Server) -> Variant:
    return VARIANTS.get(server.daily_game or "", FREECELL)


def managed_by(player: Player) -> Server:
    """The player's server, if they may see and change its settings."""
    server = player.server()
    if not player.caller.manages_server:
        raise RefusedError("managers_only")
    return server


async def allow(player: Player, channels: Sequence[int]) -> Server:
    """The daily's channel is allowed with them, since the post's buttons must go on working."""

    def decide(server: Server) -> Server:
        for channel in channels:
            if not player.caller.is_usable_forum(channel):
                require_posting(player, channel)
        allowed = tuple(dict.fromkeys([*server.channels, *channels]))
        server = replace(server, channels=allowed, no_channel_left=False)
        if shut_out := _shut_out_daily(player, server):
            server = replace(server, channels=(*server.channels, shut_out))
        if len(server.channels) > MOST_CHANNELS:
            raise RefusedError("too_many_channels", limit=MOST_CHANNELS)
        return server

    return await _manage(player, decide)


async def disallow(player: Player, channels: Sequence[int]) -> Server:
    def decide(server: Server) -> Server:
        server = _without(server, channels)
        if not server.channels:
            raise RefusedError("last_channel")
        if shut_out := _shut_out_daily(player, server):
            raise RefusedError("daily_posted_there", channel=ChannelId(shut_out))
        return server

    return await _manage(player, decide)


async def allow_everywhere(player: Player) -> Server:
    return await _manage(player, lambda server: replace(server, channels=(), no_channel_left=False))


async def set_daily_channel(player: Player, channel: int | None) -> Server:
    def decide(server: Server) -> Server:
        if channel:
            require_posting(player, channel)
        server = replace(server, daily_channel=channel)
        if shut_out := _shut_out_daily(player, server):
            raise RefusedError("daily_not_allowed", channel=ChannelId(shut_out))
        return server

    return await _manage(player, decide)


async def set_featured_game(player: Player, variant: Variant) -> Server:
    return await _manage(player, lambda server: replace(server, daily_game=variant.key))


async def set_post_time(player: Player, minute: int | None, zone: str | None) -> Server:
    """What is None stays as it is."""

    def decide(server: Server) -> Server:
        at = server.post_minute if minute is None else minute
        return replace(server, post_minute=at, post_zone=zone or server.post_zone)

    return await _manage(player, decide)


async def set_puzzle(player: Player, *, on: bool) -> Server:
    server = await _manage(player, lambda server: replace(server, posts_puzzle=on))
    async with player.resources.change() as change:
        await live.touch(change, [Subject(LiveKind.MORNING, server.id, player.today)])
    return server


async def set_champion_role(player: Player, role: int | None) -> Server:
    managed_by(player)
    if role and (code := player.caller.why_not_give(role)):
        raise RefusedError(code)
    return await _manage(
        player, lambda server: replace(server, champion_role=role, role_trouble="")
    )


async def set_ping_role(player: Player, role: int | None) -> Server:
    managed_by(player)
    if role and (code := player.caller.why_not_ping(role)):
        raise RefusedError(code)
    return await _manage(player, lambda server: replace(server, ping_role=role))


def notice_claim(server: int, notice: Literal["greeted", "warned"]) -> Claim:
    return Claim(
        partial(servers.set_told, server=server, notice=notice, told=True),
        partial(servers.set_told, server=server, notice=notice, told=False),
    )


async def has_players(resources: Resources, server: int) -> bool:
    async with resources.database.read() as tx:
        return await servers.has_players(tx, server)


async def set_prefix(player: Player, prefix: str) -> Server:
    """An empty one turns it off."""

    def decide(server: Server) -> Server:
        if prefix and not PREFIX.fullmatch(prefix):
            raise RefusedError("bad_prefix")
        return replace(server, prefix=prefix)

    return await _manage(player, decide)


async def channel_deleted(resources: Resources, server: int, channel: int) -> Server:
    def decide(before: Server) -> Server:
        daily = None if before.daily_channel == channel else before.daily_channel
        none_left = before.no_channel_left or before.channels == (channel,)
        return replace(_without(before, [channel]), daily_channel=daily, no_channel_left=none_left)

    return await _change(resources, server, decide)


async def load(resources: Resources, server: int) -> Server:
    async with resources.database.read() as tx:
        return await servers.load(tx, server)


async def known(resources: Resources) -> list[Server]:
    """Every server that anything is stored about."""
    async with resources.database.read(slow=True) as tx:
        return await servers.with_data(tx)


def _without(server: Server, channels: Sequence[int]) -> Server:
    return replace(server, channels=tuple(each for each in server.channels if each not in channels))


def _shut_out_daily(player: Player, server: Server) -> int | None:
    """The daily's channel, if the server has one and does not allow play there."""
    daily = server.daily_channel
    return daily if daily and not _allows(server, daily, player.caller.parent_of(daily)) else None


async def _manage(player: Player, decide: Callable[[Server], Server]) -> Server:
    return await _change(player.resources, managed_by(player).id, decide)


async def _change(resources: Resources, server: int, decide: Callable[[Server], Server]) -> Server:
    async with resources.change() as change:
        await change.tx.lock("server", server)
        before = await servers.load(change.tx, server)
        after = decide(before)
        if after != before:
            await servers.store(change.tx, after)
            change.events.append(ServerChanged(server))
    return after
