"""The database engines, behind one interface. Queries are written once, for both."""

import asyncio
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from data.engines import sqlite, sqlite_file
from data.engines.address import (
    Address,
    PostgresAddress,
    data_folder,
    parse_address,
    require_driver,
)
from data.engines.interface import Database, Row, Transaction
from data.engines.migrations import latest as latest_schema

__all__ = [
    "Address",
    "Database",
    "PostgresAddress",
    "Row",
    "Transaction",
    "check",
    "data_folder",
    "latest_schema",
    "open_database",
    "parse_address",
]


def open_database(address: Address) -> AbstractAsyncContextManager[Database]:
    """Open the database, creating or migrating it as needed."""
    if isinstance(address, Path):
        return sqlite.connect(address)
    require_driver()
    from data.engines import postgres

    return postgres.connect(address)


async def check(address: Address) -> int:
    """The schema version, 0 for none yet. Changes nothing.

    Raises StoreError, with advice, unless the bot could start and save a move.
    """
    if isinstance(address, Path):
        version = await asyncio.to_thread(sqlite_file.check, address)
        await asyncio.to_thread(sqlite_file.check_writable, address)
        return version
    require_driver()
    from data.engines import postgres_setup

    return await postgres_setup.check(address)
