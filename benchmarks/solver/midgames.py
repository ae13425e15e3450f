"""Judge positions reached by seeded random play, with the full budget and with the quick one."""

import argparse

from benchmarks.solver.measure import Tally
from freecell import VARIANTS, AutoPlay
from freecell.solver import prepare, solve
from tests.tables import random_game

MOST_MOVES = 30


def midgame(seed, variant, mode):
    """Deal `seed` after 1 to 30 random moves."""
    return random_game(seed, variant, mode, moves=1 + seed % MOST_MOVES).position


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--games", nargs="+", choices=VARIANTS, default=VARIANTS)
    options = parser.parse_args()
    prepare()
    for variant in map(VARIANTS.get, options.games):
        for mode in AutoPlay.SAFE, AutoPlay.EAGER:
            full, quick = Tally(), Tally()
            for seed in range(options.first, options.first + options.count):
                position = midgame(seed, variant, mode)
                full.solved(solve, position, mode)
                quick.solved(solve, position, mode, quick=True)
            print(f"{variant.name} under {mode}: {full}\n  quick: {quick}")


if __name__ == "__main__":
    main()
