"""The PostgreSQL engine. It keeps no state in a session, so it works behind a pooler."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from data.engines import copying, postgres_setup
from data.engines.address import PostgresAddress
from data.engines.interface import LOCK_SECONDS, Transaction
from data.engines.postgres_transactions import HUNG_SECONDS, Mark, Pool, Read, Write, open_pool

_SLOW_READ_SECONDS = 30.0
_WRITERS, _READERS, _SLOW_READERS = 6, 3, 1


@asynccontextmanager
async def connect(address: PostgresAddress) -> AsyncIterator["PostgresDatabase"]:
    async with (
        postgres_setup.session(address) as connection,
        connection.transaction(isolation="read_committed"),
    ):
        await postgres_setup.migrate(
            connection, address, partial(copying.back_up_before_migration, connection, address)
        )
        await connection.execute(
            "DELETE FROM freecell_commits WHERE begun_at < now() - interval '1 day'"
        )
        syncing = await connection.fetchval("SELECT current_setting('synchronous_commit')")
        pooled = await postgres_setup.is_pooled(connection)
    arguments = postgres_setup.driver_arguments(address)
    # A pooler may lose prepared statements.
    arguments["statement_cache_size"] = 0 if pooled else 256
    begin = (
        "BEGIN ISOLATION LEVEL READ COMMITTED;"
        f"SET LOCAL lock_timeout = {LOCK_SECONDS * 1000:.0f};"
        f"SET LOCAL idle_in_transaction_session_timeout = {HUNG_SECONDS * 1000:.0f};"
    ) + ("SET LOCAL synchronous_commit = on;" if syncing == "off" else "")
    async with (
        open_pool(_WRITERS, arguments) as writers,
        open_pool(_READERS, arguments) as quick,
        open_pool(_SLOW_READERS, arguments) as slow,
    ):
        yield PostgresDatabase(begin, writers, quick, slow)


class PostgresDatabase:
    def __init__(self, begin: str, writers: Pool, quick: Pool, slow: Pool) -> None:
        self._begin = begin
        self._writers = writers
        self._quick = Read(quick, HUNG_SECONDS)
        self._slow = Read(slow, _SLOW_READ_SECONDS)
        self._free_marks: list[Mark] = []
        self._writing: set[asyncio.Task[object] | None] = set()
        self.waiting = 0

    @asynccontextmanager
    async def read(self, *, slow: bool = False) -> AsyncIterator[Transaction]:
        self.waiting += 1
        try:
            yield self._slow if slow else self._quick
        finally:
            self.waiting -= 1

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        task = asyncio.current_task()
        if task in self._writing:
            raise RuntimeError("Writes must not nest.")
        write = Write(self._writers, self._begin, self._free_marks)
        self._writing.add(task)
        self.waiting += 1
        try:
            yield write
            await write.commit()
        finally:
            self._writing.remove(task)
            self.waiting -= 1
            await write.end()

    async def ping(self) -> None:
        """Like every write, this changes a row of freecell_commits."""
        async with self.write() as tx:
            await tx.execute("SELECT 1")

    async def scrub(self) -> None:
        """The server's log and dead rows are out of a client's reach."""
