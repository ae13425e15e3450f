"""A host's mistakes around backups, upgrades and settings, none of which may cost a game."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from data import engines
from data.engines import migrations, open_database, parse_address, postgres_setup, sqlite_file
from data.engines.copying import backup, copy
from data.errors import StoreError, UnavailableError
from tests.databases import rows, run_sql
from tests.postgres import PASSWORD
from tests.store.releases import FOLDER, caller, opened

RELEASED = FOLDER / "1.1.0.sqlite"


def quietly(done, total):
    pass


async def deal_in(saves):
    async with opened(saves) as app:
        assert (await app.command(caller(1), "new 1")).ok
    run_sql(saves, f"UPDATE attempts SET dealt_at = {abs(hash(str(saves))) % 10**9}")


@pytest.mark.engines
@pytest.mark.usefixtures("compiled")
async def test_a_backup_replaces_only_an_earlier_backup_of_the_same_saves(saves, tmp_path):
    notes, other, others, running, own = (tmp_path / name for name in "abcde")
    notes.write_text("milk, eggs")
    for database in (saves, other):
        await deal_in(database)
    await backup(other, others, quietly)
    await backup(saves, own, quietly)
    await copy(own, running, quietly)
    for file in (notes, other, others, running):
        before = file.read_bytes()
        with pytest.raises(StoreError, match="--force"):
            await backup(saves, file, quietly)
        assert file.read_bytes() == before
    await deal_in(saves)
    await backup(saves, own, quietly)
    await backup(saves, notes, quietly, force=True)
    assert [rows(file, "SELECT count(*) FROM games") for file in (own, notes)] == [[(2,)]] * 2


async def test_a_backup_by_an_earlier_release_is_replaced_but_not_by_an_empty_one(tmp_path):
    saves, empty, file = (tmp_path / name for name in "abc")
    for each in (saves, file):
        shutil.copy(RELEASED, each)
    for each in (saves, empty):
        sqlite_file.prepare(each)
    with pytest.raises(StoreError, match="--force"):
        await backup(empty, file, quietly)
    await backup(saves, file, quietly)
    assert sqlite_file.check(file) == migrations.latest()


async def test_a_stopped_copy_leaves_nothing_and_a_killed_ones_remains_go_next_time(tmp_path):
    def stop(done, total):
        if any(tmp_path.iterdir()):
            raise InterruptedError

    with pytest.raises(StoreError):
        await copy(RELEASED, tmp_path / "new.db", stop)
    assert list(tmp_path.iterdir()) == []
    for name in ("new.db.123.partial", "new.db.123.partial-wal"):
        (tmp_path / name).write_text("players' data")
    await backup(RELEASED, tmp_path / "new.db", quietly)
    assert [each.name for each in tmp_path.iterdir()] == ["new.db"]


async def test_a_file_is_not_migrated_under_an_older_process(saves, monkeypatch):
    monkeypatch.setattr(sqlite_file, "ALONE_WITHIN_SECONDS", 0.3)
    sqlite_file.prepare(saves, 6)
    with closing(sqlite3.connect(saves)) as older:
        older.execute("SELECT * FROM players").fetchall()
        with pytest.raises(UnavailableError, match="another process"):
            sqlite_file.prepare(saves)
        assert sqlite_file.check(saves) == 6
    await asyncio.gather(*(asyncio.to_thread(sqlite_file.prepare, saves) for _ in range(3)))
    assert sqlite_file.check(saves) == migrations.latest()


@pytest.mark.engines("postgresql")
async def test_a_server_is_not_migrated_under_an_older_process(saves, monkeypatch):
    monkeypatch.setattr(postgres_setup, "ALONE_WITHIN_SECONDS", 0.3)
    with monkeypatch.context() as earlier:
        scripts = migrations.scripts()[:6]
        earlier.setattr(migrations, "scripts", lambda: scripts)
        async with open_database(saves):
            older = await asyncpg.connect(**postgres_setup.driver_arguments(saves))
    with pytest.raises(UnavailableError, match="another process"):
        await open_database(saves).__aenter__()
    assert await engines.check(saves) == 6
    await older.close()
    async with open_database(saves):
        assert await engines.check(saves) == migrations.latest()


@pytest.mark.engines
async def test_a_process_stops_writing_once_the_schema_has_moved_on(app, saves, caplog):
    await app.command(caller(1), "new 1")
    on_file = isinstance(saves, Path)
    run_sql(
        saves, "PRAGMA user_version = 99" if on_file else "UPDATE freecell_schema SET version = 99"
    )
    assert (await app.command(caller(1), "m 3 c1")).code == "not_saved"
    assert rows(saves, "SELECT moves FROM games") == [(0,)]
    assert "newer release" in caplog.text


async def test_an_old_sqlite_a_folder_and_a_mangled_path_are_named(saves, monkeypatch):
    with pytest.raises(StoreError, match="is a folder"):
        await engines.check(saves.parent)
    with pytest.raises(StoreError, match="leave the quotes out"):
        parse_address("C:\new\freecell.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs 3\.35"):
        await engines.check(saves)


@pytest.mark.engines("postgresql")
async def test_behind_a_pooler_each_failure_gets_its_own_advice(postgres, engine, monkeypatch):
    monkeypatch.setattr(postgres_setup, "CONNECT_SECONDS", 1)
    with postgres.pooler() as port:
        good = postgres.url(port=port)
        assert await engines.check(parse_address(good)) >= 0
        for address, advice, may_pass in (
            (good.replace(PASSWORD, "wrong"), "the password", False),
            (f"{good}options=-csearch_path%3Dx", "ALTER ROLE", False),
            (good.replace("/postgres?", "/down?"), "server is running", True),
        ):
            with pytest.raises(StoreError, match=advice) as caught:
                await engines.check(parse_address(address))
            assert isinstance(caught.value, UnavailableError) == may_pass


async def make_at_schema_6(saves, monkeypatch):
    with monkeypatch.context() as earlier:
        scripts = migrations.scripts()[:6]
        earlier.setattr(migrations, "scripts", lambda: scripts)
        await copy(RELEASED, saves, quietly)


@pytest.mark.engines("postgresql")
async def test_a_server_is_migrated_only_after_a_backup(saves, tmp_path, monkeypatch):
    await make_at_schema_6(saves, monkeypatch)
    games = sorted(rows(saves, "SELECT * FROM games"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (folder := tmp_path / "freecell-bot").write_text("in the way")
    with pytest.raises(StoreError, match="It was not migrated"):
        await open_database(saves).__aenter__()
    assert await engines.check(saves) == 6
    folder.unlink()
    async with open_database(saves):
        (made,) = folder.iterdir()
    assert (made.suffixes[-2:], made.stat().st_mode & 0o777) == ([".schema6", ".bak"], 0o600)
    assert sorted(rows(made, "SELECT * FROM games")) == games != []


@pytest.mark.engines("postgresql")
@pytest.mark.parametrize("upgraded", [False, True])
async def test_no_other_role_can_read_the_tables(saves, monkeypatch, upgraded):
    ((schema,),) = rows(saves, "SELECT current_schema()")
    role, everything = f'"Web {schema}"', f"ALL TABLES IN SCHEMA {schema}"
    run_sql(saves, f"CREATE ROLE {role}; GRANT USAGE ON SCHEMA {schema} TO {role}")
    run_sql(saves, f"ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT ALL ON TABLES TO {role}")
    if upgraded:
        await make_at_schema_6(saves, monkeypatch)
        run_sql(saves, f"GRANT SELECT ON {everything} TO PUBLIC")
    await deal_in(saves)
    granted = f"""SELECT table_name FROM information_schema.table_privileges
                  WHERE table_schema = '{schema}' AND grantee != current_user"""
    assert rows(saves, granted) == []
    run_sql(saves, f"GRANT SELECT ON {everything} TO {role}")
    other = await asyncpg.connect(**postgres_setup.driver_arguments(saves))
    assert await other.fetch("SELECT * FROM games")
    await other.execute(f"SET ROLE {role}")
    assert await other.fetch("SELECT * FROM games") == []
    await other.close()


@pytest.mark.engines
async def test_a_copy_is_refused_under_a_running_bot(saves, tmp_path, monkeypatch):
    monkeypatch.setattr(postgres_setup, "ALONE_WITHIN_SECONDS", 0.3)
    async with opened(saves) as app:
        await app.command(caller(1), "new 1")
        with pytest.raises(StoreError, match="Stop the bot first"):
            await copy(saves, tmp_path / "copy.db", quietly)
        assert not (tmp_path / "copy.db").exists()
        assert (await app.command(caller(1), "m 3 c1")).ok
    assert (await copy(saves, tmp_path / "copy.db", quietly))["games"] == 1
