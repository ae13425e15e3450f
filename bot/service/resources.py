"""The resources that commands share."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from cachetools import LRUCache

from bot.service import limits
from bot.service.queues import WorkerThread
from bot.service.solver_pool import SolverPool
from data import servers
from data.database import Database
from data.servers import Server

_BUSY_SECONDS, _PAUSE_SECONDS = 0.03, 0.012


def day_of(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


class Resources:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        self.solver_pool = SolverPool()
        # Replays and imports, which would hold up boards if they shared a thread with them.
        self.slow_lane = WorkerThread("slow", depth=12)
        self.commands = limits.Allowance(limits.COMMAND_BURST, limits.COMMANDS_PER_SECOND, clock)
        self.costly = limits.Allowance(limits.COSTLY_BURST, limits.COSTLY_PER_SECOND, clock)
        # Only the process with a server's shard changes its settings, so this cannot go stale.
        self._servers: LRUCache[int, Server] = LRUCache(20_000)
        self.last_command = 0.0

    def give_way(self) -> None:
        """Call between pieces of work that hold the GIL. It pauses only while others play."""
        if time.perf_counter() - self.last_command < _BUSY_SECONDS:
            time.sleep(_PAUSE_SECONDS)

    async def server(self, server_id: int) -> Server:
        if server_id not in self._servers:
            return self._servers.setdefault(server_id, await servers.load(self.database, server_id))
        return self._servers[server_id]

    async def store_server(self, server: Server) -> None:
        await servers.store(self.database, server)
        self._servers[server.id] = server

    def close(self) -> None:
        self.solver_pool.close()
        self.slow_lane.close()
