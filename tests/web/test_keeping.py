"""Each way in which a browser's waiting moves can meet a game that has changed, one at a time."""

import shutil

import pytest
import pytest_asyncio

from data import receipts
from data.engines import sqlite_file
from data.errors import UnavailableError
from freecell.game import play
from freecell.rules import legal_moves
from tests.databases import rows
from tests.web.driving import call_games_by_number, id_of, winning_moves
from tests.web.node_browser import Browser

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAMES = """SELECT kind, status, g.moves FROM games g JOIN attempts a ON a.id = attempt
           WHERE g.player = 1 AND recorded > 0 ORDER BY g.id"""


@pytest_asyncio.fixture(loop_scope="session")
async def phone(host, sockets, clock):
    with Browser("phone", host, sockets, clock, skew=-5000) as browser:
        yield browser


@pytest.fixture
def go_offline(phone, ann, clock):
    """With the game that the command deals, and one deal fetched ahead."""

    async def go_offline(command):
        await ann.say(command)
        await phone.sign_in(ann)
        await phone.stock()
        await phone.cut()
        clock.advance(seconds=1)

    return go_offline


@pytest.fixture
def backup(host, ann, saves):
    """Returns what restores it."""

    def backup():
        copy = saves.with_name("backup")
        sqlite_file.backup(saves, copy)

        def put_back():
            for each in saves.parent.glob(f"{saves.name}*"):
                each.unlink()
            shutil.copy(copy, saves)

        async def restore():
            await host.restart(put_back)
            ann.app = host.app

        return restore

    return backup


def make(browser, moves):
    for move in winning_moves(browser.position, browser.game["autoplay"])[:moves]:
        browser.move(move)


async def test_an_offline_deal_does_not_take_over_from_a_later_one(phone, ann, clock, go_offline):
    await go_offline("new 5")
    phone.call("deal")
    clock.advance(seconds=5)
    await ann.say("new 1")
    await ann.say("m 7 c1")
    await phone.sync()
    game = (await ann.say("m 7 c2")).game
    assert (game.origin.deal, game.moves) == (1, 2)


async def test_an_offline_deal_takes_nobody_out_of_a_race(phone, ann, bob, clock, go_offline):
    await go_offline("new 5")
    for seat, command in ((bob, "race"), (ann, "race join"), (bob, "race start")):
        await seat.say(command)
    clock.advance(seconds=5)
    phone.call("deal")
    make(phone, 2)
    await phone.sync()
    assert phone.game["kind"] == "race"
    assert len(phone.remarks) == 1


async def test_chat_is_told_when_a_later_offline_deal_takes_over(phone, ann, clock, go_offline):
    await go_offline("new 5")
    await ann.say("new 1")
    clock.advance(seconds=5)
    phone.call("deal")
    await phone.sync()
    reply = await ann.app.command(ann.caller, "m 7 c1")
    assert (reply.code, reply.game.origin.deal, reply.game.moves) == (
        *("stale", phone.game["deal"], 0),
    )


@pytest.mark.parametrize("elsewhere", ["board", "new 2"])
async def test_an_offline_restart_keeps_the_win(phone, ann, saves, clock, go_offline, elsewhere):
    await go_offline("new halfcell 1")
    phone.win()
    won_in = phone.game["moves"]
    phone.call("restart")
    make(phone, 1)
    clock.advance(seconds=5)
    await ann.say(elsewhere)
    await phone.sync()
    assert rows(saves, GAMES) == [("casual", "won", won_in), ("casual", "playing", 1)]


async def test_an_offline_puzzle_keeps_its_tries(phone, ann, clock, go_offline):
    await go_offline("puzzle daily")
    puzzle = id_of(phone.game)
    for _ in range(4):
        phone.move()
        phone.go(-1)
    clock.advance(seconds=5)
    answer = (await ann.stored()).line or winning_moves(phone.position, phone.game["autoplay"])
    for move in answer:
        phone.move(move)
    clock.advance(seconds=5)
    await ann.say("new")
    await phone.sync()
    game = (await ann.say(f"resume {puzzle}")).game
    assert (game.status, game.tries) == ("won", 5)


