import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.app import Application
from bot.commands.caller import Caller
from bot.service.resources import Resources
from data import changes, players, schema
from data.engines import open_database
from data.errors import ConflictError, StoreError

ANN = Caller(1, "ann", server=100, channel=200, bot_can_post_in=lambda channel: True)
BOB = Caller(2, "bob", server=100, channel=200)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


async def say(app, caller, *texts):
    for text in texts:
        reply = await app.command(caller, text)
        assert reply.ok, reply.text
    return reply


async def test_a_move_is_on_disk_when_it_is_answered(app, saves):
    reply = await say(app, ANN, "new 1", "m 3 c1")
    async with open_database(saves) as other:
        assert (await players.load(other, ANN.id)).save == reply.save


async def test_a_write_decided_on_an_old_version_changes_nothing(app):
    old = (await say(app, ANN, "new 1", "m 3 c1")).save
    new = (await say(app, ANN, "m 4 c2")).save
    with pytest.raises(ConflictError):
        await changes.seek(app.resources.database, old, 0, old.step, 0)
    assert (await say(app, ANN, "board")).save == new


async def test_a_win_and_its_record_are_one_transaction(app, saves):
    line = (await say(app, ANN, "new halfcell 1", "hint")).save.line
    for _ in line[1:]:
        await say(app, ANN, (await say(app, ANN, "hint")).facts["hint"]["command"])
    last = await say(app, ANN, "hint")
    run_sql(saves, "CREATE TRIGGER t BEFORE INSERT ON results BEGIN SELECT json('{'); END")
    assert "was not made" in (await app.command(ANN, last.facts["hint"]["command"])).text
    assert (await say(app, ANN, "board")).save == last.save


async def test_a_full_database_refuses_the_move_and_recovers(app):
    database = app.resources.database
    await say(app, ANN, "new 1", "m 3 c1")
    await database.execute_fetchall("PRAGMA max_page_count = 1")
    shuffle = "m " + ", ".join(["c1 c2, c2 c1"] * 100)
    assert "the move was not made" in (await app.command(ANN, shuffle)).text
    assert (await say(app, ANN, "board")).save.moves == 1
    await database.execute_fetchall("PRAGMA max_page_count = 1000000")
    assert (await say(app, ANN, shuffle)).save.moves == 201


async def test_a_read_only_database_refuses_the_move_but_shows_the_board(app):
    await say(app, ANN, "new 1")
    await app.resources.database.execute_fetchall("PRAGMA query_only = ON")
    assert "the move was not made" in (await app.command(ANN, "m 3 c1")).text
    assert (await say(app, ANN, "board")).save.moves == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET step = 'nonsense' WHERE game = 2",
        "UPDATE steps SET step = replace(step, 'A', 'B') WHERE game = 2",
        "UPDATE steps SET step = x'ff00' WHERE game = 2",
        "UPDATE steps SET step = CAST(x'ff' AS TEXT) WHERE game = 2",
        "DELETE FROM steps WHERE game = 2",
        "UPDATE games SET status = 'what' WHERE id = 2",
        "UPDATE attempts SET variant = 'spider' WHERE id = 2",
    ],
)
async def test_one_unreadable_save_affects_that_save_only(app, saves, damage):
    await say(app, ANN, "new halfcell 1", "new freecell 1", "m 3 c1")
    await say(app, BOB, "new 1")
    run_sql(saves, damage)
    assert "cannot read that saved game" in (await app.command(ANN, "m 4 c")).text
    await say(app, BOB, "m 3 c1")
    await say(app, ANN, "stats", "switch halfcell", "m 1 c", "new freecell 2", "m 1 c")


async def test_forgetting_leaves_nothing_of_the_player(app, saves):
    player = Caller(987654321987654321, "Unmistakable", "de", server=100, channel=200)
    await say(app, ANN, "new 1", "race")
    await say(app, player, "race join", "race start", "new 1", "daily", "settings theme wine")
    await say(app, player, "forget", "forget cancel")
    assert (await say(app, player, "forget confirm")).save is not None
    await say(app, player, "board", "forget confirm", "forget confirm")
    with closing(sqlite3.connect(saves)) as connection:
        assert str(player.id) not in "".join(connection.iterdump())
    assert not any(b"Unmistakable" in path.read_bytes() for path in saves.parent.iterdir())
    assert (
        rows(saves, "SELECT count(*) FROM games")
        == rows(saves, "SELECT count(DISTINCT game) FROM steps")
        == [(2,)]
    )
    await say(app, ANN, "switch freecell", "m 3 c1")


def garbage(path):
    path.write_bytes(b"not a database" * 100)


def newer(path):
    schema.connect(path).close()
    run_sql(path, "PRAGMA user_version = 999")


def foreign(path):
    run_sql(path, "CREATE TABLE recipes (name)")


def torn(path):
    schema.connect(path).close()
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


def test_a_migration_makes_a_backup_first(saves, monkeypatch):
    scripts = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: scripts[:1])
    schema.connect(saves).close()
    run_sql(saves, "INSERT INTO players (id) VALUES (7)")
    monkeypatch.undo()
    schema.connect(saves).close()
    backup = saves.with_name("saves.db.schema1.bak")
    assert (schema.check(backup), schema.check(saves)) == (1, len(scripts))
    assert rows(backup, "SELECT id FROM players") == rows(saves, "SELECT id FROM players") == [(7,)]


def test_a_failed_migration_changes_nothing(saves, monkeypatch):
    scripts = schema.migrations()
    schema.connect(saves).close()
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "DROP TABLE seats;\nNONSENSE;\n"])
    with pytest.raises(StoreError, match="Cannot set up"):
        schema.connect(saves)
    assert schema.check(saves) == len(scripts)
    assert rows(saves, "SELECT count(*) FROM seats") == [(0,)]


async def test_a_backup_taken_during_play_restores_whole(app, saves, tmp_path):
    before = (await say(app, ANN, "new 1", "m 3 c1, 4 c2")).save
    schema.backup(saves, tmp_path / "copy.db")
    await say(app, ANN, "m 5 c3")
    async with open_database(tmp_path / "copy.db") as database:
        with closing(Resources(database)) as resources:
            assert (
                await say(Application(resources), ANN, "undo 2", "redo 9")
            ).save.step == before.step
    with pytest.raises(StoreError, match="the database itself"):
        schema.backup(saves, saves)


async def test_writes_that_share_a_commit_fail_alone(app):
    old = (await say(app, ANN, "new 1", "m 3 c1")).save
    await say(app, ANN, "m 4 c2")
    other = (await say(app, BOB, "new 1", "m 3 c1")).save
    stale, sound = await asyncio.gather(
        *(changes.seek(app.resources.database, save, 0, save.step, 0) for save in (old, other)),
        return_exceptions=True,
    )
    assert isinstance(stale, ConflictError)
    assert (await say(app, ANN, "board")).save.undos == 0
    assert (await say(app, BOB, "board")).save.version == sound.version


async def test_when_a_shared_commit_is_lost_no_write_in_it_is_reported_made(app, saves):
    await say(app, ANN, "new 1")
    await say(app, BOB, "new 1")
    lose_all = "SELECT RAISE(ROLLBACK, 'disk trouble')"
    run_sql(
        saves, f"CREATE TRIGGER t BEFORE INSERT ON steps WHEN new.game = 2 BEGIN {lose_all}; END"
    )
    replies = await asyncio.gather(*(app.command(caller, "m 3 c1") for caller in (ANN, BOB)))
    assert [reply.ok for reply in replies] == [False, False]
    assert rows(saves, "SELECT moves FROM games") == [(0,), (0,)]
