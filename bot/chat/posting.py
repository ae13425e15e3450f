"""Sending a message to a channel, whatever the channel has become."""

import asyncio
import secrets

import discord

from bot.chat import callers, rest
from bot.chat.live import LiveMessages
from bot.chat.outgoing import OutgoingMessage
from bot.views.reply import Reply

_MISSING_PERMISSIONS = 50013
_TRIES = 3
_PAUSE_SECONDS = 0.5
_THREAD_NAME_LIMIT = 100


async def post(
    channel: discord.abc.Messageable, outgoing: OutgoingMessage, nonce: str | None = None
) -> discord.Message:
    """Send once at most: Discord drops a retry whose nonce it has seen."""
    nonce = nonce or secrets.token_hex(10)
    tries = 0
    while True:
        tries += 1
        try:
            return await rest.within(channel.send(**outgoing.for_sending(), nonce=nonce))
        except rest.FAILURES as error:
            if outgoing.data and getattr(error, "code", 0) == _MISSING_PERMISSIONS:
                outgoing = outgoing.without_file()
            elif rest.is_lasting(error) or tries >= _TRIES:
                raise
            else:
                await asyncio.sleep(_PAUSE_SECONDS)


async def move_to_thread(
    live: LiveMessages, channel: object, player: discord.abc.User, outgoing: OutgoingMessage
) -> Reply:
    """Post the board in a new thread, and return what to say in the channel it left."""
    reply, allowed = outgoing.reply, callers.permissions_in(channel)
    refusal = Reply(reply.words("chat.no_thread"), reply.words, ok=False, private=True)
    if not isinstance(channel, discord.TextChannel) or not (
        allowed.create_public_threads and allowed.send_messages_in_threads
    ):
        return refusal
    name = (reply.thread_name or "")[:_THREAD_NAME_LIMIT]
    try:
        making = channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        thread = await rest.within(making)
        message = await post(thread, outgoing)
    except rest.FAILURES as error:
        rest.note_failure("start a thread", error)
        return refusal
    await rest.best_effort("add a player to a thread", thread.add_user(player))
    await live.shown(reply, thread.id, message.id)
    await live.board_left(player.id, channel.id, reply.order)
    return Reply(reply.words("chat.thread_made", thread=thread.mention), reply.words, private=True)
