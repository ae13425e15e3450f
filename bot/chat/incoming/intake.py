"""Which events to take on: each once, not too many, and none after being told to stop."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import discord
from cachetools import FIFOCache, TTLCache

from bot.views.reply import Tap

# With many more, interactions would wait so long that each had to be deferred. That takes a second
# request, just when the bot is busiest.
MOST_IN_HAND = 300
MOST_FROM_ONE_PLAYER = 10
_REMEMBERED_EVENTS = 20_000
_DOUBLE_TAP_SECONDS = 1.5
_POSTING = {"share", "replay", "review", "stats", "thread", "rules", "help", "tutorial"}


class Intake:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.stopping = False
        self._seen: FIFOCache[int, bool] = FIFOCache(_REMEMBERED_EVENTS)
        self._posted: TTLCache[object, bool] = TTLCache(MOST_IN_HAND, _DOUBLE_TAP_SECONDS, clock)
        self._messages: set[asyncio.Task[object]] = set()
        self._interactions: set[asyncio.Task[object]] = set()
        self._by_player: Counter[int] = Counter()

    @property
    def in_hand(self) -> dict[str, int]:
        return {"interactions": len(self._interactions), "messages": len(self._messages)}

    def refusal_for(self, player: int) -> str | None:
        """The catalogue's key for why this player's interaction cannot be taken on, if so."""
        if self.stopping:
            return "refusal.stopping"
        if self._by_player[player] >= MOST_FROM_ONE_PLAYER:
            return "chat.still_waiting"
        return "refusal.busy" if len(self._interactions) >= MOST_IN_HAND else None

    def repeats(self, event: int) -> bool:
        """The gateway may deliver an event twice."""
        seen, self._seen[event] = event in self._seen, True
        return seen

    def is_double(self, player: int, message: discord.Message | None, tap: Tap) -> bool:
        """Whether it repeats a tap that posts a message. A repeated move is stale anyway."""
        if tap.edits or (tap.on and tap.command not in _POSTING):
            return False
        key = player, message and message.id, tap
        double = key in self._posted
        self._posted.setdefault(key, True)
        return double

    def holding_message(self) -> AbstractContextManager[None]:
        return _holding(self._messages)

    @contextmanager
    def holding_interaction(self, player: int) -> Iterator[None]:
        self._by_player[player] += 1
        try:
            with _holding(self._interactions):
                yield
        finally:
            self._by_player[player] -= 1
            if not self._by_player[player]:
                del self._by_player[player]

    async def finish(self, seconds: float) -> None:
        """Take no more commands, and give those in hand this long to be answered."""
        self.stopping = True
        if tasks := self._messages | self._interactions:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()


@contextmanager
def _holding(in_hand: set[asyncio.Task[object]]) -> Iterator[None]:
    """Count the running task as work in hand."""
    task = asyncio.current_task()
    assert task is not None
    in_hand.add(task)
    try:
        yield
    finally:
        in_hand.discard(task)
