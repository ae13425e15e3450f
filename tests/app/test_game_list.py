"""Every game with a move stays within reach, and each way back leads where it says."""

import pytest

from bot.service.saves import GAMES_ON_A_PAGE
from data.records import Kind, Status
from tests.app.conftest import taps_of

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
    assert "way back leads to **HalfCell #11**" in (await ann.say("board")).text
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
    assert (await ann.tap("Try from here", reviewed)).game.origin.kind == Kind.PRACTICE
    assert (await ann.say("resume")).game.id == won.id


async def race(ann, bob, *then):
    for seat, text in ((ann, "race halfcell"), (bob, "race join"), (bob, "race start")):
        await seat.say(text)
    for seat in (bob, ann):
        await seat.say("board")
        for text in then:
            await (seat.win() if text == "win" else seat.say(text))


@pytest.mark.parametrize("way", ["Back to my game", "resume"])
async def test_the_way_back_is_one_step_from_any_number_of_other_games(ann, bob, clock, way):
    own = (await ann.start()).game
    await ann.say("daily")
    await ann.win()
    await ann.start("daily halfcell")
    await ann.say("puzzle 2")
    await race(ann, bob, "m 1 c")
    clock.advance(minutes=20)
    await race(ann, bob, "resign")
    await race(ann, bob, "win")
    assert "way back leads to **FreeCell #1**" in ann.last.text
    assert "New deal" in taps_of(ann.last)
    assert (await (ann.say(way) if way == "resume" else ann.tap(way))).game == own


async def test_without_a_game_of_ones_own_it_leads_to_a_daily_that_is_open(ann, bob, clock):
    daily = (await ann.start("daily")).game
    await race(ann, bob, "win")
    assert (await ann.tap("Back to my game")).game == daily
    await ann.say("switch race")
    clock.advance(days=1)
    assert "Back to my game" not in taps_of(await ann.say("board"))
    assert "closed at move 1" in (await ann.say("games")).text


async def test_it_never_leads_to_a_finished_contest_or_a_puzzle(ann, bob):
    await ann.start("daily")
    await ann.say("resign")
    await race(ann, bob, "win")
    await ann.say("puzzle 2")
    await ann.say("daily halfcell")
    assert "no other unfinished game" in await ann.refused("resume")


async def test_after_a_practice_and_its_review_comes_the_game_last_played(ann):
    await ann.start("new 1")
    await ann.say("new halfcell 10")
    await ann.say("m 1 c1, c1 c2, c2 c1")
    await ann.win()
    reviewed = await ann.say("review")
    await ann.start("new 617")
    await ann.tap("Try from here", reviewed)
    assert [(await ann.say("resume")).game.origin.deal for _ in range(3)] == [10, 617, 1]


async def test_a_restart_can_be_taken_back_until_the_deal_is_won(ann):
    first = (await ann.start("new 617")).game
    assert "where you were, after 1 move" in (await ann.say("restart")).text
    assert (await ann.say("resume")).game.id == first.id
    await ann.say("restart")
    await ann.win()
    assert "resume" not in (await ann.say("restart")).text
    assert "no other unfinished game" in await ann.refused("resume")


async def test_a_restart_in_a_daily_stands_in_the_way_only_until_a_move(ann):
    own = (await ann.start()).game
    before = (await ann.start("daily")).game
    await ann.say("restart")
    assert (await ann.say("resume")).game.id == before.id
    assert (await ann.say("resume")).game == own
    assert (await ann.say("daily")).game.id == before.id


async def test_a_deal_without_a_move_counts_until_another_is_dealt(ann):
    await ann.start("new 1")
    await ann.say("new 2")
    await ann.say("daily")
    assert (await ann.say("resume")).game.origin.deal == 2
    await ann.say("new 3")
    assert (await ann.say("resume")).game.origin.deal == 1


async def test_switch_goes_to_the_last_played_of_a_kind(ann):
    for text in ("new halfcell 1", "new halfcell 2", "daily halfcell", "daily bakers"):
        await ann.start(text)
    await ann.say("resume 1")
    await ann.say("daily halfcell")
    await ann.say("new freecell 3")
    asked = ("halfcell", "daily", "daily bakers", "freecell")
    assert [(await ann.say(f"switch {each}")).game.id for each in asked] == [1, 3, 4, 5]


async def test_a_win_that_is_undone_and_resigned_stays_in_the_list(ann):
    await ann.say("new halfcell 1")
    won = (await ann.win()).game
    await ann.say("undo")
    assert f"won in {won.moves}, undone to move {won.moves - 1}" in (await ann.say("games")).text
    await ann.say("resign")
    assert [(each["status"], each["moves"]) for each in await listed(ann)] == [
        *(("resigned", won.moves - 1), ("won", won.moves))
    ]
    assert (await ann.stats())["streak"] == 1


async def test_the_days_puzzle_gives_up_no_other(ann):
    await ann.say("puzzle 5")
    begun = (await ann.say((await ann.say("hint")).facts["hint"]["command"])).game
    await ann.say("puzzle daily")
    assert (await ann.say(f"resume {begun.id}")).game.playing
