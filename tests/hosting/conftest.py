"""The real start-up in the test's own process, which costs a tenth of starting another."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config import Settings
from bot.hosting import launch
from bot.service.workers.drawing import DrawingPool
from tests.databases import setting
from tests.loopback import Loopback


@pytest.fixture
async def discord(compiled, saves, tmp_path, monkeypatch):
    """The fake Discord, with the environment pointing at it."""
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "FREECELL_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    # The bot sets these two; this puts them back afterwards.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(launch, "DrawingPool", lambda in_process, **rest: DrawingPool(**rest))
    async with Loopback() as server:
        for name, value in (server.environment | {"FREECELL_DB": setting(saves)}).items():
            monkeypatch.setenv(name, value)
        yield server


@asynccontextmanager
async def serving(discord, *, connects=True, **settings):
    """Yields the task that runs the bot."""
    identified = discord.gateway.counts["identify"]
    task = asyncio.create_task(launch.serve(Settings(**settings)))
    try:
        if connects:
            await discord.until(
                lambda: discord.gateway.counts["identify"] > identified or task.done()
            )
            assert not task.done(), task.exception()
        yield task
    finally:
        if not task.cancelling():
            task.cancel()
        with suppress(asyncio.CancelledError):
            await task
