"""The shared board: its rules, and that it touches nobody's own game."""

import asyncio

import pytest

from bot.service import live
from bot.service.visibility import Address
from bot.views.reply import Tap
from data.live_messages import Live
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.app.conftest import taps_of
from tests.databases import rows
from tests.lines import commands_of, spoilt_game, winning_commands


@pytest.fixture
def manager(seat):
    return seat("mod", manages_server=True)


async def do(seat, action, board=None):
    board = board or (await seat.say("together")).board.facts.game
    command = f"together {action}" if action in {"restart", "end"} else action
    on = Address(board.id, board.version, "shared")
    return await seat.app.tap(seat.caller, Tap(command, on=on), command)


async def take_turns(seats, moves):
    for number, move in enumerate(moves):
        reply = await do(seats[number % len(seats)], move)
        assert reply.ok, reply.text
    return reply


async def test_anyone_moves_but_not_twice_running_within_a_minute(ann, bob, clock):
    own = (await ann.start("new 2")).game
    first = await ann.tap("6♠›c1", await ann.say("together 1"))
    assert first.in_place
    assert "**ann** moved 6♠›c1" in first.text
    clock.advance(seconds=59)
    early = await ann.tap("9♣›c2", first)
    assert (early.code, early.prefer_ephemeral, early.in_place) == ("together_wait", True, False)
    assert "1 second" in early.text
    clock.advance(seconds=1)
    assert (await ann.tap("9♣›c2", first)).ok
    assert (await take_turns([bob, ann], ["3 c3", "4 c4"])).board.facts.game.moves == 4
    assert await ann.chat("undo") is None
    assert await ann.chat("1 c") is None
    assert (await ann.say("board")).game == own
    assert not (await bob.app.command(bob.caller, "board")).ok


@pytest.mark.engines
async def test_two_taps_at_once_make_one_move(ann, bob, seat):
    board = await seat("cy").say("together 1")
    replies = await asyncio.gather(ann.tap("6♠›c1", board), bob.tap("9♣›c1", board))
    lost, won = sorted(replies, key=lambda reply: reply.ok)
    assert won.board.facts.game.moves == (await ann.say("together")).board.facts.game.moves == 1
    assert f"**{'ann' if won is replies[0] else 'bob'}** was first" in lost.text


@pytest.mark.engines
async def test_two_starts_at_once_make_one_board(ann, bob, saves):
    replies = await asyncio.gather(ann.say("together"), bob.say("together"))
    assert replies[0].board.facts.game.id == replies[1].board.facts.game.id
    assert "already has" in await ann.refused("together halfcell")
    assert (await ann.elsewhere(channel=201).say("together")).board.facts.game.id != replies[
        0
    ].board.facts.game.id
    assert (
        await do(bob.elsewhere(channel=201), "1 c", replies[0].board.facts.game)
    ).code == "together_none"


async def test_one_member_cannot_wreck_it(ann, bob, manager, clock):
    await ann.say("together 1")
    await take_turns([ann, bob], ["1 c1", "2 c2"])
    for action, why in {
        "undo": "not_your_move",
        "hint": "hint_soon",
        "rescue": "not_lost",
        "restart": "not_yours",
        "end": "not_yours",
        "3 c3, 4 c4": "one_move",
    }.items():
        assert (await do(ann, action)).code == f"together_{why}"
    assert (await do(bob, "undo")).board.facts.game.moves == 1
    assert [(await do(each, "undo")).ok for each in (ann, bob)] == [False, False]
    assert (await do(bob, "2 c2")).code == "together_wait"
    clock.advance(minutes=1)
    assert "asked for a hint:" in (await ann.say("together hint")).text
    assert "ended it" in (await manager.say("together end")).text
    await ann.say("together 3")
    assert not (await bob.chat("together end")).ok
    clock.advance(minutes=1)
    assert (await bob.chat("together end")).ok
    assert await bob.chat("together") is None
    assert (await bob.chat("together 2")).board.facts.game == (
        await ann.chat("together")
    ).board.facts.game
    await do(bob, "1 c")
    assert (await bob.say("together restart")).board.facts.game.moves == 0
    assert "Only a manager" in await ann.refused("together end")
    clock.advance(days=1)
    assert (await ann.say("together end")).board.facts.game.stage == "ended"


async def test_a_lost_board_offers_the_rescue(ann, bob):
    number, game, last_winnable = spoilt_game()
    await ann.say(f"together {number}")
    lost = await take_turns([ann, bob], commands_of(game, AutoPlay.SAFE))
    assert "lost from here" in lost.text
    rescued = await bob.tap("Rescue", lost)
    assert (rescued.board.facts.game.moves, rescued.board.facts.game.lost) == (last_winnable, False)
    await ann.elsewhere(manages_server=True).say("together end")
    assert "cannot find a way" in await ann.refused("together 11982")


@pytest.mark.engines
async def test_a_win_credits_everyone_and_sets_the_servers_best(ann, bob, seat):
    line, cy = winning_commands(deal(1), AutoPlay.SAFE), seat("**cy**")
    await ann.say("together 1")
    won = await take_turns([ann, bob, ann, cy], line)
    assert f"Moves: ann ({len(line[::2])}), bob ({len(line[1::4])}), \\*\\*cy" in won.text
    assert "server's best against par" in won.text
    assert won.picture.draw().startswith(b"\x89PNG")
    replay = await bob.tap("Replay", won)
    assert (replay.picture.draw()[:3], replay.in_place, replay.prefer_ephemeral) == (
        b"GIF",
        False,
        False,
    )
    assert (await do(ann, "undo", won.board.facts.game)).code == "together_over"
    assert "Another board" in taps_of(won)
    await ann.say("together 1")
    assert "The server's best: " in (await take_turns([ann, bob], line)).text
    assert (await ann.stats())["played"] == 0


@pytest.mark.engines
async def test_forget_leaves_the_moves_and_takes_the_name(app, ann, bob, saves):
    board = (await ann.say("together 1")).board.facts.game
    moved = await do(ann, "1 c1")
    await live.note_answered(app.resources, Live(moved.subject, board.channel, None, message=77))
    (sent,) = await live.due(app.resources)
    await live.advance(app.resources, sent, sent._replace(shown=sent.version))
    await ann.say("puzzle daily")
    await ann.say("forget")
    await ann.say("forget confirm")
    assert [each.message for each in await live.due(app.resources)] == [77]
    shown = await bob.say("together")
    assert "**someone** moved" in shown.text
    assert rows(saves, "SELECT player FROM shared_steps") == [(None,), (None,)]
    assert rows(saves, "SELECT last_mover, actor FROM shared_boards") == [(None, None)]
    assert (await do(bob, "2 c2")).board.facts.game.moves == 2


async def test_its_only_mover_may_restart_it_whoever_began_it(ann, bob):
    await ann.say("together 1")
    await do(bob, "1 c1")
    assert (await do(ann, "restart")).code == "together_not_yours"
    assert (await do(bob, "restart")).board.cards.moves == 0


async def test_a_hinted_win_is_not_the_servers_best(ann, bob, clock):
    line = winning_commands(deal(1), AutoPlay.SAFE)
    await ann.say("together 1")
    clock.advance(minutes=1)
    await do(bob, "hint")
    helped = await take_turns([ann, bob], line)
    assert ("with help" in helped.text, "server's best" in helped.text) == (True, False)
    assert "best" not in repr(helped.picture.draw.keywords["highlights"])
    await ann.say("together 1")
    assert "server's best against par" in (await take_turns([ann, bob], line)).text
