"""What the bot says once to a whole server: what it is, and where it can no longer play."""

import logging
from datetime import timedelta
from functools import partial

import discord

from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.permissions import can_post
from bot.service import servers
from bot.service.resources import Resources
from bot.views.server import show_greeting, show_no_channel_left, show_warning
from bot.views.words import Words, words_for

log = logging.getLogger(__name__)

# A server that added the bot while it was offline is greeted late, but not later than this.
_STILL_NEW = timedelta(days=1)


def words_in(guild: discord.Guild) -> Words:
    return words_for(guild.preferred_locale.value)


class Notices:
    def __init__(self, background: BackgroundSender, resources: Resources) -> None:
        self._background = background
        self._resources = resources

    def server_arrived(self, guild: discord.Guild) -> None:
        joined = guild.me and guild.me.joined_at
        if joined and discord.utils.utcnow() - joined < _STILL_NEW:
            self._background.start(("greet", guild.id), partial(self._greet, guild))

    async def _greet(self, guild: discord.Guild) -> None:
        channel = _where_to_speak(guild, ())
        if channel and not await servers.has_players(self._resources, guild.id):
            reply = show_greeting(words_in(guild), channel)
            sending = partial(self._background.post, channel, reply, f"greeting {guild.id}")
            await self._background.send_once(servers.notice_claim(guild.id, "greeted"), sending)

    async def warn(self, guild: discord.Guild, daily_channel: int) -> None:
        """In another channel, or else by DM to the server's owner."""
        allowed = (await servers.load(self._resources, guild.id)).channels
        reply, channel = (
            show_warning(words_in(guild), daily_channel),
            _where_to_speak(guild, allowed),
        )
        if channel:
            sending = partial(self._background.post, channel, reply)
        else:
            sending = partial(self._background.dm, guild.owner_id or 0, reply)
        if await self._background.send_once(servers.notice_claim(guild.id, "warned"), sending):
            log.warning("The bot may not post the daily in channel %d", daily_channel)

    def no_channel_left(self, guild: discord.Guild) -> None:
        self._background.start(("no channel", guild.id), partial(self._tell_owner, guild))

    async def _tell_owner(self, guild: discord.Guild) -> None:
        """A channel is the last resort, since the managers have kept the bot out of them all."""
        reply = show_no_channel_left(words_in(guild), guild.name)
        arrived = (await self._background.dm(guild.owner_id or 0, reply)).message
        if not arrived and (channel := _where_to_speak(guild, ())):
            await self._background.post(channel, reply)


def _where_to_speak(guild: discord.Guild, allowed: tuple[int, ...]) -> int | None:
    """Discord's own welcome channel, or else the first in which everyone can talk."""
    usable = [
        each for each in guild.text_channels if can_post(each) and each.id in (allowed or [each.id])
    ]

    def suitability(channel: discord.TextChannel) -> tuple[bool, bool]:
        open_to_all = channel.permissions_for(guild.default_role).send_messages
        return channel == guild.system_channel, open_to_all

    return max(usable, key=suitability).id if usable else None
