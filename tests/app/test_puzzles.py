"""Puzzles: dealing, trying, the answer, and what they leave alone."""

import pytest

from bot.service import dealing
from freecell import legal_moves
from freecell.game import position_after
from freecell.solver.puzzles import shortest_win
from tests.app.conftest import taps_of
from tests.lines import commands


async def solve(seat):
    game = (await seat.say("board")).game
    line = shortest_win(game.position, game.par - game.moves)
    return await seat.say(", ".join(commands(game.position, line, game.autoplay)))


async def miss(seat):
    """Use up the moves, beginning with a wrong one."""
    game = (await seat.say("board")).game
    while not (game.playing and game.moves == game.par):
        left = game.par - game.moves - 1
        for move in legal_moves(game.position):
            after = position_after(game.position, move, game.autoplay)
            if not (after.won or shortest_win(after, left)):
                game = (await seat.say(*commands(game.position, [move], game.autoplay))).game
                break
    return seat.last


@pytest.mark.engines
async def test_they_get_harder_after_a_success_and_easier_after_a_failure(ann):
    lengths = []
    for deed in (solve, solve, None, miss, miss, solve):
        lengths.append((await ann.say("puzzle halfcell")).game.par)
        if deed:
            await deed(ann)
    assert lengths == [2, 3, 4, 4, 3, 2]
    reply = await ann.say("stats")
    assert "Puzzles: 3 of 5, up to 3 moves" in reply.picture.in_words()
    assert (reply.facts["stats"]["puzzles_solved"], reply.facts["stats"]["played"]) == (3, 0)
    assert "playing" not in [each["status"] for each in (await ann.say("games")).facts["games"]]


async def test_the_same_puzzle_is_never_dealt_twice(ann, bob, monkeypatch):
    monkeypatch.setattr(dealing, "random_numbers", lambda last: iter(range(1, 9999)))
    first, second, others = [(await each.say("puzzle 2")).game.position for each in (ann, ann, bob)]
    assert first == others != second


async def test_out_of_moves_one_can_try_again_or_see_the_answer(ann):
    start = (await ann.say("puzzle 3")).game
    assert (start.origin.kind, start.par, start.autoplay) == ("puzzle", 3, "eager")
    spent = await miss(ann)
    assert "Out of moves" in spent.text
    assert "only 3 moves" in await ann.refused(
        *commands(spent.game.position, legal_moves(spent.game.position)[:1], "eager")
    )
    assert (await ann.tap("Try again", spent)).game.position == start.position
    assert "At try 2" in (await solve(ann)).text
    await ann.tap("A new puzzle")
    await miss(ann)
    answer = await ann.tap("Answer")
    assert answer.picture.draw().startswith(b"GIF")
    await ann.say("restart")
    assert "With help" in (await solve(ann)).text
    assert (await ann.stats())["puzzles_solved"] == 1


async def test_hints_keep_to_the_moves_that_are_left(ann):
    game = (await ann.say("puzzle forecell 5")).game
    for _ in range(5):
        await ann.say("hint")
        await ann.tap("Play it")
    assert (ann.last.game.status, ann.last.game.helped) == ("won", True)
    await ann.say("puzzle 3")
    await miss(ann)
    await ann.say("undo")
    assert "moves that are left" in (await ann.app.command(ann.caller, "hint")).text
    assert "no review" in await ann.refused("review")
    assert "stays `eager`" in await ann.refused("autoplay off")
    assert "2 to 7" in await ann.refused("puzzle 8")
    assert game.variant.key == "forecell"


async def test_puzzles_leave_the_game_and_the_streak_alone(ann):
    await ann.say("new 1")
    await ann.win()
    own = (await ann.start("new 2")).game
    for deed in (solve, miss, solve):
        await ann.say("puzzle")
        await deed(ann)
    back = (await ann.tap("Back to my game")).game
    assert (back.id, back.position) == (own.id, own.position)
    assert (await ann.stats())["streak"] == 1


async def test_a_shared_puzzle_can_be_played_by_others(ann, bob):
    start = (await ann.say("puzzle 3")).game
    await solve(ann)
    theirs = (await bob.tap("Play this deal", await ann.say("share"))).game
    assert (theirs.position, theirs.par, theirs.origin.kind) == (start.position, 3, "puzzle")


@pytest.mark.engines
async def test_the_days_puzzle_is_private_and_grows_through_the_week(ann, bob, clock):
    lengths = []
    for _ in range(7):
        own, other = [await each.say("puzzle daily") for each in (ann, bob)]
        assert own.confidential
        assert own.game.position == other.game.position
        lengths.append(own.game.par)
        clock.advance(days=1)
    assert lengths == sorted(lengths)
    assert (lengths[0], lengths[-1]) == (2, 7)
    game = (await ann.say("puzzle daily")).game
    assert "no hints" in await ann.refused("hint")
    await solve(ann)
    assert (await ann.say("puzzle answer")).confidential
    assert "hidden" in await ann.refused("replay")
    await ann.say("new")
    assert (await ann.say("puzzle daily")).game.id == game.id


async def test_a_win_offers_the_daily_and_then_the_journey(ann):
    await ann.say("new 1")
    assert next(iter(taps_of(await ann.win()))) == "FreeCell daily"
    await ann.tap("FreeCell daily")
    assert next(iter(taps_of(await ann.win()))) == "Journey"


async def test_a_newcomer_who_asks_plainly_is_answered(ann):
    assert await ann.chat("puzzle") is None
    assert "`puzzle` deals one" in (await ann.chat("puzzle answer")).text
    assert (await ann.chat("puzzle daily")).board.kind == "puzzle"
    await ann.say("puzzle answer")
    assert "no longer counts" in (await ann.say("puzzle daily")).text
