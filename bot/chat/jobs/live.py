"""Keeping messages up to date: each is posted once, and then edited at a bounded rate.

Moves at the table raise their player's version only every 3 seconds, so a crash can leave that
board behind until the next move or tap.

Of the boards that follow players' moves at the table, at most 15 are edited in 3 seconds.
"""

import math
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, SOON_SECONDS, Rounds
from bot.chat.sending import rest
from bot.chat.sending.background import BackgroundSender, Delivery, TryLaterError
from bot.chat.sending.live_boards import LiveBoards, digest_of
from bot.chat.shards import serves
from bot.service import live
from bot.service.days import day_of
from bot.service.events import Event, LiveChanged, PlayerChanged
from bot.service.resources import Resources
from bot.views.reply import Reply
from data.live_messages import Live, LiveKind

# A post that is still not recorded after this long was cut short, and may or may not have arrived.
POSTING_SECONDS = 120.0
# Each message is edited at most once in this long, and of players' boards only so many.
EDIT_SECONDS = float(SOON_SECONDS)
MOST_BOARDS_AT_ONCE = 15
_CLOCKS_DIFFER_SECONDS = 60
_REMEMBERED = 10_000
_WORTH_WAITING = frozenset({LiveKind.MORNING, LiveKind.EVENT, LiveKind.EVENT_END})


class NotDrawnError(Exception):
    """It cannot be drawn just now. It stays due, and holds up no other message."""


class Drawer(NamedTuple):
    # It gives None if there is nothing to show.
    draw: Callable[[Live], Awaitable[Reply | None]]
    # Whether it is posted anew once deleted. A moderator may have meant it, so most are not.
    reposts: bool = False


class LiveMessages:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        background: BackgroundSender,
        boards: LiveBoards,
        resources: Resources,
    ) -> None:
        self.drawers: dict[LiveKind, Drawer] = {}
        self._client = client
        self._background = background
        self._boards = boards
        self._resources = resources
        self._edited_at: LRUCache[object, float] = LRUCache(_REMEMBERED)
        self._boards_begun: TTLCache[object, bool] = TTLCache(MOST_BOARDS_AT_ONCE, SOON_SECONDS)
        # Servers with a message that could not be sent there at the last look.
        self._waiting: set[int | None] = set()
        # Their boards are touched together, since a write for each move would slow the table.
        self._at_tables: set[int] = set()
        pause = SHARED_SECONDS if client.shard_ids else ALONE_SECONDS
        self.rounds = Rounds(background, resources.clock, self._look, pause)

    def hear(self, event: Event) -> None:
        if isinstance(event, PlayerChanged) and event.at_table:
            self._at_tables.add(event.player)
            self.rounds.soon()
        elif isinstance(event, LiveChanged):
            (self.rounds.now if event.at_once else self.rounds.soon)()

    def permissions_changed(self, server: int) -> None:
        if server in self._waiting:
            self.rounds.soon()

    async def _look(self) -> float:
        self._waiting.clear()
        if players := set(self._at_tables):
            await live.touch_boards(self._resources, players)
            self._at_tables -= players
        due = [each for each in await live.due(self._resources) if self._is_ours(each)]
        due.sort(key=lambda each: self._edited_at.get(each.key, 0))
        by_channel: defaultdict[int, list[Live]] = defaultdict(list)
        held_back = False
        for each in due:
            if self._may_begin(each):
                by_channel[each.channel].append(each)
            else:
                held_back = True
        for channel, messages in by_channel.items():
            self.rounds.run(("live", channel), partial(self._send_in_order, messages))
        return SOON_SECONDS if held_back else math.inf

    def _is_ours(self, message: Live) -> bool:
        """These wait until the bot may post them. The others are given up."""
        if message.subject.kind in _WORTH_WAITING and not self._background.may_post(
            message.channel
        ):
            self._waiting.add(message.server)
            return False
        return serves(self._client, message.server or 0)

    def _may_begin(self, message: Live) -> bool:
        if message.posting_at and abs(time.time() - message.posting_at) < POSTING_SECONDS:
            return False
        if time.monotonic() - self._edited_at.get(message.key, -math.inf) < EDIT_SECONDS:
            return False
        if message.subject.kind is LiveKind.BOARD:
            if len(self._boards_begun) == MOST_BOARDS_AT_ONCE:
                return False
            self._boards_begun[message.key] = True
        return True

    async def _send_in_order(self, messages: list[Live]) -> None:
        for each in sorted(messages, key=lambda each: [*LiveKind].index(each.subject.kind)):
            # Drawn only in its turn, so that a long wait ends in the newest state.
            async with self._background.turn(each.channel):
                stored = await live.reread(self._resources, each)
                if (
                    stored
                    and stored.shown < stored.version
                    and stored.posting_at == each.posting_at
                ):
                    try:
                        await self._send(stored)
                    except NotDrawnError:
                        self._waiting.add(stored.server)

    async def _send(self, before: Live) -> None:
        drawer = self.drawers[before.subject.kind]
        reply = await drawer.draw(before)
        after = before._replace(shown=before.version, posting_at=None)
        if reply is None or (before.shown and digest_of(reply) == before.digest):
            await live.advance(self._resources, before, after)
            return
        after = after._replace(digest=digest_of(reply))
        if before.shown and not before.posting_at:
            self._edited_at[before.key] = time.monotonic()
            edit = await self._boards.edit(before, reply)
            if edit.retry:
                raise TryLaterError
            is_past = "" < before.subject.day < day_of(self._resources.clock())
            if is_past or not (edit.gone and drawer.reposts):
                message = None if edit.gone else before.message
                await live.advance(self._resources, before, after._replace(message=message))
                return
        await self._post(before, after, reply)

    async def _post(self, before: Live, after: Live, reply: Reply) -> None:
        resources, channel = self._resources, before.channel
        found = await self._posted_before_a_crash(before, reply) if before.posting_at else None
        claimed = before._replace(posting_at=time.time(), shown=0)
        if not await live.advance(resources, before, claimed):
            return
        key = f"{before.key} after {before.message}"
        sent = (
            Delivery(found) if found else await self._background.post_in_turn(channel, reply, key)
        )
        if sent.retry:
            await live.advance(resources, claimed, claimed._replace(posting_at=None))
        if sent.retry or sent.uncertain:
            raise TryLaterError
        if found:
            # It may show an earlier state, and so is edited next.
            after = after._replace(digest=None)
        after = after._replace(message=sent.message or before.message)
        if await live.advance(resources, claimed, after, touched=found is not None):
            self._boards.note_place(reply, channel, after.message, wanted=False)
            self._background.delete(channel, before.message if sent.message else None)
        else:
            # An answer to a command has become the subject's message meanwhile.
            self._background.delete(channel, sent.message)

    async def _posted_before_a_crash(self, message: Live, reply: Reply) -> int | None:
        """It is known by its first line. Where the channel cannot be read, it is posted again."""
        since = datetime.fromtimestamp((message.posting_at or 0) - _CLOCKS_DIFFER_SECONDS, UTC)
        channel = self._client.get_partial_messageable(message.channel)

        async def read() -> list[discord.Message]:
            return [each async for each in channel.history(after=since, limit=100)]

        try:
            posts = await rest.with_retries(read, rest.Priority.BACKGROUND)
        except rest.FAILURES as error:
            if not rest.is_lasting(error):
                raise TryLaterError from error
            return None
        heading = reply.text.partition("\n")[0]
        ours = (each for each in posts if each.author == self._client.user)
        alike = (each.id for each in ours if each.content.partition("\n")[0] == heading)
        return next((each for each in alike if each != message.message), None)
