"""Messages that nobody is waiting for: announcements, updates, reminders, and tidying."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.chat.sending import rest
from bot.chat.sending.building import MessageBuilder, OutgoingMessage
from bot.chat.sending.channels import Channels
from bot.chat.sending.permissions import can_post, permissions_in
from bot.chat.sending.rate_limits import RateLimiter
from bot.chat.sending.rest import Priority
from bot.service.claims import Claim
from bot.service.workers.queues import Turns
from bot.views.reply import Reply
from data.engines import Database
from data.errors import StoreError

log = logging.getLogger(__name__)

# More at once would make players' boards wait, both to be drawn and to be sent.
MOST_SENDING = 20
# Beyond this many jobs, old messages are left where they are.
_MOST_JOBS_FOR_TIDYING = 5000
_NONCE_BYTES = 12


class Delivery(NamedTuple):
    """`message` is None if it failed. Then `retry` says whether to try again later.

    There is no retry if Discord would refuse again, or if it could double a message.
    """

    message: int | None
    retry: bool = False
    # Whether a post may have arrived all the same.
    uncertain: bool = False
    # Whether the message to edit is deleted, archived or too old.
    gone: bool = False


class TryLaterError(Exception):
    """A message certainly did not arrive, and Discord may take it later."""


class BackgroundSender:
    """Its messages wait for players' answers. A failure of Discord's shows in the `Delivery`.

    A `key` names a message, so that sending it twice in a minute shows it once.
    """

    def __init__(
        self,
        client: discord.Client,
        builder: MessageBuilder,
        limiter: RateLimiter,
        channels: Channels,
        database: Database,
    ) -> None:
        self._client = client
        self._builder = builder
        self._limiter = limiter
        self._channels = channels
        self._database = database
        self._turns = Turns()
        self._sending = asyncio.Semaphore(MOST_SENDING)
        self._jobs: dict[Hashable, asyncio.Task[None]] = {}

    @property
    def jobs(self) -> int:
        return len(self._jobs)

    def start(self, name: Hashable, job: Callable[[], Awaitable[object]]) -> bool:
        """Run the job in a task of its own, unless one of this name is still running."""
        if name in self._jobs:
            return False
        self._jobs[name] = asyncio.create_task(self._run(name, job))
        return True

    async def until_idle(self) -> None:
        """Wait for the jobs, and for those that they start."""
        while self._jobs:
            await asyncio.wait(self._jobs.values())

    async def finish(self, seconds: float) -> None:
        """Give the jobs this long, and cancel the rest."""
        if self._jobs:
            await asyncio.wait(self._jobs.values(), timeout=seconds)
        for task in self._jobs.values():
            task.cancel()

    async def send_once(
        self, claim: Claim, send: Callable[[], Awaitable[Delivery]]
    ) -> Delivery | None:
        """None if another sender has the claim. Raises TryLaterError once it is released again."""
        async with self._database.write() as tx:
            taken = await claim.take(tx)
        if not taken:
            return None
        delivery = await send()
        if delivery.retry:
            async with self._database.write() as tx:
                await claim.release(tx)
            raise TryLaterError
        return delivery

    async def post(self, channel: int, reply: Reply, key: str | None = None) -> Delivery:
        async with self.turn(channel):
            return await self.post_in_turn(channel, reply, key)

    async def edit_in_turn(
        self, channel: int, message: int, reply: Reply, hook: discord.Webhook | None = None
    ) -> Delivery:
        """It pings nobody. A message that only its interaction can reach needs that `hook`."""
        if not (hook or self.may_post(channel)):
            return Delivery(None)
        outgoing = await self._build(channel, replace(reply, pings=(), pinged_role=None))
        try:
            if hook:
                await rest.within(hook.edit_message(message, **outgoing.for_editing()))
            else:
                in_dm = self._channels.dm_channel(reply.player or 0) == channel
                await self._channels.edit(
                    channel, message, outgoing, Priority.BACKGROUND, in_dm=in_dm
                )
        except rest.FAILURES as error:
            rest.note_failure("update a message", error)
            return Delivery(None, retry=not rest.is_lasting(error), gone=rest.is_lasting(error))
        return Delivery(message)

    async def dm(self, user: int, reply: Reply, key: str | None = None) -> Delivery:
        async with self.turn(user):
            outgoing = await self._builder.build(reply)
            try:
                sent = await self._channels.dm(user, outgoing, Priority.BACKGROUND, _nonce(key))
            except rest.FAILURES as error:
                return _failed("send a DM", error)
        return Delivery(sent[1] if sent else None)

    def delete(
        self, channel: int, message: int | None, hook: discord.Webhook | None = None
    ) -> None:
        """Later, when nothing else waits. An ephemeral message needs its interaction's `hook`."""
        if message is None:
            return
        if hook:
            deleting = partial(hook.delete_message, message)
            self.start(("delete", message), partial(rest.persist, "remove a board", deleting))
        elif self.jobs < _MOST_JOBS_FOR_TIDYING:
            self.start(("delete", message), partial(self._delete, channel, message))

    def may_post(self, channel: int) -> bool:
        """An archived thread is not in the cache, but a post opens it again."""
        known = self._client.get_channel(channel)
        return known is None or can_post(known)

    @asynccontextmanager
    async def turn(self, destination: int) -> AsyncIterator[None]:
        """A destination sends one message at a time, so a slow one holds up no other."""
        await self._limiter.wait_for_background()
        async with self._turns.take(destination), self._sending:
            yield

    async def post_in_turn(self, channel: int, reply: Reply, key: str | None) -> Delivery:
        if not self.may_post(channel):
            return Delivery(None)
        outgoing = await self._build(channel, reply)
        try:
            return Delivery(
                await self._channels.post(channel, outgoing, Priority.BACKGROUND, _nonce(key))
            )
        except rest.FAILURES as error:
            return _failed("post a message", error)

    async def _delete(self, channel: int, message: int) -> None:
        await self._limiter.wait_for_background()
        await self._channels.delete(channel, message)

    async def _build(self, channel: int, reply: Reply) -> OutgoingMessage:
        allowed = permissions_in(self._client.get_channel(channel))
        return await self._builder.build(reply, can_attach=allowed.attach_files)

    async def _run(self, name: Hashable, job: Callable[[], Awaitable[object]]) -> None:
        try:
            await job()
        except (StoreError, TryLaterError) as error:
            log.warning("A background job will be done later: %r", error)
        except Exception:
            log.exception("A background job failed")
        finally:
            del self._jobs[name]


def _nonce(key: str | None) -> str | None:
    return key and hashlib.blake2s(key.encode(), digest_size=_NONCE_BYTES).hexdigest()


def _failed(purpose: str, error: Exception) -> Delivery:
    rest.note_failure(purpose, error)
    hopeless = rest.is_lasting(error) and rest.code_of(error) != rest.OPENING_DMS_TOO_FAST
    uncertain = not hopeless and rest.may_have_arrived(error)
    return Delivery(None, retry=not (hopeless or uncertain), uncertain=uncertain)
