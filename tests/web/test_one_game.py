"""The table and chat are one game: each action counts once, and no secret reaches a page."""

import asyncio
import json
from contextlib import closing

import pytest

from bot.app import Application
from bot.service.resources import Resources
from data.engines import open_database
from tests.app.conftest import CHANNEL, Seat
from tests.databases import rows
from tests.web.driving import act_message, go, hosting, link_for, move, winning_words

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.engines
async def test_a_repeat_counts_once_whatever_happened_in_between(host, ann, sockets):
    before = (await ann.say("new 1")).game
    first = await sockets.greet(await link_for(ann))
    second = await sockets.greet(host.address, first.session)
    actions = [move("1>c1>1"), go(0), move("2>c2>1")]
    short, whole = (act_message(first.game, "v", 0, *each) for each in (actions[:2], actions))

    async def answer(socket, message):
        await socket.send(**message)
        return await socket.next("saved", "unsaved")

    both = await asyncio.gather(answer(first, short), answer(second, whole))
    assert [each["type"] for each in both] == ["saved", "saved"]
    await ann.say("m 3 c3")
    await ann.say("web signout")
    third = await sockets.greet(await link_for(ann))
    assert (await answer(third, whole))["state"]["game"]["moves"] == 2
    game = (await ann.say("board")).game
    assert (game.moves, game.undos, game.version) == (2, 1, before.version + 4)


@pytest.mark.engines
async def test_two_processes_store_the_same_actions_once(host, ann, sockets, saves, clock):
    await ann.say("new 1")
    first = await sockets.greet(await link_for(ann))
    message = act_message(first.game, "v", 0, move("1>c1>1"), go(0), go(1), move("2>c2>1"))
    await ann.say("m 8 c4")
    async with hosting(saves, clock) as other:
        second = await sockets.greet(other.address, first.session)
        await asyncio.gather(first.send(**message), second.send(**message))
        assert [(await each.next("saved", "unsaved"))["type"] for each in (first, second)] == [
            *("saved", "saved")
        ]
    assert rows(saves, "SELECT moves FROM games ORDER BY id") == [(1,), (2,)]
    assert rows(saves, "SELECT undos FROM attempts") == [(1,)]


