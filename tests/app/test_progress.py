"""Skill, badges, and what a win says of them."""

import asyncio
from statistics import fmean

import pytest

from bot.service.progress import badges
from bot.service.streaks import DailyStreak
from bot.views.words import words_for
from render.parts.emblems import BADGE_EMBLEMS
from tests.app.test_journey import win_well


async def wins(seat, clock, deals):
    won = []
    for number in deals:
        await seat.start(f"new halfcell {number}")
        clock.advance(minutes=5)
        won.append(await seat.win())
    return won


def points(reply):
    return max(30, 100 * reply.game.par // reply.game.moves)


@pytest.mark.engines
async def test_skill_is_the_mean_points_of_new_deals_from_the_fifth(ann, clock):
    won = await wins(ann, clock, range(1, 5))
    assert (await ann.stats())["skill"] is None
    won += await wins(ann, clock, [5])
    earned = [points(each) for each in won]
    figure = round(fmean(earned))
    assert f"Your skill is **{figure}**" in won[-1].text
    await ann.say("new halfcell 3")
    assert "kill" not in (await win_well(ann)).text
    assert (await ann.stats())["skill"] == figure
    await ann.start("new halfcell 6")
    assert (await ann.stats())["skill"] == figure
    await ann.say("resign")
    assert (await ann.stats())["skill"] == round(fmean([*earned, 5]))
    await ann.say("new halfcell 7")
    await ann.say("hint")
    await ann.win()
    assert (await ann.stats())["skill"] == round(fmean([*earned, 5, 20]))
    await ann.say("new freecell 1")
    assert (await ann.stats())["skill"] is None


async def test_skill_forgets_all_but_the_last_twenty(ann, clock):
    await ann.start("new halfcell 100")
    earned = [points(each) for each in await wins(ann, clock, range(1, 21))]
    assert (await ann.stats())["skill"] == round(fmean(earned))


@pytest.mark.engines
async def test_a_badge_is_told_once_and_help_earns_none_of_skill(ann, clock):
    await ann.say("new halfcell 1")
    await ann.say("hint")
    assert "**New badge:** First win (Win a game)" in (await win_well(ann)).text
    assert (await ann.stats())["badges"] == ["first_win"]
    await ann.start("new halfcell 424 1 cell")
    await ann.say("undo")
    clock.advance(minutes=5)
    told = (await win_well(ann)).text
    assert "One cell" in told
    assert "No way back" not in told
    assert {"first_par", "one_cell"} <= set((await ann.stats())["badges"])
    await ann.say("restart")
    assert "badge" not in (await win_well(ann)).text
    await ann.say("new halfcell 109 1 cell")
    assert "One cell" not in (await win_well(ann)).text


async def test_the_badges_told_at_wins_are_those_in_stats(ann, clock):
    told = [each.text for each in await wins(ann, clock, range(1, 12))]
    assert [n for n, text in enumerate(told, 1) if "Ten in a row" in text] == [10]
    for _ in range(7):
        clock.advance(days=1)
        await ann.start("daily halfcell")
        told.append((await ann.win()).text)
    assert "Seven days" in told[-1]
    earned, words = (await ann.stats())["badges"], words_for("en")
    news = [line for text in told for line in text.splitlines() if "New badge" in line]
    for badge in badges.BADGES:
        times = sum(words(f"badge.{badge.key}") in line for line in news)
        assert times == (badge.key in earned), badge


async def test_badges_lists_what_is_left_with_the_nearest_first(ann, bob, clock):
    await wins(ann, clock, range(1, 4))
    reply = await ann.say("badges")
    assert reply.text.splitlines()[1] == "• **Ten in a row:** Win ten games in a row (3/10)"
    assert reply.picture.draw().startswith(b"\x89PNG")
    await ann.say("daily")
    await ann.win()
    assert "**ann**" in (await bob.say(f"badges <@{ann.caller.id}>")).text
    await ann.say("settings private on")
    await bob.refused(f"badges <@{ann.caller.id}>")
    assert (await ann.say("badges")).confidential


def test_a_month_counts_only_with_every_one_of_its_days():
    days = {f"2028-02-{day:02}" for day in range(1, 30)}
    months = [
        badges.of_dailies(DailyStreak(won, set()), "2028-03-01")["months"]
        for won in (days, days - {"2028-02-29"})
    ]
    assert months == [1, 0]


def test_every_badge_has_its_own_emblem():
    assert set(BADGE_EMBLEMS) == {each.key for each in badges.BADGES}


async def test_stats_split_games_by_level_even_those_that_were_left(ann, clock):
    await ann.say("new freecell easy")
    await ann.win()
    await ann.start("new freecell 617")
    await ann.say("new freecell 1")
    assert "Easy 1/1" in (await ann.say("stats")).picture.in_words()
    async with asyncio.timeout(30):
        while "0/1" not in (await ann.say("stats")).picture.in_words():  # noqa: ASYNC110
            await asyncio.sleep(0.2)