async def test_after_a_restore_no_move_lands_in_the_daily(phone, ann, saves, clock, backup):
    await ann.say("new 1")
    await phone.sign_in(ann)
    restore = backup()
    await ann.say("new 3")
    await phone.listen()
    await phone.cut()
    make(phone, 3)
    await restore()
    clock.advance(seconds=5)
    daily = (await ann.say("daily")).game
    assert daily.id == id_of(phone.game)
    await phone.sync()
    assert (await ann.say("board")).game == daily
    assert rows(saves, GAMES) == [("casual", "playing", 3)]


async def test_a_game_that_a_restore_erased_comes_back_won(phone, ann, backup):
    await ann.say("new 1")
    await phone.sign_in(ann)
    restore = backup()
    await ann.start("new halfcell 3")
    await phone.listen()
    await phone.cut()
    phone.win()
    await restore()
    await phone.sync()
    game = (await ann.say("board")).game
    assert (game.origin.deal, game.status, (await ann.stats())["won"]) == (3, "won", 1)


async def test_a_win_whose_answer_is_lost_counts_once_after_a_sign_out(phone, ann, go_offline):
    await go_offline("new halfcell 1")
    phone.call("deal")
    phone.win()
    await phone.connect()
    while len((await phone.send())["actions"]) == 1:
        phone.receive()
    await ann.say("web signout")
    await phone.kill()
    await phone.sign_in(ann)
    await phone.sync()
    stats = await ann.stats()
    assert (stats["played"], stats["won"]) == (1, 1)


async def test_moves_that_a_browser_forgot_and_made_again_are_stored_once(phone, ann, saves, clock):
    await ann.say("new 1")
    await phone.sign_in(ann)
    line = winning_moves(phone.position, phone.game["autoplay"])
    clock.advance(minutes=2)
    for move in line[:12]:
        phone.move(move)
    await phone.sync()
    await phone.kill(forgetting=60)
    assert phone.game["moves"] == 0
    for move in line[:13]:
        phone.move(move)
    await phone.sync()
    assert rows(saves, GAMES) == [("casual", "playing", 13)]


async def test_four_hundred_waiting_actions_arrive_at_once(phone, ann, go_offline):
    await go_offline("new 1")
    phone.move()
    for _ in range(200):
        phone.go(-1)
        phone.go(1)
    await phone.sync()
    game = (await ann.say("board")).game
    assert (game.moves, game.undos) == (1, 200)


async def test_moves_wait_out_a_locked_database_without_a_refusal(
    phone, ann, go_offline, monkeypatch
):
    async def locked(*_):
        raise UnavailableError("locked")

    await go_offline("new 1")
    make(phone, 2)
    await phone.connect()
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "store", locked)
        await phone.send()
    assert phone.in_flight[-1] == {"type": "unsaved", "wait": True}
    await phone.sync()
    assert (await ann.say("board")).game.moves == 2


@pytest.mark.parametrize(
    ("commands", "cells", "autoplay", "level"),
    [
        (["new 2 cells", "new 4 cells"], 4, "safe", "any"),
        (["new 3 cells", "autoplay off"], 3, "off", "any"),
        (["new hard"], 4, "safe", "hard"),
    ],
)
async def test_an_offline_deal_is_like_the_last(phone, ann, commands, cells, autoplay, level):
    await ann.say("new 1")
    await phone.sign_in(ann)
    for command in commands:
        await ann.say(command)
        await phone.listen()
        await phone.stock()
    assert phone.call("deal")
    await phone.sync()
    game = (await ann.say("board")).game
    assert (game.variant.cells, game.autoplay) == (cells, autoplay)
    assert phone.game["nextDeal"]["level"] == level


