"""The real bot behind a Discord-like page on loopback."""

import asyncio
import sys
import threading
import time
import webbrowser
from contextlib import closing
from functools import partial
from pathlib import Path

import discord
from discord import app_commands

from bot.app import Application
from bot.chat import demo_samples
from bot.chat.client import FreeCellClient
from bot.chat.demo_samples import SamplePlayers
from bot.commands.caller import Caller
from bot.config import SetupError
from bot.logs import hide_voice_warnings
from bot.service import servers
from bot.service.days import day_of
from bot.service.resources import Resources
from bot.views.reply import Reply
from bot.views.words import words_for
from data.engines import Database, open_database

_PATIENCE_SECONDS = 120
_DAY_SECONDS = 24 * 60 * 60
_SAMPLES_EACH_DAY = 2
_PREPARING = "Playing a sample history. The first start also compiles the solver, in about 20 s."
_NOTICE = (
    "🧪 **Sample history.** The players named Sample are made up, and the solver played their "
    "games. Win today's daily (Hint leads the way), then use `/tomorrow` to see the morning post. "
    "Try `leaderboard week` and `/stats` too."
)


class DemoServer:
    """The bot with a clock that can be put forward, and sample players in its one server."""

    def __init__(self, database: Database) -> None:
        self._days_ahead = 0
        self._resources = Resources(database, lambda: time.time() + self._days_ahead * _DAY_SECONDS)
        self._samples = SamplePlayers(database)
        self._changing_day = asyncio.Lock()
        self.client = FreeCellClient(Application(self._resources), reads_chat=True, shard_count=1)

        @app_commands.command(description="Demo only: put the clock forward by a day")
        async def tomorrow(interaction: discord.Interaction) -> None:
            await interaction.response.defer()
            async with self._changing_day:
                self._days_ahead += 1
                await interaction.followup.send(f"🧪 It is now {self._today} in this demo.")
                await self._begin_day()

        self.client.tree.add_command(tomorrow)

    @property
    def _today(self) -> str:
        return day_of(self._resources.clock())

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
            await self.client.outbox.post(channel, Reply(_NOTICE, words_for()))
            posting = partial(servers.with_daily_channel, channel=channel, parent_of=lambda _: None)
            await servers.change(self._resources, server, posting)
            await self._begin_day()

    async def _begin_day(self) -> None:
        await self._samples.play(self._today, _SAMPLES_EACH_DAY)
        await self.client.daily_tasks.send_posts()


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
        with closing(DemoServer(database)) as demo:
            client = demo.client
            async with simcord.run(
                client, settle_timeout=_PATIENCE_SECONDS, check_errors=False
            ) as env:
                if client.user:
                    await client.user.edit(username="FreeCell")
                you, rival = env.create_user("you"), env.create_user("rival")
                guild = env.create_guild("Card table", owner=you)
                channel = guild.create_text_channel("freecell")
                viewers = [guild.add_member(you), guild.add_member(rival)]
                samples = {
                    guild.add_member(env.create_user(name)).id: name for name in demo_samples.NAMES
                }
                await demo.add_history(guild.id, channel.id, samples)
                await env.settle()
                await viewers[0].slash(channel, "new", game="freecell", deal=1)
                try:
                    async with env.preview(
                        channel, viewers=viewers, layout="channel", port=port
                    ) as page:
                        _show(page.url, open_browser)
                        await page.wait_closed()
                except (OSError, simcord.SetupError) as error:
                    raise SetupError(f"The demo page could not start: {error}") from None


def _show(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}", flush=True)  # noqa: T201
    print("Tap the buttons, type `m 3 c1`, or use /daily. Ctrl+C stops it.", flush=True)  # noqa: T201
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
