"""What all commands share, opened once and handed in."""

import time
from collections.abc import Awaitable, Callable

from bot.service.workers import limits
from bot.service.workers.queues import Workers
from bot.service.workers.solver_pool import SolverPool
from data.engines import Database


class Resources:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        self.solver_pool = SolverPool()
        # Replays, imports and long histories, which would stall the event loop.
        self.slow_jobs = Workers("slow", threads=2, most_each=4, most_in_all=24)
        # A front may set this, to draw replays outside the process.
        self.animator: Callable[[Callable[[], bytes]], Awaitable[bytes]] | None = None
        self.commands = limits.Allowance(limits.COMMAND_BURST, limits.COMMANDS_PER_SECOND, clock)
        self.costly = limits.Allowance(limits.COSTLY_BURST, limits.COSTLY_PER_SECOND, clock)
        self.stored_moves = limits.DailyAllowance(clock)

    def close(self) -> None:
        self.solver_pool.close()
        self.slow_jobs.close()
