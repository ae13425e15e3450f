"""What a table posts, such as a win or a share, in the channel that it belongs to."""

from dataclasses import dataclass, replace

import discord

from bot.app import Application
from bot.chat.sending import rest
from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.live_boards import LiveBoards
from bot.service.caller import Caller
from bot.views.reply import Role, Tap


@dataclass(frozen=True)
class TablePosts:
    client: discord.Client
    app: Application
    background: BackgroundSender
    live: LiveBoards

    async def post(self, caller: Caller, tap: Tap) -> bool:
        """Answer the tap in the caller's channel, as if it were made there. False if it is not."""
        member = None
        with rest.optional("look up a player at the table"):
            member = await rest.within(self._member_who_may_post(caller))
        if member is None or caller.channel is None:
            return False
        in_channel = replace(
            caller,
            name=member.display_name,
            username=member.name,
            at_table=False,
            bot_can_post_in=self.background.may_post,
        )
        reply = await self.app.tap(in_channel, tap)
        if not reply.ok or reply.confidential:
            return False
        if reply.role is Role.BOARD:
            reply.signature = member.display_name
        delivery = await self.background.post(caller.channel, reply)
        if delivery.message:
            await self.live.shown(reply, caller.channel, delivery.message)
        return delivery.message is not None

    async def _member_who_may_post(self, caller: Caller) -> discord.Member | None:
        """A sign-in lasts months, in which the player may have been muted or have left."""
        if caller.server is None or caller.channel is None:
            return None
        # Another process may have this server's shard, and then nothing of it is cached here.
        guild = self.client.get_guild(caller.server) or await self.client.fetch_guild(caller.server)
        home = caller.parent_channel or caller.channel
        channel = guild.get_channel(home) or await guild.fetch_channel(home)
        member = await guild.fetch_member(caller.id)
        allowed = channel.permissions_for(member)
        sends = allowed.send_messages_in_threads if caller.parent_channel else allowed.send_messages
        return member if allowed.view_channel and sends else None
