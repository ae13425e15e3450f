"""Measure each game's bands of difficulty, or time the dealing of a level with its par."""

import argparse
from collections import Counter
from itertools import count

import numpy as np

from benchmarks.solver.measure import Tally, start
from freecell import VARIANTS, AutoPlay, deal
from freecell.solver import prepare, solve
from freecell.solver.difficulty import Level, Start, has_level, line_length, rate

FIRST_DEAL = 500_001


def bands(variant, mode, deals):
    """The shares of today's levels, and the starts that would leave a fifth at each end."""
    tally, ratings, starts = Tally(), [], []
    for number in range(FIRST_DEAL, FIRST_DEAL + deals):
        position = deal(number, variant)
        ratings.append(tally.timed(rate, position, mode))
        if (cells := ratings[-1].fewest_cells) is not None:
            starts.append(Start(cells, line_length(position, mode)))
    starts.sort()
    cells = Counter(each.cells for each in starts)
    levels = Counter(rating.level for rating in ratings)
    print(f"{variant.name} under {mode}: {len(starts)} of {deals} won")
    print("  by cells:", ", ".join(f"{n}: {cells[n] / len(starts):.1%}" for n in sorted(cells)))
    print("  levels:", ", ".join(f"{level} {levels[level] / len(starts):.0%}" for level in Level))
    print(f"  fifths: {starts[len(starts) // 5]}, {starts[-len(starts) // 5]}")
    mean, p95, worst = np.mean(tally.milliseconds), *np.percentile(tally.milliseconds, [95, 100])
    unproved = sum(not rating.proved for rating in ratings)
    print(f"  rate: {unproved} not proved; ms: mean {mean:.0f}, p95 {p95:.0f}, max {worst:.0f}")


def deal_of_level(numbers, variant, mode, level):
    number = next(n for n in numbers if has_level(deal(n, variant), mode, level))
    return solve(start(number, variant, mode), mode, short=True)


def dealing(variant, mode, deals):
    numbers = count(1)
    for level in Level:
        tally = Tally()
        for _ in range(deals):
            tally.solved(deal_of_level, numbers, variant, mode, level)
        median, p95, worst = np.percentile(tally.milliseconds, [50, 95, 100])
        print(f"{variant.name} {level}: ms: median {median:.0f}, p95 {p95:.0f}, max {worst:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["dealing", "bands"])
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--games", nargs="+", choices=VARIANTS, default=VARIANTS)
    options = parser.parse_args()
    prepare()
    for variant in map(VARIANTS.get, options.games):
        if options.what == "dealing":
            dealing(variant, variant.default_autoplay, options.count)
        else:
            for mode in AutoPlay.SAFE, AutoPlay.EAGER:
                bands(variant, mode, options.count)


if __name__ == "__main__":
    main()
