import pytest

from bot.service.contests.races import MOST_RACERS
from data.races import RaceStage
from tests.app.conftest import taps_of
from tests.lines import import_command

pytestmark = pytest.mark.engines


async def begin(ann, bob):
    lobby = await ann.say("race halfcell")
    running = await ann.tap("Start", await bob.tap("Join", lobby))
    for racer in (ann, bob):
        await racer.tap("My board", running)
    return running


async def test_racers_get_the_same_hidden_deal_and_keep_their_games(ann, bob, seat):
    casual = (await ann.start()).game
    running = await begin(ann, bob)
    assert running.in_place
    mine, theirs = await ann.tap("My board", running), await bob.say("board")
    assert mine.confidential
    assert mine.game.position == theirs.game.position
    assert (running.race.deal, mine.game.origin.deal) == (None, None)
    assert str(await ann.deal_number()) not in running.text + mine.text + mine.picture.alt
    assert "not in this race" in (await seat("late").tap("My board", running)).text
    assert "hidden" in (await seat("spy").tap("More…", theirs)).text
    assert (await ann.say("switch freecell")).game == casual
    assert (await ann.say("switch race")).game == mine.game


async def test_a_race_allows_no_help(ann, bob):
    await begin(ann, bob)
    for text in ("hint", "check", "rescue", "review"):
        assert "no hints or coaching" in await ann.refused(text)
    assert "hidden" in await ann.refused("export")


async def test_the_first_to_finish_wins_and_the_last_ends_it(ann, bob, clock):
    running = await begin(ann, bob)
    clock.advance(seconds=65)
    await bob.win()
    await bob.say("undo")
    assert "🏆 **bob** · 1:05" in (await ann.say("race")).text
    clock.advance(seconds=5)
    await ann.win()
    result = await ann.say(f"race {running.race.id}")
    assert result.race.stage is RaceStage.FINISHED
    assert "`2.` ann · 1:10" in result.text
    assert f"#{result.race.deal}" in result.text
    await bob.say("hint")


async def test_the_lobby_has_its_rules(ann, bob, seat):
    assert "No race is open" in await ann.refused("race start")
    lobby = await ann.say("race")
    assert "Start" not in taps_of(lobby)
    assert "at least two" in await ann.refused("race start")
    assert "not in this race" in await bob.refused("race start")
    for _ in range(2):
        joined = await bob.tap("Join", lobby)
    assert [racer.name for racer in joined.race.racers] == ["ann", "bob"]
    await ann.tap("Leave", lobby)
    assert (await bob.tap("Leave", lobby)).race.stage is RaceStage.CANCELLED
    await begin(ann, bob)
    assert "already started" in await seat("late").refused("race join")


async def test_a_full_race_fits_one_message(ann, seat):
    lobby = await ann.say("race halfcell")
    for _ in range(MOST_RACERS - 1):
        await seat("*" * 32).tap("Join", lobby)
    assert "full" in await seat().refused("race join")
    assert len((await ann.say("race start")).text) <= 2000


async def test_an_abandoned_race_ends_by_itself(ann, bob, clock):
    running = await begin(ann, bob)
    clock.advance(minutes=14)
    await ann.say("m 1 c")
    clock.advance(minutes=14)
    assert (await ann.say("race")).race.stage is RaceStage.RUNNING
    clock.advance(minutes=2)
    assert (await ann.say(f"race {running.race.id}")).race.stage is RaceStage.FINISHED


async def test_a_race_ends_when_the_rest_resign_or_are_forgotten(ann, bob):
    running = await begin(ann, bob)
    await ann.say("resign")
    await bob.say("forget")
    await bob.tap("Delete my data")
    result = await ann.say(f"race {running.race.id}")
    assert result.race.stage is RaceStage.FINISHED
    assert "bob" not in result.text


async def test_race_commands_that_cannot_apply_say_so(ann, bob):
    await begin(ann, bob)
    assert "HalfCell race is already open" in await ann.refused("race freecell")
    assert "`resign`" in await ann.refused("race leave")


async def test_a_racer_who_had_help_gets_no_place(ann, bob):
    await begin(ann, bob)
    await ann.say(import_command((await ann.say("board")).game.position))
    await ann.say("switch race")
    assert "You won" not in (await ann.win()).text
    assert "You won the race" in (await bob.win()).text
    records = [await each.rivalry() for each in (ann, bob)]
    assert [each.races_won for each in records] == [0, 1]


async def test_a_win_after_closing_gets_no_place(ann, bob, clock):
    running = await begin(ann, bob)
    clock.advance(minutes=121)
    await ann.win()
    over = await ann.say(f"race {running.race.id}")
    assert [racer.place for racer in over.race.racers] == [None, None]
