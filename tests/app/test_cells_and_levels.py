import pytest

from bot.service import dealing
from freecell import solver
from freecell.deals import deal
from freecell.variants import FREECELL, AutoPlay


@pytest.mark.engines
async def test_a_game_with_fewer_cells_is_played_hinted_and_counted_apart(ann, bob):
    reply = await ann.say("new 2 2 cells")
    assert reply.game.position.cells == (None, None)
    assert "FreeCell (2 cells) #2" in reply.picture.alt
    assert "There is no cell 3: this game has 2 cells" in await ann.refused("m 1 c3")
    assert "Every cell is full" in await ann.refused("m 3 c, 3 c, 3 c")
    assert "**3 cards** onto a card" in (await ann.say("limit")).text
    assert "this game has 2 cells" in (await ann.say("rules")).text
    assert (await bob.tap("Play this deal", await ann.say("share"))).game.step == reply.game.step
    await ann.say((await ann.say("hint")).facts["hint"]["command"])
    await ann.win()
    assert (await ann.stats())["won"] == 1
    await ann.say("new 617")
    assert (await ann.stats())["played"] == 0


@pytest.mark.parametrize(
    ("text", "cells"),
    [("new no cells 25904", 0), ("new halfcell 1 cell 5", 1), ("neu 5 mit zwei Zellen", 2)],
)
async def test_the_cells_can_be_named_in_several_ways(ann, text, cells):
    await ann.say("settings text on")
    reply = await ann.say(text)
    assert len(reply.game.position.cells) == cells
    assert ("No cells." in reply.picture.in_words()) == (cells == 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("new forecell 2 cells", "their number cannot change"),
        ("new 5 cells", "0 to 4 cells"),
        ("new hard 2 cells", "needs more cells"),
        ("new hard 617", "a number or a level"),
    ],
)
async def test_what_cannot_be_dealt_is_refused(ann, text, cause):
    assert cause in await ann.refused(text)


def winnable(number, cells):
    start = deal(number, FREECELL.with_cells(cells))
    return solver.solve(start, AutoPlay.SAFE).verdict is solver.Verdict.WINNABLE


async def test_a_level_is_dealt_once_or_kept_as_the_default(ann, monkeypatch):
    monkeypatch.setattr(dealing, "random_numbers", lambda last: range(1, 200))
    assert winnable((await ann.say("new easy")).game.origin.deal, 1)
    await ann.say("settings level hard")
    hard = await ann.say("new")
    assert "** · hard" in hard.text
    assert not winnable(hard.game.origin.deal, 2)
    assert (await ann.say("new any")).game.origin.deal == 1
    assert winnable((await ann.say("new 1 cell")).game.origin.deal, 1)


async def test_a_finished_game_says_how_hard_its_deal_was(ann, monkeypatch):
    monkeypatch.setattr(dealing, "_RATING_PATIENCE_SECONDS", 60)
    await ann.say("new 1")
    fewest = next(cells for cells in range(5) if winnable(1, cells))
    assert f"It needs {fewest} cells" in (await ann.say("resign")).text
    await ann.say("new 11982")
    assert "cannot be won" in (await ann.say("resign")).text
    await ann.say("new 166 1 cell")
    ending = (await ann.say("resign")).text
    assert ("It needs 1 cell" in ending, "easy" in ending) == (True, False)
