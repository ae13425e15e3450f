"""Drawing replays in a process of their own, which runs only while they are being asked for.

A replay takes about a second. On a thread it would hold the GIL against every tap, and in the
boards' process it would hold up every board.
"""

import asyncio
import logging
from concurrent.futures import BrokenExecutor

from bot.service.errors import RefusedError
from bot.service.workers.drawing import DrawingError, DrawingWorker, Job

log = logging.getLogger(__name__)

IDLE_SECONDS = 60.0
DRAW_SECONDS = 60.0
_NICENESS = 5


class AnimationWorker:
    def __init__(self) -> None:
        self._worker: DrawingWorker | None = None
        self._turn = asyncio.Lock()
        self._stopping: asyncio.TimerHandle | None = None

    async def draw(self, job: Job) -> bytes:
        """The job must pickle. Raises DrawingError, or RefusedError if the worker hangs or dies."""
        async with self._turn:
            if self._stopping:
                self._stopping.cancel()
            self._worker = self._worker or _new_worker()
            try:
                (outcome,) = await self._worker.draw([job], DRAW_SECONDS)
            except (TimeoutError, BrokenExecutor):
                log.warning("The replay worker hung or died, and will be replaced")
                self.close()
                raise RefusedError("busy") from None
            finally:
                self._stopping = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        if isinstance(outcome, DrawingError):
            raise outcome
        assert outcome is not None
        return outcome

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None


def _new_worker() -> DrawingWorker:
    try:
        return DrawingWorker(in_process=True, niceness=_NICENESS)
    except (OSError, NotImplementedError):
        return DrawingWorker(in_process=False)
