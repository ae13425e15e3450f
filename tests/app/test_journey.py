"""The journey: its stages, their stars, and which are open."""

import pytest

from bot.service.progress.journey import moves_for_most_stars
from freecell import solver
from freecell.deals import deal
from freecell.game import opening, played_from
from freecell.stages import JOURNEYS, stages_of
from tests.app.conftest import taps_of
from tests.lines import commands


async def win_well(seat):
    game = (await seat.say("board")).game
    line = solver.solve(game.position, game.autoplay, short=True).moves
    return await seat.say(", ".join(commands(game.position, line, game.autoplay)))


async def stars(seat, game="freecell"):
    return [each["stars"] for each in (await seat.say(f"journey {game}")).facts["journey"]]


async def open_stages(seat):
    return [each["stage"] for each in (await seat.say("journey")).facts["journey"] if each["open"]]


@pytest.mark.parametrize(("game", "count"), [("freecell", 100), ("halfcell", 50)])
def test_every_stage_can_be_won_with_three_stars(compiled, game, count):
    stages = stages_of(game)
    assert len(stages) == len({(each.deal, each.variant) for each in stages}) == count
    for stage in stages:
        mode = stage.variant.default_autoplay
        start = opening(deal(stage.deal, stage.variant), mode).position
        line = solver.solve(start, mode, short=True).moves
        assert played_from(start, line, mode).position.won, stage
        assert len(line) <= moves_for_most_stars(stage), stage


@pytest.mark.engines
async def test_stars_are_for_a_win_no_help_and_a_short_line_and_the_best_stays(ann):
    dealt = await ann.say("journey next")
    assert dealt.game.origin.kind == "journey"
    assert "Nothing goes home before its Ace" in dealt.text
    await ann.say("hint")
    assert "★☆☆ Stage 1" in (await win_well(ann)).text
    assert (await ann.tap("Next stage")).game.origin.stage == 2
    await ann.say("m 3 c1, c1 c2, c2 c1, c1 c2, c2 c1")
    won = await win_well(ann)
    assert "★★☆ Stage 2" in won.text
    assert f"Three stars take {moves_for_most_stars(stages_of('freecell')[1])} moves" in won.text
    await ann.tap("More stars")
    assert "★★★ Stage 2" in (await win_well(ann)).text
    await ann.say("journey 2")
    await ann.say("hint")
    assert "stays ★★★" in (await win_well(ann)).text
    assert (await stars(ann))[:3] == [1, 3, 0]
    assert not any(await stars(ann, "halfcell"))


async def test_a_win_after_seeing_the_deals_best_line_earns_one_star(ann, narrow_searches):
    await ann.start(f"new {stages_of('freecell')[0].deal}")
    await ann.say("resign")
    await ann.say("review best")
    await ann.say("journey 1")
    await win_well(ann)
    assert (await stars(ann))[0] == 1


async def test_three_stages_can_be_passed_over_and_a_win_frees_one(ann):
    assert await open_stages(ann) == [1]
    assert "not open yet" in await ann.refused("journey 2")
    for number in (1, 2, 3, 4):
        await ann.say(f"journey {number}")
    assert "Win stage 4 first" in await ann.refused("journey 5")
    assert (await ann.say("journey next")).game.origin.stage == 4
    await ann.say("journey 2")
    await ann.win()
    assert await open_stages(ann) == [1, 2, 3, 4, 5]
    assert "1 to 100" in await ann.refused("journey 101")
    assert "no journey" in await ann.refused("journey bakers")


async def test_a_stage_under_way_is_gone_back_to(ann):
    await ann.say("journey halfcell next")
    left = (await ann.say("m 1 c1")).game
    await ann.say("new freecell 1")
    assert (await ann.say("journey halfcell next")).game.position == left.position
    assert "Stage 1" in (await ann.say("games")).text


async def test_whoever_taps_a_map_goes_on_with_their_own_journey(ann, bob):
    await ann.say("journey next")
    await ann.win()
    shown = await ann.say("journey")
    assert shown.picture.draw().startswith(b"\x89PNG")
    assert set(JOURNEYS) == {"freecell", "halfcell"}
    assert "HalfCell" in taps_of(shown)
    assert (await bob.tap("Next stage", shown)).game.origin.stage == 1
    assert (await ann.tap("Next stage", shown)).game.origin.stage == 2


async def test_a_private_players_map_is_private_and_forget_erases_it(ann):
    await ann.say("journey next")
    await ann.win()
    await ann.say("settings private on")
    assert (await ann.say("journey")).confidential
    await ann.say("forget")
    await ann.say("forget confirm")
    assert not any(await stars(ann))
    assert (await ann.stats())["badges"] == []


async def test_stages_count_in_the_streak_and_only_another_stage_ends_one(ann, clock):
    async def streak_after(*deeds):
        for deed in deeds:
            clock.advance(minutes=1)
            await (ann.win() if deed == "win" else ann.start(deed))
        return (await ann.stats())["streak"]

    assert await streak_after("journey 1", "win", "journey 2", "new 1", "win") == 2
    assert await streak_after("journey 2", "win") == 3
    assert await streak_after("journey 3", "journey 4", "win") == 1


async def test_dealing_a_stage_again_clears_help_only_on_a_later_day(ann, clock):
    await ann.say("journey 1")
    await ann.say("hint")
    await win_well(ann)
    for days, earned in ((0, 1), (1, 3)):
        clock.advance(days=days)
        await ann.say("journey 1")
        await win_well(ann)
        assert (await stars(ann))[0] == earned
