import random

import pytest

from bot.service.daily import standings
from tests.lines import winning_commands

pytestmark = pytest.mark.engines


async def record(seat):
    stats = await seat.stats()
    return stats["played"], stats["won"], stats["streak"], stats["best_streak"]


async def win(seat, number=1):
    await seat.say(f"new halfcell {number}")
    await seat.win()


async def test_a_game_counts_from_its_first_move(ann):
    await win(ann)
    await ann.say("new 2")
    await ann.say("new 3")
    assert await record(ann) == (1, 1, 1, 1)
    await ann.start("new 2")
    assert await record(ann) == (2, 1, 1, 1)


async def test_an_attempt_counts_once_however_it_goes(ann):
    await ann.start("new halfcell 1")
    for text in ("undo", "redo", "restart", "resume", "resign", "resume", "new 2", "resume"):
        await ann.say(text)
    await ann.win()
    for text in ("undo", "redo", "restart"):
        await ann.say(text)
    await ann.win()
    assert await record(ann) == (1, 1, 1, 1)


@pytest.mark.parametrize("leaving", ["new 5", "resign"])
async def test_walking_away_ends_the_streak(ann, leaving):
    await win(ann)
    await ann.start("new 2")
    await ann.say("undo")
    await ann.say(leaving)
    assert await record(ann) == (2, 1, 0, 1)


async def test_an_import_leaves_the_streak_alone(ann):
    await win(ann)
    await ann.start("new 3")
    await ann.start("import #11")
    assert await record(ann) == (2, 1, 1, 1)
    await ann.say("resume")
    assert await record(ann) == (2, 1, 1, 1)


async def test_going_back_to_a_left_game_does_not_hide_it(ann, clock):
    await win(ann)
    await ann.start("new 2")
    await win(ann, 3)
    await ann.say("resume")
    assert await record(ann) == (3, 2, 1, 1)


async def test_an_unfinished_daily_ends_the_streak_when_it_closes(ann, clock):
    await win(ann)
    await ann.start("daily")
    assert await record(ann) == (2, 1, 1, 1)
    clock.advance(days=1)
    assert await record(ann) == (2, 1, 0, 1)


async def test_imported_games_and_other_variants_stay_out(ann):
    await win(ann)
    await ann.say("import freecell #1")
    await ann.win()
    assert await record(ann) == (0, 0, 0, 0)
    reply = await ann.say("stats")
    assert "HalfCell: Played 1, Won 1" in reply.picture.alt
    assert reply.picture.draw().startswith(b"\x89PNG")


async def test_no_order_of_commands_breaks_anything_or_overcounts(ann, app, clock):
    chance = random.Random(1)
    texts = ["new 1", "new 2", "undo", "redo", "restart", "resume", "resign", "daily", "m 1", "m 5"]
    texts += [
        "switch daily",
        "switch halfcell",
        "import #3",
        "autoplay safe",
        "autoplay eager",
        "win",
    ]
    await ann.say("new halfcell 1")
    for _ in range(300):
        clock.advance(minutes=chance.choice([1, 1, 600]))
        text = chance.choice(texts)
        if text == "win":
            save = (await ann.say("restart")).game
            text = ", ".join(winning_commands(save.position, save.autoplay))
        assert "Something broke" not in (await app.command(ann.caller, text)).text
        played, won, streak, best = await record(ann)
        assert played >= won >= best >= streak
    assert won


async def test_leaving_a_parked_game_ends_the_streak_then_and_keeps_the_best(ann, clock):
    await win(ann)
    await ann.start("new 2")
    for _ in range(2):
        clock.advance(days=1)
        await ann.say("daily")
        await ann.win()
    clock.advance(minutes=1)
    await ann.say("new 3")
    assert await record(ann) == (4, 3, 0, 3)


async def test_only_a_prompt_resume_restores_the_streak(ann, clock):
    await win(ann)
    await ann.start("new 2")
    await ann.say("new 3")
    await ann.say("resume")
    assert await record(ann) == (2, 1, 1, 1)
    await win(ann, 3)
    clock.advance(minutes=1)
    await ann.say("resume")
    await ann.win()
    assert await record(ann) == (3, 3, 2, 2)


