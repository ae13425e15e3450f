"""The post's time as people type it, rulings on dailies, and making up a missed day."""

import re

import pytest

from bot.service.daily import standings
from bot.service.days import day_of
from bot.views.words import escape
from tests.app.conftest import taps_of
from tests.databases import rows
from tests.lines import winning_commands


@pytest.fixture
def manager(seat):
    return seat("mod", manages_server=True)


def mention(seat):
    return f"<@{seat.caller.id}>"


async def win_daily(seat, command="daily halfcell", wasted=0):
    await seat.say(command)
    if wasted:
        await seat.say(", ".join(["m 1 c1", *["c1 c2, c2 c1"] * wasted]))
    return await seat.win()


async def ranked(seat, period):
    return re.findall(r"`(\S+)` (\w+)", (await seat.say(f"leaderboard halfcell {period}")).text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("time 09:00 America/New_York", "**09:00** (America/New York)"),
        ("time new york 9", "**09:00** (America/New York)"),
        ("time 7:30 PM PST", "**19:30** (America/Los Angeles)"),
        ("time at 12am in São Paulo", "**00:00** (America/Sao Paulo)"),
        ("zeit 8.15 Uhr, Berlin", "**08:15** (Europe/Berlin)"),
        ("timezone asia/tokyo", "**00:00** (Asia/Tokyo)"),
    ],
)
async def test_the_posts_time_is_read_as_people_write_it(manager, typed, shown):
    assert shown in (await manager.say(f"server {typed}")).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("25:00", "no time of day"), ("13pm", "no time of day"), ("9 Mars", "no time zone `mars`")],
)
async def test_a_wrong_time_changes_nothing(manager, typed, cause):
    assert cause in await manager.refused(f"server time {typed}")
    assert "**00:00** (UTC)" in (await manager.say("server time")).text


@pytest.mark.parametrize("command", ["void", "exclude", "include", "watch", "results", "time"])
async def test_only_a_manager_may_rule(ann, bob, command):
    whom = "" if command in {"results", "time"} else mention(bob)
    assert "Manage Server" in await ann.refused(f"server {command} {whom}")


@pytest.mark.engines
@pytest.mark.parametrize("messages", [1, 2, 3])
async def test_a_win_in_one_or_two_messages_is_marked_whatever_was_undone(ann, manager, messages):
    game = (await ann.say("daily halfcell")).game
    for text in ("m 1 c1", "m 2 c2", "m 3 c3", "undo all"):
        await ann.say(text)
    line = winning_commands(game.position, game.autoplay)
    for text in (*line[: messages - 1], ", ".join(line[messages - 1 :])):
        await ann.say(text)
    listed = await manager.say("server results")
    case = await manager.tap(next(iter(taps_of(listed))))
    marks = re.findall(r"📋 in (\d)", case.text)
    assert marks == ([str(messages)] if messages < 3 else [])
    assert "📋" not in (await ann.say("leaderboard")).text


@pytest.mark.engines
@pytest.mark.parametrize("ruling", ["void {} 2027-03-01", "exclude {}"])
async def test_standings_and_champions_follow_a_ruling_here_alone(
    app, ann, bob, seat, manager, clock, ruling
):
    abroad, late = bob.elsewhere(server=101), seat("late")
    for player, wasted in ((ann, 0), (bob, 5), (late.elsewhere(server=None), 2)):
        await win_daily(player, wasted=wasted)
    for player in (ann.elsewhere(server=101), abroad):
        await player.say("stats")
    clock.advance(days=7)
    await standings.settle(app.resources, day_of(clock.now))
    await late.say("stats")
    periods = ("2027-03-01", "week 2027-03-01", "all")
    before = [await ranked(where, period) for where in (bob, abroad) for period in periods]
    await manager.say("server " + ruling.format(mention(ann)))
    for period in periods[:2]:
        assert await ranked(bob, period) == [("–", "late"), ("1.", "bob")]
    assert "ann" not in (await bob.say("leaderboard all")).text
    assert [await ranked(abroad, period) for period in periods] == before[3:]
    assert "Champion" in (await bob.say("stats")).picture.in_words()
    await manager.say(f"server include {mention(ann)}")
    assert [await ranked(bob, period) for period in periods] == before[:3]
    assert "Champion" not in (await bob.say("stats")).picture.in_words()
    assert "no such ruling" in await manager.refused(f"server include {mention(ann)}")


