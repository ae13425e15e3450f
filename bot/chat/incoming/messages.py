"""Typed messages, and their replies at the pace Discord allows."""

import re
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import LRUCache

from bot.app import Application
from bot.chat.incoming import callers
from bot.chat.sending import rest
from bot.chat.sending.answers import MessageAnswers
from bot.chat.sending.live_boards import LiveBoard
from bot.chat.sending.permissions import can_post, permissions_in
from bot.chat.sending.rate_limits import RateLimiter
from bot.commands import listening
from bot.commands.parser import Call
from bot.service.visibility import Address
from bot.service.workers.queues import Turns
from bot.views.reply import Reply, Role, Tap

_MOST_REFUSALS = 5
_MOST_NOTES = 10
# After so many, the player's own messages have pushed the board out of sight.
_MOST_EDITS = 5
# A channel counts as crowded when so many more wait to post there than to edit.
_CROWD = 3
_REMEMBERED = 10_000


def _is_board(reply: Reply) -> bool:
    return reply.role is Role.BOARD and reply.thread_name is None


def _replies_to_a_person(message: discord.Message) -> bool:
    replied = message.reference and message.reference.resolved
    return isinstance(replied, discord.Message) and not replied.author.bot


def _shared_board_replied_to(message: discord.Message) -> Address | None:
    """From its own buttons, so that ordinary replies cost no query."""
    replied = message.reference and message.reference.resolved
    if not isinstance(replied, discord.Message) or replied.author != (
        message.guild and message.guild.me
    ):
        return None
    for row in replied.components:
        for control in getattr(row, "children", ()):
            tap = Tap.decode(control.custom_id or "")
            if tap and tap.on and not tap.owner:
                return tap.on
    return None


@dataclass(slots=True)
class Backlog:
    """A player's replies that wait in a channel. Of the boards, only the newest matters."""

    refusals: dict[str, Reply] = field(default_factory=dict)
    notes: list[Reply] = field(default_factory=list)
    board: Reply | None = None

    def add(self, reply: Reply) -> None:
        if reply.refused:
            if len(self.refusals) < _MOST_REFUSALS:
                self.refusals[reply.text] = reply
        elif not _is_board(reply):
            self.notes = [*self.notes, reply][-_MOST_NOTES:]
        elif self.board is None or self.board.order <= reply.order:
            self.board = reply

    @property
    def first(self) -> Reply | None:
        """Notes, then refusals, and the board last."""
        return next(iter([*self.notes, *self.refusals.values()]), self.board)

    def take(self) -> Reply:
        """The first, or all the refusals as one message, which is secret if any of them is."""
        if self.notes:
            return self.notes.pop(0)
        if self.refusals:
            refusals, self.refusals = self.refusals, {}
            return replace(
                max(refusals.values(), key=lambda each: each.confidential), text="\n".join(refusals)
            )
        board, self.board = self.board, None
        assert board is not None
        return board


