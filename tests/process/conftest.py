import re

import pytest
import pytest_asyncio

from tests.loopback import Loopback
from tests.loopback.limits import CHANNEL_RATE
from tests.loopback.process import BotProcess


def moves_shown(message):
    return int(re.search(r"Move (\d+)", message.attachments[0].alt)[1])


def boards_of(player, channel):
    """The player's boards that everyone in the channel sees."""
    pictures = (each for each in channel.bot_messages if each.attachments and each.buttons)
    return [each for each in pictures if f"|{player.id}|" in each.buttons[0].custom_id]


async def only_board(discord, channel, moves):
    def settled():
        return [moves_shown(each) for each in channel.bot_messages if each.attachments] == [moves]

    await discord.until(settled)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(compiled, tmp_path_factory):
    """One bot for a module's tests, each of which brings a channel and a player of its own."""
    saves = tmp_path_factory.mktemp("bot") / "saves.db"
    async with Loopback() as server, BotProcess(server, saves, FREECELL_LOG_LEVEL="debug") as bot:
        server.bot_process, server.saves = bot, saves
        yield server
        assert server.token not in bot.output
        assert "Traceback" not in bot.output, bot.output


@pytest.fixture
def discord(running):
    running.interactions.close()
    running.violations.clear()
    running.refused.clear()
    yield running
    running.rest.faults.clear()
    running.limits.channel_rate = CHANNEL_RATE


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
def ann(discord):
    return discord.add_player("ann")
