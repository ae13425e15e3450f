"""Races and challenges with fewer cells, a level or another auto-play, and on a game just won."""

import pytest

from freecell.deals import deal
from freecell.solver.difficulty import Level, has_level
from tests.lines import winning_commands


@pytest.mark.engines
async def test_a_race_takes_what_new_takes(ann, bob):
    lobby = await ann.say("race halfcell 3 cells easy safe")
    assert "HalfCell (3 cells, easy, auto-play `safe`) race" in lobby.text
    assert "already open" in await bob.refused("race 2 cells")
    await bob.say("race halfcell")
    await bob.say("race start")
    game = (await ann.say("board")).game
    assert (game.variant.key, game.variant.cells, game.autoplay) == ("halfcell", 3, "safe")
    assert has_level(deal(await ann.deal_number(), game.variant), game.autoplay, Level.EASY)
    await ann.win()
    await bob.say("board")
    await bob.say("resign")
    over = await ann.say(f"race {lobby.race.id}")
    assert (await ann.tap("Rematch", over)).race.terms == lobby.race.terms


async def test_terms_that_cannot_be_met_are_refused(ann):
    assert "hidden deal" in await ann.refused("race 617")
    assert "more cells" in await ann.refused("race hard 0 cells")
    assert "cannot change" in await ann.refused("challenge forecell 2 cells")


@pytest.mark.engines
async def test_a_challenge_keeps_its_terms_for_the_rematch(ann, bob):
    offer = await ann.say("challenge <@2> 3 cells")
    for each in (ann, bob):
        assert (await each.tap("Play it", offer)).game.variant.cells == 3
        await each.say("resign")
    assert "(3 cells)" in (await bob.say(f"challenge again {offer.subject.id}")).text


@pytest.mark.engines
async def test_a_challenge_on_a_game_just_won(ann, bob, seat):
    await ann.say("new 1 3 cells eager")
    assert "first win a deal" in await ann.refused("challenge this")
    won = await ann.win()
    offer = await ann.tap("Challenge others to beat this", won)
    assert "has won this deal already" in offer.text
    assert (await ann.tap("Play it", offer)).code == "challenge_played"
    game = (await bob.tap("Play it", offer)).game
    assert (game.position, game.origin.deal) == ((await ann.say("undo all")).game.position, None)
    outcome = (await bob.say("resign")).text
    assert ["🏆 **ann**" in outcome, "a friendly" in outcome, "So far" in outcome] == [1, 1, 0]
    blank = await seat("cy").rivalry()
    assert [await ann.rivalry(), await bob.rivalry()] == [blank, blank]
    await ann.say("redo all")
    assert "A friendly" in (await ann.say("challenge this <@2>")).text


async def test_a_helped_win_makes_no_challenge_and_the_coach_cannot_win_one(ann, bob):
    await ann.say("new 1")
    await ann.win()
    offer = await ann.say("challenge this")
    game = (await bob.say("new 1")).game
    await bob.say("hint")
    await bob.win()
    assert "without help" in await bob.refused("challenge this")
    await bob.tap("Play it", offer)
    reply = await bob.say(", ".join(winning_commands(game.position, game.autoplay)))
    assert "🏆 **ann**" in reply.text


async def test_the_same_deal_on_a_shared_board_counts_as_help(ann):
    await ann.say("daily freecell")
    await ann.say(f"together {await ann.deal_number()}")
    assert (await ann.win()).game.helped
