"""A contest's board says how it stands, and nothing ends without a word."""

import asyncio

import pytest

from bot.service.contests import announcements, challenges, races
from bot.views.reply import Tap
from data.announcements import Occasion
from data.races import RaceStage
from tests.app.test_challenges import mention, outcomes, play
from tests.app.test_records import start_race

pytestmark = pytest.mark.engines


async def news(app):
    await challenges.close_overdue(app.resources)
    return {each.event for each in await announcements.waiting(app.resources)}


@pytest.mark.parametrize("ending", ["win", "resign"])
async def test_a_racers_board_gives_the_time_that_is_left(ann, bob, app, clock, ending):
    await start_race(ann, bob)
    assert "bob · 0/52" in (await ann.say("board")).text
    await (bob.win() if ending == "win" else bob.say("resign"))
    assert f"Ends <t:{clock.now + 180:.0f}:R>" in (await ann.say("board")).text
    clock.advance(minutes=4)
    await races.close_overdue(app.resources)
    assert "This race has ended" in (await ann.start("board")).text


async def test_a_dailys_board_shows_its_deadline_and_says_when_it_has_closed(ann, bob, clock):
    await bob.say("daily")
    won = (await bob.win()).game
    text = (await ann.start("daily")).text
    assert f"Closes <t:{clock.now + 12 * 3600:.0f}:R>" in text
    assert f"1 win here so far, the best in {won.moves} moves" in text
    clock.advance(days=1)
    assert "This daily has closed" in (await ann.start("board")).text


async def test_a_challenges_board_follows_the_rival(ann, bob, app, clock):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    assert "Nobody has taken it up" in (await ann.start("challenge play")).text
    await bob.tap("Play it", offer)
    assert "bob has begun" in (await ann.say("board")).text
    clock.advance(days=2)
    assert "This challenge has closed" in (await ann.start("board")).text


async def test_an_offer_that_lapses_or_is_declined_is_announced(ann, bob, seat, app, clock):
    await ann.say(f"challenge {mention(bob)}")
    await ann.say(f"challenge {mention(seat('cy'))}")
    await bob.say("challenge decline")
    assert await news(app) == {Occasion.CHALLENGE_DECLINED}
    clock.advance(days=2)
    assert Occasion.CHALLENGE_LAPSED in await news(app)


async def test_a_second_race_leaves_a_racer_in_the_first(ann, bob, seat):
    far, cy = ann.elsewhere(channel=201), seat("cy", channel=201)
    lobby = await cy.say("race halfcell")
    await far.tap("Join", lobby)
    await start_race(ann, bob)
    in_hand = (await ann.start("board")).game
    second = await cy.say("race start")
    assert (await ann.say("undo")).game.id == in_hand.id
    assert all(racer.status == "playing" for racer in (await ann.say("race")).race.racers)
    assert (await far.tap("My board", second)).game.origin.race == second.race.id
    assert second.race.stage is RaceStage.RUNNING


async def test_a_resignation_that_decides_a_challenge_is_called_final(ann, bob):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    await play(ann, offer)
    assert "ann is done" in (await bob.tap("Play it", offer)).text
    text = (await bob.say("resign")).text
    assert ("that stands" in text, "takes that back" in text) == (True, False)


async def test_two_taps_on_rematch_make_one_challenge(ann, bob, app):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    for seat in (ann, bob):
        await play(seat, offer)
    (post,) = await outcomes(app)
    offers = await asyncio.gather(*(seat.tap("Rematch", post) for seat in (ann, bob)))
    assert all(each.ok for each in offers)
    assert (await ann.say("challenge list")).text.count("against") == 1


async def test_only_a_person_in_the_server_can_be_challenged(ann):
    async def nobody(user):
        return False

    assert "Only a person" in await ann.elsewhere(is_person_here=nobody).refused("challenge <@7>")


async def test_a_challenge_in_which_nobody_moved_is_no_draw(ann, bob, app, clock):
    await bob.tap("Play it", await ann.say(f"challenge {mention(bob)} halfcell"))
    clock.advance(days=2)
    assert await outcomes(app) == []
    assert Occasion.CHALLENGE_LAPSED in await news(app)
    assert (await ann.rivalry()).challenges_drawn == 0


async def test_a_rivals_forget_does_not_take_a_win_away(ann, bob):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    await play(ann, offer)
    await bob.tap("Play it", offer)
    await bob.say("forget")
    await bob.say("forget confirm")
    assert (await ann.rivalry()).challenges_won == 1


async def test_a_challenge_that_is_taken_up_says_why_it_cannot_be_withdrawn(ann, bob):
    await bob.tap("Play it", await ann.say(f"challenge {mention(bob)} halfcell"))
    assert "under way" in await ann.refused("challenge decline")


@pytest.mark.parametrize("entering", ["daily", "challenge play"])
async def test_a_board_opened_privately_still_gives_the_terms(ann, entering):
    await ann.say("challenge halfcell")
    first = await ann.say(entering)
    assert (await ann.app.tap(ann.caller, Tap(first.reopen))).text == first.text
