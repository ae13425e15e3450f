"""Follow the short line as a player would, by typing each hinted command."""

import argparse
from statistics import mean

from benchmarks.solver.measure import Tally, start
from freecell import AutoPlay, format_move, parse_move
from freecell.game import play
from freecell.solver import prepare, solve
from freecell.variants import FREECELL, HALFCELL

GAMES = ((FREECELL, AutoPlay.SAFE), (HALFCELL, AutoPlay.EAGER))


def follow(position, mode, line):
    """Whether the typed line wins, and how many of its moves are idle.

    A move is idle if the next one takes the same cards further, with nothing sent home between.
    """
    idle, previous = 0, None
    for move in line:
        step = play(position, parse_move(position, format_move(position, move)), mode)
        idle += previous is not None and previous.cards == step.cards and not previous.automatic
        position, previous = step.position, step
    return position.won, idle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--last", type=int, default=1000)
    options = parser.parse_args()
    prepare()
    for variant, mode in GAMES:
        tally, lengths, results = Tally(), [], []
        for number in range(1, options.last + 1):
            position = start(number, variant, mode)
            line = tally.solved(solve, position, mode, short=True).moves
            lengths.append(len(line))
            results.append(follow(position, mode, line))
        won, idle = map(sum, zip(*results, strict=True))
        print(f"{variant.name} 1-{options.last} under {mode}: {tally}")
        print(f"  {won} won by typing; {mean(lengths):.1f} moves; {idle} idle of {sum(lengths)}")


if __name__ == "__main__":
    main()
