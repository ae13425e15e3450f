"""The real entry point under load on loopback, beside a bare discord.py bot.

python -m benchmarks.load [--seconds 20] [--soak 300] [--only rate]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.crowd import flat_out, flood, gather_crowd, paced
from bot.chat.economy import calm_collector, fast_loop
from freecell import solver
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.lines import winning_commands
from tests.loopback import Loopback
from tests.loopback.process import BotProcess

PLAYERS = 200
ASKERS = 12


@asynccontextmanager
async def running(module, **options):
    with tempfile.TemporaryDirectory() as folder:
        saves = Path(folder) / "saves.db"
        async with Loopback(history=3) as discord, BotProcess(discord, saves, module=module) as bot:
            yield discord, bot, await gather_crowd(discord, PLAYERS, **options)


async def top_rate(name, bot, crowd, seconds):
    await flat_out(crowd, 2)
    cpu, began = bot.cpu_seconds, time.perf_counter()
    rate = await flat_out(crowd, seconds)
    each = (bot.cpu_seconds - cpu) / (rate * (time.perf_counter() - began))
    print(f"{name}: {rate:.0f} taps/s, {each * 1000:.2f} ms of CPU a tap, {bot.megabytes:.0f} MB")
    return rate


async def ask_for_help(discord, guild, number, answered):
    """A fresh hint every two seconds, and every fifth time a replay of a whole game instead."""
    player, channel = discord.add_player(), discord.add_channel(guild)
    await player.slash(channel, "new", deal=number)
    await player.slash(
        channel, "move", move=", ".join(winning_commands(deal(number), AutoPlay.SAFE)[:-1])
    )
    await player.slash(channel, "new", game="halfcell", deal=1)
    await asyncio.sleep(number / ASKERS * 2)
    for turn in range(number, 10_000):
        began = time.perf_counter()
        if turn % 5:
            await player.slash(channel, "undo")
            answer = await player.slash(channel, "hint")
        else:
            answer = await player.slash(channel, "replay")
        answered["hints" if turn % 5 else "replays"] += bool(answer.attachments)
        await asyncio.sleep(2 - (time.perf_counter() - began))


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
        asyncio.create_task(ask_for_help(discord, guild, number, answered))
        for number in range(1, ASKERS + 1)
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


async def main(options):
    solver.prepare()
    async with running("benchmarks.bare_bot") as (_, bot, crowd):
        bare = await top_rate("Bare bot", bot, crowd, options.seconds)
    async with running("bot", deal=1) as (discord, bot, crowd):
        rate = await top_rate("freecell-bot", bot, crowd, options.seconds)
        print(f"Ratio: {rate / bare:.0%}")
        if options.only in {None, "latency"}:
            await latency(discord, crowd, rate, options.seconds)
        print(f"Missed deadlines and broken limits: {len(discord.violations)}")
        if options.only in {None, "flood"}:
            for factor in (1.5, 2):
                outcomes = await flood(crowd, rate * factor, options.seconds)
                print(f"{factor} times the top rate: {dict(outcomes)}, {bot.megabytes:.0f} MB")
        if options.only in {None, "soak"}:
            await soak(bot, crowd, options.soak)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--soak", type=int, default=300)
    parser.add_argument("--only", choices=["rate", "latency", "flood", "soak"])
    # The server and the players share the cores with the bot, so they are made as light as it is.
    calm_collector()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(main(parser.parse_args()))
