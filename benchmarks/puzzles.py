"""How long `puzzle` takes, from the command to the reply, in each game and at each length.

python -m benchmarks.puzzles [--count 100]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.app import Application
from bot.service.caller import Caller
from bot.service.resources import Resources
from data.engines import open_database
from freecell import solver
from freecell.solver import openings
from freecell.solver.puzzles import LENGTHS
from freecell.variants import VARIANTS


async def main(count):
    solver.prepare()
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "saves.db") as database:
            with closing(Resources(database)) as resources:
                app = Application(resources)
                print(f"Median / 95th percentile in ms, for lengths {list(LENGTHS)}")
                for game in VARIANTS:
                    times = [await timed(app, f"puzzle {game} {n}", count) for n in LENGTHS]
                    print(f"{game:9}", *times, sep="  ")
                print(f"Openings, for lengths {list(openings.LENGTHS)}")
                for game in (each.key for each in openings.GAMES):
                    asked = (f"puzzle opening {game} {n}" for n in openings.LENGTHS)
                    print(f"{game:9}", *[await timed(app, each, count) for each in asked], sep="  ")


async def timed(app, command, count):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        reply = await app.command(Caller(1, in_terminal=True), command)
        times.append(1000 * (time.perf_counter() - began))
        assert reply.ok, reply.text
    return f"{statistics.median(times):4.0f} /{statistics.quantiles(times, n=20)[-1]:4.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    asyncio.run(main(parser.parse_args().count))
