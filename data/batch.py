"""Running waiting queries together: the reads, and then the writes under one commit."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from data.errors import UnavailableError

LOCK_WAIT_SECONDS = 2.0


@dataclass(slots=True)
class Job:
    """After `run_batch` it has an `error`, or else a `result`."""

    query: Callable[[sqlite3.Connection], Any]
    writes: bool
    queued_at: float = field(default_factory=time.perf_counter)
    result: Any = None
    error: Exception | None = None


def run_batch(connection: sqlite3.Connection, jobs: Sequence[Job]) -> None:
    for job in jobs:
        if not job.writes:
            try:
                job.result = _patiently(job.query, connection, job.queued_at)
            except Exception as error:
                job.error = _translated(error)
    if writers := [job for job in jobs if job.writes]:
        try:
            _patiently(_begin, connection, writers[0].queued_at)
            with connection:
                for job in writers:
                    _write(connection, job)
        except Exception as error:
            for job in writers:
                job.error = _translated(error)


def _begin(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")


def _write(connection: sqlite3.Connection, job: Job) -> None:
    """All of the job or none of it, leaving the others in the batch as they are."""
    connection.execute("SAVEPOINT job")
    try:
        job.result = job.query(connection)
    except Exception as error:
        # A full or failing disk rolls back the whole transaction.
        if not connection.in_transaction:
            raise
        job.error = _translated(error)
        connection.execute("ROLLBACK TO job")
    connection.execute("RELEASE job")


def _patiently(
    query: Callable[[sqlite3.Connection], object], connection: sqlite3.Connection, queued_at: float
) -> object:
    """Wait for a lock from the time of asking, so that the waits of a queue do not add up."""
    while True:
        try:
            return query(connection)
        except sqlite3.OperationalError as error:
            locked = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
            if not locked or time.perf_counter() - queued_at > LOCK_WAIT_SECONDS:
                raise


def _translated(error: Exception) -> Exception:
    our_fault = isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError)
    if isinstance(error, sqlite3.DatabaseError) and not our_fault:
        return UnavailableError(f"The database cannot be used: {error}")
    return error
