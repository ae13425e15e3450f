"""The length and cost of deep lines on FreeCell under `eager`, beside the published records."""

import argparse
import resource
from pathlib import Path
from statistics import mean

from benchmarks.solver.measure import Tally, start
from freecell import AutoPlay
from freecell.solver import prepare, solve
from freecell.variants import FREECELL


def record_lengths(path):
    """A line is `deal:moves`, with two characters for each move."""
    entries = (line.split(":") for line in path.read_text().split())
    return {int(number): len(moves) // 2 for number, moves in entries}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--records", type=Path, help="a solutions/block.N of macroxue/freecell")
    options = parser.parse_args()
    prepare()
    tally, mode = Tally(), AutoPlay.EAGER
    lengths = {
        number: len(tally.solved(solve, start(number, FREECELL, mode), mode, deep=True).moves)
        for number in range(options.first, options.first + options.count)
    }
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{tally}\n{mean(lengths.values()):.3f} moves; {peak} MiB at the peak")
    if options.records:
        records = record_lengths(options.records)
        gaps = [length - records[number] for number, length in lengths.items()]
        record = mean(records[number] for number in lengths)
        print(f"records: {record:.3f} moves; ours are {mean(gaps) / record:.2%} longer")
        print(f"{sum(gap < 0 for gap in gaps)} shorter, {gaps.count(0)} equal")


if __name__ == "__main__":
    main()