async def test_a_streak_follows_when_games_were_won_and_not_when_they_arrive(
    phone, ann, clock, go_offline
):
    for number in (1, 2):
        await ann.say(f"new halfcell {number}")
        await ann.win()
    await go_offline("new halfcell 3")
    make(phone, 1)
    await phone.sync()
    await phone.cut()
    phone.win(seconds_each=1)
    clock.advance(seconds=5)
    await ann.start("new halfcell 4")
    await phone.sync()
    stats = await ann.stats()
    assert (stats["won"], stats["streak"]) == (3, 3)


async def test_time_on_a_win_screen_is_not_the_next_games(phone, ann, clock, go_offline):
    await go_offline("new halfcell 1")
    phone.win()
    clock.advance(seconds=52)
    phone.call("deal")
    clock.advance(seconds=10)
    phone.win()
    await phone.sync()
    assert (await ann.say("board")).game.seconds == pytest.approx(10)


async def test_time_counts_once_when_chat_and_the_table_take_turns(phone, ann, clock):
    await ann.say("new halfcell 1")
    await phone.sign_in(ann)
    clock.advance(seconds=10)
    make(phone, 1)
    await phone.sync()
    clock.advance(seconds=20)
    await ann.start("board")
    await phone.listen()
    clock.advance(seconds=5)
    phone.win()
    await phone.sync()
    assert (await ann.say("board")).game.seconds == pytest.approx(35, abs=0.01)


async def test_hiding_the_page_stops_the_clock_and_keeps_its_time(phone, ann, clock):
    await ann.say("new halfcell 1")
    await phone.sign_in(ann)
    make(phone, 1)
    clock.advance(seconds=30)
    phone.call("show", False)
    await phone.sync()
    clock.advance(minutes=5)
    await phone.listen()
    phone.call("show", True)
    clock.advance(seconds=4)
    phone.win()
    await phone.sync()
    assert (await ann.say("board")).game.seconds == pytest.approx(34, abs=0.01)


async def test_moves_are_never_made_on_cards_that_chat_has_changed(phone, ann, saves, go_offline):
    """The waiting move would be legal on chat's cards too, and both lines are equally long."""
    await go_offline("new 1")
    start = phone.position
    mine, theirs = legal_moves(start)[0], "m 8 c4"
    phone.move(mine)
    in_chat = (await ann.say(theirs)).game
    await phone.sync()
    assert rows(saves, GAMES) == [("casual", "playing", 1)] * 2
    assert (await ann.say("resume 2")).game.position == play(start, mine, in_chat.autoplay).position


async def test_a_released_pages_move_is_not_doubled_if_its_answer_was_lost(phone, ann, saves):
    await ann.say("new 1")
    await phone.sign_in(ann)
    await phone.cut()
    moves = [{"source": str(column), "target": f"c{column}", "count": 1} for column in (1, 2)]
    queue = [
        {"kind": "move", "moves": [move], "id": number, "seconds": 1}
        for number, move in enumerate(moves, 1)
    ]
    old_fields = ("title", "variant", "deal", "autoplay", "opening", "par", "kind")
    game = {name: phone.game[name] for name in old_fields} | {"steps": [], "moves": 0}
    game |= {"id": id_of(phone.game), "version": 1}
    await ann.say("m 1 c1")
    await call_games_by_number(phone.host)
    phone.call("takeOver", {"game": game, "queue": queue, "profile": None})
    await phone.kill()
    await phone.sync()
    assert rows(saves, GAMES) == [("casual", "playing", 2)]


@pytest.mark.parametrize("aside", ["new 2", "daily", "puzzle"])
async def test_the_way_back_needs_no_connection(phone, ann, go_offline, aside):
    own = (await ann.start("new 1")).game
    await go_offline(aside)
    phone.call("deal")
    phone.call("goBack")
    assert phone.position == own.position
    await phone.sync()
    assert (await ann.say("board")).game == own
