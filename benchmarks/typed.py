"""More typed moves than Discord lets a bot answer, against a fake with Discord's rate limits.

python -m benchmarks.typed [--rate 60] [--seconds 20] [--players 120] [--channels N]
                           [--processes 1] [--latency 0]

Exits 1 if 1% of requests draw a 429, a board goes by DM, or anyone ends without their newest.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections import deque
from contextlib import AsyncExitStack
from pathlib import Path

from bot.hosting.launch import fast_loop
from freecell import solver
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.process.conftest import boards_of, moves_shown

SHUFFLE = ("m c1 c2", "m c2 c1")


class Typist:
    """Moves one card between two cells, without waiting for an answer."""

    def __init__(self, discord, channel):
        self.player, self.channel = discord.add_player(), channel
        self.moves, self.arrivals, self.waits = 0, [], []
        self._unanswered = deque()

    async def begin(self):
        await self.player.slash(self.channel, "new", deal=1)

    def type_move(self):
        self.player.say(self.channel, SHUFFLE[self.moves % 2 == 0] if self.moves else "m 3 c1")
        self.moves += 1
        self._unanswered.append((self.moves, time.perf_counter()))

    def see(self, board):
        now, shown = time.perf_counter(), moves_shown(board)
        self.arrivals.append(now)
        while self._unanswered and self._unanswered[0][0] <= shown:
            self.waits.append(now - self._unanswered.popleft()[1])

    @property
    def has_newest(self):
        return self.moves in map(moves_shown, boards_of(self.player, self.channel))

    @property
    def has_one_board(self):
        return len(boards_of(self.player, self.channel)) == 1


def watch(discord, typists):
    by_id = {str(each.player.id): each for each in typists}

    def see(message):
        if message.author.bot and message.attachments:
            by_id[message.buttons[0].custom_id.split("|")[2]].see(message)

    discord.watchers.append(see)


async def offer(typists, rate, seconds):
    chance, began, typed = random.Random(1), time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < seconds:
        while typed < rate * elapsed:
            chance.choice(typists).type_move()
            typed += 1
        await asyncio.sleep(0.005)
    return began


async def seconds_until(condition, most):
    """None if it does not come about in time."""
    began = time.perf_counter()
    while not condition():
        if time.perf_counter() - began > most:
            return None
        await asyncio.sleep(0.1)
    return round(time.perf_counter() - began, 1)


async def measure(discord, options):
    guilds = [discord.add_guild(shard=shard) for shard in range(options.processes)]
    count = options.channels or options.players
    channels = [discord.add_channel(guilds[each % len(guilds)]) for each in range(count)]
    typists = [Typist(discord, channels[each % count]) for each in range(options.players)]
    await asyncio.sleep(3)
    for typist in typists:
        await typist.begin()
    watch(discord, typists)
    discord.requests.clear()
    discord.inject("*", "^/channels/", delay=options.latency / 1000, times=None)

    began = await offer(typists, options.rate, options.seconds)
    newest = await seconds_until(lambda: all(each.has_newest for each in typists), 60)
    tidy = await seconds_until(lambda: all(each.has_one_board for each in typists), 60)

    arrived = sum(at < began + options.seconds for each in typists for at in each.arrivals)
    cuts = statistics.quantiles([wait for each in typists for wait in each.waits], n=100)
    limited, requests = sum(each.status == 429 for each in discord.refused), len(discord.requests)
    by_dm = sum(bool(each.player.dm.messages) for each in typists)
    print(f"{options.rate} moves/s offered, {arrived / options.seconds:.1f} boards/s arrived")
    print(f"From a move to a board that shows it: median {cuts[49]:.2f} s, p99 {cuts[98]:.2f} s")
    print(f"429s: {limited} of {requests} requests; players answered by DM: {by_dm}")
    print(f"Seconds until all had their newest board: {newest}; then until only that: {tidy}")
    return limited < requests / 100 and not by_dm and newest is not None


async def main(options):
    solver.prepare()
    async with AsyncExitStack() as stack:
        saves = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "saves.db"
        discord = await stack.enter_async_context(Loopback(shards=options.processes, history=5000))
        for shard in range(options.processes):
            await stack.enter_async_context(BotProcess(discord, saves, shard=shard))
        await discord.ready()
        return await measure(discord, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=60, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--players", type=int, default=120)
    parser.add_argument("--channels", type=int, help="one for each player, unless given")
    parser.add_argument("--processes", type=int, default=1, help="each with a shard of its own")
    parser.add_argument("--latency", type=int, default=0, help="ms added to each request")
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        raise SystemExit(0 if runner.run(main(parser.parse_args())) else 1)
