"""Copying every save from one database to another, and backups."""

import hashlib
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from data.engines import migrations, sqlite_file
from data.engines.address import Address, PostgresAddress, data_folder, require_driver
from data.engines.migrations import Table, tables
from data.errors import StoreError

if TYPE_CHECKING:
    import asyncpg

log = logging.getLogger(__name__)

Batch = Sequence[tuple[object, ...]]
_BATCH_ROWS = 5000
# No two databases deal a game to the same player in the same microsecond.
_DEALT = Table("attempts", ("id", "player", "dealt_at"), "id")
_NO_TIMEOUTS = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"

# Called with the work done and the work in all.
Progress = Callable[[int, int], None]


class Bulk(Protocol):
    """Whole tables, read from or written to either engine inside one transaction."""

    version: int

    async def count(self, table: Table) -> int: ...
    def read(self, table: Table) -> AsyncIterator[Batch]: ...
    async def write(self, table: Table, batches: AsyncIterator[Batch]) -> None: ...

    async def counter(self, table: Table) -> int:
        """The highest id ever handed out."""

    async def set_counter(self, table: Table, highest: int) -> None: ...


@asynccontextmanager
async def snapshot(address: Address) -> AsyncIterator[Bulk]:
    """The database as it is at one moment, at whatever schema it has. Never writes."""
    absent = StoreError(f"There is no database of freecell-bot's at {address}.")
    if isinstance(address, Path):
        if not (version := sqlite_file.check(address)):
            raise absent
        with closing(sqlite_file.read_only(address)) as file:
            file.execute("BEGIN")
            yield _Sqlite(file, version)
        return
    require_driver()
    from data.engines import postgres_setup

    async with postgres_setup.session(address) as connection:
        await connection.execute(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_NO_TIMEOUTS}")
        if not (version := await postgres_setup.version(connection, address)):
            raise absent
        yield _Postgres(connection, version)


@asynccontextmanager
async def loading(address: Address) -> AsyncIterator[Bulk]:
    """Keeps out other writers, and commits if the block succeeds. A file must be prepared."""
    if isinstance(address, Path):
        with closing(sqlite3.connect(address, isolation_level=None)) as file:
            for setting in (*sqlite_file.WRITER_SETTINGS, "BEGIN IMMEDIATE"):
                file.execute(setting)
            # A row may refer to a later one of its own table.
            file.execute("PRAGMA defer_foreign_keys = ON")
            yield _Sqlite(file, file.execute("PRAGMA user_version").fetchone()[0])
            file.execute("COMMIT")
        return
    require_driver()
    from data.engines import postgres_setup

    async with postgres_setup.session(address) as connection:
        await connection.execute(f"BEGIN ISOLATION LEVEL READ COMMITTED; {_NO_TIMEOUTS}")
        await postgres_setup.migrate(connection, address)
        # Every write of the bot's changes this table first, so its lock keeps them all out.
        await connection.execute("LOCK TABLE freecell_commits IN EXCLUSIVE MODE")
        yield _Postgres(connection, migrations.latest())
        await connection.execute("COMMIT")


class _Sqlite:
    def __init__(self, connection: sqlite3.Connection, version: int) -> None:
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        self._connection = connection
        self.version = version

    async def count(self, table: Table) -> int:
        return int(self._connection.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0])

    async def read(self, table: Table) -> AsyncIterator[Batch]:
        cursor = self._connection.execute(table.select)
        while rows := cursor.fetchmany(_BATCH_ROWS):
            yield [tuple(map(_as_text, row)) for row in rows]

    async def write(self, table: Table, batches: AsyncIterator[Batch]) -> None:
        places = ", ".join("?" * len(table.columns))
        insert = f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES ({places})"
        async for batch in batches:
            self._connection.executemany(insert, batch)

    async def counter(self, table: Table) -> int:
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?"
        return int(self._connection.execute(query, [table.name]).fetchone()[0])

    async def set_counter(self, table: Table, highest: int) -> None:
        self._connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table.name])
        self._connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table.name, highest])


