"""How close par is to the best line known, and what it costs.

The best line known is the shorter of the deep search's and, where given, a peer's or a record's.
"""

import argparse
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

from benchmarks.solver.deep import record_lengths
from benchmarks.solver.measure import Tally, start
from freecell import VARIANTS, AutoPlay, formats
from freecell.game import spelt_out
from freecell.solver import prepare, solve
from freecell.variants import FREECELL

MOST_OVER = 1.15


def peers_line(program, number, mode, width):
    """Its length by our rules, or None if those refuse it or it found none; and its seconds."""
    flag = "-A" if mode is AutoPlay.EAGER else "-a"
    began = time.perf_counter()
    asked = [program, flag, str(number), str(width)]
    output = subprocess.run(asked, input="", capture_output=True, text=True, check=True).stdout
    seconds = time.perf_counter() - began
    try:
        game = formats.read(re.findall(rf"^{number}:\w+", output, re.MULTILINE)[-1], FREECELL).game
    except (IndexError, formats.FormatError):
        return None, seconds
    return game.moves - len(spelt_out(game, mode)) if game.position.won else None, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("mode", type=AutoPlay, choices=AutoPlay)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--deals", type=Path, help="every second deal named `#N` in this file")
    parser.add_argument("--records", type=Path, help="solutions/block.N of macroxue/freecell")
    parser.add_argument("--peer", help="the solver of macroxue/freecell, compiled")
    parser.add_argument("--peer-width", type=int, default=11, help="a power of two's exponent")
    options = parser.parse_args()
    prepare()
    numbers = range(options.first, options.first + options.count)
    if options.deals:
        named = re.findall(r"^#(\d+)", options.deals.read_text(), re.MULTILINE)
        numbers = sorted(set(map(int, named)))[1::2]
    records = record_lengths(options.records) if options.records else {}
    tally, mode, pairs, peers = Tally(), options.mode, {}, []
    for number in numbers:
        position = start(number, VARIANTS[options.variant], mode)
        if par := len(tally.solved(solve, position, mode, short=True).moves):
            known = [records.get(number) or len(solve(position, mode, deep=True).moves)]
            if options.peer:
                length, seconds = peers_line(options.peer, number, mode, options.peer_width)
                known += [length] if length else []
                peers.append((length, seconds))
            pairs[number] = par, min(par, *known)
    far = {number: pair for number, pair in pairs.items() if pair[0] > MOST_OVER * pair[1]}
    pars, bests = zip(*pairs.values(), strict=True)
    print(f"{tally}\npar {mean(pars):.2f}, best known {mean(bests):.2f}")
    print(f"{len(far)} of {len(pairs)} are more than 15% over: {far}")
    if peers:
        lengths, ms = [n for n, _ in peers if n], 1000 * mean(seconds for _, seconds in peers)
        print(f"the peer: {len(lengths)} lines of {mean(lengths):.2f} moves, in {ms:.0f} ms")
        print(f"par takes {mean(tally.milliseconds) / ms:.2f} of the peer's time")
    return 100 * len(far) <= len(pairs)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
