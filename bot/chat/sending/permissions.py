"""What the bot may do in a channel, and who is in a server."""

import discord

from bot.chat.sending import rest

_LOOK_UP_SECONDS = 2


def permissions_in(channel: object) -> discord.Permissions:
    """The bot's permissions; all of them where there are none to look up, as in a DM."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        parent_known = not isinstance(channel, discord.Thread) or channel.parent is not None
        if parent_known and channel.guild.me is not None:
            return channel.permissions_for(channel.guild.me)
    return discord.Permissions.all()


def can_post(channel: object) -> bool:
    if not isinstance(channel, discord.abc.Messageable):
        return False
    allowed = permissions_in(channel)
    if isinstance(channel, discord.Thread):
        return allowed.view_channel and allowed.send_messages_in_threads and not channel.locked
    return allowed.view_channel and allowed.send_messages


async def is_person_in(guild: discord.Guild | None, user: int) -> bool:
    """If Discord cannot say, the user is given the benefit of the doubt."""
    try:
        return (
            guild is not None
            and not (await rest.within(guild.fetch_member(user), _LOOK_UP_SECONDS)).bot
        )
    except rest.FAILURES as error:
        return not isinstance(error, discord.NotFound)
