"""A figure is true, and the same wherever it is shown."""

import pytest

from bot.service.daily import standings
from bot.service.days import day_of
from bot.views.reply import Tap

pytestmark = pytest.mark.engines
DETOUR = "m 1 c1, c1 c2, c2 c3"


async def test_a_move_in_another_games_daily_makes_no_champion(ann, bob, app, clock):
    await ann.say("daily freecell")
    await ann.win()
    await bob.start("daily forecell")
    clock.advance(days=8)
    await standings.settle(app.resources, day_of(clock.now))
    assert "Champion" in (await ann.say("stats")).text_with_picture_in_words()
    assert "Champion" not in (await bob.say("stats")).text_with_picture_in_words()


async def test_an_unlisted_win_is_not_called_no_win(ann, bob, clock):
    await ann.say("settings leaderboard off")
    await ann.say("daily")
    await ann.win()
    clock.advance(days=1)
    text = (await bob.say("leaderboard yesterday")).text
    assert ("1 win here" in text, "Nobody" in text, "ann" in text) == (True, False, False)


async def test_a_dailys_share_has_the_win_that_is_ranked(ann):
    await ann.say("daily halfcell")
    await ann.say(DETOUR + ", c3 c4" + ", c4 c3, c3 c4" * 20)
    first = (await ann.win()).game.moves
    await ann.say("restart")
    second = await ann.win()
    assert second.game.moves < first
    assert f"the one that counts: {first} moves" in second.text
    for text in ("share", "leaderboard halfcell"):
        assert f"{first} moves" in (await ann.say(text)).text


async def test_a_second_go_can_be_the_fastest_as_well_as_the_shortest(ann, clock):
    await ann.say("new halfcell 1")
    await ann.say(DETOUR + ", c3 c4, c4 c3" * 20)
    clock.advance(minutes=9)
    await ann.win()
    await ann.say("restart")
    clock.advance(seconds=11)
    second, stats = (await ann.win()).game, await ann.stats()
    assert (stats["fewest_moves"], stats["fastest_seconds"]) == (second.moves, 11)


@pytest.mark.parametrize(("deal", "seconds"), [("new 1", 620), ("daily", 9 * 3600 + 20)])
async def test_only_a_contests_clock_runs_through_a_break(ann, clock, deal, seconds):
    await ann.start(deal)
    clock.advance(minutes=9 * 60)
    await ann.start("board")
    clock.advance(seconds=20)
    await ann.win()
    assert (await ann.stats())["fastest_seconds"] == seconds


async def test_the_winners_game_can_be_watched_after_they_played_over_it(ann, bob, clock):
    await ann.say("daily halfcell")
    won = (await ann.win()).game
    await ann.say("undo all")
    await ann.say("m 8 c4")
    clock.advance(days=1)
    watched = await bob.app.tap(bob.caller, Tap("watch halfcell"))
    assert f"{won.moves} moves" in watched.text


async def test_last_weeks_leaderboard_can_be_asked_for(ann, clock):
    await ann.say("daily")
    await ann.win()
    clock.advance(days=7)
    assert "ann" not in (await ann.say("leaderboard week")).text
    assert "ann" in (await ann.say("leaderboard last week")).text
