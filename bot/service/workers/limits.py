"""Limits that real play never meets. docs/hosts/operating.md lists them."""

import math
from collections.abc import Callable

from cachetools import LRUCache

from bot.service.days import day_of
from bot.service.errors import RefusedError

MAX_COMMAND_LENGTH = 4000
MAX_CHAIN = 250
MAX_GAME_MOVES = 5000
MOST_CHALLENGES = 5
MAX_WAITING_PER_PLAYER = 400
MAX_WAITING = 4000

COMMAND_BURST, COMMANDS_PER_SECOND = 300, 10.0
# A browser sends its waiting actions together, and this many of them count as a command.
QUEUED_PER_COMMAND = 10
COSTLY_BURST, COSTLY_PER_SECOND = 60, 0.5
# In units of the costly allowance, where a search is 1.
REVIEW_COST = REPLAY_COST = THREAD_COST = CHALLENGE_COST = POST_COST = 5
# A move every three seconds around the clock, and about 4 MB.
MOVES_PER_DAY = 30_000
# A deal or a restart takes about the room of this many moves.
DEAL_IN_MOVES = 5


class Allowance:
    """A token bucket for each player. One that is dropped from the cache is merely full again."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float]) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: LRUCache[int, tuple[float, float]] = LRUCache(20_000)

    def spend(self, player: int, cost: int = 1) -> None:
        now = self._clock()
        tokens, then = self._buckets.get(player, (self._burst, now))
        tokens = min(self._burst, tokens + max(now - then, 0) * self._per_second)
        if tokens < cost:
            raise RefusedError("too_fast", seconds=math.ceil((cost - tokens) / self._per_second))
        self._buckets[player] = (tokens - cost, now)


class DailyAllowance:
    """How many moves each player has stored today, through this process."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: LRUCache[int, tuple[str, int]] = LRUCache(20_000)

    def spend(self, player: int, moves: int) -> None:
        today = day_of(self._clock())
        day, spent = self._spent.get(player, (today, 0))
        total = moves + (spent if day == today else 0)
        if total > MOVES_PER_DAY:
            raise RefusedError("daily_limit", limit=MOVES_PER_DAY)
        self._spent[player] = (today, total)
