"""Spacing requests evenly, the most urgent first."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from bot.chat.sending.rest import Priority

# Background work gets every fifth request, so that heavy typing cannot stop races or the daily.
_BACKGROUND_EVERY = 5
_BACKGROUND_FIRST = (Priority.BACKGROUND, Priority.ANSWER, Priority.TIDYING)


class Pacer:
    """A token bucket with a queue for each priority.

    `held_for` gives the seconds for which nothing may be sent.
    """

    def __init__(self, rate: float, burst: float, held_for: Callable[[], float]) -> None:
        self.rate, self._burst, self._held_for = rate, burst, held_for
        self._tokens, self._filled_at = burst, time.monotonic()
        self._queues: dict[Priority, deque[asyncio.Future[None]]] = {
            priority: deque() for priority in Priority
        }
        self._granted = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> dict[Priority, int]:
        return {priority: len(queue) for priority, queue in self._queues.items()}

    async def wait(self, priority: Priority) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._queues[priority].append(turn)
        self._grant()
        await turn

    def _grant(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self.rate)
        self._filled_at = now
        held = self._held_for()
        while not held and self._tokens >= 1 and (turn := self._next()):
            if not turn.cancelled():
                turn.set_result(None)
                self._tokens -= 1
                self._granted += 1
        if self._timer:
            self._timer.cancel()
        if any(self._queues.values()):
            delay = max(held, (1 - self._tokens) / self.rate, 0.001)
            self._timer = asyncio.get_running_loop().call_later(delay, self._grant)

    def _next(self) -> asyncio.Future[None] | None:
        order = Priority if (self._granted + 1) % _BACKGROUND_EVERY else _BACKGROUND_FIRST
        for priority in order:
            if self._queues[priority]:
                return self._queues[priority].popleft()
        return None