class _Postgres:
    def __init__(self, connection: "asyncpg.Connection", version: int) -> None:
        self._connection = connection
        self.version = version

    async def count(self, table: Table) -> int:
        return int(await self._connection.fetchval(f"SELECT count(*) FROM {table.name}"))

    async def read(self, table: Table) -> AsyncIterator[Batch]:
        await self._connection.execute(f"DECLARE copied NO SCROLL CURSOR FOR {table.select}")
        while rows := await self._connection.fetch(f"FETCH {_BATCH_ROWS} FROM copied"):
            yield [tuple(row) for row in rows]
        await self._connection.execute("CLOSE copied")

    async def write(self, table: Table, batches: AsyncIterator[Batch]) -> None:
        rows = (row async for batch in batches for row in batch)
        await self._connection.copy_records_to_table(
            table.name, records=rows, columns=table.columns
        )

    async def counter(self, table: Table) -> int:
        query = f"SELECT last_value - (NOT is_called)::int FROM {await self._sequence(table)}"
        return int(await self._connection.fetchval(query))

    async def set_counter(self, table: Table, highest: int) -> None:
        await self._connection.execute(
            f"ALTER SEQUENCE {await self._sequence(table)} RESTART WITH {highest + 1}"
        )

    async def _sequence(self, table: Table) -> str:
        query = "SELECT pg_get_serial_sequence($1, $2)"
        return str(await self._connection.fetchval(query, table.name, table.counted))


def _as_text(value: object) -> object:
    """Replace what PostgreSQL's text cannot hold, so that one damaged save cannot stop a copy."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


async def copy(source: Address, target: Address, progress: Progress) -> dict[str, int]:
    """Copy all or nothing into an empty target, at the latest schema. Returns rows per table."""
    await _require_empty(source, target)
    try:
        if await _is_in_use(source):
            raise StoreError(
                f"A process is using {source}, and its later moves would be left behind. Nothing "
                "was copied. Stop the bot first, or for a snapshot use: freecell-bot backup"
            )
        async with snapshot(source) as found, _at_latest_schema(found, progress) as reader:
            if isinstance(target, Path) and not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                rows = await _write_file(reader, target, progress)
                sqlite_file.prepare(target)
                return rows
            if isinstance(target, Path):
                sqlite_file.prepare(target)
            async with loading(target) as writer:
                await _refuse_data(writer, target)
                return await _transfer(reader, writer, progress)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot copy {source} to {target}: {error}.") from error


async def _is_in_use(address: Address) -> bool:
    if isinstance(address, Path):
        return bool(sqlite_file.check(address)) and sqlite_file.is_in_use(address)
    require_driver()
    from data.engines import postgres_setup

    async with postgres_setup.session(address) as connection:
        return await postgres_setup.is_in_use(connection, address)


async def back_up_before_migration(
    connection: "asyncpg.Connection", address: PostgresAddress, version: int
) -> None:
    """In the migration's own transaction, so that it holds exactly what is migrated."""
    place = await connection.fetchval("SELECT current_database() || '-' || current_schema()")
    name = re.sub(r"[^\w.-]+", "-", f"{address.hosts}-{place}")[-150:]
    file = data_folder() / f"{name}.schema{version}.bak"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        await connection.execute(_NO_TIMEOUTS)
        await _write_file(_Postgres(connection, version), file, lambda done, total: None)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"Cannot back up {address} to {file}: {error}. It was not migrated. Make room there, "
            "or name another folder in XDG_DATA_HOME."
        ) from error
    log.info("Backed up the database to %s, before migrating it", file)


@asynccontextmanager
async def _at_latest_schema(reader: Bulk, progress: Progress) -> AsyncIterator[Bulk]:
    scripts = migrations.scripts()
    if reader.version == len(scripts):
        yield reader
        return
    # With no name, SQLite uses a temporary file that goes even if the process is killed.
    with closing(sqlite3.connect("", isolation_level=None)) as scratch:
        sqlite_file.migrate(scratch, scripts[: reader.version])
        scratch.execute("BEGIN")
        await _transfer(reader, _Sqlite(scratch, reader.version), progress)
        scratch.execute("COMMIT")
        sqlite_file.migrate(scratch, scripts)
        yield _Sqlite(scratch, len(scripts))


