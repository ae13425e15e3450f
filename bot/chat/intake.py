"""Which events to take on: each once, not too many, and none after being told to stop."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.views.taps import Tap

# With many more unanswered interactions they wait long enough to be deferred, which doubles
# their cost just when that is least affordable.
MOST_IN_HAND = 300
_REMEMBERED_EVENTS = 20_000
_DOUBLE_TAP_SECONDS = 1.5
_POSTING = {"share", "replay", "review", "stats", "thread"}


class Intake:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.stopping = False
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._posted: TTLCache[tuple[int, Tap], bool] = TTLCache(
            MOST_IN_HAND, _DOUBLE_TAP_SECONDS, clock
        )
        self._messages: set[asyncio.Task[object]] = set()
        self._interactions: set[asyncio.Task[object]] = set()

    @property
    def full(self) -> bool:
        return len(self._interactions) >= MOST_IN_HAND

    def repeats(self, event: int) -> bool:
        """The gateway may deliver an event twice."""
        if event in self._seen:
            return True
        self._seen[event] = None
        if len(self._seen) > _REMEMBERED_EVENTS:
            self._seen.popitem(last=False)
        return False

    def is_double(self, player: int, tap: Tap) -> bool:
        """A board's version makes a move count once, but not a button that posts a new message."""
        if tap.edits or (tap.game and tap.command not in _POSTING):
            return False
        double = (player, tap) in self._posted
        self._posted.setdefault((player, tap), True)
        return double

    @contextmanager
    def holding(self, *, interaction: bool) -> Iterator[None]:
        """Count the running task as work in hand."""
        in_hand, task = (
            self._interactions if interaction else self._messages,
            asyncio.current_task(),
        )
        assert task is not None
        in_hand.add(task)
        try:
            yield
        finally:
            in_hand.discard(task)

    async def finish(self, seconds: float) -> None:
        """Take no more commands, and give those in hand this long to be answered."""
        self.stopping = True
        if tasks := self._messages | self._interactions:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()