async def test_an_illegal_action_stops_those_after_it(ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    unsaved = await socket.act(move("1>c1>1"), move("2>c1>1"), move("3>c2>1"))
    assert (unsaved["wait"], "already holds" in unsaved["text"]) == (False, True)
    socket.visit = "another"
    assert "do not fit" in (await socket.act(go(2)))["text"]
    assert (await ann.say("board")).game.moves == 1


async def test_a_line_is_checked_and_reaches_only_its_players_games(ann, bob, sockets):
    others, game = (await bob.say("new 1")).game, (await ann.say("daily")).game
    socket, theirs = [await sockets.greet(await link_for(each)) for each in (ann, bob)]
    without_auto_play = [word.partition("+")[0] for word in winning_words(game)]
    assert "do not fit" in (await socket.act(move(*without_auto_play)))["text"]
    assert (await ann.say("board")).game == game
    socket.game = theirs.game
    await socket.act(move("1>c1>1"))
    assert (await bob.say("board")).game == others


@pytest.mark.parametrize(
    "claim", [{"kind": "casual", "deal": 5}, {"kind": "daily", "day": "2027-03-01"}]
)
async def test_cards_that_are_not_what_a_page_says_count_for_nothing(ann, bob, sockets, claim):
    game = (await bob.say("new 1")).game
    await ann.say("new 2")
    socket, theirs = [await sockets.greet(await link_for(each)) for each in (ann, bob)]
    message = act_message(theirs.game, "v", 0, move(*winning_words(game)))
    await socket.send(**message | {"source": message["source"] | claim})
    await socket.next("saved")
    assert "imported" in [each["kind"] for each in (await ann.say("games")).facts["games"]]
    assert (await ann.stats())["played"] == 0


async def test_a_casual_game_is_timed_by_the_page_and_a_contest_by_the_server(ann, sockets, clock):
    game = (await ann.say("new 1")).game
    socket = await sockets.greet(await link_for(ann))
    await socket.win(game)
    assert (await ann.say("board")).game.seconds == socket.game["moves"]
    await socket.ask("daily")
    clock.advance(minutes=30)
    await socket.win((await ann.say("board")).game)
    assert (await ann.say("board")).game.result.seconds == 30 * 60
    assert "ann" in (await ann.say("leaderboard")).text


async def test_a_daily_that_arrives_after_midnight_is_not_ranked(ann, sockets, clock):
    game = (await ann.say("daily")).game
    socket = await sockets.greet(await link_for(ann))
    clock.advance(days=1)
    await socket.win(game)
    assert "ann" not in (await ann.say("leaderboard yesterday")).text


async def test_a_first_win_is_announced_once_unless_it_is_private(host, ann, sockets):
    game = (await ann.say("new 1")).game
    socket = await sockets.greet(await link_for(ann))
    await socket.win(game)
    for command in ("undo", "redo", "new 2", f"resume {game.id}", "undo", "redo", "daily"):
        assert (await socket.ask(command))["ok"]
    await socket.win((await ann.say("board")).game)
    await socket.ask("settings private on")
    await socket.ask("new 3")
    await socket.win((await ann.say("board")).game)
    assert host.posts == [(ann.caller.id, CHANNEL, "board")]


@pytest.mark.engines
async def test_changes_in_another_process_reach_the_table(ann, bob, sockets, saves, clock):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))

    async def shown(seat, command):
        await seat.say(command)
        return (await socket.next("state"))["state"]

    async with open_database(saves) as database:
        with closing(Resources(database, clock)) as resources:
            ann, bob = (Seat(Application(resources), each.caller) for each in (ann, bob))
            assert (await shown(ann, "m 1 c1"))["game"]["moves"] == 1
            assert (await shown(ann, "settings theme blue"))["profile"]["colours"][
                "felt"
            ] == "#1b4f86"
            await ann.say("race")
            await bob.say("race join")
            assert "Race" in (await shown(bob, "race start"))["game"]["title"]
            await bob.say("board")
            racers = (await shown(bob, "resign"))["game"]["race"]["racers"]
            assert [each["name"] for each in racers if each["resigned"]] == ["bob"]
            await ann.say("web signout")
            assert (await socket.next("refused"))["code"] == "signed_out"


async def test_an_idle_table_is_sent_nothing(ann, bob, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    assert "state" not in await socket.act(move("1>c1>1"))
    await bob.start()
    with pytest.raises(TimeoutError):
        await socket.next("state", seconds=1.5)


@pytest.mark.parametrize("contest", ["daily", "race", "challenge"])
async def test_no_message_holds_a_hidden_deals_number(ann, bob, sockets, contest):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    ways_in = {
        "daily": [(ann, "daily")],
        "race": [(ann, "race"), (bob, "race join"), (ann, "race start")],
        "challenge": [(ann, "challenge"), (ann, "challenge play")],
    }
    for seat, command in ways_in[contest]:
        await seat.say(command)
    game, number = (await ann.say("board")).game, await ann.deal_number()
    asking = ("board", "games", "export", "export moves", "share", "replay", "stats", "check")
    await socket.ask("board")
    for command in asking:
        await socket.ask(command)
    await socket.win(game)
    for command in asking:
        await socket.ask(command)
    assert socket.game["attempt"]["closesAt"]
    assert str(number) not in json.dumps(socket.received)


async def test_a_hint_gives_one_move_of_its_line(ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    hint = (await socket.ask("hint"))["hint"]
    await socket.ask("check")
    await socket.send(type="ahead", variant="freecell", cells=4, level="any")
    await socket.next("answer")
    assert hint["source"] == str((await ann.stored()).line[0].source)
    assert json.dumps(socket.received).count('"source"') == 1
