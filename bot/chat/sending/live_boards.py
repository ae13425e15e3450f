"""Keeping one message for each player's board in a channel, each race and each shared board."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.sending.background import BackgroundSender
from bot.service import accounts
from bot.service.contests import challenges, races
from bot.service.kinds import shared as together
from bot.service.resources import Resources
from bot.views.reply import Reply, Role
from data.errors import StoreError
from data.shared_boards import SharedGame, Stage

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


@dataclass(slots=True)
class SharedPlace:
    """How far up its channel a shared board's message is."""

    board: int
    message: int
    posted_at: float
    messages_below: int = 0
    # Whether anyone has played on it or asked for it since it last followed the chat down.
    wanted: bool = True


class LiveBoards:
    def __init__(self, background: BackgroundSender, resources: Resources) -> None:
        self._background = background
        self._resources = resources
        # Kept while an interaction's token lives. An older board is found in the database.
        self._boards: TTLCache[tuple[int, int], LiveBoard] = TTLCache(
            _REMEMBERED, _TOKEN_SECONDS, resources.clock
        )
        # By channel. After a restart, a board follows the chat again once it is played on.
        self.shared_places: LRUCache[int, SharedPlace] = LRUCache(_REMEMBERED)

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
        board = LiveBoard(message, reply.order, hook, ephemeral, typed_edits)
        if reply.role is Role.BOARD and reply.player is not None:
            await self._replace(reply.player, channel, board)
        elif reply.offer and not hook:
            with suppress(StoreError):
                await challenges.note_offer_shown(self._resources, reply.offer, message)
        elif reply.role is Role.SHARED and reply.board and not ephemeral:
            self._note_place(reply.board.facts.game, message)
            with suppress(StoreError):
                earlier = await together.note_shown(
                    self._resources, reply.board.facts.game, message
                )
                self._background.delete(channel, earlier)
        elif reply.race:
            with suppress(StoreError):
                earlier = await races.note_shown(self._resources, reply.race, message)
                self._background.delete(channel, earlier)

    def _note_place(self, board: SharedGame, message: int) -> None:
        place = self.shared_places.get(board.channel)
        if board.stage is not Stage.PLAYING:
            self.shared_places.pop(board.channel, None)
        elif place and place.message == message:
            place.wanted = True
        else:
            self.shared_places[board.channel] = SharedPlace(
                board.id, message, self._resources.clock()
            )

    async def board_left(self, player: int, channel: int, order: int) -> None:
        await self._replace(player, channel, LiveBoard(None, order))

    async def _replace(self, player: int, channel: int, board: LiveBoard) -> None:
        seat, resources = (player, channel), self._resources
        earlier = self._boards.get(seat)
        same_message = earlier is not None and earlier.message == board.message
        if earlier and earlier.order > board.order:
            if not same_message:
                self._background.delete(channel, board.message, board.hook)
            return
        self._boards[seat] = board
        if same_message:
            return
        in_channel = None if board.hook else board.message
        try:
            stored = await accounts.swap_board(resources, *seat, in_channel)
        except StoreError:
            stored = None
        if earlier:
            self._background.delete(channel, earlier.message, earlier.hook)
        elif stored != board.message:
            self._background.delete(channel, stored)
