"""Recording which message shows each player's board in a channel, and each other live subject."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.sending.background import BackgroundSender, Delivery
from bot.chat.sending.channels import Channels
from bot.service import live
from bot.service.resources import Resources
from bot.service.visibility import Address
from bot.views.reply import Reply, Role
from data.errors import StoreError
from data.live_messages import Live, LiveKind, Subject

# A shared board follows the chat once this many messages are below it, but no more often than this.
BURIED_UNDER = 12
FOLLOW_SECONDS = 120
_TOKEN_SECONDS = 14 * 60
_REMEMBERED = 10_000


class LiveBoard(NamedTuple):
    message: int | None
    order: int
    # An ephemeral board, or one in a channel that the bot cannot see, is reached only through this.
    hook: discord.Webhook | None = None
    ephemeral: bool = False
    # How many typed messages it has answered by an edit, each of which pushed it up the channel.
    typed_edits: int = 0
    shows: Address | None = None


@dataclass(slots=True)
class SharedPlace:
    """How far up its channel a shared board's message is."""

    subject: Subject
    message: int
    posted_at: float
    messages_below: int = 0
    # Whether anyone has played on it or asked for it since it last followed the chat down.
    wanted: bool = True


def digest_of(reply: Reply) -> str:
    shown = reply.text, reply.buttons, reply.picture and reply.picture.alt
    return hashlib.blake2s(repr(shown).encode(), digest_size=12).hexdigest()


class LiveBoards:
    def __init__(
        self, background: BackgroundSender, channels: Channels, resources: Resources
    ) -> None:
        self._channels = channels
        self._background = background
        self._resources = resources
        # Kept while an interaction's token lives. An older board is found in the database.
        self._boards: TTLCache[tuple[int, int], LiveBoard] = TTLCache(
            _REMEMBERED, _TOKEN_SECONDS, resources.clock
        )
        # By channel. After a restart, a board follows the chat again once it is played on.
        self._places: LRUCache[int, SharedPlace] = LRUCache(_REMEMBERED)

    def board(self, player: int, channel: int) -> LiveBoard | None:
        return self._boards.get((player, channel))

    async def shown(
        self,
        reply: Reply,
        channel: int,
        message: int,
        hook: discord.Webhook | None = None,
        *,
        ephemeral: bool = False,
        typed_edits: int = 0,
    ) -> None:
        """Record the message that shows the reply, and remove the one that it replaces.

        Pass the interaction's `hook` where the message is out of the channel's reach.
        """
        if reply.role is Role.BOARD and reply.player is not None:
            shows = reply.board.address if reply.board else None
            board = LiveBoard(message, reply.order, hook, ephemeral, typed_edits, shows)
            await self._replace(reply.player, channel, board, reply.server)
        elif reply.subject and not hook:
            self.note_place(reply, channel, message, wanted=True)
            answer = Live(
                reply.subject, channel, reply.server, None, message, digest=digest_of(reply)
            )
            with suppress(StoreError):
                earlier = await live.note_answered(self._resources, answer)
                self._background.delete(channel, earlier)

    async def edit(self, stored: Live, reply: Reply) -> Delivery:
        """In the channel's turn."""
        if stored.subject.kind is LiveKind.BOARD:
            return await self._edit_board(stored, reply)
        if stored.message is None:
            return Delivery(None)
        self.note_place(reply, stored.channel, stored.message, wanted=True)
        return await self._background.edit_in_turn(stored.channel, stored.message, reply)

    async def _edit_board(self, stored: Live, reply: Reply) -> Delivery:
        """Taps on a board are not written down, so only this process knows what it last showed."""
        seat = player, channel = stored.subject.id, stored.channel
        known = self._boards.get(seat)
        board, shows = known or LiveBoard(stored.message, 0), reply.board and reply.board.address
        if board.ephemeral or self._channels.dm_channel(player) == channel:
            reply.player, reply.signature = player, ""
        elif reply.confidential:
            return Delivery(None)
        if board.message is None or board.shows == shows:
            return Delivery(None)
        edit = await self._background.edit_in_turn(channel, board.message, reply, board.hook)
        if self._boards.get(seat) is not known and (newer := self._boards.get(seat)):
            # The player was answered meanwhile, and this edit may have landed on top of that.
            self._boards[seat] = newer._replace(shows=None)
            return Delivery(None, retry=True)
        if known and edit.gone:
            self._boards[seat] = known._replace(message=None)
        return edit

    def note_place(self, reply: Reply, channel: int, message: int | None, *, wanted: bool) -> None:
        if not (reply.role is Role.SHARED and reply.board and reply.subject and message):
            return
        place = self._places.get(channel)
        if not reply.board.cards.playing:
            self._places.pop(channel, None)
        elif place and place.message == message:
            place.wanted |= wanted
        else:
            now = self._resources.clock()
            self._places[channel] = SharedPlace(reply.subject, message, now, wanted=wanted)

    def message_arrived(self, channel: int) -> None:
        """A shared board that nobody plays on follows the chat once, and is then left behind."""
        place = self._places.get(channel)
        if place is None:
            return
        place.messages_below += 1
        settled = self._resources.clock() - place.posted_at >= FOLLOW_SECONDS
        if place.wanted and settled and place.messages_below >= BURIED_UNDER:
            place.wanted, buried = False, Live(place.subject, channel, None)
            following = partial(live.post_anew, self._resources, buried)
            self._background.start(("follow", channel), following)

    async def board_left(self, player: int, channel: int, order: int) -> None:
        await self._replace(player, channel, LiveBoard(None, order), None)

    async def _replace(
        self, player: int, channel: int, board: LiveBoard, server: int | None
    ) -> None:
        seat = player, channel
        earlier = self._boards.get(seat)
        same_message = earlier is not None and earlier.message == board.message
        if earlier and earlier.order > board.order:
            if not same_message:
                self._background.delete(channel, board.message, board.hook)
            return
        self._boards[seat] = board
        if same_message:
            return
        in_channel, stored = None if board.hook else board.message, None
        answer = Live(Subject(LiveKind.BOARD, player), channel, server, message=in_channel)
        with suppress(StoreError):
            stored = await live.note_answered(self._resources, answer)
        if earlier:
            self._background.delete(channel, earlier.message, earlier.hook)
        elif stored != board.message:
            self._background.delete(channel, stored)
