from contextlib import closing

import pytest

from bot.app import Application
from bot.service.boards import acting
from bot.service.boards.own import own_game
from bot.service.caller import Caller
from bot.service.player import Player
from bot.service.resources import Resources
from data.engines import latest_schema, open_database, postgres_transactions
from data.engines.copying import backup
from data.engines.migrations import tables
from data.errors import ConflictError
from tests.databases import rows, run_sql, stored_save

ANN = Caller(1, "ann", server=100, channel=200, bot_can_post_in=lambda channel: True)
BOB = Caller(2, "bob", server=100, channel=200)
FAILING_RESULTS = {
    "sqlite": "CREATE TRIGGER t BEFORE INSERT ON results BEGIN SELECT json('{'); END",
    "postgresql": """
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER t BEFORE INSERT ON results EXECUTE FUNCTION fail()""",
}


async def say(app, caller, *texts):
    for text in texts:
        reply = await app.command(caller, text)
        assert reply.ok, reply.text
    return reply


@pytest.mark.engines
async def test_a_move_is_on_disk_when_it_is_answered(app, saves):
    reply = await say(app, ANN, "new 1", "m 3 c1")
    async with open_database(saves) as other:
        assert (await stored_save(other, ANN.id)).step == reply.game.step


@pytest.mark.engines
@pytest.mark.parametrize(
    "change",
    [lambda board: acting.undo(board, 1), acting.hint, acting.check, acting.restart, acting.resign],
)
async def test_a_write_decided_on_an_old_version_changes_nothing(app, change):
    await say(app, ANN, "new 1", "m 3 c1")
    outdated = Player(app.resources, ANN)
    await outdated.load()
    new = (await say(app, ANN, "m 4 c2")).game
    with pytest.raises(ConflictError):
        await change(own_game(outdated))
    assert (await say(app, ANN, "board")).game == new


@pytest.mark.engines
async def test_a_win_and_its_record_are_one_transaction(app, saves, engine):
    await say(app, ANN, "new halfcell 1", "hint")
    line = (await stored_save(app.resources.database, ANN.id)).line
    for _ in line[1:]:
        await say(app, ANN, (await say(app, ANN, "hint")).facts["hint"]["command"])
    last = await say(app, ANN, "hint")
    run_sql(saves, FAILING_RESULTS[engine])
    assert "was not made" in (await app.command(ANN, last.facts["hint"]["command"])).text
    assert (await say(app, ANN, "board")).game == last.game


async def set_on_writer(app, pragma):
    async with app.resources.database.write() as tx:
        await tx.all(pragma)


async def test_a_full_database_refuses_the_move_and_recovers(app):
    await say(app, ANN, "new 1", "m 3 c1")
    async with app.resources.database.write() as tx:
        # Migrations leave free pages behind, which the move would otherwise use.
        await tx.execute("CREATE TABLE filler (bytes)")
        await tx.execute("INSERT INTO filler VALUES (zeroblob(100000))")
    await set_on_writer(app, "PRAGMA max_page_count = 1")
    shuffle = "m " + ", ".join(["c1 c2, c2 c1"] * 100)
    assert "the move was not made" in (await app.command(ANN, shuffle)).text
    assert (await say(app, ANN, "board")).game.moves == 1
    await set_on_writer(app, "PRAGMA max_page_count = 1000000")
    assert (await say(app, ANN, shuffle)).game.moves == 201


async def test_a_read_only_database_refuses_the_move_but_shows_the_board(app):
    await say(app, ANN, "new 1")
    await set_on_writer(app, "PRAGMA query_only = ON")
    assert "the move was not made" in (await app.command(ANN, "m 3 c1")).text
    assert (await say(app, ANN, "board")).game.moves == 0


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
@pytest.mark.engines
async def test_one_unreadable_save_affects_that_save_only(app, saves, engine, damage):
    if engine == "postgresql" and "x'ff" in damage:
        damage = "UPDATE steps SET step = '\ufffd' WHERE game = 2"
    await say(app, ANN, "new halfcell 1", "new freecell 1", "m 3 c1")
    await say(app, BOB, "new 1")
    run_sql(saves, damage)
    assert "cannot read that saved game" in (await app.command(ANN, "m 4 c")).text
    await say(app, BOB, "m 3 c1")
    await say(app, ANN, "stats", "switch halfcell", "m 1 c", "new freecell 2", "m 1 c")


@pytest.mark.engines
async def test_forgetting_leaves_nothing_of_the_player(app, saves, tmp_path):
    player = Caller(987654321987654321, "Unmistakable", "de", server=100, channel=200)
    await say(app, ANN, "new 1", "race")
    await say(app, player, "race join", "race start", "new 1", "daily", "settings theme wine")
    await say(app, player, "forget", "forget cancel")
    assert (await say(app, player, "forget confirm")).game is not None
    await say(app, player, "board", "forget confirm", "forget confirm")
    for table in tables(latest_schema()):
        assert str(player.id) not in str(rows(saves, table.select)), table.name
    assert not any(b"Unmistakable" in path.read_bytes() for path in tmp_path.iterdir())
    assert (
        rows(saves, "SELECT count(*) FROM games")
        == rows(saves, "SELECT count(DISTINCT game) FROM steps")
        == [(2,)]
    )
    await say(app, ANN, "switch freecell", "m 3 c1")


@pytest.mark.engines
async def test_a_backup_taken_during_play_restores_whole(app, saves, tmp_path):
    before = (await say(app, ANN, "new 1", "m 3 c1, 4 c2")).game
    await backup(saves, tmp_path / "copy.db", lambda done, total: None)
    await say(app, ANN, "m 5 c3")
    async with open_database(tmp_path / "copy.db") as database:
        with closing(Resources(database)) as resources:
            assert (
                await say(Application(resources), ANN, "undo 2", "redo 9")
            ).game.step == before.step


@pytest.mark.engines("postgresql")
@pytest.mark.usefixtures("compiled")
async def test_out_of_reach_of_the_server_a_player_is_told_only_what_is_known(
    proxy, proxied, monkeypatch
):
    monkeypatch.setattr(postgres_transactions, "SETTLE_SECONDS", 0.3)
    async with open_database(proxied) as database:
        with closing(Resources(database)) as resources:
            app = Application(resources)
            await say(app, ANN, "new 1")
            proxy.at_commit = "answer"
            proxy.after_fault = lambda: setattr(proxy, "refusing", True)
            assert "cannot tell whether" in (await app.command(ANN, "m 3 c1")).text
            await proxy.drop_all()
            assert "was not made" in (await app.overhear(ANN, "m 4 c2")).text
            assert await app.overhear(ANN, "good morning") is None
            assert await app.overhear(BOB, "m 4 c2") is None
            proxy.refusing = False
            assert (await say(app, ANN, "board")).game.moves == 1
