import asyncio

import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import Loopback


class Client(discord.AutoShardedClient):
    """Hands its events to the test, which then acts as the bot."""

    def __init__(self, *, content=True, **options):
        intents = discord.Intents(guilds=True, messages=True, message_content=content)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.heard = asyncio.Queue()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds between shards."""

    async def on_message(self, message):
        if not message.author.bot:
            self.heard.put_nowait(message)

    async def on_interaction(self, interaction):
        self.heard.put_nowait(interaction)

    async def hear(self):
        return await asyncio.wait_for(self.heard.get(), 20)


@pytest.fixture
async def server(monkeypatch):
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", server.environment["FREECELL_API_URL"])
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url))
        yield server


@pytest.fixture
async def connect(server):
    running = {}

    async def connect(token=server.token, **options):
        client = Client(**options)
        running[client] = task = asyncio.create_task(client.start(token))
        await server.until(lambda: task.done() or client.is_ready())
        if task.done():
            task.result()
        return client

    yield connect
    for client, task in running.items():
        task.cancel()
        await asyncio.wait([task])
        await (client.close() if client.is_ready() else client.http.close())


@pytest.fixture
def channel(server):
    return server.add_channel(server.add_guild())


@pytest.fixture
def ann(server):
    return server.add_player("ann")


@pytest.fixture
async def client(connect, channel):
    return await connect()


@pytest.fixture
def place(client, channel):
    return client.get_channel(channel.id)


@pytest.fixture
async def board(place, channel):
    await place.send(
        "board", view=discord.ui.View().add_item(discord.ui.Button(label="Tap", custom_id="tap"))
    )
    return channel.messages[-1]