async def backup(source: Address, file: Path, progress: Progress, *, force: bool = False) -> None:
    """One moment's state as a SQLite file, even while the bot runs. It is whole or absent.

    Without `force`, it replaces only an earlier backup of the same saves.
    """
    sqlite_file.refuse_as_target(file, source if isinstance(source, Path) else None)
    if (
        not force
        and sqlite_file.holds_anything(file)
        and not await _is_earlier_backup(source, file)
    ):
        raise StoreError(
            f"{file} exists, and is not an earlier backup of these saves. It was left untouched. "
            "Name another file, or add --force to replace it."
        )
    if isinstance(source, Path):
        sqlite_file.backup(source, file)
        return
    try:
        async with snapshot(source) as reader:
            await _write_file(reader, file, progress)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot back up {source} to {file}: {error}.") from error


async def _is_earlier_backup(source: Address, file: Path) -> bool:
    """It is known by a game that both hold, and so needs no mark that earlier releases lacked."""
    if not sqlite_file.is_backup(file):
        return False
    async with snapshot(file) as earlier, snapshot(source) as now:
        if await earlier.counter(_DEALT) > await now.counter(_DEALT):
            return False
        some = set(await anext(earlier.read(_DEALT), ()))
        async for batch in now.read(_DEALT):
            if not some.isdisjoint(batch):
                return True
        return not some


async def _write_file(reader: Bulk, file: Path, progress: Progress) -> dict[str, int]:
    with sqlite_file.replacing(file) as partial:
        sqlite_file.prepare(partial, reader.version)
        async with loading(partial) as writer:
            return await _transfer(reader, writer, progress)


async def _require_empty(source: Address, target: Address) -> None:
    """Runs before the target file is prepared, so that a refused file is not migrated."""
    if isinstance(target, Path):
        if isinstance(source, Path) and source.resolve() == target.resolve():
            raise StoreError("The source and the target are the same database.")
        if sqlite_file.check(target):
            async with snapshot(target) as existing:
                await _refuse_data(existing, target)


async def _refuse_data(database: Bulk, address: Address) -> None:
    for table in tables(database.version):
        if await database.count(table):
            raise StoreError(
                f"{address} already holds data (in {table.name}), and was left untouched. "
                "Copy into a new file or an empty database."
            )


async def _transfer(reader: Bulk, writer: Bulk, progress: Progress) -> dict[str, int]:
    order = tables(reader.version)
    counts = {table.name: await reader.count(table) for table in order}
    done, total = 0, 2 * sum(counts.values())
    checksums = {reader: 0, writer: 0}

    async def summed(side: Bulk, table: Table) -> AsyncIterator[Batch]:
        nonlocal done
        async for batch in side.read(table):
            checksums[side] += _checksum(batch)
            done += len(batch)
            progress(done, total)
            yield batch

    for table in order:
        try:
            await writer.write(table, summed(reader, table))
        except (TypeError, ValueError, OverflowError) as error:
            raise StoreError(
                f"The table {table.name} holds a value of the wrong type ({error}). "
                "Nothing was copied."
            ) from error
        async for _ in summed(writer, table):
            pass
        if checksums[writer] != checksums[reader]:
            raise StoreError(f"The table {table.name} read back differently. Nothing was copied.")
        if table.counted:
            highest = max(await reader.counter(table), await writer.counter(table))
            await writer.set_counter(table, highest)
    return counts


def _checksum(batch: Batch) -> int:
    """The sum of the rows' hashes, since the engines return rows in different orders."""
    digests = (hashlib.blake2b(repr(row).encode(), digest_size=16).digest() for row in batch)
    return sum(map(int.from_bytes, digests))
