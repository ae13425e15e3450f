"""What Discord knows about who is asking."""

from collections.abc import Callable
from functools import partial

import discord

from bot.chat.sending import rest
from bot.chat.sending.permissions import can_post, permissions_in
from bot.service.caller import Caller, Upload
from bot.service.errors import RefusedError

_FETCH_SECONDS = 10
_LOOK_UP_SECONDS = 2


def joined_guild(interaction: discord.Interaction) -> discord.Guild | None:
    """None outside servers, and where only the player has installed the app."""
    return interaction.client.get_guild(interaction.guild_id or 0)


def bot_is_present(interaction: discord.Interaction) -> bool:
    """Whether the bot can reach the channel's messages without the interaction's token."""
    if joined_guild(interaction) is None:
        return interaction.context.dm_channel
    return permissions_in(interaction.channel).view_channel


def from_message(message: discord.Message, *, reads_chat: bool) -> Caller:
    guild, author = message.guild, message.author
    return Caller(
        id=author.id,
        name=author.display_name,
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
        is_person_here=partial(_is_person_in, guild),
        bot_reads_chat=reads_chat or guild is None,
        upload=_upload(message.attachments[0]) if message.attachments else None,
    )


def from_interaction(
    interaction: discord.Interaction,
    show_progress: Callable[[str, bool], None] = lambda text, secret: None,
    attachment: discord.Attachment | None = None,
) -> Caller:
    guild = joined_guild(interaction)
    reads_guild = guild is not None and interaction.client.intents.message_content
    return Caller(
        id=interaction.user.id,
        name=interaction.user.display_name,
        locale=interaction.locale.value,
        server=guild.id if guild else None,
        channel=interaction.channel_id,
        parent_channel=getattr(interaction.channel, "parent_id", None),
        manages_server=interaction.permissions.manage_guild,
        may_start_threads=interaction.permissions.create_public_threads,
        bot_can_post_in=partial(_can_post_in, guild),
        parent_of=partial(_parent_of, guild),
        is_usable_forum=partial(_is_usable_forum, guild),
        is_person_here=partial(_is_person_in, guild),
        show_progress=show_progress,
        bot_reads_chat=reads_guild or interaction.context.dm_channel,
        upload=_upload(attachment) if attachment else None,
    )


def _can_post_in(guild: discord.Guild | None, channel: int) -> bool:
    return guild is not None and can_post(guild.get_channel_or_thread(channel))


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


async def _is_person_in(guild: discord.Guild | None, user: int) -> bool:
    """If Discord cannot say, the user is given the benefit of the doubt."""
    try:
        return (
            guild is not None
            and not (await rest.within(guild.fetch_member(user), _LOOK_UP_SECONDS)).bot
        )
    except rest.FAILURES as error:
        return not isinstance(error, discord.NotFound)


def _upload(attachment: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            return await rest.within(attachment.read(), _FETCH_SECONDS)
        except rest.FAILURES as error:
            raise RefusedError("upload_failed") from error

    return Upload(attachment.size, read)
