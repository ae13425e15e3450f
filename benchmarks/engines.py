"""Taps a second on SQLite and on PostgreSQL, with one process and with two.

From those it calculates what 10,000 and 100,000 players at once would need.

python -m benchmarks.engines [--seconds 5] [--players 200]
"""

import argparse
import asyncio
import math
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from benchmarks.crowd import Contender, compare, gather_crowd, unlimited_discord
from bot.hosting.launch import fast_loop, tune_runtime
from freecell import solver
from tests.loopback.process import BotProcess
from tests.postgres import scratch_postgres

SECONDS_BETWEEN_TAPS = 4
# Processes and cores are to be half used, where the waits were measured.
HEADROOM = 2


class ServerProcesses:
    """PostgreSQL's processes, measured as a bot's are. Their memory is mostly shared."""

    megabytes = 0

    def __init__(self, server):
        pid = (server.folder / "data/postmaster.pid").read_text().split()[0]
        self._main = psutil.Process(int(pid))

    @property
    def cpu_seconds(self):
        # The first's figures include its children that have ended.
        return sum(sum(each.cpu_times()[:4]) for each in [self._main, *self._main.children()])


async def contender(stack, engine, processes, players, **settings):
    """A shard for each process, and an even share of the players on each."""
    saves = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "saves.db"
    discord = await stack.enter_async_context(unlimited_discord(shards=processes))
    bots = [
        await stack.enter_async_context(BotProcess(discord, saves, shard=shard, **settings))
        for shard in range(processes)
    ]
    crowd = await gather_crowd(discord, players, deal=1)
    return Contender(f"{engine} × {processes}", bots, crowd)


async def on_postgres_beside_sqlite(server, processes, options):
    async with AsyncExitStack() as stack:
        sqlite, postgres = await asyncio.gather(
            contender(stack, "SQLite", processes, options.players),
            contender(
                stack, "PostgreSQL", processes, options.players, FREECELL_DB=server.fresh_url()
            ),
        )
        postgres.processes.append(ServerProcesses(server))
        await compare(sqlite, postgres, options.seconds)
    return postgres


def calculate(measured):
    """From one process on PostgreSQL."""
    bot_cost, server_cost = map(measured.seconds_a_tap, measured.processes)
    print(f"CPU a tap: the bot {bot_cost * 1000:.2f} ms, PostgreSQL {server_cost * 1000:.2f} ms")
    for players in (10_000, 100_000):
        rate = players / SECONDS_BETWEEN_TAPS
        processes, cores, server_cores = (
            math.ceil(HEADROOM * rate * each) for each in (1 / measured.rate, bot_cost, server_cost)
        )
        print(
            f"Calculated for {players:,} players: {rate:,.0f} taps/s, {processes} processes on "
            f"{cores} cores, and {server_cores} cores for PostgreSQL"
        )


async def main(server, options):
    single = await on_postgres_beside_sqlite(server, 1, options)
    await on_postgres_beside_sqlite(server, 2, options)
    calculate(single)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--players", type=int, default=200)
    arguments = parser.parse_args()
    solver.prepare()
    tune_runtime()
    with scratch_postgres() as running, asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(main(running, arguments))
