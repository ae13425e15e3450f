"""One live message: a player's board in a channel, or a race."""

from contextlib import suppress

import discord
from cachetools import LRUCache, TTLCache

from bot.chat import rest
from bot.core.reply import Reply, Role
from bot.core.services import Services
from data import races, seats
from data.errors import StoreError

_TOKEN_SECONDS = 14 * 60
_REMEMBERED = 10_000


class LiveMessages:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._boards: LRUCache[tuple[int, int], int] = LRUCache(_REMEMBERED)
        # Private boards, and boards where the bot is not a member, can be deleted only this way.
        self._hooks: TTLCache[tuple[int, int], discord.Webhook] = TTLCache(
            _REMEMBERED, _TOKEN_SECONDS, services.clock
        )

    async def shown(
        self, reply: Reply, channel: int, message: int, hook: discord.Webhook | None = None
    ) -> None:
        """Record the message that shows the reply, and remove the one that it replaces.

        Pass the interaction's `hook` where the message is out of the channel's reach.
        """
        if reply.role is Role.BOARD and reply.save:
            await self._board_shown(reply.save.owner, channel, message, hook)
        elif reply.race:
            with suppress(StoreError):
                earlier = await races.note_shown(self._services.database, reply.race, message)
                await self._delete(channel, earlier)

    async def board_left(self, player: int, channel: int) -> None:
        await self._board_shown(player, channel, None, None)

    async def _board_shown(
        self, player: int, channel: int, message: int | None, hook: discord.Webhook | None
    ) -> None:
        seat = (player, channel)
        earlier, earlier_hook = self._boards.pop(seat, None), self._hooks.pop(seat, None)
        if message:
            self._boards[seat] = message
        if hook:
            self._hooks[seat] = hook
        if message and earlier == message:
            return
        services, reachable = self._services, None if hook else message
        try:
            stored = await seats.swap_board(services.database, *seat, reachable, services.clock())
        except StoreError:
            stored = None if earlier_hook else earlier
        if stored != message:
            await self._delete(channel, stored)
        if earlier and earlier_hook:
            await rest.at_best("remove an old board", earlier_hook.delete_message(earlier))

    async def _delete(self, channel: int, message: int | None) -> None:
        if message is not None:
            old = self._client.get_partial_messageable(channel).get_partial_message(message)
            await rest.at_best("remove an old message", old.delete())
