"""The solver, kept off the event loop and out of the way of moves."""

import asyncio
import logging
import os
import sys
import threading
import time
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.service.errors import RefusedError
from bot.service.queues import WorkerThread
from freecell import solver
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay

log = logging.getLogger(__name__)

# Long enough to load a compiled solver, and far too short to compile one.
_LOADING_SECONDS = 4.0
_POLL_SECONDS = 0.05
_GLANCE_SECONDS = 0.2


class WarmingUpError(Exception):
    """The solver is still compiling; wait with `until_ready` and ask again."""


def _give_way() -> None:
    # Only Linux gives a thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 5)


class SolverPool:
    def __init__(self) -> None:
        self._searches = WorkerThread("search", depth=100, setup=_give_way)
        self._glances = WorkerThread("glance", depth=8)
        self._known: LRUCache[tuple[Position, AutoPlay, bool], Solution] = LRUCache(512)
        self._loaded_by = time.perf_counter() + _LOADING_SECONDS
        self._loader = threading.Thread(target=self._load, name="solver-start", daemon=True)
        self._loader.start()

    @staticmethod
    def _load() -> None:
        try:
            solver.prepare()
        except Exception:
            log.exception("The solver could not start; run `freecell-bot doctor`")

    async def until_ready(self, deadline: float = float("inf")) -> None:
        while self._loader.is_alive() and time.perf_counter() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)

    async def solve(self, position: Position, mode: AutoPlay, *, short: bool = False) -> Solution:
        key = (position, mode, short)
        if known := self._known.get(key):
            return known
        if not solver.is_ready():
            raise WarmingUpError if self._loader.is_alive() else RefusedError("no_solver")

        solution = await self._searches.run(partial(solver.solve, position, mode, short=short))
        if solution.verdict is not Verdict.UNKNOWN:
            self._known[key] = solution
        return solution

    async def assess(self, position: Position, mode: AutoPlay, patience: float) -> Solution | None:
        """The short line, unless it would keep the player waiting."""
        await self.until_ready(self._loaded_by)
        with suppress(RefusedError, TimeoutError, WarmingUpError):
            async with asyncio.timeout(patience):
                return await self.solve(position, mode, short=True)
        return None

    async def glance(self, position: Position, mode: AutoPlay) -> Verdict:
        """A verdict quick enough to show after every move."""
        await self.until_ready(self._loaded_by)
        if solver.is_ready():
            with suppress(RefusedError, TimeoutError):
                async with asyncio.timeout(_GLANCE_SECONDS):
                    search = partial(solver.solve, position, mode, quick=True)
                    return (await self._glances.run(search)).verdict
        return Verdict.UNKNOWN

    def close(self) -> None:
        self._searches.close()
        self._glances.close()
