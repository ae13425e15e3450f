"""The database engines, behind one interface. Queries are written once, for both."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from data.engines import sqlite
from data.engines.interface import Database, Row, Transaction

__all__ = ["Database", "Row", "Transaction", "open_database"]


def open_database(address: Path) -> AbstractAsyncContextManager[Database]:
    """Open the database, creating or migrating it as needed."""
    return sqlite.connect(address)
