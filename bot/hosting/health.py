"""Whether the bot could answer a player now."""

import asyncio
import time

from bot.chat.client import FreeCellClient
from bot.chat.shards import own_shards
from data.engines import Database
from data.errors import StoreError

# Longer than a write waits for a lock, and within a monitor's usual timeout.
DATABASE_SECONDS = 3.0
# A shorter pause for a rate limit only delays answers.
BLOCKED_SECONDS = 10.0
_FRESH_SECONDS = 1.0


class Health:
    def __init__(self, database: Database) -> None:
        self.database = database
        # None until the bot has learnt what intents to ask for.
        self.client: FreeCellClient | None = None
        self._probing = asyncio.Lock()
        self._probed_at = float("-inf")
        self._database_problem: str | None = None

    async def problems(self) -> dict[str, str]:
        """What is wrong, by part. The texts name no address, since the port has no password."""
        problems = {}
        if problem := await self.database_problem():
            problems["database"] = problem
        client = self.client
        if client is None:
            return problems | {"bot": "starting"}
        if client.intake.stopping:
            problems["bot"] = "stopping"
        if down := [shard for shard in own_shards(client) if shard not in client.connected_shards]:
            problems["gateway"] = f"shards not connected: {', '.join(map(str, down))}"
        if client.limiter.blocked_seconds > BLOCKED_SECONDS:
            problems["sending"] = "blocked by a rate limit"
        return problems

    async def database_problem(self) -> str | None:
        """Probes at most once a second, however often it is asked."""
        async with self._probing:
            if time.monotonic() - self._probed_at > _FRESH_SECONDS:
                self._database_problem = await self._probe()
                self._probed_at = time.monotonic()
        return self._database_problem

    async def _probe(self) -> str | None:
        # In a task, since a commit that hangs does not end when it is cancelled.
        ping = asyncio.create_task(self._ping())
        await asyncio.wait([ping], timeout=DATABASE_SECONDS)
        if ping.done():
            return ping.result()
        ping.cancel()
        return f"no answer in {DATABASE_SECONDS:.0f} s"

    async def _ping(self) -> str | None:
        try:
            await self.database.ping()
        except StoreError:
            return "not writable"
        return None