class TypedChat:
    def __init__(
        self,
        client: discord.Client,
        app: Application,
        limiter: RateLimiter,
        answers: MessageAnswers,
    ) -> None:
        self._client = client
        self._app = app
        self._limiter = limiter
        self._answers = answers
        self._backlogs: dict[tuple[int, int], Backlog] = {}
        self._turns = Turns()
        # Whether a player's last reply in a channel was a note or a refusal, below their board.
        self._board_covered: LRUCache[tuple[int, int], bool] = LRUCache(_REMEMBERED)

    async def answer(self, message: discord.Message) -> None:
        # A move that could not be answered is better not made.
        if not can_post(message.channel):
            return
        text, mentions = self._without_mentions(message)
        if not message.content and message.guild:
            return
        if message.guild is None:
            self._answers.channels.note_dm_from(message.author.id, message.channel.id)
        caller = callers.from_message(message, reads_chat=self._client.intents.message_content)
        caller = replace(caller, show_progress=lambda *_: self._show_typing(message.channel))
        caller = await callers.with_threads_named(caller, message.guild, text)
        reply: Reply | None
        board = _shared_board_replied_to(message)
        if board and (meant := listening.is_said_to_a_board(text)) is not None:
            reply = await self._app.tap(caller, Tap("", on=board), text) if meant else None
        elif mentions or message.guild is None:
            implied = "import" if message.attachments else "help"
            reply = await self._app.command(caller, text.strip() or implied)
        else:
            answering = self._client.user in message.mentions
            if _replies_to_a_person(message):
                self._app.note_talk(caller)
            reply = await self._app.overhear(caller, text, answering_bot=answering)
        if reply:
            await self._queue(message, reply)

    def _without_mentions(self, message: discord.Message) -> tuple[str, int]:
        """The text, and how often it mentions the bot. A mention stays if it is an argument."""
        # Phones often complete the bot's name to its role.
        role, user = message.guild and message.guild.self_role, self._client.user
        mention = re.compile(f"<@!?{user and user.id}>" + (f"|<@&{role.id}>" if role else ""))
        text, mentions = mention.subn(" ", message.content)
        if mentions and user:
            kept = mention.sub(user.mention, message.content).strip().removeprefix(user.mention)
            parsed = listening.read_addressed(kept)
            if isinstance(parsed, Call) and user.id in parsed.values:
                return kept, mentions
        return text, mentions

    def _show_typing(self, channel: discord.abc.Messageable) -> None:
        async def begin() -> None:
            await channel.typing()

        self._answers.background.start(("typing", channel), partial(rest.persist, "type", begin))

    async def _queue(self, message: discord.Message, reply: Reply) -> None:
        seat = (message.author.id, message.channel.id)
        if seat in self._backlogs:
            self._backlogs[seat].add(reply)
            return
        backlog = self._backlogs[seat] = Backlog()
        backlog.add(reply)
        try:
            while first := backlog.first:
                channel = self._destination(message, first)
                edits = self._is_short_of_requests(channel) and self._board_to_edit(message, first)
                # Taken and drawn only in its turn, so that a long wait ends in the newest board.
                async with self._turns.take((channel or seat, bool(edits))):
                    await self._send(message, backlog.take(), may_edit=bool(edits))
        finally:
            del self._backlogs[seat]

    def _destination(self, message: discord.Message, reply: Reply) -> int | None:
        return (
            self._answers.channels.dm_channel(message.author.id)
            if reply.confidential
            else message.channel.id
        )

    def _is_short_of_requests(self, channel: int | None) -> bool:
        """An edit is one request where a post and a deletion are two, and has its own bucket."""
        waiting = self._turns.waiting
        return self._limiter.tight or waiting[channel, False] >= waiting[channel, True] + _CROWD

    def _board_to_edit(self, message: discord.Message, reply: Reply) -> LiveBoard | None:
        if self._board_covered.get((message.author.id, message.channel.id)):
            return None
        channel = self._destination(message, reply)
        board = self._answers.live.board(message.author.id, channel) if channel else None
        if board and board.message and not board.hook and _is_board(reply):
            return board if board.typed_edits < _MOST_EDITS and board.order < reply.order else None
        return None

    async def _send(self, message: discord.Message, reply: Reply, *, may_edit: bool) -> None:
        channel, player, answers = message.channel, message.author, self._answers
        if reply.thread_name is not None:
            reply = await answers.in_new_thread(player, channel, reply)
        edit = self._board_to_edit(message, reply) if may_edit else None
        self._board_covered[player.id, channel.id] = not _is_board(reply)
        if message.guild is None:
            await answers.by_dm(player, await self._answers.builder.build(reply), edit)
        elif reply.confidential:
            await answers.secretly(
                player, channel.id, await self._answers.builder.build(reply), edit
            )
        else:
            can_attach = permissions_in(channel).attach_files
            outgoing = await self._answers.builder.build(
                reply, name=player.display_name, can_attach=can_attach
            )
            await answers.in_channel(player, channel.id, outgoing, edit)
