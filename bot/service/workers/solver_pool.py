"""The solver, kept off the event loop and shared fairly between players."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from cachetools import TTLCache

from bot.service.errors import RefusedError
from bot.service.workers.queues import Workers
from freecell import solver
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay

log = logging.getLogger(__name__)

T = TypeVar("T")

# Long enough to load a compiled solver, and far too short to compile one.
_LOADING_SECONDS = 4.0
_POLL_SECONDS = 0.05
_QUICK_SECONDS = 0.2
_REMEMBERED_SECONDS = 10 * 60
# The solver's queue is by player, and nobody has this id.
THE_BOT = 0


class WarmingUpError(Exception):
    """The solver is still compiling; wait with `until_ready` and ask again."""


def _lower_priority() -> None:
    # Only Linux gives a thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 5)


class SolverPool:
    def __init__(self) -> None:
        # A player uses one thread at a time, so the second is free whatever one player asks.
        self._searches = Workers(
            "search", threads=2, most_each=20, most_in_all=200, setup=_lower_priority
        )
        self._quick = Workers("quick-search", threads=1, most_each=1, most_in_all=8)
        # Running and finished. An answer depends on the question alone, but `unknown` may also
        # come from a swamped machine, which is why answers expire.
        self._answers: TTLCache[Hashable, asyncio.Task[Any]] = TTLCache(1024, _REMEMBERED_SECONDS)
        self._loaded_by = time.perf_counter() + _LOADING_SECONDS
        self._loader = threading.Thread(target=self._load, name="solver-start", daemon=True)
        self._loader.start()

    @staticmethod
    def _load() -> None:
        try:
            solver.prepare()
        except Exception:
            log.exception("The solver could not start; run `freecell-bot doctor`")

    @property
    def depth(self) -> int:
        return self._searches.depth + self._quick.depth

    async def until_ready(self, deadline: float = float("inf")) -> None:
        while self._loader.is_alive() and time.perf_counter() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)

    def require_ready(self) -> None:
        if not solver.is_ready():
            raise WarmingUpError if self._loader.is_alive() else RefusedError("no_solver")

    async def run(self, player: int, search: Callable[[], T]) -> T:
        """Run a function that uses the solver, in the player's turn."""
        self.require_ready()
        return await self._searches.run(player, search)

    async def run_once(self, player: int, search: "partial[T]") -> T:
        """Like `run`, but the same call is not made again while it runs or is remembered."""
        key = (search.func, search.args, frozenset(search.keywords.items()))
        # Others may be waiting for it, and a player who gives up is likely to ask again.
        return await asyncio.shield(self.begin_once(key, partial(self.run, player, search)))

    def begin_once(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]
    ) -> asyncio.Task[T]:
        """For work whose answer depends on the key alone. It goes on if nobody waits for it."""
        task = self._answers.get(key)
        if task is None:
            task = self._answers[key] = asyncio.create_task(work())
            task.add_done_callback(partial(self._drop_if_failed, key))
        return task

    def remembers(self, key: Hashable) -> bool:
        return key in self._answers

    def _drop_if_failed(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception():
            self._answers.pop(key, None)

    async def solve(
        self, player: int, position: Position, mode: AutoPlay, *, short: bool = False
    ) -> Solution:
        """A short line comes second, so that a failed search is not repeated to shorten nothing."""
        found = await self.run_once(player, partial(solver.solve, position, mode))
        if short and found.moves:
            return await self.run_once(player, partial(solver.solve, position, mode, short=True))
        return found

    async def within(self, seconds: float, answer: Awaitable[T]) -> T | None:
        """The answer, unless the solver is compiling, broken, or would keep the player waiting."""
        await self.until_ready(self._loaded_by)
        with suppress(RefusedError, TimeoutError, WarmingUpError):
            return await asyncio.wait_for(answer, seconds)
        return None

    async def quick_verdict(self, player: int, position: Position, mode: AutoPlay) -> Verdict:
        """Quick enough to show after every move."""
        await self.until_ready(self._loaded_by)
        if solver.is_ready():
            with suppress(RefusedError, TimeoutError):
                async with asyncio.timeout(_QUICK_SECONDS):
                    search = partial(solver.solve, position, mode, quick=True)
                    return (await self._quick.run(player, search)).verdict
        return Verdict.UNKNOWN

    def close(self) -> None:
        self._searches.close()
        self._quick.close()
