"""Drawing pictures away from the event loop, with a worker that is replaced if it hangs or dies.

Pebble's pool can replace a worker too, but it wakes twenty times a second while idle, and takes
3 s to end a hung worker that ignores SIGTERM, as ours must. Every board would wait for that.
"""

import asyncio
import logging
import multiprocessing
import os
import sys
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import NamedTuple

from bot.child_processes import follow_parent

log = logging.getLogger(__name__)

Job = Callable[[], bytes]

_START_SECONDS = 60.0
_MOST_WAITING = 1000


class Workload(NamedTuple):
    # How long a picture may take, its wait included.
    seconds: float
    # How many waiting jobs go to the worker together.
    batch: int
    niceness: int = 0
    # How long an unused worker is kept, if not for good.
    idle_seconds: float | None = None


# A board takes about a millisecond, and so does a trip to the process, so boards go in batches.
BOARDS = Workload(seconds=4, batch=100)
# A replay takes about a second, and would hold up every board if it shared their worker.
REPLAYS = Workload(seconds=60, batch=1, niceness=5, idle_seconds=60)


class DrawingError(Exception):
    """A job failed. The message is its traceback, which would not survive being pickled."""


Outcome = bytes | DrawingError | None


class _Worker:
    """A pool of one process, or of one thread."""

    def __init__(self, *, in_process: bool, niceness: int = 0) -> None:
        others = set(multiprocessing.active_children())
        self._pool: Executor = (
            # Not forked: the bot has threads and open sockets by now.
            ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _prepare_process, (niceness,)
            )
            if in_process
            else ThreadPoolExecutor(1, "draw")
        )
        self._starting = self._pool.submit(_load_render)
        self.started = False
        # Before Python 3.14 a pool can neither name nor kill its processes.
        self._processes = set(multiprocessing.active_children()) - others

    async def draw(self, jobs: list[Job], seconds: float) -> list[Outcome]:
        """Raises TimeoutError or BrokenExecutor."""
        if not self.started:
            await asyncio.wait_for(asyncio.wrap_future(self._starting), _START_SECONDS)
            self.started = True
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(self._pool.submit(_draw_each, jobs))

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        self._pool.shutdown(wait=False)


class DrawingPool:
    """With `in_process`, a busy bot uses a second core, and a hung worker can be killed."""

    def __init__(self, *, in_process: bool = False, workload: Workload = BOARDS) -> None:
        self.replacements = 0
        self._in_process = in_process
        self._workload = workload
        self._worker: _Worker | None = None
        self._queue: deque[tuple[Job, asyncio.Future[Outcome]]] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._retiring: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def ready(self) -> None:
        """Call before drawing, so that the first board need not wait for the worker to start."""
        await self._draw_batch([])

    async def draw(self, job: Job) -> bytes | None:
        """The picture, or None if it cannot be had in time. Raises DrawingError."""
        if self.waiting >= _MOST_WAITING:
            return None
        loop = asyncio.get_running_loop()
        result: asyncio.Future[Outcome] = loop.create_future()
        self._queue.append((job, result))
        if self._feeding is None or self._feeding.done():
            self._feeding = asyncio.create_task(self._feed())
        giving_up = loop.call_later(self._workload.seconds, _settle, result, None)
        try:
            outcome = await result
        finally:
            giving_up.cancel()
        if isinstance(outcome, DrawingError):
            raise outcome
        return outcome

    def close(self) -> None:
        if self._feeding:
            self._feeding.cancel()
        self._stop_worker()

    async def _feed(self) -> None:
        if self._retiring:
            self._retiring.cancel()
        while self._queue:
            taken = [self._queue.popleft() for _ in range(min(self.waiting, self._workload.batch))]
            batch = [(job, result) for job, result in taken if not result.done()]
            outcomes = await self._draw_batch([job for job, _ in batch])
            for (_, result), outcome in zip(batch, outcomes, strict=True):
                _settle(result, outcome)
        if idle := self._workload.idle_seconds:
            self._retiring = asyncio.get_running_loop().call_later(idle, self._stop_worker)

    async def _draw_batch(self, jobs: list[Job]) -> Sequence[Outcome]:
        # A second try, since the worker may have died before these jobs came.
        for _ in range(2):
            worker = self._worker = self._worker or self._new_worker()
            try:
                return await worker.draw(jobs, self._workload.seconds)
            except BrokenExecutor:
                self._discard(worker, "died")
            except TimeoutError:
                self._discard(worker, "hung")
                break
            except Exception:
                # Such as a job that cannot be pickled.
                return [DrawingError(traceback.format_exc())] * len(jobs)
        return [None] * len(jobs)

    def _discard(self, worker: _Worker, fault: str) -> None:
        log.warning("The drawing worker %s, and is being replaced", fault)
        if self._in_process and not worker.started:
            # Another process would fail in the same way, at the cost of a start for each board.
            log.warning("The drawing process did not start; drawing in a thread from now on")
            self._in_process = False
        self._stop_worker()
        self.replacements += 1

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _new_worker(self) -> _Worker:
        try:
            return _Worker(in_process=self._in_process, niceness=self._workload.niceness)
        except (OSError, NotImplementedError) as error:
            log.warning("No drawing process (%s); drawing in a thread from now on", error)
            self._in_process = False
            return _Worker(in_process=False)


def _settle(result: asyncio.Future[Outcome], outcome: Outcome) -> None:
    if not result.done():
        result.set_result(outcome)


def _draw_each(jobs: list[Job]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for job in jobs:
        try:
            outcomes.append(job())
        except Exception:
            outcomes.append(DrawingError(traceback.format_exc()))
    return outcomes


def _load_render() -> None:
    import render  # noqa: F401


def _prepare_process(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    follow_parent()
