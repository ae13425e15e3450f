"""What all sessions share, opened once and handed in."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.service.events import Change, Event, Listener
from bot.service.workers import limits
from bot.service.workers.queues import Turns, Workers
from bot.service.workers.solver_pool import SolverPool
from data.analyses import Analysis
from data.engines import Database


class Resources:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        # They are called in the writer's task, so they must neither wait nor raise.
        self.listeners: set[Listener] = set()
        self.turns = Turns(limits.MAX_WAITING_PER_PLAYER, limits.MAX_WAITING)
        self.solver_pool = SolverPool()
        # Replays, imports and long histories, which would stall the event loop.
        self.slow_jobs = Workers("slow", threads=2, most_each=4, most_in_all=24)
        # A host may set this, to draw replays outside the process. It gives None if it cannot.
        self.animator: Callable[[Callable[[], bytes]], Awaitable[bytes | None]] | None = None
        # A host may set this to the table's public address, which ends in a slash.
        self.table_address: str | None = None
        # Whether the table also opens inside Discord.
        self.has_activity = False
        # The only users for whom Discord opens it. None once it has verified the application.
        self.activity_team: frozenset[int] | None = None
        # A host may set this to how players can reach them.
        self.contact: str | None = None
        self.commands = limits.Allowance(limits.COMMAND_BURST, limits.COMMANDS_PER_SECOND, clock)
        self.costly = limits.Allowance(limits.COSTLY_BURST, limits.COSTLY_PER_SECOND, clock)
        # A server's wins of a daily. The key holds the revision that each change of them raises.
        self.daily_rivals: LRUCache[Hashable, tuple[int, int | None]] = LRUCache(5000)
        # What each analysis that is under way has found so far. It removes its own entry.
        self.analyses: dict[Hashable, Analysis] = {}
        self.stored_moves = limits.DailyAllowance(clock)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        """A write whose events are published after its commit, and never without one."""
        async with self.database.write() as tx:
            change = Change(tx, self.clock)
            yield change
        for event in change.events:
            self.publish(event)

    def publish(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def queue_depths(self) -> dict[str, int]:
        return {
            "commands": self.turns.depth,
            "searches": self.solver_pool.depth,
            "slow_jobs": self.slow_jobs.depth,
        }

    def close(self) -> None:
        """Whoever still waits for a search or a slow job is refused."""
        self.solver_pool.close()
        self.slow_jobs.close()
