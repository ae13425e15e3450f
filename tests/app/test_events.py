"""A server's events: planning, playing, ranking and closing them."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.service.contests import events
from bot.views.reply import Tap
from tests.app.conftest import taps_of
from tests.app.test_journey import win_well


@pytest.fixture
def boss(seat):
    return seat("boss", manages_server=True)


async def made(boss, text):
    await boss.say(f"event new {text}")
    async with boss.app.resources.database.read() as tx:
        return max(await events.events.still_open(tx), key=lambda each: each.id)


def ranks(reply):
    return re.findall(r"^(🥇|🥈|🥉|`–`) (\w+)", reply.text, re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ("FreeCell cup", 3, 24, False, 4)),
        ("halfcell 5 deals 2 days Weekend cup", ("Weekend cup", 5, 48, False, 4)),
        ("HalfCell 1 deal, 1h, by time 2 cells Friday night", ("Friday night", 1, 1, True, 2)),
        ("halfcell 1 week “Easy 5 deals”", ("Easy 5 deals", 3, 168, False, 4)),
        ("halfcell 2 Spiele 3 Tage At last", ("At last", 2, 72, False, 4)),
    ],
)
async def test_a_line_sets_an_event(boss, text, expected):
    event = await made(boss, text)
    hours = (event.ends_at - event.starts_at) / 3600
    assert (event.name, event.deals, hours, event.by_time, event.terms.variant.cells) == expected


@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        ("on friday at 8pm", 5, 20),
        ("at 9:00 2 deals", 2, 9),
        ("today at 20:00", 1, 20),
        ("tomorrow at 8pm", 2, 20),
        ("friday 20:00", 5, 20),
        ("starting monday 8 am", 8, 8),
        ("starting 2027-03-29 20:00", 29, 20),
        ("am Freitag um 20 Uhr", 5, 20),
    ],
)
async def test_a_start_is_in_the_servers_zone_across_summer_time(boss, text, day, hour):
    await boss.say("server time berlin")
    event = await made(boss, f"halfcell {text} Friday Cup")
    start = datetime(2027, 3, day, hour, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    assert (event.starts_at, event.name) == (start, "Friday Cup")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11 deals", "1 to 10"),
        ("0 deals", "1 to 10"),
        ("40 days", "31 days"),
        ("starting 2027-02-30", "no day or time"),
        ('starting someday "Cup"', "no day or time"),
        ("at 25:00", "no day or time"),
        ("starting 2027-02-01 20:00", "has passed"),
        ("starting 2028-02-01 20:00", "within 90 days"),
        ("30 minutes", "from an hour"),
        ("3 deals 2 deals", "second time"),
        ("617", "no deal number"),
        ("x" * 41, "40 characters"),
    ],
)
async def test_a_bad_plan_is_refused_with_its_cause(boss, text, cause):
    assert cause in await boss.refused(f"event new {text}")
    assert "no event here" in (await boss.say("event")).text


async def test_only_managers_begin_and_end_them_and_three_are_the_most(boss, ann):
    assert "Manage Server" in await ann.refused("event new")
    for name in "ABC":
        await boss.say(f'event new halfcell 1 deal "{name}"')
    assert "3 events open" in await boss.refused("event new halfcell")
    assert "Manage Server" in await ann.refused("event end")
    assert "`event end e2` (B)" in await boss.refused("event end")
    assert "It closed" in (await boss.say("event end e2")).text
    await boss.say("event")
    assert "cannot be opened again" in (await boss.tap("End it now")).text
    assert "Play when you like" in (await boss.tap("Cancel")).text
    await boss.tap("End it now")
    assert "Manage Server" in (await ann.tap("End it now", boss.last)).text
    assert "It closed" in (await boss.tap("End it now")).text
    await boss.say("event new halfcell")


@pytest.mark.parametrize(("known", "cause"), [(False, "cannot post"), (None, "or archived")])
async def test_standings_say_what_is_known_of_a_lost_channel(boss, known, cause):
    await boss.say("event new halfcell 1 deal")
    shown = await boss.elsewhere(bot_can_post_in=lambda _: known).say("event")
    assert cause in shown.text
    assert "Move it to this channel" in taps_of(shown)


async def test_a_board_says_which_event_it_is_of(boss, ann):
    await boss.say("event new halfcell 1 deal *Cup*")
    assert "\\*Cup\\* closes" in (await ann.start("event play")).text


async def test_the_panel_plans_one_by_taps_within_discords_limits(boss):
    await boss.say("server")
    for label in ("A new event…", "HalfCell", "10 deals", "30 days", "Ranked by time"):
        await boss.tap(label)
    for label in ("Start, level…", "Fri, Mar 5", "08:00", "3 cells", "Medium", "Back"):
        assert (await boss.tap(label)).ok
        assert all(len(tap.encode(24)) <= 100 for tap in taps_of(boss.last).values())
    plan = taps_of(boss.last)["Create…"].command.removeprefix("name en ")
    event = await made(boss, plan)
    assert (event.deals, event.by_time, event.terms.as_typed()) == (
        10,
        True,
        "halfcell 3 cells medium",
    )
    assert event.starts_at == datetime.fromisoformat("2027-03-05T08:00Z").timestamp()


@pytest.mark.engines
async def test_a_cup_is_played_in_secret_ranked_by_points_and_watched_afterwards(
    boss, ann, bob, clock
):
    event = await made(boss, "halfcell 2 deals 2 days Cup")
    dealt = await ann.say("event play")
    assert (dealt.confidential, dealt.game.origin.deal) == (True, None)
    for secret in ("export", "replay", "autoplay off"):
        await ann.refused(secret)
    await ann.say("m 1 c1, c1 c2, c2 c1, c1 c2, c2 c1")
    await ann.win()
    assert (await bob.say("event play")).game.position == dealt.game.position
    assert "You took first place from **ann**" in (await win_well(bob)).text
    clock.advance(days=1)
    in_dm = bob.elsewhere(server=None, channel=7)
    await in_dm.tap("Next deal", bob.last)
    await in_dm.say("hint")
    assert "took first place" not in (await in_dm.win()).text
    assert "every deal" in await bob.refused("event play")
    assert "Play" not in taps_of(await bob.say("event"))
    assert "🥇 bob · 120 points · 2/2" in (await ann.say("event")).text
    assert not (await ann.app.tap(ann.caller, Tap(f"watch event e{event.id} 1"))).ok
    await ann.say("event play")
    clock.advance(days=1)
    assert "not ranked" in (await ann.win()).text
    final = await ann.say("event")
    assert ranks(final) == [("🥇", "bob"), ("🥈", "ann")]
    assert "1/2" in final.text
    assert (await ann.tap("The winner's deal 2")).picture.draw().startswith(b"GIF")
    assert "Events won: 1" in (await bob.say("stats")).picture.in_words()
    await bob.say("forget")
    await bob.say("forget confirm")
    assert ranks(await ann.say("event")) == [("🥈", "ann")]


async def test_by_time_the_fastest_win_without_help_leads(boss, ann, bob, seat, clock):
    await boss.say("event new halfcell 1 deal by time")
    for player, minutes, first in ((ann, 5, "board"), (bob, 3, "board"), (seat("cy"), 1, "check")):
        await player.say("event play")
        await player.say(first)
        clock.advance(minutes=minutes)
        await player.win()
    shown = await ann.say("event")
    assert ranks(shown) == [("🥇", "bob"), ("🥈", "ann"), ("`–`", "cy")]
    assert "bob · 3:00" in shown.text


@pytest.mark.engines
async def test_rulings_reach_an_event_even_after_it_has_closed(boss, ann, bob, clock):
    await boss.say("event new halfcell 1 deal")
    await ann.say("event play")
    await win_well(ann)
    await bob.start("event play")
    await bob.say("restart")
    await bob.say("m 1 c1, c1 c2, c2 c1")
    await bob.win()
    await ann.say("settings private on")
    clock.advance(minutes=1)
    await boss.say("event end")
    for ruling, first in (("void", "bob"), ("include", "ann"), ("exclude", "bob")):
        case = await boss.say(f"server {ruling} <@{ann.caller.id}>")
        assert ranks(await bob.say("event"))[0] == ("🥇", first)
    assert "📋" in case.text
    watching = taps_of(case)["HalfCell · Event, deal 1"]._replace(owner=0)
    assert (await boss.app.tap(boss.caller, watching)).confidential
    assert not (await bob.app.tap(bob.caller, watching)).ok


async def test_forget_gives_no_fresh_go_and_another_server_has_no_way_in(boss, ann, bob, clock):
    event = await made(boss, "halfcell 1 deal 10 days")
    assert "no event" in await bob.elsewhere(server=5).refused(f"event play e{event.id}")
    assert "no event" in await bob.elsewhere(server=None).refused(f"event play e{event.id}")
    await ann.say("event play")
    await ann.say("forget")
    await ann.say("forget confirm")
    clock.advance(days=5)
    await ann.say("event play")
    assert (await ann.win()).game.helped


async def test_one_that_has_not_begun_deals_nothing_and_can_be_called_off(boss, ann):
    await boss.say("event new halfcell at 20:00")
    assert "event join" in await ann.refused("event play")
    await ann.say("event join")
    assert "Signed up: 1" in (await ann.say("event")).text
    assert "called off" in (await boss.say("event end")).text
    assert "no event" in await ann.refused("event play")


async def test_a_shared_or_tapped_board_leads_an_onlooker_into_the_event(boss, ann, bob, seat):
    await boss.say("event new halfcell 2 deals")
    board = await ann.start("event play 2")
    shared = await ann.say("share")
    assert str(await ann.deal_number()) not in f"{shared.text} {shared.buttons}"
    offered = await bob.tap("Undo", board)
    for onlooker, reply in ((bob, offered), (seat("cy"), shared)):
        dealt = await onlooker.tap("Play this deal", reply)
        assert (dealt.game.origin.kind, dealt.game.origin.stage) == ("event", 2)
    assert (await boss.app.tap(boss.caller, Tap(f"same {board.game.id}"))).game.origin.stage == 2


async def test_a_manager_watches_an_earlier_days_win_only_once_the_event_closes(boss, ann, clock):
    await boss.say("event new halfcell 1 deal 5 days")
    await ann.say("event play")
    await ann.win()
    watching = f"server watch <@{ann.caller.id}> 2027-03-01"
    clock.advance(days=3)
    assert "stay hidden" in await boss.refused(watching)
    clock.advance(days=3)
    assert "Event, deal 1" in (await boss.say(watching)).text


@pytest.mark.parametrize("opening", ["event play", "daily halfcell"])
async def test_the_first_to_win_is_not_told_of_passing_one_who_won_later(
    boss, ann, bob, clock, opening
):
    await boss.say("event new halfcell 1 deal by time")
    for player in (ann, bob):
        await player.say(opening)
    await win_well(ann)
    clock.advance(seconds=5)
    await bob.win()
    shown = (await ann.say("board")).text
    assert ("**Rank 1** of 2" in shown, "took first place" in shown) == (True, False)
