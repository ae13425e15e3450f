"""The real bot on a PostgreSQL that fails: the player is told the truth, and play goes on."""

import asyncio

import pytest

from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.postgres import PASSWORD
from tests.process.conftest import moves_shown

pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.engines("postgresql")]


async def test_no_move_is_lost_or_doubled_through_drops_a_restart_and_a_hang(
    postgres, proxy, proxied
):
    async with (
        Loopback(channel_rate=None) as discord,
        BotProcess(discord, proxied, FREECELL_LOG_LEVEL="debug") as bot,
    ):
        ann = discord.add_player()

        async def move():
            return await ann.slash(ann.dm, "move", move=next_moves[0])

        async def made(number):
            assert moves_shown(await move()) == number
            next_moves.reverse()

        async def refused():
            before = refusals()
            await move()
            await discord.until(lambda: refusals() > before)

        def refusals():
            return sum("was not made" in each.text for each in ann.dm.messages)

        await ann.slash(ann.dm, "new", deal=1)
        await ann.slash(ann.dm, "move", move="3 c1")
        # Neither can be made twice running, so a move that was wrongly refused would show.
        next_moves = ["c1 c2", "c2 c1"]
        # A move's write stores the game's status, and the bot's other writes do not.
        proxy.only_with = b"playing"

        proxy.at_commit = "request"
        await refused()
        await made(2)
        proxy.at_commit = "answer"
        await made(3)
        assert proxy.faults == 2

        await asyncio.to_thread(postgres.stop)
        try:
            await refused()
        finally:
            await asyncio.to_thread(postgres.start)
        await made(4)

        with postgres.frozen():
            await refused()
        await made(5)

        assert not discord.violations
        assert "Traceback" not in bot.output, bot.output
        assert PASSWORD not in bot.output
        assert f"Saves are in {proxied}" in bot.output
