"""Whether the review's moments hold up against the deep search, on games that people played.

python -m benchmarks.reviews FILE [--count 100] [--skip 0]

FILE holds solutions as `import` reads them, with a blank line between two. It exits with 1 if a
moment cost nothing, or more than 1 in 20 is off by two moves.
"""

import argparse
import asyncio
import re
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from bot.app import Application
from bot.service.caller import Caller
from bot.service.resources import Resources
from data import games
from data.engines import open_database
from freecell import solver


def deep_cost(game, mode, moment):
    before, after = (
        len(solver.solve(game.steps[n].position, mode, deep=True).moves)
        for n in (moment["first"] - 1, moment["last"])
    )
    return after + moment["last"] - moment["first"] + 1 - before


async def review(app, player, text):
    """Its CPU time, its moments' costs as shown and by the deep search, and the graph's worst."""
    caller = Caller(player, in_terminal=True)
    imported = (await app.command(caller, f"import {text}")).game
    if imported is None or imported.playing:
        return None
    began = time.process_time()
    reply = await app.command(caller, "review")
    spent = time.process_time() - began
    async with app.resources.database.read() as tx:
        save = await games.fetch(tx, imported.id)
        start, steps = await games.start(tx, save), await games.stored_steps(tx, save)
    game = games.decode_history(save, start, steps)
    needed, moments = (reply.facts["review"][key] for key in ("needed", "moments"))
    costs = [(each["cost"], deep_cost(game, imported.autoplay, each)) for each in moments]
    steps = [pair for pair in pairwise(needed) if None not in pair]
    return spent, costs, max(after + 1 - before for before, after in steps)


async def main(file, count, skip):
    solver.prepare()
    times, costs, empty, outdone = [], [], 0, 0
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "saves.db") as database:
            with closing(Resources(database)) as resources:
                app = Application(resources)
                entries = re.split(r"\n\s*\n", file.read_text())[skip:]
                for player, text in enumerate(entries, 1):
                    if len(times) < count and (found := await review(app, player, text)):
                        times.append(found[0])
                        costs += found[1]
                        empty += not found[1]
                        outdone += found[2] >= max(found[1], default=(0,))[0] + 2
    free = sum(deep <= 0 for _, deep in costs)
    off = sum(abs(shown - deep) >= 2 for shown, deep in costs)
    print(f"{len(times)} games, {len(costs)} moments, {empty} games without one")
    print(f"{free} moments cost nothing, and {off} are off by two moves or more")
    print(f"In {outdone} graphs a move costs two more than the worst moment")
    print(f"CPU a review: median {statistics.median(times):.1f} s, at most {max(times):.1f} s")
    return not free and off * 20 <= len(costs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0)
    sys.exit(0 if asyncio.run(main(**vars(parser.parse_args()))) else 1)
