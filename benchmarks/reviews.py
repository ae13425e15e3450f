"""What the review names, whether the deep search bears it out, and how soon, on people's games.

python -m benchmarks.reviews FILE [--count 100] [--skip 0] [--show]

FILE holds solutions as `import` reads them, with a blank line between two. It exits with 1 if a
moment is off by two moves or more.
"""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import mean, median, quantiles

from bot.app import Application
from bot.service.caller import Caller
from bot.service.coach.reviewing import Trial, stamp_of
from bot.service.resources import Resources
from bot.service.session import Session
from bot.service.table import showing
from bot.views.coach.review import heading, lesson
from bot.views.words import words_for
from data.engines import open_database
from freecell import solver
from freecell.rules import legal_moves

POLL_SECONDS = 0.1
TRIES_A_GAME = 3


async def timed_review(app, caller, times):
    """As the table asks for it, until it is finished."""
    began, cpu, first = time.perf_counter(), time.process_time(), None
    while not (review := (await app.command(caller, "review")).screen).analysis.finished:
        if first is None and review.needed:
            first = time.perf_counter() - began
            times["a first figure for every move"].append(first)
        await asyncio.sleep(POLL_SECONDS)
    times["the finished analysis"].append(time.perf_counter() - began)
    times["its CPU"].append(time.process_time() - cpu)
    return review


async def timed_tries(app, caller, review, times):
    chance = random.Random(caller.id)
    for after in chance.choices(review.turns[:-1], k=TRIES_A_GAME):
        move = chance.choice(legal_moves(review.history.steps[after].position))
        trial = Trial(review.game.id, stamp_of(review.game), after, None, (move,), closely=False)
        began = time.perf_counter()
        assert (await Session(app.resources, caller).run(showing.try_moves(trial))).value
        times["a tried move"].append(time.perf_counter() - began)


def chosen_in(review, moment):
    return sum(moment.first <= number <= moment.last for number in review.costs)


def deep_cost(review, moment):
    before, after = (
        len(solver.solve(review.history.steps[n].position, review.game.autoplay, deep=True).moves)
        for n in (moment.first - 1, moment.last)
    )
    return after + chosen_in(review, moment) - before


async def reviews_of(app, entries, count, times):
    reviews = []
    for player, text in enumerate(entries, 1):
        caller = Caller(player, in_terminal=True)
        imported = (await app.command(caller, f"import {text}")).game
        if imported and not imported.playing:
            reviews.append(await timed_review(app, replace(caller, at_table=True), times))
            await timed_tries(app, caller, reviews[-1], times)
        if len(reviews) == count:
            break
    return reviews


async def main(file, count, skip, show):
    solver.prepare()
    times, entries = defaultdict(list), re.split(r"\n\s*\n", file.read_text())[skip:]
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "saves.db") as database:
            with closing(Resources(database)) as resources:
                reviews = await reviews_of(Application(resources), entries, count, times)
    moments = [(review, each) for review in reviews for each in review.moments if each.cost]
    extra, named = sum(each.gap for each in reviews), sum(each.cost for _, each in moments)
    errors = Counter(abs(each.cost - deep_cost(review, each)) for review, each in moments)
    print(f"{len(reviews)} games with {extra} extra moves")
    print(f"{len(moments)} moments of {mean(chosen_in(*each) for each in moments):.1f} moves")
    print(f"They name {named / extra:.0%}; off the deep search by {dict(sorted(errors.items()))}")
    print(f"Their lessons: {dict(Counter(str(each.contrast.gain) for _, each in moments))}")
    saved = sum(
        each.last + 1 - each.first - len(each.moves)
        for review in reviews
        for each in review.analysis.shortcuts
    )
    print(f"Shortcuts save {saved / extra:.0%}")
    for name, seconds in times.items():
        slow = quantiles(seconds, n=20, method="inclusive")[-1]
        print(f"{name}: median {median(seconds):.2f} s, 95th percentile {slow:.2f} s")
    for _, each in moments if show else ():
        print(heading(words_for(), each), lesson(words_for(), each))
    return max(errors) <= 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print every lesson")
    sys.exit(0 if asyncio.run(main(**vars(parser.parse_args()))) else 1)
