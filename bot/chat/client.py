"""The Discord client: each kind of event, handed to what answers it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.app import Application
from bot.chat.incoming import boxes, callers, slash
from bot.chat.incoming.intake import Intake
from bot.chat.incoming.interactions import InteractionResponder
from bot.chat.incoming.messages import TypedChat
from bot.chat.jobs.boards import board_drawers
from bot.chat.jobs.champions import ChampionJobs
from bot.chat.jobs.contests import ContestJobs
from bot.chat.jobs.daily import DailyJobs
from bot.chat.jobs.departures import Departures
from bot.chat.jobs.live import LiveMessages
from bot.chat.jobs.notices import Notices
from bot.chat.jobs.reminders import ReminderJobs
from bot.chat.jobs.table_posts import TablePosts
from bot.chat.sending import rest
from bot.chat.sending.answers import MessageAnswers
from bot.chat.sending.background import BackgroundSender
from bot.chat.sending.building import MessageBuilder
from bot.chat.sending.channels import Channels
from bot.chat.sending.live_boards import LiveBoards
from bot.chat.sending.rate_limits import RateLimiter
from bot.chat.shards import own_shards
from bot.chat.startup.registration import ENTRY_POINT, keep_registering
from bot.commands.arguments import Suggest
from bot.service.caller import Caller
from bot.service.workers.drawing import DrawingPool
from bot.views.reply import Reply, Tap
from bot.views.words import words_for

log = logging.getLogger(__name__)

_SUGGEST_SECONDS = 2.0
_REGISTER_SECONDS = 3.0
_TIDY_SECONDS = 3.0
_TAPS = {discord.InteractionType.component, discord.InteractionType.modal_submit}


class Commands(app_commands.CommandTree["FreeCellClient"]):
    async def interaction_check(
        self, interaction: discord.Interaction["FreeCellClient"], /
    ) -> bool:
        """The tree knows nothing of the Activity's own command, which `on_interaction` answers."""
        return not _is_entry_point(interaction)

    async def on_error(
        self,
        interaction: discord.Interaction["FreeCellClient"],
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        log.error("A slash command failed", exc_info=error)
        if not interaction.response.is_done():
            await _refuse(interaction, "refusal.broken")


class FreeCellClient(discord.AutoShardedClient):
    def __init__(
        self,
        app: Application,
        *,
        reads_chat: bool,
        drawing: DrawingPool | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        on_answer: Callable[[float], None] | None = None,
    ) -> None:
        """The client closes `drawing`. Without one it draws on a thread.

        `on_answer` is told how many seconds each slash command or tap took to answer.
        """
        self.limiter = RateLimiter(len(shard_ids) / shard_count if shard_ids and shard_count else 1)
        super().__init__(
            http_trace=self.limiter.trace,
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its documented default
        )
        self._app = app
        self.drawing = drawing or DrawingPool()
        builder = MessageBuilder(self.drawing)
        channels = Channels(self, app.resources.clock)
        self.background = BackgroundSender(
            self, builder, self.limiter, channels, app.resources.database
        )
        live = LiveBoards(self.background, channels, app.resources)
        self.live = LiveMessages(self, self.background, live, app.resources)
        self.live.drawers |= board_drawers(app)
        self._answers = MessageAnswers(builder, channels, self.background, live)
        self._typed = TypedChat(self, app, self.limiter, self._answers)
        self.table_posts = TablePosts(self, app, self.background, live)
        self.contests = ContestJobs(self, self.background, self.live, app.resources)
        self.daily = daily = DailyJobs(self, self.background, self.live, app.resources)
        self.reminders = reminders = ReminderJobs(self.background, channels, app.resources)
        self.champions = ChampionJobs(self, self.background, app.resources)
        self._notices = Notices(self.background, app.resources)
        self._event_listeners = {
            self.contests.hear,
            daily.hear,
            self.live.hear,
            reminders.hear,
            self.champions.hear,
        }
        self.rounds = (
            self.contests.rounds,
            self.live.rounds,
            daily.posts,
            reminders.rounds,
            daily.upkeep,
            self.champions.rounds,
        )
        self.intake = Intake(app.resources.clock)
        self.connected_shards: set[int] = set()
        self._departures = Departures(self, app.resources, self._notices)
        self._on_answer = on_answer
        # discord.py still reports readiness after a close that came just after connecting.
        self._closing = False
        self._registering: asyncio.Task[None] | None = None
        self.tree = Commands(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        has_table = app.resources.table_address is not None
        slash.add_commands(self.tree, self._on_slash, self._on_autocomplete, has_table=has_table)

    def queue_depths(self) -> dict[str, int]:
        return {
            **self.intake.in_hand,
            **self._app.resources.queue_depths(),
            "pictures": self.drawing.waiting,
            "background_jobs": self.background.jobs,
            **{f"{kind}_requests": count for kind, count in self.limiter.waiting.items()},
        }

    async def setup_hook(self) -> None:
        await self.tree.set_translator(slash.Translator())
        # Of several processes, one registers the commands for all.
        if 0 in own_shards(self):
            self._registering = asyncio.create_task(keep_registering(self.tree))
            # Usually enough for the commands to be there when the bot comes online.
            await asyncio.wait([self._registering], timeout=_REGISTER_SECONDS)

    async def on_ready(self) -> None:
        if self._closing:
            return
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self.start_jobs()

    def start_jobs(self) -> None:
        self._app.resources.listeners |= self._event_listeners
        for rounds in self.rounds:
            rounds.start()

    async def on_shard_connect(self, shard: int) -> None:
        self.connected_shards.add(shard)
        self._departures.session_began(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.connected_shards.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.connected_shards.discard(shard)

    async def on_shard_ready(self, shard: int) -> None:
        if not self._closing:
            await self._departures.shard_ready(shard)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.daily.permissions_changed(guild.id)
        self._notices.server_arrived(guild)
        await self._departures.server_arrived(guild)

    on_guild_join = on_guild_available

    async def on_guild_channel_update(
        self,
        _: object,
        changed: discord.abc.GuildChannel | discord.Thread | discord.Role | discord.Member,
    ) -> None:
        self.daily.permissions_changed(changed.guild.id)
        if not isinstance(changed, discord.Thread):
            self.champions.server_changed(changed.guild.id)

    on_thread_update = on_guild_role_update = on_member_update = on_guild_channel_update

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._departures.server_removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._departures.channel_deleted(channel.guild, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if guild := self.get_guild(event.guild_id):
            await self._departures.channel_deleted(guild, event.thread_id)

    async def on_message(self, message: discord.Message) -> None:
        intake = self.intake
        if (
            message.author.bot
            or message.is_system()
            or intake.stopping
            or intake.repeats(message.id)
        ):
            return
        self._answers.live.message_arrived(message.channel.id)
        with intake.holding_message():
            await self._typed.answer(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if _is_entry_point(interaction):
            await self._on_slash(interaction, "web", None)
        if interaction.type not in _TAPS or interaction.data is None:
            return
        if self._ignores(interaction):
            return
        tap = _tap_in(interaction.data)
        if boxes.opens_box(tap) and tap.owner in {0, interaction.user.id}:
            box = boxes.box_for(tap)
            await rest.persist("open the box", partial(interaction.response.send_modal, box))
        elif self.intake.is_double(interaction.user.id, interaction.message, tap):
            await rest.persist("acknowledge a tap", interaction.response.defer)
        else:
            in_box = interaction.type is discord.InteractionType.modal_submit
            tap, typed = boxes.submitted(tap, interaction.data) if in_box else (tap, None)
            await self._answer(interaction, partial(self._app.tap, tap=tap, typed=typed))

    async def _on_slash(
        self, interaction: discord.Interaction, text: str, attachment: discord.Attachment | None
    ) -> None:
        if self._ignores(interaction):
            return

        async def run(caller: Caller) -> Reply:
            guild = callers.joined_guild(interaction)
            return await self._app.command(
                await callers.with_threads_named(caller, guild, text), text
            )

        await self._answer(interaction, run, attachment)

    async def _on_autocomplete(
        self, interaction: discord.Interaction, suggest: Suggest, typed: str
    ) -> list[app_commands.Choice[str]]:
        suggesting = self._app.suggest(callers.from_interaction(interaction), suggest, typed)
        try:
            suggestions = await rest.within(suggesting, _SUGGEST_SECONDS)
        except TimeoutError:
            return []
        return [app_commands.Choice(name=name, value=value) for name, value in suggestions]

    async def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Reply]],
        attachment: discord.Attachment | None = None,
    ) -> None:
        player = interaction.user.id
        if refusal := self.intake.refusal_for(player):
            await _refuse(interaction, refusal)
            return
        began = time.perf_counter()
        with self.intake.holding_interaction(player):
            responder = InteractionResponder(interaction, self._answers)
            caller = callers.from_interaction(interaction, responder.show_progress, attachment)
            await responder.answer(work(caller))
        if self._on_answer:
            self._on_answer(time.perf_counter() - began)

    def _ignores(self, interaction: discord.Interaction) -> bool:
        """A move that could not be answered is better not made."""
        return self.intake.repeats(interaction.id) or self.limiter.blocks_interactions

    async def close(self) -> None:
        self._closing = True
        self._app.resources.listeners -= self._event_listeners
        for rounds in self.rounds:
            rounds.stop()
        self._departures.stop()
        await self.background.finish(_TIDY_SECONDS)
        if self._registering:
            self._registering.cancel()
        await super().close()
        self.drawing.close()


def _is_entry_point(interaction: discord.Interaction) -> bool:
    """It arrives only if the host has set its handler to the application, in place of Discord."""
    is_command = interaction.type is discord.InteractionType.application_command
    data: Mapping[str, Any] = interaction.data or {}
    return is_command and data.get("type") == ENTRY_POINT


def _tap_in(data: Mapping[str, Any]) -> Tap:
    """The value chosen from a menu is the command. An id that cannot be read has none."""
    tap = Tap.decode(str(data.get("custom_id")))
    if tap is None:
        return Tap("")
    chosen = data.get("values")
    return tap._replace(command=chosen[0]) if chosen else tap


async def _refuse(interaction: discord.Interaction, key: str) -> None:
    """Without the database, which may be the trouble."""
    text = words_for(interaction.locale.value)(key)
    await rest.persist("refuse", partial(interaction.response.send_message, text, ephemeral=True))
