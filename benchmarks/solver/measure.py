"""What the solver's benchmarks share."""

import time
from collections import Counter

import numpy as np

from freecell import deal
from freecell.game import opening
from freecell.solver import Verdict


def start(number, variant, mode):
    return opening(deal(number, variant), mode).position


class Tally:
    """The verdicts and CPU times of one solver."""

    def __init__(self):
        self.milliseconds = []
        self.verdicts = Counter()

    def timed(self, function, *arguments, **options):
        before = time.thread_time()
        result = function(*arguments, **options)
        self.milliseconds.append(1000 * (time.thread_time() - before))
        return result

    def solved(self, solver, *arguments, **options):
        solution = self.timed(solver, *arguments, **options)
        self.verdicts[solution.verdict] += 1
        return solution

    def __str__(self):
        counts = ", ".join(f"{self.verdicts[verdict]} {verdict}" for verdict in Verdict)
        median, p99, worst = np.percentile(self.milliseconds, [50, 99, 100])
        mean = np.mean(self.milliseconds)
        return f"{counts}; ms: mean {mean:.3f}, median {median:.2f}, p99 {p99:.1f}, max {worst:.0f}"
