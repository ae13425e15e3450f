"""Running tasks on every core, with the results in order."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from bot.child_processes import follow_parent

Task = TypeVar("Task")
Result = TypeVar("Result")

# Tasks handed out ahead of the one awaited, so that a slow one leaves no core idle.
_AHEAD_PER_WORKER = 32
_MOST_WORKERS = 61  # Windows allows no more.


@contextmanager
def in_order(
    work: Callable[[Task], Result], tasks: Iterator[Task], most_workers: int
) -> Iterator[Iterator[Result]]:
    """Like `map`. Enter it with no other thread running, because on Linux it forks."""
    workers = min(most_workers, _cores(), _MOST_WORKERS)
    if workers < 2:
        yield map(work, tasks)
        return
    # A forked worker inherits what has been loaded, and so starts at once.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, follow_parent)

    def results() -> Iterator[Result]:
        while waiting:
            waiting.extend(pool.submit(work, task) for task in islice(tasks, 1))
            yield waiting.popleft().result()

    try:
        # `Executor.map` would take every task at once, and there may be millions.
        first = islice(tasks, workers * _AHEAD_PER_WORKER)
        waiting = deque(pool.submit(work, task) for task in first)
        yield results()
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