@pytest.mark.engines
async def test_stats_show_the_calendar_and_the_weeks_won(ann, app, clock):
    await ann.say("daily halfcell")
    await ann.win()
    clock.advance(days=1)
    await ann.say("daily halfcell")
    await ann.say("hint")
    await ann.win()
    clock.advance(days=1)
    await ann.start("daily halfcell")
    clock.advance(days=5)
    await win(ann)
    await standings.settle(app.resources, "2027-03-08")
    picture = (await ann.say("stats")).picture
    drawn = picture.draw.keywords
    days = {day.day: result.name for day, result in drawn["calendar"].days.items()}
    assert days == {1: "WON", 2: "HELPED", 3: "PLAYED"}
    assert "Champion: 1 week" in picture.alt
    assert picture.draw().startswith(b"\x89PNG")


async def test_anothers_stats_are_for_their_server_unless_they_opted_out(ann, bob):
    await ann.say("daily halfcell")
    await ann.win()
    theirs = await bob.say("stats <@1>")
    assert theirs.text == "**ann** · HalfCell: 1 won of 1 played."
    assert str(await ann.deal_number()) not in theirs.picture.alt
    unknown = await bob.refused("stats <@99>")
    assert await bob.elsewhere(server=101).refused("stats <@1>") == unknown
    await bob.elsewhere(server=None).refused("stats <@1>")
    for settings in ("private on", "private off leaderboard off"):
        await ann.say(f"settings {settings}")
        assert await bob.refused("stats <@1>") == unknown
    assert (await ann.say("stats <@1>")).facts["stats"]["won"] == 1


async def test_a_challenge_enters_stats_only_once_both_results_are_in(ann, bob):
    await ann.say("challenge halfcell <@2>")
    for player, won in ((ann, 0), (bob, 1)):
        await player.say("challenge play")
        await player.win()
        assert (await ann.stats())["won"] == won
    assert "Challenges: " in (await bob.say("stats")).picture.alt


async def test_each_number_of_cells_has_a_streak_of_its_own(ann):
    await win(ann)
    started = (await ann.start("new 2")).game
    assert "streak" not in (await ann.say("new 2 3 cells")).text
    await ann.say("m 1 c")
    await ann.say(f"resume {started.id}")
    assert await record(ann) == (2, 1, 1, 1)


async def test_a_deal_that_would_end_a_streak_says_so_and_how_to_keep_it(ann):
    await ann.start("new halfcell 4")
    assert "streak" not in (await ann.say("new 1")).text
    await ann.win()
    await ann.start("new 2")
    for _ in range(2):
        assert "ends your streak of wins. `resume` goes back" in (await ann.say("new 3")).text
    await ann.start("new freecell 1")
    assert (
        "#2** unfinished ends your streak of wins. `resume 3`"
        in (await ann.say("new halfcell 3")).text
    )
    assert "starts your streak of wins afresh" in (await ann.say("resume 1")).text
    assert "streak" not in (await ann.say("resume 3")).text
    assert await record(ann) == (3, 1, 1, 1)
    await ann.start("new 3")
    assert "streak" not in (await ann.say("new 5")).text


async def test_a_contest_says_before_its_first_move_that_a_streak_rests_on_it(ann):
    assert "streak of wins" not in (await ann.say("daily halfcell")).text
    await win(ann)
    assert "streak of wins ends unless you win" in (await ann.say("daily")).text
    assert "streak of wins" not in (await ann.start("daily")).text


async def test_a_deal_after_a_resignation_says_what_is_at_stake(ann):
    await ann.say("new halfcell 1")
    await ann.win()
    await ann.start("new halfcell 2")
    await ann.say("resign")
    assert "ends your streak" in (await ann.say("new halfcell 3")).text
    await ann.say("resume")
    await ann.win()
    assert (await ann.stats())["streak"] == 2
