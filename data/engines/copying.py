"""Copying every save from one database to another, and backups."""

import hashlib
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack
from pathlib import Path

from data.engines import migrations, sqlite_file
from data.engines.address import Address
from data.engines.bulk import Batch, Bulk, loading, snapshot
from data.engines.migrations import Table, tables
from data.errors import StoreError

# Called with the work done and the work in all.
Progress = Callable[[int, int], None]


async def copy(source: Address, target: Address, progress: Progress) -> dict[str, int]:
    """All or nothing, into a target without data, at the latest schema. Gives the rows by table."""
    await _require_empty(source, target)
    try:
        async with AsyncExitStack() as stack:
            reader = await stack.enter_async_context(snapshot(source))
            if reader.version < migrations.latest():
                migrated = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "migrated.db"
                await _write_file(reader, migrated, progress)
                sqlite_file.prepare(migrated, back_up=False)
                reader = await stack.enter_async_context(snapshot(migrated))
            if isinstance(target, Path):
                sqlite_file.prepare(target)
            async with loading(target) as writer:
                await _refuse_data(writer, target)
                return await _transfer(reader, writer, progress)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot copy {source} to {target}: {error}.") from error


async def backup(source: Address, file: Path, progress: Progress) -> None:
    """One moment's state as a SQLite file, even while the bot runs. It is whole or absent."""
    if isinstance(source, Path):
        sqlite_file.backup(source, file)
        return
    try:
        async with snapshot(source) as reader:
            await _write_file(reader, file, progress)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot back up {source} to {file}: {error}.") from error


async def _write_file(reader: Bulk, file: Path, progress: Progress) -> None:
    with sqlite_file.replacing(file) as partial:
        sqlite_file.prepare(partial, reader.version)
        async with loading(partial) as writer:
            await _transfer(reader, writer, progress)


async def _require_empty(source: Address, target: Address) -> None:
    """Before a file is prepared, so that one which is refused has not been migrated."""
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
    """A sum, since the engines return rows in different orders."""
    digests = (hashlib.blake2b(repr(row).encode(), digest_size=16).digest() for row in batch)
    return sum(map(int.from_bytes, digests))
