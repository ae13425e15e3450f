"""The real bot on the fake Discord, with a clock that the test sets and rounds that it runs."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import Application
from bot.chat.client import FreeCellClient
from bot.chat.jobs import live
from bot.chat.sending import rest
from bot.service.caller import Caller
from bot.service.resources import Resources
from data.engines import open_database
from tests.app.conftest import Seat
from tests.loopback import Loopback


class Host:
    """One server with a daily channel, and the processes that serve it."""

    def __init__(self, discord, saves, clock):
        self.discord, self.saves, self.clock = discord, saves, clock
        self.channel = discord.add_channel(discord.add_guild())
        self.running, self.clients = AsyncExitStack(), []

    async def restart(self, processes=1):
        await self.running.aclose()
        self.clients = [
            await self.running.enter_async_context(self._process()) for _ in range(processes)
        ]

    @asynccontextmanager
    async def _process(self):
        async with open_database(self.saves) as database:
            with closing(Resources(database, self.clock)) as resources:
                self.app = Application(resources)
                async with FreeCellClient(self.app, reads_chat=True) as client:
                    task = asyncio.create_task(client.start(self.discord.token))
                    await self.discord.until(lambda: client.get_channel(self.channel.id))
                    yield client
                    await client.background.finish(1)
                    task.cancel()
                    with suppress(asyncio.CancelledError):
                        await task

    async def tick(self, *, upkeep=True):
        for client in self.clients:
            client.daily.posts.now()
            client.contests.rounds.now()
            client.champions.server_changed(self.channel.guild.id)
            client.champions.rounds.now()
            if upkeep:
                client.reminders.rounds.now()
                client.daily.upkeep.now()
        await self.idle()
        for client in self.clients:
            client.live.rounds.now()
        await self.idle()

    async def idle(self):
        def busy(client):
            return client.background.jobs or any(client.intake.in_hand.values())

        await self.discord.until(lambda: not any(map(busy, self.clients)))

    def seat(self, player):
        """The player's commands, without the cost of a picture and a message for each."""
        place = {"server": self.channel.guild.id, "channel": self.channel.id}
        manager = {"manages_server": True, "bot_can_post_in": lambda _: True}
        return Seat(self.app, Caller(player.id, player.user.name, **place, **manager))

    async def win(self, player, wasted=0):
        seat = self.seat(player)
        await seat.say("daily halfcell")
        if wasted:
            await seat.say(", ".join(["m 1 c1", *["c1 c2, c2 c1"] * (wasted // 2)]))
        return await seat.win()

    def messages(self, mark, channel=None):
        return [each for each in (channel or self.channel).bot_messages if each.text[0] == mark]

    @property
    def posts(self):
        return self.messages("☀")


@pytest.fixture
async def host(quick_solver, ready_saves, clock, monkeypatch):
    monkeypatch.setattr(rest, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(live, "EDIT_SECONDS", 0)
    monkeypatch.setattr(FreeCellClient, "start_jobs", lambda self: None)
    async with Loopback(channel_rate=None, global_rate=None) as discord:
        monkeypatch.setattr(Route, "BASE", discord.environment["FREECELL_API_URL"])
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
        made = Host(discord, ready_saves, clock)
        async with made.running:
            await made.restart()
            manager = made.seat(discord.add_player("manager"))
            await manager.say(f"server daily <#{made.channel.id}>")
            await manager.say("server game halfcell")
            yield made


@pytest.fixture
def ann(host):
    return host.discord.add_player("ann")


@pytest.fixture
def bob(host):
    return host.discord.add_player("bob")
