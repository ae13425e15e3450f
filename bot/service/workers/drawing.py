"""Drawing pictures away from the event loop, with a worker that is replaced if it hangs or dies."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor

log = logging.getLogger(__name__)

Job = Callable[[], bytes]

# A board takes about a millisecond, so this is far more than a full queue needs.
DRAW_SECONDS = 4.0
_START_SECONDS = 60.0
_MOST_WAITING = 1000
_LARGEST_BATCH = 100


class DrawingError(Exception):
    """A job failed. The message is its traceback, which would not survive being pickled."""


Outcome = bytes | DrawingError | None


class DrawingWorker:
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

    def __init__(self, *, in_process: bool = False) -> None:
        self.replacements = 0
        self._in_process = in_process
        self._worker = self._new_worker()
        self._queue: deque[tuple[Job, asyncio.Future[Outcome]]] = deque()
        self._feeding: asyncio.Task[None] | None = None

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
        giving_up = loop.call_later(DRAW_SECONDS, _settle, result, None)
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
        self._worker.stop()

    async def _feed(self) -> None:
        """Jobs that waited go together: a trip to the process costs about as much as a board."""
        while self._queue:
            taken = [self._queue.popleft() for _ in range(min(self.waiting, _LARGEST_BATCH))]
            batch = [(job, result) for job, result in taken if not result.done()]
            outcomes = await self._draw_batch([job for job, _ in batch])
            for (_, result), outcome in zip(batch, outcomes, strict=True):
                _settle(result, outcome)

    async def _draw_batch(self, jobs: list[Job]) -> Sequence[Outcome]:
        # A second try, since the worker may have died before these jobs came.
        for _ in range(2):
            try:
                return await self._worker.draw(jobs, DRAW_SECONDS)
            except BrokenExecutor:
                self._replace("died")
            except TimeoutError:
                self._replace("hung")
                break
            except Exception:
                # Such as a job that cannot be pickled.
                return [DrawingError(traceback.format_exc())] * len(jobs)
        return [None] * len(jobs)

    def _replace(self, fault: str) -> None:
        log.warning("The drawing worker %s, and is being replaced", fault)
        if self._in_process and not self._worker.started:
            # Another process would fail in the same way, at the cost of a start for each board.
            log.warning("The drawing process did not start; drawing in a thread from now on")
            self._in_process = False
        self._worker.stop()
        self.replacements += 1
        self._worker = self._new_worker()

    def _new_worker(self) -> DrawingWorker:
        try:
            return DrawingWorker(in_process=self._in_process)
        except (OSError, NotImplementedError) as error:
            log.warning("No drawing process (%s); drawing in a thread from now on", error)
            self._in_process = False
            return DrawingWorker(in_process=False)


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
    # A signal to the whole group must leave the bot time to answer what it has in hand.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's process would otherwise outlive a bot that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
