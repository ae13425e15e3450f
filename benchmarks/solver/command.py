"""Time the whole of `solve --deals`, start-up included, beside Freecell Solver's range solver."""

import argparse
import resource
import shutil
import subprocess
import sys
import time
from statistics import median

from benchmarks.solver.peer import FASTEST
from freecell.solver import prepare

PEER = "freecell-solver-range-parallel-solve"


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command):
    """Seconds on the clock, and of CPU."""
    clock, cpu = time.perf_counter(), cpu_of_children()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - clock, cpu_of_children() - cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--last", type=int, default=8000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if shutil.which(PEER) is None:
        raise SystemExit(f"This benchmark needs {PEER} (Debian: freecell-solver-bin).")
    prepare()
    ours = [sys.executable, "-m", "bot", "solve", "--json", "--deals", f"1-{options.last}"]
    peer = [PEER, "1", str(options.last), str(options.last), *FASTEST]
    runs = [(timed(ours), timed(peer)) for _ in range(options.runs)]
    for index, measure in enumerate(("clock", "CPU")):
        pairs = [(here[index], there[index]) for here, there in runs]
        here, there = map(median, zip(*pairs, strict=True))
        ratios = ", ".join(f"{one / other:.2f}" for one, other in pairs)
        print(f"{measure}: {here:.1f} s here, {there:.1f} s for the peer; ratios {ratios}")


if __name__ == "__main__":
    main()
