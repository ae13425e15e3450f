"""Bounded waiting: for a worker thread, and for a player's earlier commands."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from typing import TypeVar

from bot.service.errors import RefusedError

T = TypeVar("T")


class PlayerQueues:
    """Lets each player's work through one piece at a time, in the order it came."""

    def __init__(self, most_each: int, most_in_all: int) -> None:
        self._most_each = most_each
        self._most_in_all = most_in_all
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()
        self.depth = 0

    @asynccontextmanager
    async def turn_of(self, player: int) -> AsyncIterator[Callable[[], None]]:
        """Yields a function that lets the next piece through early."""
        if self._waiting[player] >= self._most_each or self.depth >= self._most_in_all:
            raise RefusedError("busy")
        self._waiting[player] += 1
        self.depth += 1
        lock = self._locks.setdefault(player, asyncio.Lock())
        try:
            await lock.acquire()
            with ExitStack() as held:
                held.callback(lock.release)
                yield held.close
        finally:
            self.depth -= 1
            self._waiting[player] -= 1
            if not self._waiting[player]:
                del self._waiting[player], self._locks[player]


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
        self._queues = PlayerQueues(most_each, most_in_all)

    @property
    def depth(self) -> int:
        return self._queues.depth

    def turn_of(self, player: int) -> AbstractAsyncContextManager[object]:
        """For a job that runs elsewhere, under the same limits."""
        return self._queues.turn_of(player)

    async def run(self, player: int, job: Callable[[], T]) -> T:
        async with self._queues.turn_of(player):
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
