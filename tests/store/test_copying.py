import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from data.engines import check, latest_schema, migrations, open_database
from data.engines.copying import backup, copy
from data.engines.migrations import tables
from data.errors import StoreError
from tests.databases import rows, run_sql, setting
from tests.loopback.process import environment
from tests.postgres import PASSWORD

pytestmark = pytest.mark.engines
RELEASED = Path(__file__).parent / "released/1.0.0.sqlite"


def quietly(done, total):
    pass


def contents(address):
    return {
        table.name: sorted(rows(address, table.select), key=repr)
        for table in tables(latest_schema())
    }


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path / "old.db"))


@pytest.fixture
async def source(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path / "source.db"))
    async with open_database(path):
        return path


async def test_an_old_database_goes_there_and_back_whole_and_is_left_untouched(
    old, source, saves, tmp_path
):
    shown = []
    await copy(old, saves, lambda *progress: shown.append(progress))
    await copy(saves, tmp_path / "back.db", quietly)
    assert contents(source) == contents(saves) == contents(tmp_path / "back.db")
    assert contents(saves)["steps"]
    assert shown[0][0] < shown[-1][0] == shown[-1][1]
    assert old.read_bytes() == RELEASED.read_bytes()
    assert not list(tmp_path.glob("old.db*.bak"))


async def test_a_deleted_games_id_is_not_handed_out_again(source, saves, tmp_path):
    [(highest,)] = rows(source, "SELECT max(id) FROM games")
    run_sql(source, f"PRAGMA foreign_keys = ON; DELETE FROM games WHERE id = {highest}")
    await copy(source, saves, quietly)
    await backup(saves, tmp_path / "back.db", quietly)
    for address in (saves, tmp_path / "back.db"):
        async with open_database(address) as database, database.write() as tx:
            (new,) = await tx.one(
                """INSERT INTO games (attempt, status, autoplay, moves, recorded)
                   SELECT min(id), 'playing', 'off', 0, 0 FROM attempts RETURNING id"""
            )
        assert new == highest + 1


async def test_a_new_table_is_copied_after_the_one_it_refers_to(
    source, saves, tmp_path, monkeypatch
):
    scripts = migrations.scripts()
    added = """CREATE TABLE clubs (id INTEGER PRIMARY KEY AUTOINCREMENT, founded REAL);
               ALTER TABLE players ADD COLUMN club INTEGER REFERENCES clubs;\n"""
    await copy(source, saves, quietly)
    monkeypatch.setattr(migrations, "scripts", lambda: [*scripts, added])
    await copy(saves, tmp_path / "newer.db", quietly)
    assert (await check(saves), await check(tmp_path / "newer.db")) == (
        len(scripts),
        len(scripts) + 1,
    )
    async with open_database(saves):
        run_sql(saves, "INSERT INTO clubs (founded) VALUES (0.1); UPDATE players SET club = 1")
    await copy(saves, tmp_path / "back.db", quietly)
    assert contents(tmp_path / "back.db") == contents(saves)
    assert contents(saves)["clubs"] == [(1, 0.1)]


async def test_a_target_may_have_tables_but_no_data(source, saves):
    async with open_database(saves):
        run_sql(saves, "INSERT INTO servers (id) VALUES (7)")
    before = contents(saves)
    with pytest.raises(StoreError, match="already holds data"):
        await copy(source, saves, quietly)
    assert contents(saves) == before
    run_sql(saves, "DELETE FROM servers")
    await copy(source, saves, quietly)


async def test_an_absent_source_is_refused_and_nothing_is_made(saves, tmp_path):
    for command in (copy, backup):
        with pytest.raises(StoreError, match="There is no database"):
            await command(saves, tmp_path / "new.db", quietly)
    assert not list(tmp_path.iterdir())


@pytest.mark.engines("sqlite")
async def test_a_copy_that_reads_back_differently_is_undone(source, saves):
    async with open_database(saves):
        spoil = "UPDATE games SET moves = 77 WHERE id = new.id"
        run_sql(saves, f"CREATE TRIGGER t AFTER INSERT ON games BEGIN {spoil}; END")
    with pytest.raises(StoreError, match="games read back differently"):
        await copy(source, saves, quietly)
    assert not any(contents(saves).values())


@pytest.mark.engines("postgresql")
async def test_damaged_text_is_carried_over_and_a_damaged_number_stops_the_copy(source, saves):
    run_sql(source, "UPDATE steps SET step = x'ff00'; UPDATE games SET par = 'many'")
    with pytest.raises(StoreError, match="games holds a value of the wrong type"):
        await copy(source, saves, quietly)
    assert await check(saves) == 0
    run_sql(source, "UPDATE games SET par = NULL")
    await copy(source, saves, quietly)
    assert rows(saves, "SELECT DISTINCT step FROM steps") == [("\ufffd\ufffd",)]


async def test_a_copy_is_of_one_moment_while_others_write(source, saves, tmp_path):
    def write_meanwhile(done, total):
        if rows(saves, "SELECT count(*) FROM steps") != [(0,)]:
            run_sql(saves, "DELETE FROM steps")

    await copy(source, saves, quietly)
    await copy(saves, tmp_path / "copy.db", write_meanwhile)
    assert contents(tmp_path / "copy.db") == contents(source) != contents(saves)


def test_the_commands_say_what_they_did_and_show_no_password(old, source, saves, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "bot", *arguments]
        options = {"env": environment(saves), "cwd": tmp_path, "text": True}
        done = subprocess.run(command, capture_output=True, check=False, **options)
        assert PASSWORD not in done.stdout + done.stderr
        return done.returncode, (done.stdout + done.stderr).split()[0]

    assert run("copy", "old.db", setting(saves)) == (0, "Copied")
    assert run("copy", "old.db", setting(saves)) == (2, str(saves))
    assert run("backup", "backup.db") == (0, "Backed")
    assert contents(tmp_path / "backup.db") == contents(source)
    assert (tmp_path / "backup.db").stat().st_mode & 0o777 == 0o600
    assert [path.name for path in tmp_path.glob("backup.db*")] == ["backup.db"]
