"""Solve numbered deals; on FreeCell under `safe`, beside Freecell Solver's fastest preset."""

import argparse
from statistics import mean

from benchmarks.solver.measure import Tally, start
from benchmarks.solver.peer import FASTEST, Peer
from freecell import VARIANTS, AutoPlay
from freecell.moves import HOME
from freecell.solver import Verdict, prepare, solve
from freecell.solver.strategy import find
from freecell.variants import FREECELL

# The solvers take turns by blocks, so that each has warm caches and both share the machine's moods.
BLOCK = 200


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("autoplay", type=AutoPlay, choices=[AutoPlay.SAFE, AutoPlay.EAGER])
    parser.add_argument("--last", type=int, default=32000)
    options = parser.parse_args()
    variant, mode = VARIANTS[options.variant], options.autoplay
    peer = Peer(*FASTEST) if variant is FREECELL and mode is AutoPlay.SAFE else None
    prepare()
    solve(start(1, variant, mode), mode)

    searches, calls, peers = Tally(), Tally(), Tally()
    player_moves, all_moves, peer_moves, unsolved = [], [], [], []
    for first in range(1, options.last + 1, BLOCK):
        numbers = range(first, min(first + BLOCK, options.last + 1))
        positions = [start(number, variant, mode) for number in numbers]
        for position in positions:
            searches.solved(find, position, mode is AutoPlay.EAGER)
        for number, position in zip(numbers, positions, strict=True):
            solution = calls.solved(solve, position, mode)
            if solution.verdict is Verdict.WINNABLE:
                player_moves.append(len(solution.moves))
                all_moves.append(52 + sum(move.target != HOME for move in solution.moves))
            else:
                unsolved.append(f"{number} {solution.verdict}")
        for board in [peer.board(position) for position in positions] if peer else []:
            verdict, moves = peers.timed(peer.solve, board)
            peers.verdicts[verdict] += 1
            peer_moves += [moves] if moves else []

    print(f"{variant.name} 1-{options.last} under {mode}; not won: {unsolved[:5]}")
    print(f"search:     {searches}")
    print(f"whole call: {calls}")
    print(f"moves:      {mean(all_moves):.1f} in all, {mean(player_moves):.1f} by the player")
    if peer:
        print(f"peer:       {peers}; {mean(peer_moves):.1f} moves in all")


if __name__ == "__main__":
    main()
