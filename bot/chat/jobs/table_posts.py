"""A table's channel: whether its player may speak there, and posting a win or a share."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import TTLCache

from bot.app import Application
from bot.chat.sending import rest
from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.live_boards import LiveBoards
from bot.chat.sending.permissions import is_person_in
from bot.service.caller import Caller
from bot.views.reply import Reply, Role, Tap

# How long Discord's word on a member is relied on.
TRUSTED_SECONDS = 50.0


@dataclass(frozen=True)
class TablePosts:
    client: discord.Client
    app: Application
    background: BackgroundSender
    live: LiveBoards
    # By player and channel.
    _speakers: TTLCache[tuple[int, int | None], bool] = field(
        default_factory=lambda: TTLCache(20_000, TRUSTED_SECONDS)
    )

    async def may_speak(self, caller: Caller) -> bool:
        """False also if Discord cannot say, which is then not remembered."""
        known = self._speakers.get((caller.id, caller.channel))
        if known is None:
            with rest.optional("look up a player at the table"):
                known = await rest.within(self._member_who_may_post(caller)) is not None
                self._speakers[caller.id, caller.channel] = known
        return bool(known)

    async def post(self, caller: Caller, tap: Tap) -> Reply | None:
        """Answer the tap in the caller's channel, as if made there. A refusal is only returned."""
        member = None
        with rest.optional("look up a player at the table"):
            member = await rest.within(self._member_who_may_post(caller))
        if member is None or caller.channel is None:
            return None
        in_channel = replace(
            caller,
            name=member.display_name,
            username=member.name,
            at_table=False,
            bot_can_post_in=self.background.may_post,
            is_person_here=partial(is_person_in, member.guild),
        )
        reply = await self.app.tap(in_channel, tap)
        if not reply.ok or reply.confidential:
            return reply if reply.refused else None
        if reply.role is Role.BOARD:
            reply.signature = member.display_name
        delivery = await self.background.post(caller.channel, reply)
        if delivery.message:
            await self.live.shown(reply, caller.channel, delivery.message)
        return reply if delivery.message else None

    async def _member_who_may_post(self, caller: Caller) -> discord.Member | None:
        """A sign-in lasts months, in which the player may have been timed out or have left."""
        if caller.server is None or caller.channel is None:
            return None
        with suppress(discord.NotFound, discord.Forbidden):
            # Another process may have this server's shard, and then nothing of it is cached here.
            client = self.client
            guild = client.get_guild(caller.server) or await client.fetch_guild(caller.server)
            home = caller.parent_channel or caller.channel
            channel = guild.get_channel(home) or await guild.fetch_channel(home)
            member = await guild.fetch_member(caller.id)
            allowed = channel.permissions_for(member)
            if not caller.parent_channel:
                return member if allowed.view_channel and allowed.send_messages else None
            if allowed.view_channel and allowed.send_messages_in_threads:
                thread = guild.get_thread(caller.channel) or await guild.fetch_channel(
                    caller.channel
                )
                return (
                    member if allowed.manage_threads or await _is_open_to(thread, member) else None
                )
        return None


async def _is_open_to(thread: object, member: discord.Member) -> bool:
    """Raises NotFound if it is private, and they are not in it."""
    if not isinstance(thread, discord.Thread) or thread.locked:
        return False
    return not thread.is_private() or bool(await thread.fetch_member(member.id))
