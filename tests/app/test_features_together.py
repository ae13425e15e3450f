"""Where one feature meets another."""

import re

import pytest

from bot.catalogues import languages
from bot.commands.parser import parse
from bot.service.contests import challenges, races


@pytest.mark.engines
async def test_a_past_daily_leaves_the_game_in_hand_and_its_streak_alone(ann):
    await ann.say("new 2")
    await ann.win()
    own = (await ann.start("new 3")).game
    dealt = await ann.say("daily yesterday")
    assert "`resume` goes back to **FreeCell #3**" in dealt.text
    await ann.win()
    assert (await ann.tap("Back to my game")).game == own
    assert (await ann.stats())["streak"] == 1


@pytest.mark.engines
async def test_a_past_daily_does_not_keep_resume_from_restoring_a_streak(ann, clock):
    await ann.say("new 2")
    await ann.win()
    await ann.start("new 3")
    await ann.say("resign")
    clock.advance(seconds=1)
    await ann.start("daily yesterday")
    await ann.say("resume")
    assert (await ann.stats())["streak"] == 1


@pytest.mark.engines
async def test_each_unfinished_past_daily_can_be_gone_back_to(ann):
    assert "`daily yesterday`" in await ann.refused("switch past")
    first = (await ann.start("daily yesterday")).game
    second = await ann.say("daily 2027-02-20")
    assert "put away" not in second.text
    assert (await ann.say("daily yesterday")).game == first
    assert "Daily 2027-02-28**." in (await ann.say("new 1")).text
    assert (await ann.chat("switch past")).game.address == first.address


async def test_the_tutorial_ends_with_a_word_that_works_in_a_servers_chat(ann):
    reply = await ann.say("tutorial")
    assert [await ann.chat("hello"), await ann.chat("play")] == [None] * 2
    while "`play`" not in reply.text:
        shown = reply if "`m " in reply.text else await ann.say("hint")
        reply = await ann.chat(re.findall(r"`(m [^`]+)`", shown.text)[-1])
    assert await ann.chat("well done") is None
    assert (await ann.chat("play")).game.playing
    assert [await ann.chat("hello"), await ann.chat("play")] == [None] * 2


async def test_a_move_copied_from_help_is_answered_before_any_game(ann, bob):
    await ann.say("help")
    assert "no game yet" in (await ann.chat("m 3 c1")).text
    assert await bob.chat("m 3 c1") is None


@pytest.mark.parametrize(
    "slip", ["challenge @bob", "stats @bob", "leaderboard 2027-13", "settings sound", "undo -1"]
)
async def test_a_player_is_told_what_a_command_takes(ann, bob, slip):
    await ann.say("new 1")
    assert not (await ann.chat(slip)).ok
    assert await bob.chat(slip) is None


@pytest.mark.parametrize("language", languages())
async def test_dropping_out_as_advised_resigns_that_challenge(ann, bob, seat, language):
    await bob.say(f"settings language {language}")
    await seat("cy").say(f"challenge <@{bob.caller.id}>")
    await ann.say(f"challenge <@{bob.caller.id}>")
    listed = re.findall(r"`([0-9]+)\.`", (await bob.say("challenge list")).text)
    meant = (await bob.say(f"challenge play {listed[1]}")).game.id
    await bob.say("new 1")
    for step in re.findall("`(.+?)`", await bob.refused(f"challenge decline {listed[1]}")):
        reply = await bob.chat(step)
    assert (reply.game.id, reply.game.playing) == (meant, False)


async def test_a_challenge_is_typed_by_the_number_that_its_list_shows(ann, bob, seat):
    await seat("cy").say(f"challenge <@{ann.caller.id}>")
    await ann.say(f"challenge <@{bob.caller.id}>")
    (number,) = re.findall(r"`([0-9]+)\.`", (await bob.say("challenge list")).text)
    assert (await bob.chat(f"challenge play {number}")).ok


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("täglich gestern", "daily yesterday"),
        ("m 3 nach Hause", "m 3 to home"),
        ("reto", "challenge"),
    ],
)
def test_everyday_words_in_german_and_spanish(text, english):
    said, meant = parse(text), parse(english)
    assert (said.command, said.values) == (meant.command, meant.values)


async def test_new_deal_keeps_the_cells_of_the_finished_game(ann):
    await ann.say("new halfcell 5 2 cells")
    ended = (await ann.say("resign")).game
    assert (await ann.tap("New deal")).game.variant == ended.variant


async def test_an_empty_leaderboard_advises_its_own_daily(ann):
    (advice,) = re.findall("`(.+?)`", (await ann.say("leaderboard bakers")).text)
    assert (await ann.chat(advice)).game.variant.key == "bakers"


@pytest.mark.engines
@pytest.mark.parametrize(
    "way_out", [["challenge decline"], ["challenge play", "forget", "forget confirm"], []]
)
async def test_a_challenge_that_comes_to_nothing_ends_no_streak(app, ann, bob, clock, way_out):
    await ann.say("new 2")
    await ann.win()
    before = await ann.stats()
    await ann.say(f"challenge <@{bob.caller.id}>")
    await ann.start("challenge play")
    for text in way_out:
        await bob.say(text)
    assert any(each.name == "review" for each in (await ann.say("board")).board.actions) is bool(
        way_out
    )
    clock.advance(days=3)
    await challenges.close_overdue(app.resources)
    assert await ann.stats() == before


async def test_a_rivals_forget_does_not_hurry_the_racer_who_is_left(app, ann, bob, clock):
    await ann.say("race")
    for text in ("race join", "race start", "forget", "forget confirm"):
        await bob.say(text)
    for minutes, still_open in ((14, True), (2, False)):
        clock.advance(minutes=minutes)
        await races.close_overdue(app.resources)
        assert (await ann.say("board")).game.open is still_open


async def test_a_finished_race_leads_a_racer_who_did_not_finish_back(app, ann, bob, clock):
    own = (await bob.start()).game
    lobby = await ann.say("race")
    await bob.say("race join")
    await bob.say("race start")
    await ann.win()
    clock.advance(minutes=4)
    over = await ann.say(f"race {lobby.race.id}")
    back = await bob.tap("Back to my game", over)
    assert (back.game, back.in_place) == (own, False)


async def test_a_race_leads_back_to_the_own_game_and_the_daily_that_it_interrupted_is_kept(
    ann, bob
):
    own = (await ann.start()).game
    daily = (await ann.start("daily")).game
    await ann.say("race")
    await bob.say("race join")
    await bob.say("race start")
    await ann.win()
    assert (await ann.tap("Back to my game")).game == own
    assert (await ann.say("daily")).game == daily
