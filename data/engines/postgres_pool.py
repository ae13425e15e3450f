"""Pools of PostgreSQL connections, and what their failures mean."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg

from data.engines.postgres_setup import FAILURES, describe
from data.errors import ConflictError, UnavailableError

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
_CLOSING_SECONDS = 0.5
# Work that has queued this long gives up when the work ahead fails, so that waits do not add up.
_PATIENCE_SECONDS = 0.5


def translated(error: Exception) -> Exception:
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
        init=_plain_numbers,
        reset=_keep,
        **arguments,
    )
    try:
        yield Pool(connections)
    finally:
        # The pool drops its connections when closing them is interrupted.
        with suppress(*FAILURES):
            await asyncio.wait_for(connections.close(), _CLOSING_SECONDS)


async def _plain_numbers(connection: asyncpg.Connection) -> None:
    """SUM and AVG give an int or a float, as on SQLite, instead of a Decimal."""
    await connection.set_type_codec(
        "numeric",
        schema="pg_catalog",
        encoder=str,
        decoder=lambda text: float(text) if "." in text else int(text),
    )


async def _keep(connection: asyncpg.Connection) -> None:
    """No setting or lock outlives a transaction, so the default reset would waste a round trip."""
