import re

import pytest

from bot.views.leaderboards import PAGE_SIZE
from data.records import Status
from freecell.deals import deal
from tests.lines import import_command

pytestmark = pytest.mark.engines


async def win_daily(seat, *before, game="halfcell"):
    await seat.say(f"daily {game}")
    for text in before:
        await seat.say(text)
    return await seat.win()


async def board_lines(seat, arguments="halfcell"):
    return (await seat.say(f"leaderboard {arguments}")).text.split("\n")[1:]


async def test_everyone_gets_the_same_deal_until_the_day_ends(ann, bob, clock):
    await bob.say("autoplay off")
    first, second = (await ann.say("daily")).save, (await bob.say("daily")).save
    assert (first.position, first.autoplay) == (second.position, second.autoplay)
    assert (await ann.say("check")).facts["hint"]["verdict"] == "winnable"
    assert (await ann.say("daily")).save.id == first.id
    clock.advance(days=1)
    assert (await ann.say("daily")).save.position != first.position


async def test_a_dealt_daily_stays_when_the_choice_changes(ann, bob, monkeypatch):
    dealt = (await ann.say("daily")).save.position
    monkeypatch.setattr("bot.service.dailies._candidates", lambda *_: [1])
    assert (await bob.say("daily")).save.position == dealt


async def test_a_daily_leaves_the_game_in_progress_alone(ann):
    casual = (await ann.start()).save
    daily = (await ann.start("daily")).save
    assert (await ann.say("switch freecell")).save == casual
    await ann.say("new 2")
    assert (await ann.say("switch daily")).save == daily


async def test_the_deal_is_hidden_until_the_day_closes(ann, bob, clock):
    await ann.start("daily")
    number = str(await ann.deal_number())
    for text in ("export", "export moves", "replay"):
        assert "hidden" in await ann.refused(text)
    assert "stays `safe`" in await ann.refused("autoplay eager")
    replies = [await ann.win(), await ann.say("stats"), await ann.say("share")]
    replies.append(await bob.tap("Undo", replies[0]))
    for reply in replies:
        assert number not in f"{reply.text} {reply.picture and reply.picture.alt} {reply.buttons}"
    assert (await bob.tap("Play this deal", replies[2])).save.origin.day == "2027-03-01"
    clock.advance(days=1)
    assert number in (await ann.say("export moves")).text
    assert number in (await bob.tap("Play this deal", replies[2])).text


async def test_the_first_win_is_the_result(ann, clock):
    await ann.say("daily halfcell")
    clock.advance(seconds=252)
    first = await ann.win()
    score = f"{first.save.moves} moves (par {first.save.par})"
    line = re.search("`(HalfCell daily.*)`", first.text)[1]
    assert re.fullmatch(f"HalfCell daily 2027-03-01 [🟥🟧🟨🟩]{{8}} {re.escape(score)}", line)
    await ann.say("restart")
    await ann.say("hint")
    assert line in (await ann.win()).text
    assert await board_lines(ann) == [f"`1.` ann · {first.save.moves} moves · 0 undos · 4:12"]


async def test_ranking_is_by_moves_then_undos_then_time(seat, clock):
    wasteful, undoer, slow, quick = (seat(name) for name in ("wasteful", "undoer", "slow", "quick"))
    await win_daily(wasteful, "m 1 c", *["m c1 c2, c2 c1"] * 15)
    await win_daily(undoer, "m 1 c", "undo")
    await slow.say("daily halfcell")
    clock.advance(minutes=5)
    await slow.win()
    await win_daily(quick)
    names = [line.split()[1] for line in await board_lines(quick)]
    assert names == ["quick", "slow", "undoer", "wasteful"]


@pytest.mark.parametrize(
    "help_taken", [["hint"], ["check"], ["hint", "restart"], ["resign", "review", "resume"]]
)
async def test_help_ranks_apart_and_does_not_wash_off(ann, bob, help_taken):
    await win_daily(ann, *help_taken)
    await win_daily(bob)
    lines = await board_lines(ann)
    assert [line.split(" · ")[0] for line in lines] == ["`1.` bob", "**With help**", "`1.` ann"]


async def test_importing_the_dailys_cards_is_help(ann):
    origin = (await ann.say("daily halfcell")).save.origin
    await ann.say(import_command(deal(await ann.deal_number(), origin.variant)))
    assert (await win_daily(ann)).save.result.helped


async def test_the_verdict_setting_is_silent_in_a_daily(ann):
    await ann.say("settings verdict on")
    assert "Winnable" not in (await ann.say("daily")).picture.alt


async def test_the_leaderboard_is_this_servers_and_a_player_can_leave_it(ann, bob, seat):
    for player in (ann, bob, seat("far", server=101, channel=201)):
        await win_daily(player)
    await bob.say("settings leaderboard off")
    assert [line.split()[1] for line in await board_lines(ann)] == ["ann"]
    assert await board_lines(ann, "all") == ["`1.` ann · 1 win"]
    assert "only in a server" in await ann.elsewhere(server=None).refused("leaderboard")


async def test_the_leaderboard_is_paged_and_names_stay_text(seat):
    players = [seat(f"**{n}** @everyone") for n in range(PAGE_SIZE + 1)]
    for player in players:
        await win_daily(player)
    first = await players[0].say("leaderboard")
    assert first.text.count("\\*\\* @\u200beveryone") == PAGE_SIZE
    second = await players[1].tap("Next", first)
    assert (second.in_place, second.text.count("everyone")) == (True, 1)


async def test_the_streak_counts_days_in_a_row_won_in_time(ann, clock):
    for _ in range(2):
        reply = await win_daily(ann)
        clock.advance(days=1)
    assert "Daily streak: 2 days" in reply.text
    await ann.say("daily halfcell")
    assert (await ann.stats())["daily_streak"] == 2
    clock.advance(days=1)
    late = await ann.win()
    assert (late.save.status, "not ranked" in late.text) == (Status.WON, True)
    assert (await ann.stats())["daily_streak"] == 0
    assert await board_lines(ann, "all") == ["`1.` ann · 2 wins"]


async def test_importing_a_later_position_or_rehearsing_the_deal_is_help(ann, bob):
    save = (await ann.start("daily halfcell")).save
    await bob.say(f"new halfcell {await ann.deal_number()}")
    await ann.say(import_command(save.position))
    for player in (ann, bob):
        assert (await win_daily(player)).save.result.helped


async def test_a_double_tap_on_the_winning_move_keeps_the_result_in_view(ann):
    old = await ann.say("daily halfcell")
    assert old.secret
    await ann.win()
    assert "to paste" in (await ann.tap("Hint", old)).text
