"""Waiting in order: for a turn, and for a worker thread."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import Any, TypeVar

from bot.service.errors import RefusedError

T = TypeVar("T")


class Turns:
    """A lock for each key, such as a player or a channel, given out in the order of asking."""

    def __init__(self, most_each: float = math.inf, most_in_all: float = math.inf) -> None:
        self._most_each = most_each
        self._most_in_all = most_in_all
        self._locks: dict[Hashable, asyncio.Lock] = {}
        # Both counts include whoever has the turn.
        self.waiting: Counter[Hashable] = Counter()
        self.depth = 0

    @asynccontextmanager
    async def take(self, key: Hashable) -> AsyncIterator[Callable[[], None]]:
        """Yields a function that ends the turn early. Raises RefusedError if too many wait."""
        if self.waiting[key] >= self._most_each or self.depth >= self._most_in_all:
            raise RefusedError("busy")
        self.waiting[key] += 1
        self.depth += 1
        lock = self._locks.setdefault(key, asyncio.Lock())
        try:
            await lock.acquire()
            with ExitStack() as held:
                held.callback(lock.release)
                yield held.close
        finally:
            self.depth -= 1
            self.waiting[key] -= 1
            if not self.waiting[key]:
                del self.waiting[key], self._locks[key]


class Workers:
    """Threads that serve players in turn: each player has one job at most in the common queue."""

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        most_each: int,
        most_in_all: int,
        setup: Callable[[], None] | None = None,
    ) -> None:
        self._pool = ThreadPoolExecutor(threads, name, setup)
        self.turns = Turns(most_each, most_in_all)
        self._awaited: set[asyncio.Future[Any]] = set()
        self._closed = False

    @property
    def depth(self) -> int:
        return self.turns.depth

    async def run(self, player: int, job: Callable[[], T]) -> T:
        async with self.turns.take(player):
            if self._closed:
                raise RefusedError("stopping")
            running = asyncio.get_running_loop().run_in_executor(self._pool, job)
            self._awaited.add(running)
            try:
                await asyncio.wait([running])
            finally:
                self._awaited.discard(running)
                running.cancel()
            if running.cancelled():
                raise RefusedError("stopping")
            return running.result()

    def close(self) -> None:
        """A job that has begun runs on, but nobody waits for it."""
        self._closed = True
        for running in self._awaited:
            running.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)
