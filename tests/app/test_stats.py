import random

import pytest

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


@pytest.mark.parametrize("leaving", ["new 5", "resign", "import #5"])
async def test_walking_away_ends_the_streak(ann, leaving):
    await win(ann)
    await ann.start("new 2")
    await ann.say("undo")
    await ann.say(leaving)
    assert await record(ann) == (2, 1, 0, 1)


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
            save = (await ann.say("restart")).save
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
