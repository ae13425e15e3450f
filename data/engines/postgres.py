"""The PostgreSQL engine. It keeps no state in a session, so it works behind a pooler."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import asyncpg

from data.engines import postgres_setup
from data.engines.address import PostgresAddress
from data.engines.interface import LOCK_SECONDS, Row, Transaction, Value
from data.engines.postgres_pool import Pool, open_pool
from data.engines.postgres_setup import FAILURES, describe
from data.errors import StoreError, UnavailableError, UncertainError

# How long a server may be silent, or a process inside a transaction, before it counts as hung.
HUNG_SECONDS = 5.0
SLOW_READ_SECONDS = 30.0
# How long to keep asking whether a commit was made.
SETTLE_SECONDS = 15.0
_WRITERS, _READERS, _SLOW_READERS = 6, 3, 1


@asynccontextmanager
async def connect(address: PostgresAddress) -> AsyncIterator["PostgresDatabase"]:
    async with postgres_setup.session(address) as connection:
        async with connection.transaction(isolation="read_committed"):
            await postgres_setup.migrate(connection, address)
            await connection.execute(
                "DELETE FROM freecell_commits WHERE begun_at < now() - interval '1 day'"
            )
            backend, syncing = await connection.fetchrow(
                "SELECT pg_backend_pid(), current_setting('synchronous_commit')"
            )
        # A pooler makes up the process id that it announces, and may lose prepared statements.
        pooled = backend != connection.get_server_pid()
    arguments = postgres_setup.driver_arguments(address)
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


@dataclass
class _Mark:
    """A row of freecell_commits, which each write changes to show afterwards that it committed.

    `pg_xact_status` would not do: after a crash or a failover, a lost transaction's id is reused.
    """

    writer: int = field(default_factory=lambda: secrets.randbits(63))
    number: int = 0

    def advance(self) -> str:
        self.number += 1
        return (
            f"INSERT INTO freecell_commits VALUES ({self.writer}, {self.number}) "
            f"ON CONFLICT (writer) DO UPDATE SET number = {self.number}, begun_at = now();"
        )

    def read_back(self) -> str:
        """Waits for the write to end one way or the other, since that holds the row."""
        return (
            f"INSERT INTO freecell_commits AS c VALUES ({self.writer}, 0) "
            "ON CONFLICT (writer) DO UPDATE SET number = c.number RETURNING number"
        )


class PostgresDatabase:
    def __init__(self, begin: str, writers: Pool, quick: Pool, slow: Pool) -> None:
        self._begin = begin
        self._writers = writers
        self._quick = _Read(quick, HUNG_SECONDS)
        self._slow = _Read(slow, SLOW_READ_SECONDS)
        self._free_marks: list[_Mark] = []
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
        write = _Write(self._writers, self._begin, self._free_marks)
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


class _Statements:
    async def one(self, sql: str, /, *args: Value) -> Row | None:
        rows = await self.all(sql, *args)
        return rows[0] if rows else None

    async def all(self, sql: str, /, *args: Value) -> Sequence[Row]:
        rows: list[Row] = await self._run("fetch", sql, *_storable(args))
        return rows

    async def execute(self, sql: str, /, *args: Value) -> int:
        count = (await self._run("execute", sql, *_storable(args))).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def many(self, sql: str, rows: Sequence[Sequence[Value]], /) -> None:
        if rows:
            await self._run("executemany", sql, [_storable(row) for row in rows])

    async def lock(self, kind: str, key: int, /) -> None:
        raise RuntimeError("Only a write can hold a lock.")

    async def _run(self, method: str, sql: str, *args: object) -> Any:  # noqa: ANN401
        raise NotImplementedError


class _Read(_Statements):
    """Holds a connection for one statement at a time."""

    def __init__(self, pool: Pool, seconds: float) -> None:
        self._pool = pool
        self._seconds = seconds

    async def _run(self, method: str, sql: str, *args: object) -> Any:  # noqa: ANN401
        connection = None
        try:
            async with asyncio.timeout(self._seconds):
                connection = await self._pool.acquire()
                return await getattr(connection, method)(sql, *args)
        except FAILURES as error:
            raise await self._pool.failed(error) from error
        finally:
            if connection:
                await self._pool.release(connection)


class _Write(_Statements):
    """Begins at its first statement, so that BEGIN and a first lock share a round trip."""

    def __init__(self, pool: Pool, begin: str, free_marks: list[_Mark]) -> None:
        self._pool = pool
        self._begin = begin
        self._free_marks = free_marks
        self._mark = _Mark(0)
        self._connection: asyncpg.Connection | None = None
        self._failure: Exception | None = None
        self._answered = True

    async def lock(self, kind: str, key: int, /) -> None:
        digest = hashlib.blake2b(f"{kind} {key}".encode(), digest_size=8).digest()
        sql = f"SELECT pg_advisory_xact_lock({int.from_bytes(digest) >> 1})"
        await self._run("execute", sql, with_begin=True)

    async def commit(self) -> None:
        if self._failure:
            raise self._failure
        if self._connection is None:
            return
        try:
            await self._run("execute", "COMMIT")
        except UnavailableError:
            await self.end()
            if not await self._was_committed():
                raise
        else:
            self._free_marks.append(self._mark)

    async def end(self) -> None:
        """Roll back whatever is still open, and give the connection back."""
        connection, self._connection = self._connection, None
        self._failure = RuntimeError("This write has ended.")
        if connection is None:
            return
        try:
            with suppress(*FAILURES):
                if not self._answered:
                    connection.terminate()
                elif connection.is_in_transaction():
                    await connection.execute("ROLLBACK", timeout=HUNG_SECONDS)
                    self._free_marks.append(self._mark)
        finally:
            await self._pool.release(connection)

    async def _run(self, method: str, sql: str, *args: object, with_begin: bool = False) -> Any:  # noqa: ANN401
        if self._failure:
            raise self._failure
        if not self._answered:
            raise RuntimeError("A write cannot go on after one of its statements was cancelled.")
        self._answered = False
        try:
            async with asyncio.timeout(HUNG_SECONDS):
                if self._connection is None:
                    self._connection = await self._pool.acquire()
                    self._mark = self._free_marks.pop() if self._free_marks else _Mark()
                    opening = self._begin + self._mark.advance()
                    if with_begin:
                        sql = opening + sql
                    else:
                        await self._connection.execute(opening)
                result = await getattr(self._connection, method)(sql, *args)
        except FAILURES as error:
            self._answered = isinstance(error, asyncpg.PostgresError)
            self._failure = await self._pool.failed(error)
            raise self._failure from error
        self._answered = True
        return result

    async def _was_committed(self) -> bool:
        reason = "no answer in time"
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS):
                while True:
                    try:
                        row = await _Read(self._pool, HUNG_SECONDS).one(self._mark.read_back())
                        return row is not None and row[0] == self._mark.number
                    except StoreError as error:
                        reason = describe(error)
                        await asyncio.sleep(0.2)
        raise UncertainError(f"The connection went during a commit, which may be made. {reason}")


def _storable(values: Sequence[Value]) -> list[Value]:
    """PostgreSQL's text cannot hold NUL."""
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]
