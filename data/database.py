"""The connection, on which each query function runs whole."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from data import schema
from data.batch import Job, run_batch
from data.errors import StoreError

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]
Awaited = Callable[Concatenate["Database", P], Coroutine[Any, Any, T]]

_BATCH_SIZE = 64


class Database(aiosqlite.Connection):
    """Use as `async with Database(path) as database`.

    Query functions go to aiosqlite's thread whole, so transactions cannot interleave or be
    cancelled halfway. Those that are waiting go together, and share one trip and one commit.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(_connect, path), iter_chunk_size=64)
        self._waiting: deque[tuple[Job, asyncio.Event]] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def __aenter__(self) -> "Database":
        try:
            await self
        except StoreError:
            # The thread's last act needs the event loop, which the caller is about to close.
            await asyncio.to_thread(self._thread.join)
            raise
        return self

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await super().close()

    async def run(self, job: Job) -> object:
        done = asyncio.Event()
        self._waiting.append((job, done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await done.wait()
        if job.error:
            raise job.error
        return job.result

    async def _drain(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _BATCH_SIZE))]
            jobs = [job for job, _ in batch]
            try:
                await self._execute(run_batch, self._conn, jobs)  # type: ignore[no-untyped-call]
            except ValueError as closed:
                for job in jobs:
                    job.error = closed
            for _, done in batch:
                done.set()


def _connect(path: Path) -> sqlite3.Connection:
    connection = schema.connect(path)
    # Short, so that a write can give up by its own deadline.
    connection.execute("PRAGMA busy_timeout = 5")
    # Bad bytes then spoil one save, and not every query that touches it.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


def reads(query: Query[P, T]) -> Awaited[P, T]:
    """Make a function of a connection awaitable on a Database."""
    return _awaitable(query, writing=False)


def writes(query: Query[P, T]) -> Awaited[P, T]:
    """Like `reads`, but all or nothing, and on the disk when the call returns."""
    return _awaitable(query, writing=True)


def _awaitable(query: Query[P, T], *, writing: bool) -> Awaited[P, T]:
    @wraps(query)
    async def run(database: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        job = Job(lambda connection: query(connection, *args, **kwargs), writing)
        return cast(T, await database.run(job))

    return run
