"""One live message: a player's board in a channel, or a race."""

from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.chat import rest
from bot.service.resources import Resources
from bot.views.reply import Reply, Role
from data import races, seats
from data.errors import StoreError

_TOKEN_SECONDS = 14 * 60
_REMEMBERED = 10_000


class Board(NamedTuple):
    message: int | None
    order: int
    # A private board, or one in a channel that the bot cannot see, is deleted only through this.
    hook: discord.Webhook | None = None


class LiveMessages:
    def __init__(self, client: discord.Client, resources: Resources) -> None:
        self._client = client
        self._resources = resources
        # No longer than an interaction's token lives; after that the database is enough.
        self._boards: TTLCache[tuple[int, int], Board] = TTLCache(
            _REMEMBERED, _TOKEN_SECONDS, resources.clock
        )

    async def shown(
        self, reply: Reply, channel: int, message: int, hook: discord.Webhook | None = None
    ) -> None:
        """Record the message that shows the reply, and remove the one that it replaces.

        Pass the interaction's `hook` where the message is out of the channel's reach.
        """
        if reply.role is Role.BOARD and reply.save:
            await self._replace(reply.save.owner, channel, Board(message, reply.order, hook))
        elif reply.race:
            with suppress(StoreError):
                earlier = await races.note_shown(self._resources.database, reply.race, message)
                await self._delete(channel, earlier)

    async def board_left(self, player: int, channel: int, order: int) -> None:
        await self._replace(player, channel, Board(None, order))

    async def _replace(self, player: int, channel: int, board: Board) -> None:
        seat, resources = (player, channel), self._resources
        earlier = self._boards.get(seat)
        same_message = earlier is not None and earlier.message == board.message
        if earlier and earlier.order > board.order:
            if not same_message:
                await self._delete(channel, board.message, board.hook)
            return
        self._boards[seat] = board
        if same_message:
            return
        in_channel = None if board.hook else board.message
        try:
            stored = await seats.swap_board(
                resources.database, *seat, in_channel, resources.clock()
            )
        except StoreError:
            stored = None
        if earlier:
            await self._delete(channel, earlier.message, earlier.hook)
        elif stored != board.message:
            await self._delete(channel, stored)

    async def _delete(
        self, channel: int, message: int | None, hook: discord.Webhook | None = None
    ) -> None:
        if message is not None:
            old = self._client.get_partial_messageable(channel).get_partial_message(message)
            deleting = hook.delete_message(message) if hook else old.delete()
            await rest.best_effort("remove an old message", deleting)
