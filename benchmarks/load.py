"""The real entry point under load on loopback, beside a bare discord.py bot.

python -m benchmarks.load [--seconds 10] [--players 200] [--soak 120] [--also latency flood memory]

`--beside FOLDER` takes another checkout of this bot as the peer.
"""

import argparse
import asyncio
import itertools
import statistics
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.crowd import (
    Contender,
    compare,
    flat_out,
    flood,
    gather_crowd,
    paced,
    unlimited_discord,
)
from bot.hosting.launch import fast_loop, tune_runtime
from freecell import solver
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.lines import winning_commands
from tests.loopback.process import ROOT, BotProcess

UNDECIDED_DEAL = 136
HINTERS, REPLAYERS = 10, 2


@asynccontextmanager
async def running(module, players, checkout=ROOT, **options):
    with tempfile.TemporaryDirectory() as folder:
        saves = Path(folder) / "saves.db"
        async with (
            unlimited_discord() as discord,
            BotProcess(discord, saves, module=module, PYTHONPATH=str(checkout)) as bot,
        ):
            yield discord, bot, await gather_crowd(discord, players, **options)


async def ask_for_hints(discord, guild, number, answered):
    """A new deal and a hint, so two searches, every four seconds."""
    player, channel = discord.add_player(), discord.add_channel(guild)
    await asyncio.sleep(number / HINTERS * 4)
    for deal_number in itertools.count(1000 * number + 2):
        pause = asyncio.create_task(asyncio.sleep(4))
        await player.slash(channel, "new", deal=deal_number)
        await player.slash(channel, "move", move="1 c")
        answered["hints"] += bool((await player.slash(channel, "hint")).attachments)
        await pause


async def ask_for_replays(discord, guild, number, answered):
    """A replay of a whole game every three seconds."""
    player, channel = discord.add_player(), discord.add_channel(guild)
    await player.slash(channel, "new", deal=1)
    await player.slash(channel, "move", move=", ".join(winning_commands(deal(1), AutoPlay.SAFE)))
    await asyncio.sleep(number / REPLAYERS * 3)
    while True:
        pause = asyncio.create_task(asyncio.sleep(3))
        answered["replays"] += bool((await player.slash(channel, "replay")).attachments)
        await pause


def report_waits(name, waits, seconds):
    cuts = statistics.quantiles(waits, n=100)
    rate = len(waits) / seconds
    print(
        f"{name}: {rate:.0f} taps/s, median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms"
    )


async def latency(discord, crowd, rate, seconds):
    report_waits("Half rate", await paced(crowd, rate / 2, seconds), seconds)
    guild, answered = discord.add_guild(), Counter()
    askers = [
        asyncio.create_task(ask(discord, guild, number, answered))
        for ask, many in ((ask_for_hints, HINTERS), (ask_for_replays, REPLAYERS))
        for number in range(many)
    ]
    waits = await paced(crowd, rate / 2, seconds)
    for asker in askers:
        asker.cancel()
    report_waits(f"Half rate beside {dict(answered)}", waits, seconds)


async def soak(bot, crowd, seconds):
    sizes = []
    for _ in range(10):
        await flat_out(crowd, seconds / 10)
        sizes.append(round(bot.megabytes))
    print(f"Memory over {seconds} s flat out, MB: {sizes}")


async def largest_search(discord, bot, crowd):
    """A deal that spends the solver's whole budget, while the crowd taps flat out."""
    player = discord.add_player()
    await player.slash(player.dm, "new", game="forecell", deal=UNDECIDED_DEAL)
    tapping = asyncio.create_task(flat_out(crowd, 10))
    check, peak = player.slash(player.dm, "check"), 0
    while not tapping.done():
        peak = max(peak, bot.megabytes)
        await asyncio.sleep(0.05)
    print(f"Peak with the largest search: {peak:.0f} MB ({(await check).text})")


async def main(options):
    solver.prepare()
    async with running("bot", options.players, deal=1) as (discord, bot, crowd):
        if options.beside:
            name, peer = "Other checkout", running("bot", options.players, options.beside, deal=1)
        else:
            name, peer = "Bare bot", running("benchmarks.bare_bot", options.players)
        async with peer as (_, process, its_crowd):
            ours = Contender("freecell-bot", [bot], crowd)
            await compare(Contender(name, [process], its_crowd), ours, options.seconds)
        rate = ours.rate
        if "latency" in options.also:
            await latency(discord, crowd, rate, options.seconds)
        if "memory" in options.also:
            await soak(bot, crowd, options.soak)
            await largest_search(discord, bot, crowd)
        if "flood" in options.also:
            for factor in (1.5, 2, 3):
                outcomes = await flood(crowd, rate * factor, options.seconds)
                print(f"{factor} times the top rate: {dict(outcomes)}, {bot.megabytes:.0f} MB")
        print(f"Missed deadlines and broken limits: {len(discord.violations)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--beside", type=lambda folder: Path(folder).resolve())
    parser.add_argument("--soak", type=int, default=120)
    parser.add_argument("--also", nargs="+", default=[], choices=["latency", "flood", "memory"])
    # The server and the players share the cores with the bot, so they are made as light as it is.
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(main(parser.parse_args()))
