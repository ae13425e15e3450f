"""Time the compile and the warm start, and weigh the process, with a cache folder of its own."""

import os
import subprocess
import sys
import tempfile

PROGRAM = """
import resource, time
from freecell import AutoPlay, deal
from freecell.game import opening
from freecell.solver import prepare, solve

def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024

prepare()
child = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{time.process_time():.1f} s here, {child.ru_utime + child.ru_stime:.1f} s in the child;")
print(f"  {peak()} MiB when ready,", end=" ")
solve(opening(deal(1941), AutoPlay.EAGER).position, AutoPlay.EAGER)
print(f"{peak()} MiB at the peak of a large proof")
"""


def main():
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        for label in "cold", "warm":
            print(f"{label}: ", end="", flush=True)
            subprocess.run([sys.executable, "-c", PROGRAM], env=environment, check=True)


if __name__ == "__main__":
    main()
