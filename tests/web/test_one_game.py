"""The table and chat are one game: each action counts once, and no secret reaches a page."""

import asyncio
import json
from contextlib import closing

import pytest

from bot.app import Application
from bot.service.resources import Resources
from data.engines import open_database
from freecell.game import play
from tests.app.conftest import CHANNEL, Seat
from tests.databases import rows
from tests.web.driving import link_for, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")


def keep(socket, game, steps, **changes):
    action = {"kind": "keep", "id": next(socket.ids), "seconds": 90, "undos": 0, "steps": steps}
    return action | {"game": game.id, "version": game.version} | changes


def written_win(game):
    return [
        {
            "source": str(move.source),
            "target": str(move.target),
            "count": move.count,
            "automatic": [str(each.source) for each in play(before, move, game.autoplay).automatic],
        }
        for before, move in winning_steps(game)
    ]


@pytest.mark.engines
async def test_a_repeat_counts_once_whatever_happened_in_between(host, ann, sockets):
    await ann.say("new 1")
    first = await sockets.greet(await link_for(ann))
    second, on = await sockets.greet(host.address, first.session), first.on
    actions = [first.move(1, "c1"), {"kind": "go", "id": 2, "seconds": 1, "to": 0}]
    actions.append(first.move(2, "c2") | {"id": 3})
    both = await asyncio.gather(first.act(*actions[:2], **on), second.act(*actions, **on))
    assert ["stopped" in each for each in both] == [False, False]
    await ann.say("m 3 c3")
    third = await sockets.greet(host.address, first.session)
    for socket in (first, third):
        saved = await socket.act(*actions, **on)
        assert (saved["done"], "stopped" in saved, saved["state"]["game"]["moves"]) == (3, False, 2)
    game = (await ann.say("board")).game
    assert (game.moves, game.undos, game.version) == (2, 1, on["version"] + 4)


async def test_a_repeated_deal_is_dealt_once(host, ann, sockets, saves):
    await ann.say("new 1")
    first = await sockets.greet(await link_for(ann))
    second = await sockets.greet(host.address, first.session)
    deal = {"kind": "deal", "variant": "bakers", "cells": 3, "deal": 5, "autoplay": "off"}
    actions = [deal | {"id": next(first.ids), "seconds": 0}, first.move(1, "c1")]
    for socket in (first, second):
        assert (await socket.act(*actions))["done"] == 2
    assert rows(saves, "SELECT moves FROM games ORDER BY id") == [(0,), (1,)]


async def test_a_stale_or_illegal_move_stops_those_after_it(ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    on = socket.on
    saved = await socket.act(socket.move(1, "c1"), socket.move(2, "c1"), socket.move(3, "c2"))
    assert (saved["done"], saved["stopped"]["wait"]) == (1, False)
    assert "already holds" in saved["stopped"]["text"]
    assert "moved on" in (await socket.act(socket.move(3, "c2"), **on))["stopped"]["text"]
    beyond = {"kind": "go", "id": 9, "seconds": 0, "to": 2}
    assert "nothing to redo" in (await socket.act(beyond))["stopped"]["text"]
    assert (await ann.say("board")).game.moves == 1


@pytest.mark.engines
async def test_a_kept_line_is_a_game_of_its_own_and_counts_once(ann, sockets):
    game = (await ann.say("new 1")).game
    socket, steps = await sockets.greet(await link_for(ann)), written_win(game)
    await ann.say("m 8 c4")
    action = keep(socket, game, steps, undos=2)
    for _ in range(2):
        assert "stopped" not in await socket.act(action)
    listed = (await ann.say("games")).facts["games"]
    assert [(each["status"], each["moves"]) for each in listed] == [
        ("playing", 1),
        ("won", len(steps)),
    ]
    assert (await ann.say("board")).game.id == game.id
    await ann.win()
    stats = await ann.stats()
    assert (stats["played"], stats["won"]) == (1, 1)
    kept = (await ann.say(f"resume {listed[1]['id']}")).game
    assert (kept.seconds, kept.undos) == (90, 2)


async def test_a_line_goes_into_its_own_game_if_that_is_only_put_away(ann, sockets):
    game = (await ann.say("new 1")).game
    socket, steps = await sockets.greet(await link_for(ann)), written_win(game)
    other = (await ann.say("new 2")).game
    for length in (5, 3):
        await socket.act(keep(socket, game, steps[:length]))
    listed = (await ann.say("games")).facts["games"]
    assert {each["id"]: each["moves"] for each in listed} == {game.id: 5, other.id: 0}
    assert socket.game["id"] == other.id


async def test_a_kept_line_is_checked(ann, bob, sockets):
    others, game = (await bob.say("new 1")).game, (await ann.say("daily")).game
    socket = await sockets.greet(await link_for(ann))
    unplayed = [step | {"automatic": []} for step in written_win(game)]
    for action, why in (
        (keep(socket, others, written_win(others)), "deleted"),
        (keep(socket, game, unplayed), "do not fit"),
    ):
        assert why in (await socket.act(action))["stopped"]["text"]
    assert [(await each.say("board")).game for each in (ann, bob)] == [game, others]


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
            assert "bob · resigned" in (await shown(bob, "resign"))["game"]["notes"][0]
            await ann.say("web signout")
            assert (await socket.next("refused"))["code"] == "signed_out"


async def test_an_idle_table_is_sent_nothing(ann, bob, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    assert "state" not in await socket.act(socket.move(1, "c1"))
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
    assert socket.game["open"]
    assert str(number) not in json.dumps(socket.received)


async def test_a_hint_gives_one_move_of_its_line(ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    hint = (await socket.ask("hint"))["hint"]
    await socket.ask("check")
    await socket.send(type="ahead", variant="freecell", cells=4)
    await socket.next("answer")
    assert hint["source"] == str((await ann.stored()).line[0].source)
    assert json.dumps(socket.received).count('"source"') == 1
