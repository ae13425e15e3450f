"""In chat, a game's time is the time that its cards were the last thing shown."""

import pytest

pytestmark = pytest.mark.engines


@pytest.mark.parametrize(
    ("away", "back"),
    [
        ("daily", "resume"),
        ("new halfcell 2", "resume"),
        ("tutorial", "leave"),
        ("together", "board"),
        ("resign", "resume"),
    ],
)
async def test_time_at_other_cards_does_not_count(ann, clock, away, back):
    await ann.start("new halfcell 1")
    clock.advance(seconds=20)
    await ann.say(away)
    clock.advance(minutes=5)
    await ann.say("play halfcell" if back == "leave" else back)
    clock.advance(seconds=7)
    assert (await ann.win()).game.seconds == pytest.approx(27, abs=0.01)


async def test_a_break_counts_as_ten_minutes_however_often_the_board_is_shown(ann, clock):
    await ann.start("new halfcell 1")
    for _ in range(3):
        clock.advance(minutes=9)
        await ann.say("board")
    assert (await ann.win()).game.seconds == 600


async def test_time_spent_looking_at_a_win_does_not_count(ann, clock):
    await ann.say("new halfcell 1")
    await ann.win()
    clock.advance(minutes=5)
    await ann.say("undo")
    clock.advance(seconds=3)
    assert (await ann.win()).game.seconds == pytest.approx(3, abs=0.01)
