"""List the deals that are not won. The search alone runs, so that a million take minutes."""

import argparse

from benchmarks.solver.measure import Tally, start
from freecell import VARIANTS
from freecell.solver import Verdict, prepare, solve


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=100_000)
    options = parser.parse_args()
    variant = VARIANTS[options.variant]
    mode = variant.default_autoplay
    prepare()
    tally = Tally()
    for number in range(options.first, options.last + 1):
        verdict = tally.solved(solve, start(number, variant, mode), mode, replay=False).verdict
        if verdict is not Verdict.WINNABLE:
            print(number, verdict, flush=True)
    print(tally)


if __name__ == "__main__":
    main()
