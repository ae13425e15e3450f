"""Typed messages, and their replies at the pace Discord allows."""

import re
from dataclasses import dataclass, field, replace

import discord

from bot.app import Application
from bot.chat import callers, rest
from bot.chat.live import LiveMessages
from bot.chat.outgoing import MessageBuilder, OutgoingMessage
from bot.chat.posting import move_to_thread, post
from bot.views.reply import Reply, Role

_MOST_REFUSALS = 5
_MOST_NOTES = 10


@dataclass(slots=True)
class Backlog:
    """Replies that wait while one is being sent. Of the boards, only the newest matters."""

    refusals: dict[str, Reply] = field(default_factory=dict)
    notes: list[Reply] = field(default_factory=list)
    board: Reply | None = None

    def add(self, reply: Reply) -> None:
        if not reply.ok:
            if len(self.refusals) < _MOST_REFUSALS:
                self.refusals[reply.text] = reply
        elif reply.role is Role.BOARD and reply.thread_name is None:
            self.board = reply
        else:
            self.notes = [*self.notes, reply][-_MOST_NOTES:]

    def take(self) -> list[Reply]:
        """The refusals as one message, and the board last."""
        due = self.notes
        if self.refusals:
            first, *_ = self.refusals.values()
            due.append(replace(first, text="\n".join(self.refusals)))
        if self.board:
            due.append(self.board)
        self.refusals, self.notes, self.board = {}, [], None
        return due


class TypedChat:
    def __init__(
        self, client: discord.Client, app: Application, builder: MessageBuilder, live: LiveMessages
    ) -> None:
        self._client = client
        self._app = app
        self._builder = builder
        self._live = live
        self._backlogs: dict[tuple[int, int], Backlog] = {}

    async def answer(self, message: discord.Message) -> Reply | None:
        # A move that could not be answered is better not made.
        if not callers.can_post(message.channel):
            return None
        text, mentions = self._mention(message).subn(" ", message.content)
        if not message.content and message.guild:
            return None
        caller = callers.from_message(message, reads_chat=self._client.intents.message_content)
        reply: Reply | None
        if mentions or message.guild is None:
            implied = "import" if message.attachments else "help"
            reply = await self._app.command(caller, text.strip() or implied)
        else:
            answering = self._client.user in message.mentions
            reply = await self._app.overhear(caller, text, answering_bot=answering)
        if reply:
            await self._queue(message, reply)
        return reply

    def _mention(self, message: discord.Message) -> re.Pattern[str]:
        """Phones often complete the bot's name to its role."""
        role = message.guild and message.guild.self_role
        user = self._client.user
        return re.compile(f"<@!?{user and user.id}>" + (f"|<@&{role.id}>" if role else ""))

    async def _queue(self, message: discord.Message, reply: Reply) -> None:
        seat = (message.author.id, message.channel.id)
        if seat in self._backlogs:
            self._backlogs[seat].add(reply)
            return
        backlog = self._backlogs[seat] = Backlog()
        try:
            due = [reply]
            while due:
                for waiting in due:
                    await self._send(message, waiting)
                due = backlog.take()
        finally:
            del self._backlogs[seat]

    async def _send(self, message: discord.Message, reply: Reply) -> None:
        channel, author = message.channel, message.author
        name = author.display_name if message.guild else ""
        by_dm = message.guild is not None and reply.secret
        can_attach = by_dm or callers.permissions_in(channel).attach_files
        outgoing = await self._builder.build(reply, name=name, can_attach=can_attach)
        if reply.thread_name is not None:
            note = await move_to_thread(self._live, channel, author, outgoing)
            outgoing = await self._builder.build(note, name=name)
        if by_dm:
            if not await self._deliver(author, replace(outgoing, signature="")):
                notice = Reply(reply.words("chat.no_dm"), reply.words, ok=False)
                await self._deliver(channel, await self._builder.build(notice, name=name))
        elif not await self._deliver(channel, outgoing) and message.guild and not reply.race:
            await self._deliver(author, outgoing.headed(reply.words("chat.by_dm")))

    async def _deliver(self, where: discord.abc.Messageable, outgoing: OutgoingMessage) -> bool:
        try:
            sent = await post(where, outgoing)
        except rest.FAILURES as error:
            rest.note_failure("answer a message", error)
            return False
        await self._live.shown(outgoing.reply, sent.channel.id, sent.id)
        return True
