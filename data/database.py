"""The connection, on which each query function runs whole."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from data import schema
from data.errors import StoreError, UnavailableError

P = ParamSpec("P")
T = TypeVar("T")

LOCK_WAIT_SECONDS = 2.0


class Database(aiosqlite.Connection):
    """Use as `async with Database(path) as database`.

    A query function goes to aiosqlite's thread as one job. Transactions therefore cannot
    interleave or be cancelled halfway, and a move costs one trip to the thread.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(_connect, path), iter_chunk_size=64)

    async def __aenter__(self) -> "Database":
        try:
            await self
        except StoreError:
            # The thread's last act needs the event loop, which the caller is about to close.
            await asyncio.to_thread(self._thread.join)
            raise
        return self

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise UnavailableError(f"The database cannot be used: {error}") from error


def _connect(path: Path) -> sqlite3.Connection:
    connection = schema.connect(path)
    # Short, so that a write can give up by its own deadline.
    connection.execute("PRAGMA busy_timeout = 5")
    # Bad bytes then spoil one save, and not every query that touches it.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


def reads(
    query: Callable[Concatenate[sqlite3.Connection, P], T],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, T]]:
    """Make a function of a connection awaitable on a Database."""

    @wraps(query)
    async def run(database: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def job(connection: sqlite3.Connection) -> T:
            return query(connection, *args, **kwargs)

        return await database.run(partial(_patiently, job, time.perf_counter()))

    return run


def writes(
    query: Callable[Concatenate[sqlite3.Connection, P], T],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, T]]:
    """Like `reads`, in one transaction that is on the disk when the call returns."""

    @wraps(query)
    def transaction(connection: sqlite3.Connection, /, *args: P.args, **kwargs: P.kwargs) -> T:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            return query(connection, *args, **kwargs)

    return reads(transaction)


def _patiently(
    job: Callable[[sqlite3.Connection], T], queued_at: float, connection: sqlite3.Connection
) -> T:
    """Wait for a lock from the time of asking, so that the waits of a queue do not add up."""
    while True:
        try:
            return job(connection)
        except sqlite3.OperationalError as error:
            locked = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
            if not locked or time.perf_counter() - queued_at > LOCK_WAIT_SECONDS:
                raise
