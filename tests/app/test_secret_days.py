"""Nobody can work out a day's cards beforehand, or bring the coach's help to its puzzle."""

import pytest

from data.engines.copying import backup, copy
from freecell.formats.writer import write_board
from tests.app.conftest import Seat
from tests.app.test_puzzles import solve
from tests.databases import run_sql
from tests.store.releases import caller, opened

pytestmark = pytest.mark.usefixtures("compiled")


async def cards_of(saves, *commands):
    async with opened(saves) as app:
        return [(await Seat(app, caller(1)).say(each)).game.position for each in commands]


@pytest.mark.engines
async def test_each_database_has_its_own_days_and_its_copies_have_the_same(
    saves, tmp_path, monkeypatch
):
    # So that the secrets are really random.
    monkeypatch.undo()
    coming = "daily halfcell", "puzzle daily"
    backed_up, copied, other = (tmp_path / name for name in "abc")
    await cards_of(saves, "daily freecell")
    await backup(saves, backed_up, lambda *_: None)
    await copy(saves, copied, lambda *_: None)
    own, *copies, others = [
        await cards_of(each, *coming) for each in (saves, backed_up, copied, other)
    ]
    assert copies == [own, own]
    assert set(own).isdisjoint(others)


async def test_a_day_that_was_dealt_stays_whatever_the_secret(saves):
    dealt = await cards_of(saves, "daily", "puzzle daily")
    run_sql(saves, "UPDATE dealing_secret SET secret = 'another'")
    async with opened(saves) as app:
        later = Seat(app, caller(2))
        assert [
            (await later.say(each)).game.position for each in ("daily", "puzzle daily")
        ] == dealt


@pytest.mark.engines
@pytest.mark.parametrize("way", ["forget", "import", "import and forget", "none"])
async def test_the_days_puzzle_is_guarded_as_a_daily_is(ann, bob, way):
    cards = write_board((await bob.say("puzzle daily")).game.position)
    if way == "forget":
        await ann.say("puzzle daily")
        await ann.say("puzzle answer")
    elif "import" in way:
        await ann.say(f"import {cards}")
        await ann.say("hint")
    if "forget" in way:
        await ann.say("forget")
        await ann.say("forget confirm")
    await ann.say("puzzle daily")
    assert ("At the first try" if way == "none" else "With help") in (await solve(ann)).text
    assert "At the first try" in (await solve(bob)).text


async def test_a_shared_puzzle_is_new_only_to_others(ann, bob):
    await ann.say("puzzle 4")
    await ann.say("puzzle answer")
    shared = await ann.say("share")
    for seat, how in ((ann, "With help"), (bob, "At the first try")):
        await seat.tap("Play this deal", shared)
        assert how in (await solve(seat)).text
