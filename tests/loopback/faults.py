"""Injected faults."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Fault:
    """What happens to the next `times` requests (None: all) that match.

    `path` is a regular expression, searched for in the path after `/api/v10`. `hook` is called
    first, with the method and path as one string, and may be a coroutine function. After `delay`
    the request fails with `status` and `code`, or is never answered (`hang`), or loses its
    connection (`cut`); with none of these it goes on as usual. With `applied`, it takes effect
    before it fails, as when only the answer is lost. A 429 has a `scope`: see `limits.too_many`.
    """

    method: str
    path: str
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    scope: str = "user"
    via: bool = True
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
