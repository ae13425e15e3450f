"""A control offers nothing that is refused, and a message says only what is so."""

import pytest

from bot.views.reply import Tap
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.app.conftest import taps_of
from tests.app.test_together import take_turns
from tests.lines import winning_commands


@pytest.mark.parametrize("command", ["shared 1 1 m 1 c1", "tutor freecell: hint", "pick 1 2", ""])
async def test_a_button_that_is_not_understood_shows_the_board(ann, bob, command):
    game = (await ann.start()).game
    reply = await ann.app.tap(ann.caller, Tap(command))
    assert ("no longer works" in reply.text, reply.board.address) == (True, game.address)
    assert "`new` deals" in (await bob.app.tap(bob.caller, Tap(command))).text


async def test_bakers_game_without_cells_is_offered_only_by_number(ann):
    await ann.say("new bakers 1 0 cells")
    panel = await ann.app.tap(ann.caller, Tap("choose"))
    assert ("Deal" in taps_of(panel), "more cells" in panel.text) == (False, True)
    assert (await ann.tap("New deal", await ann.say("resign"))).game.variant.cells == 4


async def test_a_challenge_that_is_withdrawn_can_be_made_again(ann, bob):
    for text in ("challenge <@2>", "challenge decline", "challenge <@2>"):
        await ann.say(text)
    resigned = await bob.say("challenge play")
    for text in ("resign", "new 1"):
        await bob.say(text)
    assert (await bob.say("challenge play")).game.id == resigned.game.id


@pytest.mark.parametrize("post", ["share", "replay"])
async def test_play_this_deal_keeps_the_posts_auto_play(ann, bob, post):
    dealt = await ann.say("new halfcell 77 3 cells safe")
    assert "by itself" not in dealt.text
    await ann.say("m 1 c1")
    theirs = (await bob.tap("Play this deal", await ann.say(post))).game
    assert (theirs.autoplay, theirs.par) == (AutoPlay.SAFE, dealt.game.par)
    assert "by itself" in (await bob.say("new halfcell")).text


async def test_a_deal_that_is_called_lost_stays_lost(ann):
    await ann.say("settings verdict on")
    for text in ("new 11982", "m 1 c1"):
        assert (await ann.say(text)).board.cards.verdict == "lost"


async def test_a_level_that_is_dropped_is_named(ann):
    await ann.say("settings level hard")
    assert "**Hard**" in (await ann.say("new 2 cells")).text
    assert "**Hard**" not in (await ann.say("new 2 cells any")).text


async def test_an_illegal_word_is_explained_as_the_move_that_it_could_be(ann):
    await ann.say("new 1")
    await ann.say("m 4 c4")
    assert "5♦" not in await ann.refused("5d")
    assert "5♦" in await ann.refused("m 5d")


async def test_the_answer_to_forget_is_in_the_language_that_it_deletes(ann):
    for text in ("settings language de", "forget"):
        await ann.say(text)
    assert "gelöscht" in (await ann.say("forget confirm")).text


@pytest.mark.parametrize(
    ("typed", "named", "hour_in_utc"),
    [("UTC+2", "UTC+2", 7), ("gmt -03:00", "UTC-3", 12), ("utc+5:30", "Kolkata", 3.5)],
)
async def test_a_zone_may_be_an_offset(seat, clock, typed, named, hour_in_utc):
    clock.advance(minutes=-12 * 60)
    said = (await seat(manages_server=True).say(f"server time 9:00 {typed}")).text
    assert named in said
    assert int(said.partition("<t:")[2].partition(":")[0]) % 86400 == hour_in_utc * 3600


@pytest.mark.parametrize("typed", ["ist", "CST"])
async def test_a_zone_with_several_meanings_is_asked_about(seat, typed):
    assert "name a city" in await seat(manages_server=True).refused(f"server time 9 {typed}")


@pytest.mark.engines
async def test_a_name_that_the_font_lacks_is_pictured_as_the_username(seat):
    players = [seat("さくら", username="sakura"), seat("نور", username="nur")]
    await players[0].say("together 1")
    won = await take_turns(players, winning_commands(deal(1), AutoPlay.SAFE))
    pictured = won.picture.draw.keywords["banner"][-1]
    assert ("sakura (" in pictured, "nur (" in pictured, "さくら" in won.text) == (True, True, True)
