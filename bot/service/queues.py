"""Bounded waiting: for a worker thread, and for a player's earlier commands."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import TypeVar

from bot.service.errors import RefusedError
from bot.service.limits import MAX_WAITING, MAX_WAITING_PER_PLAYER

T = TypeVar("T")


class WorkerThread:
    """Blocking work on a thread of its own, refused once `depth` jobs are waiting."""

    def __init__(self, name: str, depth: int, setup: Callable[[], None] | None = None) -> None:
        self._pool = ThreadPoolExecutor(1, name, setup)
        self._depth = depth
        self._waiting = 0

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= self._depth:
            raise RefusedError("busy")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class PlayerQueues:
    """Lets each player's commands through one at a time, in the order they came."""

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()
        self._total = 0

    @asynccontextmanager
    async def turn_of(self, player: int) -> AsyncIterator[Callable[[], None]]:
        """Yields a function that lets the next command through early."""
        if self._waiting[player] >= MAX_WAITING_PER_PLAYER or self._total >= MAX_WAITING:
            raise RefusedError("busy")
        self._waiting[player] += 1
        self._total += 1
        lock = self._locks.setdefault(player, asyncio.Lock())
        try:
            await lock.acquire()
            with ExitStack() as held:
                held.callback(lock.release)
                yield held.close
        finally:
            self._total -= 1
            self._waiting[player] -= 1
            if not self._waiting[player]:
                del self._waiting[player], self._locks[player]
