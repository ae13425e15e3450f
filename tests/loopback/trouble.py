"""Injected faults and rate limits."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(eq=False)
class Fault:
    """What happens to the next `times` requests (None: all) that match.

    `path` is a regular expression, searched for in the path after `/api/v10`. `hook` is called
    first, with the method and path as one string, and may be a coroutine function. After `delay`
    the request fails with `status` and `code`, or is never answered (`hang`), or loses its
    connection (`cut`); with none of these it goes on as usual. With `applied`, it takes effect
    before it fails, as when only the answer is lost.
    """

    method: str
    path: str
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    hang: bool = False
    cut: bool = False
    applied: bool = False
    delay: float = 0
    hook: Callable | None = None
    times: int | None = 1
    hits: int = 0

    @property
    def fails(self):
        return bool(self.status or self.hang or self.cut)


class Rate(NamedTuple):
    requests: int
    seconds: float


class Window:
    """Counts requests against a rate, starting again when its time is up."""

    def __init__(self):
        self._ends, self._used = 0.0, 0

    def take(self, rate):
        """The requests left, negative if this one is over, and the seconds to the reset."""
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._used = now + rate.seconds, 0
        self._used += 1
        return rate.requests - self._used, self._ends - now
