"""Taps a second on SQLite and on PostgreSQL, with one process and with two.

python -m benchmarks.engines [--seconds 5] [--players 200]
"""

import argparse
import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from benchmarks.crowd import gather_crowd, report_ratio, top_rates, unlimited_discord
from bot.chat.runtime import fast_loop, tune_runtime
from freecell import solver
from tests.loopback.process import BotProcess
from tests.postgres import scratch_postgres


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


async def contender(stack, processes, players, **settings):
    """A shard for each process, and an even share of the players on each."""
    saves = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "saves.db"
    discord = await stack.enter_async_context(unlimited_discord(shards=processes))
    bots = [
        await stack.enter_async_context(BotProcess(discord, saves, shard=shard, **settings))
        for shard in range(processes)
    ]
    return bots, await gather_crowd(discord, players, deal=1)


async def compare(server, processes, players, seconds):
    sqlite, postgres = (f"{engine} × {processes}" for engine in ("SQLite", "PostgreSQL"))
    async with AsyncExitStack() as stack:
        on_file, (bots, crowd) = await asyncio.gather(
            contender(stack, processes, players),
            contender(stack, processes, players, FREECELL_DB=server.fresh_url()),
        )
        contenders = {sqlite: on_file, postgres: ([*bots, ServerProcesses(server)], crowd)}
        report_ratio(await top_rates(contenders, seconds), postgres, sqlite)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--players", type=int, default=200)
    options = parser.parse_args()
    solver.prepare()
    tune_runtime()
    with scratch_postgres() as running, asyncio.Runner(loop_factory=fast_loop) as runner:
        for count in (1, 2):
            runner.run(compare(running, count, options.players, options.seconds))
