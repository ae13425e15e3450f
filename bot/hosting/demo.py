"""The real bot behind a Discord-like page on loopback, among made-up players."""

import asyncio
import random
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import discord
from discord import app_commands

from bot.app import Application
from bot.chat.client import FreeCellClient
from bot.chat.startup.login import hide_voice_warnings
from bot.config import SetupError
from bot.hosting.ports import LOOPBACK, address_of, listen
from bot.service import live
from bot.service.caller import Caller
from bot.service.days import day_after, day_of, end_of
from bot.service.events import Event, SharedBoardChanged
from bot.service.kinds import shared
from bot.service.kinds.shared import SharedBoard
from bot.service.resources import Resources
from bot.service.session import Session
from bot.service.visibility import VisibleGame
from bot.views.reply import Reply, Tap
from bot.views.words import words_for
from bot.web.server import serving_table
from data.engines import Database, open_database
from data.live_messages import Live, LiveKind, Subject
from data.records import Kind
from freecell import solver
from freecell.game import play
from freecell.moves import Move
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.solver.puzzles import shortest_win
from freecell.variants import AutoPlay

NAMES = ("Sample Owl", "Sample Fox", "Sample Elk", "Sample Bee")
# Enough to hold some of last week, whatever day it is.
HISTORY_DAYS = 14
_STAGES_PLAYED = (14, 6, 3)
_EVENT_DEALS = 3
_MOST_WASTED_MOVES = 12
_WINS_PER_DAY = 0.75
_PATIENCE_SECONDS = 120
_DAY_SECONDS = 24 * 60 * 60
_REMINDER_SECONDS = 60
_SAMPLES_EACH_DAY = 2
_THINKING_SECONDS = 2
_PREPARING = "Playing a sample history. The first start also compiles the solver, in about 20 s."
_NOTICE = (
    "🧪 **Sample history.** The players named Sample are made up, and the solver played their "
    "games. Win today's daily (Hint leads the way), then use `/tomorrow` to see the morning post. "
    "They also answer your moves on the shared board. Try `journey`, `event play`, "
    "`leaderboard week`, and `/stats` or `/badges` of Sample Owl."
)


