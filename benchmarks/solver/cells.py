"""Solve FreeCell with 0 to 3 cells, and compare the verdicts with Freecell Solver's."""

import argparse
from collections import Counter

from benchmarks.solver.measure import Tally
from benchmarks.solver.peer import COMPLETE, Peer, report_pairs
from freecell import AutoPlay, deal
from freecell.solver import prepare, solve
from freecell.variants import FREECELL, MOST_CELLS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--last", type=int, default=200)
    parser.add_argument("--iterations", type=int, default=200_000, help="the peer's limit")
    options = parser.parse_args()
    prepare()
    agreed = True
    for cells in range(MOST_CELLS):
        tally, pairs = Tally(), Counter()
        peer = Peer("--freecells-num", str(cells), *COMPLETE)
        for number in range(1, options.last + 1):
            ours = tally.solved(solve, deal(number, FREECELL.with_cells(cells)), AutoPlay.SAFE)
            theirs, _ = peer.solve(peer.board(deal(number)), options.iterations)
            pairs[ours.verdict, theirs] += 1
        print(f"{cells} cells: {tally}", flush=True)
        agreed &= report_pairs(f"{cells} cells", pairs)
    if not agreed:
        raise SystemExit("The solvers contradict each other.")


if __name__ == "__main__":
    main()
