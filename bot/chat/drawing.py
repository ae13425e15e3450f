"""Drawing pictures away from the event loop, with a worker that is replaced if it hangs or dies."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

log = logging.getLogger(__name__)

# A board takes about a millisecond, so this is far more than a full queue needs.
DRAW_SECONDS = 4.0
_START_SECONDS = 60.0
_MOST_WAITING = 1000


class _Worker:
    """A pool of one process, or of one thread."""

    def __init__(self, *, in_process: bool) -> None:
        others = set(multiprocessing.active_children())
        self.pool: Executor = (
            # Not forked: the bot has threads and open sockets by now.
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)
            if in_process
            else ThreadPoolExecutor(1, "draw")
        )
        self._last_progress = time.perf_counter()
        self.started = self.pool.submit(_load_render)
        self.started.add_done_callback(lambda _: self.note_progress())
        # Before Python 3.14 a pool can neither name nor kill its processes.
        self._processes = set(multiprocessing.active_children()) - others

    def note_progress(self) -> None:
        self._last_progress = time.perf_counter()

    @property
    def hung(self) -> bool:
        """Only meaningful while a job is waiting."""
        allowed = DRAW_SECONDS if self.started.done() else _START_SECONDS
        return time.perf_counter() - self._last_progress > allowed * 0.9

    def stop(self) -> None:
        """Jobs that wait for a process fail with BrokenExecutor."""
        for process in self._processes:
            process.kill()
        self.pool.shutdown(wait=False)


class DrawingPool:
    """With `in_process`, a busy bot uses a second core, and a hung worker can be killed."""

    def __init__(self, *, in_process: bool = False) -> None:
        self.waiting = 0
        self.replacements = 0
        self._in_process = in_process
        self._worker = self._new_worker()

    async def ready(self) -> None:
        """Wait for the worker to start, so that the first board does not have to."""
        with suppress(BrokenExecutor, TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._worker.started), _START_SECONDS)

    async def draw(self, job: Callable[[], bytes]) -> bytes | None:
        """The picture, or None if it cannot be had in time. The job's own errors are raised."""
        if self.waiting >= _MOST_WAITING:
            return None
        self.waiting += 1
        try:
            for _ in range(2):
                worker = self._worker
                try:
                    async with asyncio.timeout(DRAW_SECONDS):
                        picture = await asyncio.get_running_loop().run_in_executor(worker.pool, job)
                except BrokenExecutor:
                    self._replace(worker, "died")
                except TimeoutError:
                    if worker.hung:
                        self._replace(worker, "hung")
                    return None
                else:
                    worker.note_progress()
                    return picture
            return None
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._worker.stop()

    def _replace(self, worker: _Worker, fault: str) -> None:
        if worker is not self._worker:
            return
        log.warning("The drawing worker %s, and is being replaced", fault)
        started = worker.started
        if not started.done() or started.cancelled() or started.exception():
            # Another process would fail in the same way, at the cost of a start for each board.
            log.warning("The drawing process did not start; drawing in a thread from now on")
            self._in_process = False
        worker.stop()
        self.replacements += 1
        self._worker = self._new_worker()

    def _new_worker(self) -> _Worker:
        try:
            return _Worker(in_process=self._in_process)
        except (OSError, NotImplementedError) as error:
            log.warning("No drawing process (%s); drawing in a thread from now on", error)
            self._in_process = False
            return _Worker(in_process=False)


def _load_render() -> None:
    import render  # noqa: F401


def _prepare_process() -> None:
    # A signal to the whole group must leave the bot time to answer what it has in hand.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's process would otherwise outlive a bot that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
