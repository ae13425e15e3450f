"""SIGKILL at random moments while four players type.

python -m benchmarks.kills [KILLS] [--engine sqlite|postgresql]

The kills are shared between the engines, which run side by side. At every tenth kill PostgreSQL
crashes too, up to 30 ms before the bot.
"""

import argparse
import asyncio
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.crowd import unlimited_discord
from benchmarks.forked_bot import ForkedBot
from data.engines import check, parse_address
from freecell import solver
from tests.postgres import scratch_postgres
from tests.process.kills import kill_repeatedly

ENGINES = ("sqlite", "postgresql")


async def run(engine, kills):
    began = time.perf_counter()
    with ExitStack() as stack:
        saves, server = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "saves.db", None
        if engine == "postgresql":
            server = stack.enter_context(scratch_postgres())
            saves = parse_address(server.fresh_url())
        async with unlimited_discord() as discord, ForkedBot(discord, saves) as bot:
            gamblers = await kill_repeatedly(discord, bot, random.Random(0), kills, server)
        await check(saves)
    answered = sum(gambler.moves_made for gambler in gamblers)
    kept = sum(gambler.unanswered_kept for gambler in gamblers)
    # A lost or doubled move would have stopped the run.
    print(
        f"{engine}, {kills} kills in {time.perf_counter() - began:.0f} s: all {answered} answered "
        f"moves kept, none doubled; {kept} commands committed but not yet answered"
    )


async def main(engines, kills):
    shares = [len(range(first, kills, len(engines))) for first in range(len(engines))]
    await asyncio.gather(*map(run, engines, shares))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=50)
    parser.add_argument("--engine", choices=ENGINES)
    options = parser.parse_args()
    solver.prepare()
    asyncio.run(main([options.engine] if options.engine else ENGINES, options.kills))
