from contextlib import AsyncExitStack, closing

import pytest

from bot.app import Application
from bot.chat.client import FreeCellClient
from bot.service.resources import Resources
from data.engines import open_database
from tests.databases import stored_save


class Discord:
    """The real bot in a simulated server, with one channel and two members."""

    def __init__(self, saves, clock):
        self._saves, self._clock = saves, clock
        self._resources = AsyncExitStack()

    async def new_bot(self, *, reads_chat=True):
        """On a connection of its own, so that nothing carries over in memory."""
        await self._resources.aclose()
        self.database = await self._resources.enter_async_context(open_database(self._saves))
        resources = self._resources.enter_context(closing(Resources(self.database, self._clock)))
        return FreeCellClient(Application(resources), reads_chat=reads_chat, shard_count=1)

    def furnish(self, env):
        self.env = env
        owner = env.create_user("ann")
        self.guild = env.create_guild(owner=owner)
        self.channel = self.guild.create_text_channel("general")
        self.ann = self.guild.add_member(owner)
        self.bob = self.guild.add_member(env.create_user("bob"))

    async def restart(self, **options):
        await self.env.restart_bot(await self.new_bot(**options))

    async def close(self):
        await self._resources.aclose()

    async def save(self, member):
        return await stored_save(self.database, member.id)

    def bot_messages(self, channel=None):
        """Without the greeting, which a new server gets at a moment of the bot's choosing."""
        history = (channel or self.channel).history()
        public = [each for each in history if each.author.bot and not each.flags.ephemeral]
        return [each for each in public if "Hello! I deal" not in each.content]

    @property
    def newest(self):
        return self.bot_messages()[-1]


@pytest.fixture
async def host(quick_solver, ready_saves, clock):
    chat = Discord(ready_saves, clock)
    yield chat
    await chat.close()


@pytest.fixture
async def simcord_bot(host):
    return await host.new_bot()


@pytest.fixture
async def chat(host, simcord_env):
    simcord_env.settle_timeout = 30
    host.furnish(simcord_env)
    return host
