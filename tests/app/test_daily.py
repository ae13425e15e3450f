import re
from dataclasses import replace

import pytest

from bot.service import accounts
from bot.service.daily import standings
from bot.service.daily.leaderboards import PAGE_SIZE
from bot.views.reply import Tap
from data.records import Status
from freecell.deals import deal
from freecell.variants import FREECELL, VARIANTS
from tests.app.conftest import SERVER, taps_of
from tests.databases import rows
from tests.lines import import_command

pytestmark = pytest.mark.engines


def wasting(moves):
    return ", ".join(["m 1 c1", *["c1 c2, c2 c1"] * (moves // 2)])


def names_in(lines):
    return [line.split()[1] for line in lines if line.startswith("`")]


async def win_daily(seat, *before, game="halfcell"):
    await seat.say(f"daily {game}")
    for text in before:
        await seat.say(text)
    return await seat.win()


async def board_lines(seat, arguments="halfcell"):
    return (await seat.say(f"leaderboard {arguments}")).text.split("\n")[1:]


async def test_everyone_gets_the_same_deal_until_the_day_ends(ann, bob, clock):
    await bob.say("autoplay off")
    first, second = (await ann.say("daily")).game, (await bob.say("daily")).game
    assert (first.position, first.autoplay) == (second.position, second.autoplay)
    assert (await ann.say("check")).facts["hint"]["verdict"] == "winnable"
    assert (await ann.say("daily")).game.id == first.id
    clock.advance(days=1)
    assert (await ann.say("daily")).game.position != first.position


async def test_a_daily_leaves_the_game_in_progress_alone(ann):
    casual = (await ann.start()).game
    daily = (await ann.start("daily")).game
    assert (await ann.say("switch freecell")).game == casual
    await ann.say("new 2")
    assert (await ann.say("switch daily")).game == daily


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
    assert (await bob.tap("Play this deal", replies[2])).game.origin.day == "2027-03-01"
    clock.advance(days=1)
    assert number in (await ann.say("export moves")).text
    assert number in (await bob.tap("Play this deal", replies[2])).text


async def test_the_first_win_is_the_result(ann, clock):
    await ann.say("daily halfcell")
    clock.advance(seconds=252)
    first = await ann.win()
    score = f"{first.game.moves} moves (par {first.game.par})"
    line = re.search("`(HalfCell daily.*)`", first.text)[1]
    assert re.fullmatch(f"HalfCell daily 2027-03-01 [🟥🟧🟨🟩]{{8}} {re.escape(score)}", line)
    await ann.say("restart")
    await ann.say("hint")
    assert line in (await ann.win()).text
    assert await board_lines(ann) == [f"`1.` ann · {first.game.moves} moves · 0 undos · 4:12"]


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
    origin = (await ann.say("daily halfcell")).game.origin
    await ann.say(import_command(deal(await ann.deal_number(), origin.variant)))
    assert (await win_daily(ann)).game.result.helped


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
    clock.advance(days=2)
    late = await ann.win()
    assert (late.game.status, "not ranked" in late.text) == (Status.WON, True)
    assert (await ann.stats())["daily_streak"] == 0
    assert await board_lines(ann, "all") == ["`1.` ann · 2 wins"]


async def test_importing_a_later_position_or_rehearsing_the_deal_is_help(ann, bob):
    save = (await ann.start("daily halfcell")).game
    await bob.say(f"new halfcell {await ann.deal_number()}")
    await ann.say(import_command(save.position))
    for player in (ann, bob):
        assert (await win_daily(player)).game.result.helped


async def test_a_double_tap_on_the_winning_move_keeps_the_result_in_view(ann):
    old = await ann.say("daily halfcell")
    assert old.confidential
    await ann.win()
    assert "to paste" in (await ann.tap("Hint", old)).text


@pytest.mark.engines
async def test_a_past_daily_is_unranked_and_can_be_played_again(ann, bob, clock):
    await win_daily(ann, wasting(60))
    number = await ann.deal_number()
    clock.advance(days=1)
    for player, day in ((ann, "yesterday"), (bob, "2027-03-01"), (bob, "2027-3-1")):
        dealt = await player.start(f"daily halfcell {day}")
        assert (dealt.confidential, dealt.game.origin.deal) == (False, number)
        assert (await player.say(f"daily halfcell {day}")).game == dealt.game
        assert "to paste" not in (await player.win()).text
    stats = await bob.stats()
    assert (stats["played"], stats["streak"], stats["daily_streak"]) == (0, 0, 0)
    for period in ("yesterday", "week", "all"):
        assert names_in(await board_lines(bob, f"halfcell {period}")) == ["ann"]
    assert (await bob.say("daily halfcell 2027-03-02")).confidential


async def test_a_day_that_is_to_come_or_does_not_exist_is_refused(ann):
    for command in ("daily", "leaderboard"):
        assert "has not come yet" in await ann.refused(f"{command} 2027-03-02")
        for day in ("2027-02-30", "0001-01-01", "2027-13-01"):
            assert day in await ann.refused(f"{command} {day}")


@pytest.mark.engines
async def test_a_win_tells_its_rank_in_the_server_or_else_among_all(ann, bob, seat):
    assert "**Rank 1** of 1 in your server" in (await win_daily(ann, wasting(20))).text
    await bob.say("new 1")
    won = await win_daily(bob.elsewhere(server=None, channel=7), wasting(40))
    assert "**Rank 2** of 2 in your server · Daily streak: 1 day" in won.text
    assert names_in(await board_lines(ann)) == ["ann", "bob"]
    cat = seat("cat")
    assert "**Rank 1** of 3 among all" in (await win_daily(cat.elsewhere(server=None))).text
    assert names_in(await board_lines(cat)) == ["cat", "ann", "bob"]


async def test_the_squares_are_the_free_cells_through_the_first_win(ann):
    await ann.say("daily halfcell")
    await ann.say("m 1 c1, 2 c2, 3 c3, " + ", ".join(["c1 c4, c4 c1"] * 100))
    assert " 🟧🟧🟧🟧🟧🟧🟧" in (await ann.win()).text


async def test_a_week_scores_play_against_par_help_and_turning_up(seat, clock):
    good, wasteful, helped, trier = map(seat, ("good", "wasteful", "helped", "trier"))
    points = 0
    for _ in range(2):
        save = (await win_daily(good)).game
        points += 100 * save.par // save.moves
        await win_daily(wasteful, wasting(100))
        await win_daily(helped, "hint")
        await trier.start("daily halfcell")
        clock.advance(days=1)
    assert (await board_lines(good, "halfcell week"))[:4] == [
        f"`1.` good · {points} points · 2 wins",
        "`2.` wasteful · 60 points · 2 wins",
        "`3.` helped · 40 points · 2 wins",
        "`4.` trier · 10 points · 0 wins",
    ]
    clock.advance(days=5)
    assert names_in(await board_lines(good, "halfcell week")) == []
    assert len(names_in(await board_lines(good, "halfcell week 2027-03-07"))) == 4


@pytest.mark.engines
async def test_forget_moves_nobody_up_in_a_closed_day_or_week(ann, bob, seat, clock, saves):
    await win_daily(ann)
    await win_daily(bob, wasting(60))
    late = seat("late")
    await win_daily(late.elsewhere(server=None))
    await ann.say("reminder on")
    clock.advance(days=7)
    await ann.say("forget")
    await ann.say("forget confirm")
    assert (await board_lines(bob, "halfcell week 2027-03-01"))[0].startswith("`2.` bob")
    lines = await board_lines(late, "halfcell 2027-03-01")
    assert [line.split(" · ")[0] for line in lines] == ["`–` late", "`2.` bob"]
    assert "Champion" not in (await bob.say("stats")).picture.alt
    assert rows(saves, "SELECT player FROM places UNION SELECT player FROM reminders") == [(2,)]
    await accounts.forget_server(bob.app.resources, SERVER)
    assert rows(saves, "SELECT server FROM places UNION SELECT server FROM periods") == []


async def test_the_winners_game_is_shown_once_closed_and_only_if_they_allow_it(ann, bob, clock):
    async def watch():
        return await bob.app.tap(bob.caller, Tap("watch halfcell 2027-03-01"))

    moves = (await win_daily(ann)).game.moves
    await ann.say("undo 5")
    assert "hidden" in (await watch()).text
    clock.advance(days=1)
    shown = await watch()
    assert ("**ann**" in shown.text, f"{moves} moves" in shown.text) == (True, True)
    assert (shown.prefer_ephemeral, shown.picture.draw()[:3]) == (True, b"GIF")
    for settings in ("private on", "private off leaderboard off"):
        await ann.say(f"settings {settings}")
        assert "no winner's game" in (await watch()).text


async def test_a_manager_chooses_the_game_that_daily_and_leaderboard_mean(ann, bob):
    assert "Manage Server" in await ann.refused("server game halfcell")
    manager = ann.elsewhere(manages_server=True)
    await manager.refused("server game")
    assert "Featured game: HalfCell" in (await manager.say("server game halfcell")).text
    assert "HalfCell" in (await bob.say("leaderboard")).text
    assert (await bob.say("daily")).game.variant.key == "halfcell"


async def test_the_leaderboards_controls_keep_the_day_and_fit_eight_games(ann, clock, monkeypatch):
    await win_daily(ann)
    for key in "wxyz":
        monkeypatch.setitem(VARIANTS, key * 4, replace(FREECELL, key=key * 4, name=key * 4))
    clock.advance(days=1)
    await ann.say("leaderboard freecell")
    await ann.tap("Yesterday")
    clock.advance(days=1)
    reply = await ann.tap("HalfCell")
    assert ("2027-03-01" in reply.text, "ann" in reply.text, reply.in_place) == (True, True, True)
    assert "zzzz" in taps_of(reply)
    assert max(map(len, reply.buttons)) == 3
    await ann.tap("All time")
    assert "ann · 1 win" in (await ann.tap("All games")).text


async def test_a_win_after_closing_is_in_no_standings(ann, bob, clock, saves):
    await ann.start("daily halfcell")
    clock.advance(days=1)
    await ann.win()
    assert names_in(await board_lines(bob, "halfcell yesterday")) == []
    assert (await board_lines(bob, "halfcell week"))[0] == "`1.` ann · 5 points · 0 wins"
    assert rows(saves, "SELECT server FROM periods") == []


async def test_only_a_winner_is_a_weeks_champion(ann, bob, clock):
    await win_daily(ann)
    await bob.start("daily forecell")
    clock.advance(days=7)
    await standings.settle(ann.app.resources, "2027-03-08")
    assert "Champion: 1 week" in (await ann.say("stats")).picture.alt
    assert "Champion" not in (await bob.say("stats")).picture.alt


async def test_a_share_has_the_squares_and_text_mode_says_them(ann):
    await ann.say("daily")
    (squares,) = re.findall("[🟥🟧🟨🟩]{8}", (await ann.win()).text)
    assert squares in (await ann.say("share")).text
    await ann.say("settings text on")
    for command in ("board", "share"):
        text = (await ann.say(command)).text
        assert re.search(r"Empty cells as the game went on: (\d, ){7}\d", text)
        assert not set(text) & set(squares)
