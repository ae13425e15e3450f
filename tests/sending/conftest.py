"""The real bot in the test's own process, where its limiter and background can be looked at."""

import asyncio
from contextlib import suppress

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.client import FreeCellClient
from bot.chat.sending import rest
from tests.loopback import Loopback


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setattr(rest, "FIRST_PAUSE_SECONDS", 0.01)
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", server.environment["FREECELL_API_URL"])
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url))
        yield server


@pytest.fixture
async def bot(discord, app):
    async with FreeCellClient(app, reads_chat=True) as client:
        running = asyncio.create_task(client.start(discord.token))
        await discord.ready()
        yield client
        discord.rest.faults.clear()
        await client.intake.finish(0.1)
        await client.background.finish(0)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


@pytest.fixture
async def channel(discord, bot):
    made = discord.add_channel(discord.add_guild())
    await discord.until(lambda: bot.get_channel(made.id))
    return made


@pytest.fixture
def ann(discord):
    return discord.add_player("ann")


def posts(discord, channel):
    return list(discord.requests).count(f"POST /channels/{channel.id}/messages")
