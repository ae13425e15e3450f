"""Posting, editing and deleting in channels and DMs, with the bot's own token."""

import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.sending import rest
from bot.chat.sending.building import OutgoingMessage
from bot.chat.sending.rest import Priority
from bot.service.workers.queues import Turns

T = TypeVar("T")

# Discord remembers a nonce for "a few minutes".
NONCE_SECONDS = 60
# Each DM that is refused counts towards a block of the bot's address.
_CLOSED_DM_SECONDS = 60
_DMS_BLOCKED_SECONDS = 10 * 60
_REMEMBERED = 10_000


class Channels:
    """Its methods retry, and then raise one of `rest.FAILURES`.

    Requests that share a bucket of Discord's go one at a time, so that a timeout measures Discord
    and not the queue, and a slow channel delays only itself.
    """

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._clock = clock
        self._turns = Turns()
        self._may_open_dms_at = 0.0
        # A user's DM channel never changes.
        self._dm_channels: LRUCache[int, int] = LRUCache(_REMEMBERED)
        self._closed_dms: TTLCache[int, bool] = TTLCache(_REMEMBERED, _CLOSED_DM_SECONDS, clock)

    async def post(
        self,
        channel: int,
        outgoing: OutgoingMessage,
        priority: Priority = Priority.ANSWER,
        nonce: str | None = None,
    ) -> int:
        """The new message's id. Discord drops a retry whose nonce it has seen."""
        _refuse_secret(outgoing)
        return await self._post(channel, outgoing, priority, nonce)

    async def edit(
        self,
        channel: int,
        message: int,
        outgoing: OutgoingMessage,
        priority: Priority = Priority.ANSWER,
        *,
        in_dm: bool = False,
    ) -> None:
        if not in_dm:
            _refuse_secret(outgoing)
        old = self._client.get_partial_messageable(channel).get_partial_message(message)

        async def change(version: OutgoingMessage) -> None:
            await rest.with_retries(lambda: old.edit(**version.for_editing()), priority)

        async with self._turns.take(("edit", channel)):
            await with_file_if_allowed(change, outgoing)

    async def delete(self, channel: int, message: int) -> None:
        """Only logs a failure."""
        old = self._client.get_partial_messageable(channel).get_partial_message(message)
        async with self._turns.take(("delete", channel)):
            await rest.persist("remove an old message", old.delete, Priority.TIDYING)

    async def dm(
        self,
        user: int,
        outgoing: OutgoingMessage,
        priority: Priority = Priority.ANSWER,
        nonce: str | None = None,
    ) -> tuple[int, int] | None:
        """The channel and the message; None if the user takes no DMs from the bot."""
        if self.refuses_dms(user):
            return None
        try:
            channel = self._dm_channels.get(user) or await self._open_dm(user, priority)
            return channel, await self._post(channel, outgoing, priority, nonce)
        except discord.Forbidden as error:
            if error.code == rest.OPENING_DMS_TOO_FAST:
                self._may_open_dms_at = self._clock() + _DMS_BLOCKED_SECONDS
                raise
            self._closed_dms[user] = True
            return None

    @property
    def may_open_dms(self) -> bool:
        """False for a while after Discord has said that the bot opens too many."""
        return self._clock() >= self._may_open_dms_at

    def refuses_dms(self, user: int) -> bool:
        """Whether one was refused just now."""
        return user in self._closed_dms

    def dm_channel(self, user: int) -> int | None:
        """None if it has not been used yet."""
        return self._dm_channels.get(user)

    def note_dm_channel(self, user: int, channel: int) -> None:
        self._dm_channels[user] = channel

    def note_dm_from(self, user: int, channel: int) -> None:
        self.note_dm_channel(user, channel)
        self._closed_dms.pop(user, None)

    async def _open_dm(self, user: int, priority: Priority) -> int:
        async with self._turns.take(("open", priority)):
            opened = await rest.with_retries(
                lambda: self._client.create_dm(discord.Object(user)), priority
            )
        self._dm_channels[user] = opened.id
        return opened.id

    async def _post(
        self, channel: int, outgoing: OutgoingMessage, priority: Priority, nonce: str | None
    ) -> int:
        where, nonce = self._client.get_partial_messageable(channel), nonce or secrets.token_hex(10)

        async def send(version: OutgoingMessage) -> int:
            sent = await rest.with_retries(
                lambda: where.send(**version.for_sending(), nonce=nonce),
                priority,
                # Once Discord has forgotten the nonce, a retry may show twice. That is worth
                # risking for an answer, but not for an announcement.
                repeatable_for=None if priority is Priority.ANSWER else NONCE_SECONDS,
            )
            return sent.id

        async with self._turns.take(("post", channel)):
            return await with_file_if_allowed(send, outgoing)


async def with_file_if_allowed(
    send: Callable[[OutgoingMessage], Awaitable[T]], outgoing: OutgoingMessage
) -> T:
    """If Discord refuses the picture, the message goes with the picture in words."""
    try:
        return await send(outgoing)
    except discord.HTTPException as error:
        if not (outgoing.data and rest.may_be_about_a_file(error)):
            raise
        return await send(outgoing.without_file())


def _refuse_secret(outgoing: OutgoingMessage) -> None:
    if outgoing.reply.confidential:
        raise ValueError("A secret reply can be sent only by DM or as an ephemeral message")
