import asyncio
import re

import pytest

from bot.service.contests import announcements, challenges
from bot.views.contests.challenges import show_outcome
from data.announcements import Occasion
from tests.databases import rows
from tests.lines import import_command

pytestmark = pytest.mark.engines


def mention(seat):
    return f"<@{seat.caller.id}>"


async def outcomes(app):
    """What would be posted now."""
    resources, posts = app.resources, []
    await challenges.close_overdue(resources)
    waiting = await announcements.waiting(resources)
    for due in [each for each in waiting if each.event is Occasion.CHALLENGE_DECIDED] * 2:
        async with resources.database.write() as tx:
            taken = await announcements.claim(due).take(tx)
        posts += [show_outcome(await announcements.subject_of(resources, due))] if taken else []
    return posts


async def play(seat, offer, *, wasted=0):
    await seat.tap("Play it", offer)
    if wasted:
        await seat.say("m 1 c1, " + ", ".join(["c1 c2, c2 c1"] * wasted))
    return await seat.win()


async def test_two_players_get_one_hidden_deal_and_learn_the_outcome_together(ann, bob, app, clock):
    offer = await ann.chat(f"challenge {mention(bob)} halfcell")
    assert (offer.pings, offer.confidential) == ((bob.caller.id,), False)
    first = await play(ann, offer, wasted=20)
    assert first.confidential
    assert "stays hidden" in first.text
    clock.advance(days=1)
    board = await bob.tap("Play it", offer)
    assert await bob.deal_number() == await ann.deal_number()
    assert "no hints" in await bob.refused("hint")
    told = board.text + (await bob.say("challenge list")).text
    assert f"{first.game.moves} moves" not in told
    assert await outcomes(app) == []
    second = await bob.win()
    assert f"🏆 **bob** · {second.game.moves} moves" in second.text
    assert not second.confidential
    (post,) = await outcomes(app)
    assert set(post.pings) == {ann.caller.id, bob.caller.id}
    assert f"#{await ann.deal_number()}" in post.text
    assert "ann **0–1** bob" in post.text
    rematch = await bob.tap("Rematch", post)
    assert rematch.pings == (ann.caller.id,)
    await play(ann, rematch)
    await bob.tap("Play it", rematch)
    await bob.say("resign")
    assert "bob **1–1** ann" in (await outcomes(app))[0].text


async def test_only_the_first_to_tap_takes_up_an_open_challenge(ann, seat):
    offer = await ann.say("challenge halfcell")
    assert offer.pings == ()
    assert not (await seat("far", channel=201).tap("Play it", offer)).ok
    replies = await asyncio.gather(*(seat(f"p{n}").tap("Play it", offer) for n in range(6)))
    assert sum(reply.ok for reply in replies) == 1


async def test_a_named_challenge_is_for_nobody_else(ann, bob, seat):
    offer = await ann.say(f"challenge {mention(bob)}")
    for label in ("Play it", "Decline"):
        assert "between others" in (await seat("cy").tap(label, offer)).text
    assert "yourself" in await ann.refused(f"challenge {mention(ann)}")
    assert (await bob.elsewhere(server=None, channel=5).say("challenge accept")).game.open


async def test_after_two_days_it_is_decided_as_it_stands(ann, bob, seat, app, clock):
    await play(ann, offer := await ann.say(f"challenge {mention(bob)} halfcell"))
    await bob.tap("Play it", offer)
    await play(ann, ignored := await ann.say(f"challenge {mention(cy := seat('cy'))}"))
    clock.advance(days=2)
    (post,) = await outcomes(app)
    assert "bob · did not finish" in post.text
    assert "is over" in (await cy.tap("Play it", ignored)).text
    record = await ann.rivalry()
    assert (record.challenges_won, record.challenges_lost) == (1, 0)


async def test_nobody_can_be_pestered(ann, bob, clock):
    asking = f"challenge {mention(bob)} halfcell"
    offer = await ann.say(asking)
    assert "asked that player already" in await ann.refused(asking)
    assert (await bob.tap("Decline", offer)).in_place
    assert "asked that player already" in await ann.refused(asking)
    clock.advance(days=2)
    await bob.say("settings challenges off")
    assert "does not take challenges" in await ann.refused(asking)


async def test_two_open_challenges_do_not_end_a_streak(ann, bob, seat):
    await ann.say("new halfcell 1")
    await ann.win()
    offers = [await rival.say(f"challenge {mention(ann)} halfcell") for rival in (bob, seat("cy"))]
    for offer in (*offers, offers[0]):
        await ann.tap("Play it", offer)
        await ann.say("m 1 c")
    assert ((await ann.say("board")).game.moves, (await ann.stats())["streak"]) == (2, 1)


async def test_forgetting_drops_open_challenges_and_keeps_the_rivals_record(ann, bob, app, saves):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    await play(ann, offer, wasted=20)
    await play(bob, offer)
    await bob.tap("Play it", await bob.say(f"challenge {mention(ann)}"))
    await bob.say("m 1 c")
    await ann.say("forget")
    await ann.say("forget confirm")
    assert (await bob.rivalry()).challenges_won == 1
    assert (await bob.stats())["streak"] == 1
    assert "called off" in (await bob.say("resign")).text
    assert rows(saves, "SELECT DISTINCT player FROM challengers") == [(bob.caller.id,)]
    assert rows(saves, "SELECT count(invited) FROM challenges") == [(0,)]
    assert "ann" not in (await outcomes(app))[0].text


async def test_a_win_with_help_loses_to_a_longer_one_without(ann, bob, app):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    await ann.say(import_command((await ann.tap("Play it", offer)).game.position))
    helped, clean = await play(ann, offer), await play(bob, offer, wasted=20)
    assert helped.game.moves < clean.game.moves
    (post,) = await outcomes(app)
    assert "🏆 **bob**" in post.text
    assert re.search("ann · .* with help", post.text)


async def test_a_win_after_closing_decides_nothing(ann, bob, app, clock):
    offer = await ann.say(f"challenge {mention(bob)} halfcell")
    await play(ann, offer, wasted=20)
    await bob.tap("Play it", offer)
    clock.advance(days=2)
    await bob.win()
    assert "bob · did not finish" in (await outcomes(app))[0].text