async def test_an_exclusion_outlasts_forget_without_naming_the_player(ann, manager, clock, saves):
    await win_daily(ann)
    for ruling in ("void", "exclude"):
        await manager.say(f"server {ruling} {mention(ann)}")
    for text in ("forget", "forget confirm"):
        await ann.say(text)
    assert rows(saves, "SELECT count(*) FROM voids") == [(0,)]
    clock.advance(days=1)
    await win_daily(ann)
    assert await ranked(ann, "today") == []
    await manager.say("server results")
    await manager.tap("ann")
    await manager.tap("Include in rankings again")
    assert await ranked(ann, "today") == [("1.", "ann")]


async def test_a_manager_watches_only_closed_dailies_of_ranked_members(ann, bob, manager, clock):
    await ann.say("settings private on")
    await bob.say("settings leaderboard off")
    for player in (ann, bob):
        await win_daily(player)
    assert "hidden until" in await manager.refused(f"server watch {mention(ann)} today")
    clock.advance(days=1)
    watched = await manager.say(f"server watch {mention(ann)}")
    assert (watched.confidential, watched.picture.name) == (True, "replay.gif")
    for who, whom in ((manager, bob), (manager.elsewhere(server=101), ann)):
        assert "no ranked win" in await who.refused(f"server watch {mention(whom)}")


@pytest.mark.engines
async def test_yesterdays_daily_keeps_a_streak_once_in_seven_days(ann, clock):
    streaks = []
    for missed in (False, True, False, False, False, False, False, True, True):
        clock.advance(days=2 if missed else 1)
        offered = "keep your streak" in (await ann.say("daily halfcell")).text
        assert ("Yesterday's daily, for streak" in taps_of(await ann.win())) == offered
        if missed:
            won = await win_daily(ann, "daily halfcell yesterday")
            assert ("keeps your daily streak" in won.text) == offered
            assert await ranked(ann, "yesterday") == []
        streaks.append((await ann.stats())["daily_streak"])
    assert streaks == [1, 3, 4, 5, 6, 7, 8, 10, 1]


async def test_a_daily_that_closed_in_mid_game_can_make_up_its_day_but_not_later(ann, bob, clock):
    for player in (ann, bob):
        await win_daily(player)
    clock.advance(days=1)
    for player in (ann, bob):
        await player.start("daily halfcell")
    for player, streak in ((ann, 2), (bob, 0)):
        clock.advance(days=1)
        await player.win()
        assert (await player.stats())["daily_streak"] == streak


async def test_help_shows_the_hosts_address(app, ann):
    assert "reach" not in (await ann.say("help")).text
    app.resources.contact = "cards@example.org"
    assert "cards@example.org" in (await ann.say("help")).text


def test_a_name_neither_reorders_its_line_nor_becomes_a_link():
    assert escape("a\u202eb") == "ab"
    assert escape("שרה\u2069") == "\u2068שרה\u2069"
    assert "discord.gg" not in escape("discord.gg/x")
    assert escape("J.R. Ewing") == "J.R. Ewing"


async def test_leaving_the_leaderboards_does_not_save_a_place_from_a_void(
    app, ann, bob, manager, clock
):
    await win_daily(ann)
    await win_daily(bob, wasted=5)
    clock.advance(days=1)
    await standings.settle(app.resources, day_of(clock.now))
    await ann.say("settings leaderboard off")
    await manager.refused(f"server watch {mention(ann)}")
    await manager.say(f"server void {mention(ann)}")
    assert await ranked(bob, "yesterday") == [("1.", "bob")]


async def test_a_post_that_leaves_little_time_to_play_is_warned_of(manager):
    assert "That is little" in (await manager.say("server time 9 Sydney")).text
    assert "That is little" not in (await manager.say("server time noon")).text