class SamplePlayers:
    def __init__(self, database: Database) -> None:
        self._now = 0.0
        self._app = Application(Resources(database, lambda: self._now))
        self.callers: Sequence[Caller] = ()
        self._chance = random.Random(0)

    def close(self) -> None:
        self._app.resources.close()

    async def play_history(self, today: str) -> None:
        await self.play_alone(day_after(today, -HISTORY_DAYS - 1))
        for back in range(HISTORY_DAYS, 0, -1):
            await self.play(day_after(today, -back), len(self.callers), all_win=back == 1)

    async def play_alone(self, day: str) -> None:
        """Each sample has come less far on the journey, and in a run of puzzles, than the last."""
        self._now = end_of(day_after(day, -1))
        for caller, stages in zip(self.callers, _STAGES_PLAYED, strict=False):
            for command in ["journey freecell next"] * stages + ["puzzle run"] * (stages // 3):
                if game := (await self._app.command(caller, command)).game:
                    self._now += self._chance.randint(100, 400)
                    await self._app.command(
                        caller, ", ".join(await asyncio.to_thread(self._good_line, game))
                    )

    def _good_line(self, game: VisibleGame) -> list[str]:
        position, mode = game.position, game.autoplay
        if game.origin.kind == Kind.PUZZLE:
            return _typed(position, shortest_win(position, game.par or 0), mode)
        width = self._chance.choice((1, 20))
        return _typed(position, solver.solve(position, mode, short=True, width=width).moves, mode)

    async def play(self, day: str, players: int, *, all_win: bool = True) -> None:
        for turn, caller in enumerate(self._chance.sample(self.callers, players)):
            self._now = end_of(day_after(day, -1))
            game = (await self._app.command(caller, "daily freecell")).game
            if game is None or not game.playing:
                continue
            line = await asyncio.to_thread(self._line, game.position, game.autoplay)
            wins = all_win or turn == 0 or self._chance.random() < _WINS_PER_DAY
            self._now += self._chance.randint(150, 600)
            await self._type(caller, line if wins else line[:5])

    async def solve_puzzle(self, day: str, players: int) -> None:
        """The first at the first try, the second at the second, and so on."""
        self._now = end_of(day_after(day, -1))
        for misses, caller in enumerate(self.callers[:players]):
            game = (await self._app.command(caller, "puzzle daily")).game
            if game is None or not game.playing:
                continue
            answer = await asyncio.to_thread(shortest_win, game.position, game.par or 0)
            for move in legal_moves(game.position)[:misses]:
                await self._app.command(caller, format_move(game.position, move))
                await self._app.command(caller, "restart")
            await self._app.command(caller, ", ".join(_typed(game.position, answer, game.autoplay)))

    async def hold_event(self, day: str) -> None:
        """Each sample has won one deal fewer than the last."""
        self._now = end_of(day_after(day, -1))
        manager = replace(self.callers[0], manages_server=True, bot_can_post_in=lambda _: True)
        await self._app.command(manager, f"event new {_EVENT_DEALS} deals 2 days Sample cup")
        for caller, deals in zip(self.callers, range(_EVENT_DEALS, 0, -1), strict=False):
            for _ in range(deals):
                if game := (await self._app.command(caller, "event play")).game:
                    line = await asyncio.to_thread(self._line, game.position, game.autoplay)
                    self._now += self._chance.randint(150, 600)
                    await self._type(caller, line)

    async def _type(self, caller: Caller, line: list[str]) -> None:
        # One sample pastes its whole line, so that a manager has something to look into.
        apart = 0 if caller is self.callers[-1] else 3
        for moves in (*line[:apart], ", ".join(line[apart:])):
            await self._app.command(caller, moves)

    def _line(self, start: Position, mode: AutoPlay) -> list[str]:
        """A win that begins with a few moves at random, so that the results differ."""
        position, written = start, []
        moves = solver.solve(position, mode, short=True, width=20).moves
        for _ in range(self._chance.randint(0, _MOST_WASTED_MOVES)):
            move = self._chance.choice(list(legal_moves(position)))
            after = play(position, move, mode).position
            rest = solver.solve(after, mode, quick=True).moves
            if rest:
                written.append(format_move(position, move))
                position, moves = after, rest
        return [*written, *_typed(position, moves, mode)]


def _typed(position: Position, moves: Sequence[Move], mode: AutoPlay) -> list[str]:
    written = []
    for move in moves:
        written.append(format_move(position, move))
        position = play(position, move, mode).position
    return written


class DemoServer:
    """The bot with a clock that can be put forward, and sample players in its one server."""

    def __init__(self, database: Database, table_address: str | None = None) -> None:
        self._seconds_ahead = 0.0
        self._resources = Resources(database, lambda: time.time() + self._seconds_ahead)
        self._resources.table_address = table_address
        self._samples = SamplePlayers(database)
        self._changing_day = asyncio.Lock()
        self.app = Application(self._resources)
        self.client = FreeCellClient(self.app, reads_chat=True, shard_count=1)

        @app_commands.command(description="Demo only: put the clock forward by a day")
        async def tomorrow(interaction: discord.Interaction) -> None:
            await interaction.response.defer()
            async with self._changing_day:
                # A stop just before midnight, which is when the streak reminders are due.
                until_then = end_of(self._today) - _REMINDER_SECONDS - self._resources.clock()
                await self._advance(max(until_then, 0))
                self._seconds_ahead += _DAY_SECONDS - max(until_then, 0)
                await interaction.followup.send(f"🧪 It is now {self._today} in this demo.")
                await self._samples.play(self._today, _SAMPLES_EACH_DAY)
                await self._samples.solve_puzzle(self._today, _SAMPLES_EACH_DAY)
                await self._advance(0)

        self.client.tree.add_command(tomorrow)

    @property
    def _today(self) -> str:
        return day_of(self._resources.clock())

    async def _advance(self, seconds: float) -> None:
        """Put the clock forward, and do what falls due."""
        self._seconds_ahead += seconds
        for rounds in self.client.rounds:
            rounds.now()
        await self.client.background.until_idle()

    def close(self) -> None:
        self._samples.close()
        self._resources.close()

    async def add_history(self, server: int, channel: int, samples: dict[int, str]) -> None:
        async with self._changing_day:
            self._samples.callers = [
                Caller(player, name, server=server, channel=channel)
                for player, name in samples.items()
            ]
            await self._samples.play_history(self._today)
            await self.client.background.post(channel, Reply(_NOTICE, words_for()))
            await self._samples.play(self._today, _SAMPLES_EACH_DAY)
            await self._samples.solve_puzzle(self._today, _SAMPLES_EACH_DAY)
            manager = Caller(0, server=server, manages_server=True, bot_can_post_in=lambda _: True)
            await self.app.command(manager, f"server daily <#{channel}>")
            await self._advance(0)
            await self._samples.hold_event(self._today)
            await self._advance(0)
            await self._begin_shared_board()

    async def _begin_shared_board(self) -> None:
        starter = replace(self._samples.callers[0], bot_can_post_in=lambda _: True)
        if board := (await self.app.command(starter, "together halfcell easy")).board:
            for caller in self._samples.callers[1:]:
                await self._move_together(caller)
            subject = Subject(LiveKind.SHARED, board.address.id)
            await live.want(self._resources, [Live(subject, starter.channel or 0, starter.server)])
            await self.client.background.until_idle()
            self._resources.listeners.add(self._hear)

    def _hear(self, event: Event) -> None:
        if isinstance(event, SharedBoardChanged):
            self.client.background.start("a sample's move", self._answer_a_move)

    async def _answer_a_move(self) -> None:
        """After each real player's move a sample makes one, so that one person can try it alone."""
        await asyncio.sleep(_THINKING_SECONDS)
        samples = self._samples.callers
        board = (await self._shared_board(samples[0])) if samples else None
        if board and board.game.last_mover not in {None, *(each.id for each in samples)}:
            await self._move_together(random.choice(samples))
            self.client.live.rounds.now()

    async def _shared_board(self, caller: Caller) -> SharedBoard | None:
        return await Session(self._resources, caller).peek(shared.here)

    async def _move_together(self, caller: Caller) -> None:
        if board := await self._shared_board(caller):
            position = board.cards.position
            solving = partial(solver.solve, position, board.cards.autoplay, short=True)
            for move in (await asyncio.to_thread(solving)).moves[:1]:
                await self.app.tap(caller, Tap(format_move(position, move), on=board.address))


async def serve_demo(saves: Path, port: int | None, *, open_browser: bool) -> None:
    try:
        import simcord
    except ImportError:
        raise SetupError(
            'The demo needs an extra. In the checkout, run: pip install ".[demo]"'
        ) from None
    hide_voice_warnings()
    print(_PREPARING, file=sys.stderr, flush=True)  # noqa: T201
    async with open_database(saves) as database:
        listener = listen(LOOPBACK, 0, "")
        with closing(DemoServer(database, address_of(listener))) as demo:
            client = demo.client
            async with (
                serving_table(demo.app, listener, client.table_posts),
                simcord.run(client, settle_timeout=_PATIENCE_SECONDS, check_errors=False) as env,
            ):
                if client.user:
                    await client.user.edit(username="FreeCell")
                you, rival = env.create_user("you"), env.create_user("rival")
                guild = env.create_guild("Card table", owner=you)
                channel = guild.create_text_channel("freecell")
                viewers = [guild.add_member(you), guild.add_member(rival)]
                samples = {guild.add_member(env.create_user(name)).id: name for name in NAMES}
                await demo.add_history(guild.id, channel.id, samples)
                await env.settle()
                await viewers[0].slash(channel, "new", game="freecell", deal=1)
                try:
                    async with env.preview(
                        channel,
                        viewers=viewers,
                        layout="channel",
                        port=port,
                        presentation_time=datetime.now(UTC),
                    ) as page:
                        _show(page.url, open_browser)
                        await page.wait_closed()
                except (OSError, simcord.SetupError) as error:
                    raise SetupError(f"The demo page could not start: {error}") from None


def _show(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}", flush=True)  # noqa: T201
    print("Tap the buttons, type `m 3 c1`, or use /daily or /web. Ctrl+C stops it.", flush=True)  # noqa: T201
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
