"""Compare verdicts with a complete configuration of Freecell Solver, which has no auto-play."""

import argparse
from collections import Counter

from benchmarks.solver.midgames import midgame
from benchmarks.solver.peer import COMPLETE, GAMES, Peer, report_pairs
from freecell import AutoPlay, deal
from freecell.solver import solve
from freecell.variants import BAKERS, FORECELL, FREECELL

PEER_ITERATIONS = 200_000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    seeds = range(1, parser.parse_args().count + 1)
    samples = {
        FREECELL: [deal(11982), *(midgame(seed, FREECELL, AutoPlay.OFF) for seed in seeds)],
        FORECELL: [deal(seed, FORECELL) for seed in seeds],
        BAKERS: [deal(seed, BAKERS) for seed in seeds],
    }
    contradicted = False
    for variant, positions in samples.items():
        peer = Peer("--game", GAMES[variant.key], *COMPLETE)
        pairs = Counter(
            (solve(each, AutoPlay.OFF).verdict, peer.solve(peer.board(each), PEER_ITERATIONS)[0])
            for each in positions
        )
        contradicted |= not report_pairs(variant.name, pairs)
    if contradicted:
        raise SystemExit("The solvers contradict each other.")


if __name__ == "__main__":
    main()
