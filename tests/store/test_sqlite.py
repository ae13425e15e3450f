"""The SQLite file: its settings, permissions, checks and backups, and shared commits."""

import asyncio
import os
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from data.engines import copying, latest_schema, open_database, sqlite_file, sqlite_writer
from data.errors import StoreError, UnavailableError
from tests.databases import rows, run_sql

IDS = "SELECT id FROM servers ORDER BY id"


async def add(database, number, prefix="!"):
    async with database.write() as tx:
        await tx.execute("INSERT INTO servers (id, prefix) VALUES ($1, $2)", number, prefix)


async def test_commits_are_synced_and_deleted_bytes_are_overwritten(saves):
    async with open_database(saves) as database, database.write() as tx:
        names = ("journal_mode", "synchronous", "secure_delete", "foreign_keys")
        assert [(await tx.one(f"PRAGMA {name}"))[0] for name in names] == ["wal", 2, 1, 1]


async def test_scrubbing_leaves_no_deleted_bytes_in_any_file(saves):
    def found():
        return any(b"Unmistakable" in path.read_bytes() for path in saves.parent.iterdir())

    async with open_database(saves) as database:
        await add(database, 1, "Unmistakable")
        async with database.write() as tx:
            await tx.execute("DELETE FROM servers")
        assert found()
        await database.scrub()
        assert not found()


async def test_every_file_is_readable_by_its_owner_alone(saves):
    usual = os.umask(0o022)
    try:
        sqlite_file.prepare(saves, 1)
        async with open_database(saves) as database:
            await add(database, 1)
            sqlite_file.backup(saves, saves.with_name("copy"))
            modes = {path.name: path.stat().st_mode & 0o777 for path in saves.parent.iterdir()}
    finally:
        os.umask(usual)
    names = ["copy", *(f"saves.db{end}" for end in ("", "-wal", "-shm", ".schema1.bak"))]
    assert modes == dict.fromkeys(names, 0o600)


def garbage(path):
    path.write_bytes(b"not a database" * 100)


def newer(path):
    sqlite_file.prepare(path)
    run_sql(path, "PRAGMA user_version = 999")


def foreign(path):
    run_sql(path, "CREATE TABLE recipes (name)")


def torn(path):
    sqlite_file.prepare(path)
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (garbage, "is damaged"),
        (torn, "is damaged"),
        (newer, "newer release"),
        (foreign, "not a freecell-bot"),
    ],
)
async def test_an_unusable_file_is_refused_untouched(saves, make, advice):
    make(saves)
    before = saves.read_bytes()
    with pytest.raises(StoreError, match=advice):
        async with open_database(saves):
            pass
    assert saves.read_bytes() == before


def test_a_migration_makes_a_backup_first(saves):
    sqlite_file.prepare(saves, 1)
    run_sql(saves, "INSERT INTO players (id) VALUES (7)")
    sqlite_file.prepare(saves)
    backup = saves.with_name("saves.db.schema1.bak")
    assert (sqlite_file.check(backup), sqlite_file.check(saves)) == (1, latest_schema())
    assert rows(backup, "SELECT id FROM players") == rows(saves, "SELECT id FROM players") == [(7,)]


async def test_a_backup_cannot_overwrite_the_database(saves):
    sqlite_file.prepare(saves)
    for name in ("saves.db", "saves.db-wal"):
        with pytest.raises(StoreError, match="the database itself"):
            await copying.backup(saves, saves.with_name(name), print, force=True)


@pytest.fixture
def shared_commits(monkeypatch):
    monkeypatch.setattr(sqlite_writer, "_SHARING_SECONDS", 60)


@pytest.mark.usefixtures("shared_commits")
async def test_writes_that_wait_together_appear_together_and_none_is_answered_before(saves):
    async def add_and_look(number):
        await add(database, number)
        return len(rows(saves, IDS))

    async with open_database(saves) as database:
        assert await asyncio.gather(*map(add_and_look, range(5))) == [5] * 5


@pytest.mark.usefixtures("shared_commits")
async def test_when_a_shared_commit_is_lost_no_write_in_it_is_reported_made(saves):
    async with open_database(saves) as database:
        lose_all = "SELECT RAISE(ROLLBACK, 'disk trouble')"
        run_sql(
            saves,
            f"CREATE TRIGGER t BEFORE INSERT ON servers WHEN new.id = 1 BEGIN {lose_all}; END",
        )
        writes = (add(database, number) for number in range(3))
        first, spoiling, later = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(first, UnavailableError)
    assert "disk trouble" in str(spoiling)
    assert (later, rows(saves, IDS)) == (None, [(2,)])


async def test_reads_go_on_and_a_ping_fails_while_another_program_holds_the_lock(
    saves, monkeypatch
):
    monkeypatch.setattr(sqlite_writer, "LOCK_SECONDS", 0.05)
    async with open_database(saves) as database:
        with closing(sqlite3.connect(saves)) as other:
            other.execute("BEGIN IMMEDIATE")
            async with database.read() as tx:
                assert await tx.all(IDS) == []
            with pytest.raises(UnavailableError, match="locked"):
                await database.ping()
        await database.ping()


async def test_a_ping_really_writes(saves):
    async with open_database(saves) as database:
        await database.scrub()
        await database.ping()
        assert saves.with_name("saves.db-wal").stat().st_size > 0


async def test_time_behind_our_own_writes_is_not_counted_as_waiting_for_a_lock(saves, monkeypatch):
    monkeypatch.setattr(sqlite_writer, "LOCK_SECONDS", 0.5)
    begin, loop = aiosqlite.Connection.execute_fetchall, asyncio.get_running_loop()

    def locked_out_for_a_moment(connection, sql, *args):
        if sql == "BEGIN IMMEDIATE":
            monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", begin)
            other.execute("BEGIN IMMEDIATE")
            loop.call_later(0.05, other.rollback)
        return begin(connection, sql, *args)

    async with open_database(saves) as database:
        with closing(sqlite3.connect(saves)) as other:
            async with database.write():
                queued = asyncio.create_task(add(database, 1))
                await asyncio.sleep(0.6)
                monkeypatch.setattr(
                    aiosqlite.Connection, "execute_fetchall", locked_out_for_a_moment
                )
            await queued
    assert rows(saves, IDS) == [(1,)]
