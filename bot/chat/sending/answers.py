"""Showing a reply by ordinary messages: in the channel, in a new thread, or by DM."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.sending import rest
from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.building import MessageBuilder, OutgoingMessage
from bot.chat.sending.channels import Channels
from bot.chat.sending.live_boards import LiveBoard, LiveBoards
from bot.chat.sending.permissions import permissions_in
from bot.views.reply import Button, Reply, Role, Style, Tap

_THREAD_NAME_LIMIT = 100
# An older notice has probably scrolled away, and is replaced by a new one.
_NOTICE_SECONDS = 600
_REMEMBERED = 10_000

Person = discord.User | discord.Member


class Notice(NamedTuple):
    """The one line that stands in a channel for a player's secret replies."""

    message: int
    text: str
    reopen: str
    posted_at: float


@dataclass(frozen=True)
class MessageAnswers:
    builder: MessageBuilder
    channels: Channels
    background: BackgroundSender
    live: LiveBoards
    _notices: LRUCache[tuple[int, int], Notice] = field(
        default_factory=lambda: LRUCache(_REMEMBERED)
    )

    async def in_channel(
        self, player: Person, channel: int, outgoing: OutgoingMessage, edit: LiveBoard | None = None
    ) -> None:
        """Post, or edit the board given. If the channel has closed, the reply goes by DM."""
        reply = outgoing.reply
        if not (edit and await self._edit(channel, edit, outgoing)):
            try:
                await self.live.shown(reply, channel, await self.channels.post(channel, outgoing))
            except rest.FAILURES as error:
                rest.note_failure("post a reply", error)
                if rest.is_lasting(error) and not reply.subject:
                    await self.by_dm(player, outgoing.headed(reply.words("chat.by_dm")))
                return
        notice = self._notices.get((player.id, channel))
        if notice and reply.role is Role.BOARD:
            del self._notices[player.id, channel]
            self.background.delete(channel, notice.message)

    async def by_dm(
        self, player: Person, outgoing: OutgoingMessage, edit: LiveBoard | None = None
    ) -> bool:
        """Whether it arrived."""
        channel = self.channels.dm_channel(player.id)
        if edit and channel and await self._edit(channel, edit, outgoing, in_dm=True):
            return True
        with rest.optional("send a DM"):
            if sent := await self.channels.dm(player.id, outgoing):
                await self.live.shown(outgoing.reply, *sent)
                return True
        return False

    async def secretly(
        self, player: Person, channel: int, outgoing: OutgoingMessage, edit: LiveBoard | None = None
    ) -> None:
        """Answer by DM what was typed in a server, with one line there that opens it privately."""
        reply = outgoing.reply
        if reply.stays_in_server:
            with rest.optional("leave a notice"):
                await self._leave_notice(player, channel, reply, reply.words("chat.for_you"))
            return
        arrived = await self.by_dm(player, outgoing, edit)
        board = self.live.board(player.id, channel)
        if board and board.ephemeral and board.hook and board.message:
            # The player has a private board open here, whose token still reaches them.
            hook, message = board.hook, board.message
            if reply.role is Role.BOARD and board.order < reply.order:
                with rest.optional("update a private board"):
                    await rest.within(hook.edit_message(message, **outgoing.for_editing()))
            elif reply.role is not Role.BOARD and not arrived:
                with rest.optional("answer privately"):
                    await rest.within(hook.send(**outgoing.for_sending(), ephemeral=True))
                    return
        elif reply.role is Role.BOARD:
            await self.live.board_left(player.id, channel, reply.order)
        sent = (
            "sent_by_dm_hidden"
            if reply.game and reply.game.open and reply.game.playing
            else "sent_by_dm"
        )
        key = sent if arrived else "no_dm" if reply.ok else "no_dm_refused"
        with rest.optional("leave a notice"):
            await self._leave_notice(player, channel, reply, reply.words(f"chat.{key}"))

    async def in_new_thread(self, player: Person, channel: object, reply: Reply) -> Reply:
        """Show the board in a new thread, and return what to say in the channel it left."""
        words, allowed = reply.words, permissions_in(channel)
        refusal = Reply(words("chat.no_thread"), words, code="no_thread", prefer_ephemeral=True)
        may_start = allowed.create_public_threads and allowed.send_messages_in_threads
        if reply.confidential or not may_start or not isinstance(channel, discord.TextChannel):
            return refusal
        name, kind = (
            (reply.thread_name or "")[:_THREAD_NAME_LIMIT],
            discord.ChannelType.public_thread,
        )
        outgoing = await self.builder.build(
            reply, name=player.display_name, can_attach=allowed.attach_files
        )
        try:
            # One try, since a second could make a second thread.
            thread = await rest.within(channel.create_thread(name=name, type=kind))
            await self.live.shown(reply, thread.id, await self.channels.post(thread.id, outgoing))
        except rest.FAILURES as error:
            rest.note_failure("start a thread", error)
            return refusal
        with rest.optional("add a player to a thread"):
            await rest.within(thread.add_user(player))
        await self.live.board_left(player.id, channel.id, reply.order)
        return Reply(words("chat.thread_made", thread=thread.mention), words, prefer_ephemeral=True)

    async def _edit(
        self, channel: int, board: LiveBoard, outgoing: OutgoingMessage, *, in_dm: bool = False
    ) -> bool:
        assert board.message is not None
        with rest.optional("edit a board"):
            await self.channels.edit(channel, board.message, outgoing, in_dm=in_dm)
            edits = board.typed_edits + 1
            await self.live.shown(outgoing.reply, channel, board.message, typed_edits=edits)
            return True
        return False

    async def _leave_notice(self, player: Person, channel: int, secret: Reply, text: str) -> None:
        earlier, now = self._notices.get((player.id, channel)), time.monotonic()
        recent = earlier and now - earlier.posted_at < _NOTICE_SECONDS
        if earlier and recent and (earlier.text, earlier.reopen) == (text, secret.reopen):
            return
        button = Button(secret.words("chat.open"), Tap(secret.reopen, player.id), Style.PRIMARY)
        outgoing = await self.builder.build(Reply(text, secret.words, buttons=[[button]]))
        message = await self.channels.post(
            channel, replace(outgoing, signature=player.display_name)
        )
        self._notices[player.id, channel] = Notice(message, text, secret.reopen, now)
        if earlier:
            self.background.delete(channel, earlier.message)
