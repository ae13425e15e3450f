"""Pooled reads and writes on PostgreSQL, and finding out whether an unanswered commit was made."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import asyncpg

from data.engines import migrations
from data.engines.interface import Row, Transaction, Value
from data.engines.postgres_setup import FAILURES, describe
from data.errors import ConflictError, StoreError, UnavailableError, UncertainError

_CONFLICTS = (
    asyncpg.DeadlockDetectedError,
    asyncpg.SerializationError,
    asyncpg.UniqueViolationError,
    asyncpg.ForeignKeyViolationError,
    asyncpg.InvalidCachedStatementError,
)
_FAULTY = (
    asyncpg.SyntaxOrAccessError,
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
)
_SCHEMA = migrations.latest()
_CLOSING_SECONDS = 0.5
# Work that has queued this long gives up when the work ahead fails, so that waits do not add up.
_PATIENCE_SECONDS = 0.5
# How long a server may be silent, or a process inside a transaction, before it counts as hung.
HUNG_SECONDS = 5.0
# How long to keep asking whether a commit was made.
SETTLE_SECONDS = 15.0


def translated(error: Exception) -> Exception:
    if isinstance(error, asyncpg.NotNullViolationError) and "freecell_commits" in str(error):
        return migrations.moved_on()
    if isinstance(error, _CONFLICTS):
        return ConflictError(describe(error))
    if isinstance(error, _FAULTY) and not isinstance(error, asyncpg.InsufficientPrivilegeError):
        return RuntimeError(f"A faulty query: {describe(error)}")
    return UnavailableError(f"The database cannot be used: {describe(error)}")


class Pool:
    """Connects on demand, so that it recovers by itself when the server does."""

    def __init__(self, connections: asyncpg.Pool) -> None:
        self._connections = connections
        # asyncpg's own queue lets a newcomer overtake, which can starve a waiter.
        self._turns = asyncio.Semaphore(connections.get_max_size())
        self._outages = 0

    async def acquire(self, seconds: float) -> asyncpg.Connection:
        """`seconds` is for connecting. A queue is waited out for as long as the server answers."""
        outages, asked_at = self._outages, time.monotonic()
        await self._turns.acquire()
        try:
            if self._outages > outages and time.monotonic() - asked_at > _PATIENCE_SECONDS:
                raise UnavailableError("The database failed the work that was ahead of this.")
            async with asyncio.timeout(seconds):
                return await self._connections.acquire()
        except BaseException:
            self._turns.release()
            raise

    async def release(self, connection: asyncpg.Connection) -> None:
        """Closes a connection that was left in a transaction, which rolls that back."""
        try:
            # A connection that has closed is back in the pool already, and refuses every call.
            with suppress(*FAILURES):
                if connection.is_in_transaction():
                    connection.terminate()
                await self._connections.release(connection, timeout=_CLOSING_SECONDS)
        finally:
            self._turns.release()

    async def failed(self, error: Exception) -> Exception:
        """The error to raise. After a hang or a failover the idle connections are useless too."""
        result = translated(error)
        if isinstance(result, UnavailableError):
            self._outages += 1
            if not isinstance(error, asyncpg.LockNotAvailableError):
                await self._connections.expire_connections()
        return result


@asynccontextmanager
async def open_pool(size: int, arguments: dict[str, Any]) -> AsyncIterator[Pool]:
    connections = await asyncpg.create_pool(
        min_size=0,
        max_size=size,
        # Under the idle limits of common load balancers, which drop a connection silently.
        max_inactive_connection_lifetime=120,
        reset=_keep,
        **arguments,
    )
    try:
        yield Pool(connections)
    finally:
        # The pool drops its connections when closing them is interrupted.
        with suppress(*FAILURES):
            await asyncio.wait_for(connections.close(), _CLOSING_SECONDS)


async def _keep(connection: asyncpg.Connection) -> None:
    """No setting or lock outlives a transaction, so the default reset would waste a round trip."""


@dataclass
class Mark:
    """A row of freecell_commits, which each write changes to show afterwards that it committed.

    `pg_xact_status` would not do: after a crash or a failover, a lost transaction's id is reused.
    """

    writer: int = field(default_factory=lambda: secrets.randbits(63))
    number: int = 0

    def advance(self) -> str:
        """Once the schema has moved on, the number is NULL, which fails the write."""
        self.number += 1
        number = f"(SELECT {self.number} FROM freecell_schema WHERE version = {_SCHEMA})"
        return (
            f"INSERT INTO freecell_commits VALUES ({self.writer}, {number}) "
            f"ON CONFLICT (writer) DO UPDATE SET number = {self.number}, begun_at = now();"
        )

    def read_back(self) -> str:
        """The query waits until the write commits or rolls back, since the write locks the row."""
        return (
            f"INSERT INTO freecell_commits AS c VALUES ({self.writer}, 0) "
            "ON CONFLICT (writer) DO UPDATE SET number = c.number RETURNING number"
        )


class _Statements(Transaction):
    async def all(self, sql: str, /, *args: Value) -> Sequence[Row]:
        rows: list[Row] = await self._run("fetch", sql, *_storable(args))
        return rows

    async def execute(self, sql: str, /, *args: Value) -> int:
        count = (await self._run("execute", sql, *_storable(args))).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def many(self, sql: str, rows: Sequence[Sequence[Value]], /) -> None:
        if len(rows) == 1:
            # Most moves save one row, and asyncpg's batching is slower than a plain statement.
            await self.execute(sql, *rows[0])
        elif rows:
            await self._run("executemany", sql, [_storable(row) for row in rows])

    async def lock(self, kind: str, key: int, /) -> None:
        raise RuntimeError("Only a write can hold a lock.")

    async def _run(self, method: str, sql: str, *args: object) -> Any:  # noqa: ANN401
        raise NotImplementedError


class Read(_Statements):
    """Holds a connection for one statement at a time."""

    def __init__(self, pool: Pool, seconds: float) -> None:
        self._pool = pool
        self._seconds = seconds

    async def _run(self, method: str, sql: str, *args: object) -> Any:  # noqa: ANN401
        connection = None
        try:
            connection = await self._pool.acquire(HUNG_SECONDS)
            async with asyncio.timeout(self._seconds):
                return await getattr(connection, method)(sql, *args)
        except FAILURES as error:
            raise await self._pool.failed(error) from error
        finally:
            if connection:
                await self._pool.release(connection)


class Write(_Statements):
    """Begins at its first statement, so that BEGIN and a first lock share a round trip."""

    def __init__(self, pool: Pool, begin: str, free_marks: list[Mark]) -> None:
        self._pool = pool
        self._begin = begin
        self._free_marks = free_marks
        self._mark = Mark(0)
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
            opening = ""
            if self._connection is None:
                self._connection = await self._pool.acquire(HUNG_SECONDS)
                self._mark = self._free_marks.pop() if self._free_marks else Mark()
                opening = self._begin + self._mark.advance()
            async with asyncio.timeout(HUNG_SECONDS):
                if with_begin:
                    sql = opening + sql
                elif opening:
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
                        row = await Read(self._pool, HUNG_SECONDS).one(self._mark.read_back())
                        return row is not None and row[0] == self._mark.number
                    except StoreError as error:
                        reason = describe(error)
                        await asyncio.sleep(0.2)
        raise UncertainError(f"The connection went during a commit, which may be made. {reason}")


def _storable(values: Sequence[Value]) -> list[Value]:
    """PostgreSQL's text cannot hold NUL."""
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]
