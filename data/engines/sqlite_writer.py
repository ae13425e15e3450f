"""Turns on SQLite's one writing connection. Writes that wait together share a commit."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiosqlite

from data.engines import migrations
from data.engines.interface import LOCK_SECONDS
from data.errors import ConflictError, StoreError, UnavailableError

# The first write of a commit waits no longer than this for others to join it.
_SHARING_SECONDS = 0.025
# The longest wait behind this process's own writes, which only a stalled disk reaches.
_QUEUE_SECONDS = 20.0
_CONFLICTS = {
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
    sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY,
}


def translated(error: Exception) -> Exception:
    if getattr(error, "sqlite_errorcode", None) in _CONFLICTS:
        return ConflictError(str(error))
    if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
        return RuntimeError(f"A faulty query: {error}")
    return UnavailableError(f"The database cannot be used: {error}")


class _Turn:
    """`started` and `committed` give the error that prevented it, or None."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.asked_at = time.monotonic()
        self.started: asyncio.Future[Exception | None] = loop.create_future()
        self.keep: asyncio.Future[bool] = loop.create_future()
        self.committed: asyncio.Future[Exception | None] = loop.create_future()


class Writer:
    """One task begins, commits and rolls back, so that no cancellation can interrupt those."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._version = migrations.latest()
        self._queue: deque[_Turn] = deque()
        self._serving: asyncio.Task[None] | None = None
        self._holder: asyncio.Task[object] | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[aiosqlite.Connection]:
        if self._holder is asyncio.current_task():
            raise RuntimeError("Writes must not nest.")
        turn, keep = _Turn(), False
        self._queue.append(turn)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        stalled = asyncio.get_running_loop().call_later(
            _QUEUE_SECONDS, _settle, turn.started, TimeoutError("earlier writes have stalled")
        )
        try:
            _raise(await turn.started)
            self._holder = asyncio.current_task()
            try:
                yield self._connection
            finally:
                self._holder = None
            keep = True
        finally:
            stalled.cancel()
            turn.keep.set_result(keep)
        _raise(await turn.committed)

    async def finish(self) -> None:
        if self._serving:
            await asyncio.wait([self._serving])

    async def _serve(self) -> None:
        last_held = time.monotonic()
        while self._queue:
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
            except (sqlite3.Error, ValueError) as error:
                self._refuse(error, last_held)
                continue
            kept: list[_Turn] = []
            failure = None
            try:
                ((version,),) = await self._connection.execute_fetchall("PRAGMA user_version")
                while version != self._version and self._queue:
                    _settle(self._queue.popleft().started, migrations.moved_on())
                await self._give_turns(kept)
                await self._connection.execute_fetchall("COMMIT" if kept else "ROLLBACK")
            except (sqlite3.Error, ValueError) as error:
                failure = error
                with suppress(sqlite3.Error, ValueError):
                    await self._connection.rollback()
            for turn in kept:
                _settle(turn.committed, failure)
            last_held = time.monotonic()

    def _refuse(self, error: Exception, last_held: float) -> None:
        """The waits of a queue do not add up, and time behind our own writes does not count."""
        locked = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        asked_by = time.monotonic() - (LOCK_SECONDS if locked else 0)
        while self._queue and max(self._queue[0].asked_at, last_held) <= asked_by:
            _settle(self._queue.popleft().started, error)

    async def _give_turns(self, kept: list[_Turn]) -> None:
        until = time.monotonic() + _SHARING_SECONDS
        while self._queue:
            turn = self._queue.popleft()
            if turn.started.done():
                continue
            turn.started.set_result(None)
            try:
                # aiosqlite queues this before the turn's task wakes, so it costs that no wait.
                if kept:
                    await self._connection.execute_fetchall("SAVEPOINT turn")
            finally:
                if keep := await turn.keep:
                    kept.append(turn)
            if not kept:
                return
            if not keep:
                # Fails if a full or failing disk has rolled back the whole transaction.
                await self._connection.execute_fetchall("ROLLBACK TO turn")
            if time.monotonic() > until:
                return


def _settle(future: asyncio.Future[Exception | None], error: Exception | None) -> None:
    if not future.done():
        future.set_result(error)


def _raise(error: Exception | None) -> None:
    if isinstance(error, StoreError):
        raise error
    if error:
        raise translated(error) from error
