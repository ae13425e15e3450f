"""What Discord knows about who is asking."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat.sending import rest, roles
from bot.chat.sending.permissions import can_post, is_person_in, permissions_in
from bot.service.caller import Caller, Upload
from bot.service.errors import RefusedError

_FETCH_SECONDS = 10
_LOOK_UP_SECONDS = 2
_MOST_THREADS = 5
_CHANNEL = re.compile(r"<#([0-9]{1,19})>")


def joined_guild(interaction: discord.Interaction) -> discord.Guild | None:
    """None outside servers, and where only the player has installed the app."""
    return interaction.client.get_guild(interaction.guild_id or 0)


def bot_is_present(interaction: discord.Interaction) -> bool:
    """Whether the bot can reach the channel's messages without the interaction's token."""
    if joined_guild(interaction) is None:
        return interaction.context.dm_channel
    return permissions_in(interaction.channel).view_channel and not _in_closed_thread(interaction)


def _in_closed_thread(interaction: discord.Interaction) -> bool:
    """Interactions come from a private thread even if the bot has not been added to it."""
    guild, channel = joined_guild(interaction), interaction.channel
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return private and guild is not None and guild.get_thread(interaction.channel_id or 0) is None


async def with_threads_named(caller: Caller, guild: discord.Guild | None, text: str) -> Caller:
    """Ask Discord for the archived threads that a manager names, which are not in the cache."""
    if guild is None or not caller.manages_server:
        return caller
    threads = {}
    named = map(int, _CHANNEL.findall(text))
    for channel in [each for each in named if not guild.get_channel_or_thread(each)][
        :_MOST_THREADS
    ]:
        with rest.optional("look up a thread"), suppress(discord.InvalidData):
            found = await rest.within(guild.fetch_channel(channel), _LOOK_UP_SECONDS)
            if isinstance(found, discord.Thread):
                threads[channel] = found
    return replace(
        caller,
        bot_can_post_in=lambda n: can_post(threads[n]) if n in threads else _can_post_in(guild, n),
        parent_of=lambda n: threads[n].parent_id if n in threads else _parent_of(guild, n),
    )


def from_message(message: discord.Message, *, reads_chat: bool) -> Caller:
    guild, author = message.guild, message.author
    return Caller(
        id=author.id,
        name=author.display_name,
        username=author.name,
        local_locale=guild.preferred_locale.value if guild else "en",
        server=guild.id if guild else None,
        channel=message.channel.id,
        parent_channel=getattr(message.channel, "parent_id", None),
        manages_server=isinstance(author, discord.Member) and author.guild_permissions.manage_guild,
        may_start_threads=isinstance(author, discord.Member)
        and isinstance(message.channel, discord.TextChannel)
        and message.channel.permissions_for(author).create_public_threads,
        bot_can_post_in=partial(_can_post_in, guild),
        parent_of=partial(_parent_of, guild),
        is_usable_forum=partial(_is_usable_forum, guild),
        is_person_here=partial(is_person_in, guild),
        why_not_give=partial(roles.why_not_give, guild, asker=author),
        why_not_ping=partial(roles.why_not_ping, guild, asker=author),
        bot_reads_chat=reads_chat or guild is None,
        upload=_upload(message.attachments[0]) if message.attachments else None,
    )


def from_interaction(
    interaction: discord.Interaction,
    show_progress: Callable[[str, bool], None] = lambda text, secret: None,
    attachment: discord.Attachment | None = None,
) -> Caller:
    guild = joined_guild(interaction)
    closed = _in_closed_thread(interaction)
    reads_guild = guild is not None and interaction.client.intents.message_content and not closed
    return Caller(
        id=interaction.user.id,
        name=interaction.user.display_name,
        username=interaction.user.name,
        locale=interaction.locale.value,
        server=guild.id if guild else None,
        channel=interaction.channel_id,
        parent_channel=getattr(interaction.channel, "parent_id", None),
        manages_server=interaction.permissions.manage_guild,
        may_start_threads=interaction.permissions.create_public_threads,
        may_use_activities=interaction.guild_id is None
        or interaction.permissions.use_embedded_activities,
        members_here=guild.member_count if guild else None if interaction.guild_id else 0,
        bot_can_post_in=partial(_can_post_in, guild),
        parent_of=partial(_parent_of, guild),
        is_usable_forum=partial(_is_usable_forum, guild),
        is_person_here=partial(is_person_in, guild),
        why_not_give=partial(roles.why_not_give, guild, asker=interaction.user),
        why_not_ping=partial(roles.why_not_ping, guild, asker=interaction.user),
        in_closed_thread=closed,
        show_progress=show_progress,
        bot_reads_chat=reads_guild or interaction.context.dm_channel,
        upload=_upload(attachment) if attachment else None,
    )


def _can_post_in(guild: discord.Guild | None, channel: int) -> bool | None:
    found = guild and guild.get_channel_or_thread(channel)
    return can_post(found) if found else None


def _parent_of(guild: discord.Guild | None, channel: int) -> int | None:
    thread = guild and guild.get_thread(channel)
    return thread.parent_id if thread else None


def _is_usable_forum(guild: discord.Guild | None, channel: int) -> bool:
    forum = guild and guild.get_channel(channel)
    allowed = permissions_in(forum)
    return (
        isinstance(forum, discord.ForumChannel)
        and allowed.view_channel
        and allowed.send_messages_in_threads
    )


def _upload(attachment: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            return await rest.within(attachment.read(), _FETCH_SECONDS)
        except rest.FAILURES as error:
            raise RefusedError("upload_failed") from error

    return Upload(attachment.size, read)
