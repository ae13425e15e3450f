"""The Discord client: events in, each answered once."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands

from bot.chat import box, callers, rest, slash
from bot.chat.chores import Chores
from bot.chat.economy import skip_unused_parsing
from bot.chat.express import Express
from bot.chat.interactions import Exchange
from bot.chat.live import LiveMessages
from bot.chat.painter import Painter
from bot.chat.parcel import Packer
from bot.chat.typed import TypedChat
from bot.core.app import Application
from bot.core.grammar import as_command
from bot.core.reply import Reply
from bot.core.suggestions import suggest_moves
from bot.core.taps import Tap
from bot.core.words import words_for

log = logging.getLogger(__name__)

# Past this many unanswered interactions, the next is refused at once. With many more, they
# wait long enough to be deferred, which doubles their cost just when that is least affordable.
MOST_IN_HAND = 300
_REMEMBERED_EVENTS = 20_000
_SUGGEST_SECONDS = 2.0
_DOUBLE_TAP_SECONDS = 1.5
_POSTING = {"share", "replay", "review", "stats", "thread"}
_TAPS = {discord.InteractionType.component, discord.InteractionType.modal_submit}


class Commands(app_commands.CommandTree["FreeCellClient"]):
    async def on_error(
        self,
        interaction: discord.Interaction["FreeCellClient"],
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        log.error("A slash command failed", exc_info=error)
        if not interaction.response.is_done():
            await _refuse(interaction, "broken")


class FreeCellClient(discord.AutoShardedClient):
    def __init__(
        self,
        app: Application,
        *,
        reads_chat: bool,
        painter: Painter | None = None,
        session: aiohttp.ClientSession | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        """`painter` and `session` only add speed; a simulated Discord does without them."""
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its documented default
        )
        skip_unused_parsing(self)
        self._app = app
        self._packer = Packer(painter)
        self._express = Express(session) if session else None
        self._live = LiveMessages(self, app.services)
        self._typed = TypedChat(self, app, self._packer, self._live)
        self._chores = Chores(self, app.services)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[object] | None] = set()
        self._posted: TTLCache[tuple[int, Tap], bool] = TTLCache(
            MOST_IN_HAND, _DOUBLE_TAP_SECONDS, app.services.clock
        )
        self._interactions_in_hand = 0
        self._stopping = False
        self.tree = Commands(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        slash.add_commands(self.tree, self._on_slash, self._on_autocomplete)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(slash.Translator())
        # Of several processes, one registers the commands for all.
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self._chores.start()

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system() or self._stopping or self._repeats(message.id):
            return
        with self._holding():
            if reply := await self._typed.answer(message):
                await self._chores.after(reply)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _TAPS or interaction.data is None:
            return
        tap = Tap.decode(str(interaction.data.get("custom_id")))
        if tap is None:
            await _refuse(interaction, "old_button")
        elif box.opens_box(tap) and tap.owner == interaction.user.id:
            await rest.at_best("open the box", interaction.response.send_modal(box.move_box(tap)))
        elif self._is_double(interaction, tap):
            await rest.at_best("acknowledge a tap", interaction.response.defer())
        else:
            if interaction.type is discord.InteractionType.modal_submit:
                tap = tap._replace(command=as_command(box.typed_text(interaction.data)))
            caller = callers.from_interaction(interaction)
            await self._answer(interaction, partial(self._app.tap, caller, tap))

    async def _on_slash(
        self, interaction: discord.Interaction, text: str, attachment: discord.Attachment | None
    ) -> None:
        caller = callers.from_interaction(interaction, attachment)
        await self._answer(interaction, partial(self._app.command, caller, text))

    async def _on_autocomplete(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        suggesting = suggest_moves(self._app.services, callers.from_interaction(interaction), typed)
        try:
            suggestions = await rest.within(suggesting, _SUGGEST_SECONDS)
        except TimeoutError:
            return []
        return [app_commands.Choice(name=name, value=value) for name, value in suggestions]

    async def _answer(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]
    ) -> None:
        if self._repeats(interaction.id):
            return
        if self._stopping or self._interactions_in_hand >= MOST_IN_HAND:
            await _refuse(interaction, "stopping" if self._stopping else "busy", self._express)
            return
        self._interactions_in_hand += 1
        try:
            with self._holding():
                exchange = Exchange(interaction, self._packer, self._live, self._express)
                reply = await exchange.answer(work())
                await self._chores.after(reply)
        finally:
            self._interactions_in_hand -= 1

    def _is_double(self, interaction: discord.Interaction, tap: Tap) -> bool:
        """A board's version makes a move count once, but not a button that posts a new message."""
        if tap.edits or (tap.game and tap.command not in _POSTING):
            return False
        key = (interaction.user.id, tap)
        double = key in self._posted
        self._posted.setdefault(key, True)
        return double

    def _repeats(self, event: int) -> bool:
        """The gateway may deliver an event twice."""
        if event in self._seen:
            return True
        self._seen[event] = None
        if len(self._seen) > _REMEMBERED_EVENTS:
            self._seen.popitem(last=False)
        return False

    @contextmanager
    def _holding(self) -> Iterator[None]:
        task = asyncio.current_task()
        self._in_hand.add(task)
        try:
            yield
        finally:
            self._in_hand.discard(task)

    async def finish(self, seconds: float) -> None:
        """Take no more commands, and give those in hand this long to be answered."""
        self._stopping = True
        if tasks := [task for task in self._in_hand if task]:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()

    async def close(self) -> None:
        self._chores.stop()
        await super().close()
        self._packer.close()


async def _refuse(
    interaction: discord.Interaction, key: str, express: Express | None = None
) -> None:
    """Without the database, which may be the trouble."""
    text = words_for(interaction.locale.value)(f"refusal.{key}")
    if express:
        await rest.at_best("refuse", express.refuse(interaction, text))
    else:
        await rest.at_best("refuse", interaction.response.send_message(text, ephemeral=True))
