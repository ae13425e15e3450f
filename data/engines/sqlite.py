"""The SQLite engine: one connection that writes, one for quick reads, and two for slow ones."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

from data.engines import sqlite_file
from data.engines.interface import LOCK_SECONDS, Row, Transaction, Value
from data.engines.sqlite_writer import Writer, translated
from data.errors import UnavailableError

T = TypeVar("T")


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator["SqliteDatabase"]:
    await asyncio.to_thread(sqlite_file.prepare, path)
    async with AsyncExitStack() as stack:

        async def opened(*settings: str, timeout: float) -> aiosqlite.Connection:  # noqa: ASYNC109
            connection = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, timeout=LOCK_SECONDS)
            )
            connection.row_factory = sqlite3.Row
            # Replace invalid UTF-8, or one damaged save would fail every query that reads it.
            connection.text_factory = partial(str, encoding="utf-8", errors="replace")
            for setting in (*settings, f"PRAGMA busy_timeout = {timeout * 1000:.0f}"):
                await connection.execute_fetchall(setting)
            return connection

        try:
            # The writer's timeout is short, so that each write can give up by its own deadline.
            writer = Writer(await opened(*sqlite_file.WRITER_SETTINGS, timeout=0.005))
            quick = await opened("PRAGMA query_only = ON", timeout=LOCK_SECONDS)
            slow = [await opened("PRAGMA query_only = ON", timeout=LOCK_SECONDS) for _ in range(2)]
        except sqlite3.Error as error:
            raise translated(error) from error
        stack.push_async_callback(writer.finish)
        yield SqliteDatabase(path, writer, quick, slow)


class SqliteDatabase:
    def __init__(
        self,
        path: Path,
        writer: Writer,
        quick: aiosqlite.Connection,
        slow: list[aiosqlite.Connection],
    ) -> None:
        self._path = path
        self._writer = writer
        self._quick = quick
        # How many reads are using each.
        self._slow = dict.fromkeys(slow, 0)
        self.waiting = 0

    @asynccontextmanager
    async def read(self, *, slow: bool = False) -> AsyncIterator[Transaction]:
        idlest = min(self._slow, key=self._slow.__getitem__)
        self.waiting += 1
        self._slow[idlest] += slow
        try:
            yield _Statements(idlest if slow else self._quick)
        finally:
            self.waiting -= 1
            self._slow[idlest] -= slow

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        self.waiting += 1
        try:
            async with self._writer.turn() as connection:
                statements = _Statements(connection)
                try:
                    yield statements
                    statements.require_usable()
                finally:
                    statements.failure = RuntimeError("This write has ended.")
        finally:
            self.waiting -= 1

    async def ping(self) -> None:
        async with self.write() as tx:
            # Changes nothing, but writes and syncs a page, which a full disk refuses.
            await tx.execute(f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}")

    async def scrub(self) -> None:
        """A long read elsewhere can keep the log from being emptied. Later writes overwrite it."""
        with suppress(sqlite3.Error):
            await asyncio.to_thread(sqlite_file.empty_log, self._path)


class _Statements(Transaction):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.failure: Exception | None = None

    async def all(self, sql: str, /, *args: Value) -> Sequence[Row]:
        return cast(list[Row], await self._run(self._connection.execute_fetchall, sql, args))

    async def execute(self, sql: str, /, *args: Value) -> int:
        return (await self._run(self._connection.execute, sql, args)).rowcount

    async def many(self, sql: str, rows: Sequence[Sequence[Value]], /) -> None:
        if rows:
            await self._run(self._connection.executemany, sql, rows)

    async def lock(self, kind: str, key: int, /) -> None:
        """A write already has the whole file to itself."""

    def require_usable(self) -> None:
        """Stop at a failure: SQLite may have rolled back, and would commit later statements."""
        if self.failure:
            raise self.failure

    async def _run(self, call: Callable[..., Awaitable[T]], sql: str, args: Sequence[object]) -> T:
        self.require_usable()
        try:
            return await call(_numbered(sql), args)
        except sqlite3.Error as error:
            self.failure = translated(error)
            raise self.failure from error
        except ValueError as error:
            if isinstance(error, UnicodeError):
                raise
            raise UnavailableError("The database is closed.") from error


# Bounded, and a pure function of the text.
@lru_cache(maxsize=1024)
def _numbered(sql: str) -> str:
    return re.sub(r"\$(?=\d)", "?", sql)
