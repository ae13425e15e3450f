"""Every game with a move stays within reach, and each way back leads where it says."""

import pytest

from bot.service.saves import GAMES_ON_A_PAGE
from data.records import Kind, Status

pytestmark = pytest.mark.engines


async def listed(seat, page=1):
    return (await seat.say(f"games {page}")).facts["games"]


@pytest.mark.parametrize(
    "pushing", ["new halfcell 3", "new 5", "new 5 2 cells", "restart", "give up", "import #5"]
)
async def test_nothing_pushes_a_game_out_of_reach(ann, pushing):
    first = (await ann.start("new 1")).game
    await ann.start("new 617")
    await ann.say(pushing)
    await ann.start("new 2")
    assert first.id in [each["id"] for each in await listed(ann)]
    assert (await ann.say(f"resume {first.id}")).game == first


async def test_unfinished_games_come_first_and_then_the_latest(ann, clock):
    for deal in (1, 2, 3, 4):
        clock.advance(minutes=1)
        await ann.start(f"new halfcell {deal}")
        if deal % 2 == 0:
            await ann.win()
    await ann.say("new halfcell 5")
    daily = (await ann.say("daily freecell")).game
    games = await listed(ann)
    assert [(each["deal"], each["status"]) for each in games] == [
        *((None, "playing"), (3, "playing"), (1, "playing"), (4, "won"), (2, "won"))
    ]
    facts = {"variant": "freecell", "deal": None, "kind": "daily", "status": "playing", "moves": 0}
    assert games[0] == {"id": daily.id, **facts}


async def test_an_old_win_is_found_by_taps_and_can_be_shared_and_replayed(ann, clock):
    await ann.say("new halfcell 1")
    won = (await ann.win()).game
    for deal in range(2, GAMES_ON_A_PAGE + 2):
        clock.advance(minutes=1)
        playing = (await ann.start(f"new halfcell {deal}")).game
    for label in ("More…", "My games", "Next", f"{won.id} · HalfCell #1", "Share"):
        reply = await ann.tap(label)
    assert f"{won.moves} moves" in reply.text
    assert (await ann.say("replay")).picture.draw().startswith(b"GIF")
    assert "came here from **HalfCell #11**" in (await ann.say("board")).text
    assert (await ann.tap("Back to my game")).game == playing


async def test_only_ones_own_games_open(ann, bob):
    assert "no game yet" in (await ann.say("games")).text
    theirs = (await bob.start()).game
    await ann.start()
    for number in (theirs.id, 999, 10**17):
        assert "no game with that number" in await ann.refused(f"resume {number}")
    assert "fewer pages" in (await ann.say("games 2")).text


async def test_playing_on_from_an_undone_win_keeps_the_win(ann):
    await ann.say("new halfcell 1")
    won = (await ann.win()).game
    await ann.say("undo all")
    await ann.say("m 8 c4")
    assert [(each["status"], each["moves"]) for each in await listed(ann)] == [
        *(("playing", 1), ("won", won.moves))
    ]


async def test_the_way_back_from_practice_leads_to_the_reviewed_win(ann):
    await ann.start("new 3")
    await ann.say("new halfcell 1")
    await ann.say("m 1 c1, c1 c2, c2 c1")
    won = (await ann.win()).game
    reviewed = await ann.say("review")
    practice = await ann.tap("Try from here")
    assert "`resume` goes back to **HalfCell #1**" in practice.text
    await ann.start("board")
    assert "This deal is" not in (await ann.say("resign")).text
    back = (await ann.tap("Back to my game")).game
    assert (back.id, back.status) == (won.id, Status.WON)
    assert (await ann.tap("Try from here", reviewed)).game.origin.kind is Kind.PRACTICE
    assert (await ann.say("resume")).game.id == won.id


async def test_the_way_back_from_a_race_leads_to_an_untouched_daily(ann, bob):
    casual = (await ann.start()).game
    daily = (await ann.say("daily")).game
    for seat, text in ((ann, "race halfcell"), (bob, "race join"), (bob, "race start")):
        await seat.say(text)
    await ann.say("board")
    assert "came here from **FreeCell · Daily" in (await ann.say("resign")).text
    assert (await ann.tap("Back to my game")).game.id == daily.id
    assert (await ann.say("resume")).game == casual


async def test_the_way_back_to_a_resigned_contest_takes_nothing_back(ann, clock):
    await ann.start("daily")
    await ann.say("resign")
    await ann.start("daily halfcell")
    assert (await ann.say("resume")).game.status is Status.RESIGNED
    assert (await ann.say("resume")).game.playing
    clock.advance(days=1)
    assert "closed at move 1" in (await ann.say("games")).text
