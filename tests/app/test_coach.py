import asyncio
import threading

import pytest

from bot.app import Application
from bot.service.resources import Resources
from data.records import Status
from freecell import solver
from freecell.deals import deal
from freecell.game import opening
from freecell.solver import Solution, Verdict
from freecell.variants import FREECELL, HALFCELL, AutoPlay
from tests.lines import commands_of, spoilt_game

pytestmark = pytest.mark.engines


@pytest.mark.parametrize(
    "game",
    ["freecell 1", "freecell 617 off", "halfcell 1", "halfcell 2 safe", "forecell 2", "bakers 2"],
)
async def test_following_the_hints_wins_in_par(ann, game):
    save = (await ann.say(f"new {game}")).game
    while save.status is Status.PLAYING:
        reply = await ann.say("hint")
        command = reply.facts["hint"]["command"]
        assert f"`{command}`" in reply.text
        assert 10 < len(reply.facts["hint"]["reason"]) < 150
        assert reply.facts["hint"]["reason"] in reply.text
        save = (await ann.say(command)).game
    assert save.moves == save.hints == save.par


async def test_the_line_is_kept_when_another_empty_cell_is_chosen(ann):
    await ann.say("new 1")
    while (command := (await ann.say("hint")).facts["hint"]["command"]).split()[2][0] != "c":
        await ann.say(command)
    left = len((await ann.stored()).line)
    await ann.say(f"m {command.split()[1]} c4")
    assert len((await ann.stored()).line) == left - 1
    await ann.say("hint")
    assert len((await ann.stored()).line) == left - 1


async def test_check_gives_the_verdict_without_the_move(ann):
    await ann.say("new 1")
    reply = await ann.say("check")
    assert reply.facts["hint"] == {"verdict": "winnable", "command": None, "reason": None}
    assert "`m " not in reply.text
    assert "nothing to rescue" in await ann.refused("rescue")


@pytest.mark.parametrize(
    ("variant", "mode"),
    [(FREECELL, AutoPlay.SAFE), (FREECELL, AutoPlay.OFF), (HALFCELL, AutoPlay.EAGER)],
)
async def test_rescue_goes_to_exactly_the_last_winnable_position(ann, variant, mode):
    number, game, last = spoilt_game(variant, mode)
    await ann.say(f"new {variant.key} {number} {mode}")
    await ann.say(", ".join(commands_of(game, mode)))
    reply = await ann.say("hint")
    assert reply.facts["hint"] == {"verdict": "lost", "command": None, "reason": None}
    assert f"last winnable {game.moves - last} moves ago" in reply.text
    assert (await ann.tap("Rescue")).game.position == game.steps[last].position
    assert (await ann.say("redo 99")).game.position == game.position


async def test_a_lost_deal_is_dealt_with_a_warning(ann):
    assert "cannot be won" in (await ann.say("new 11982")).text
    assert (await ann.say("m 1 c")).game.par is None
    assert "lost from the deal" in (await ann.say("hint")).text
    assert "lost from the deal" in await ann.refused("rescue")


async def test_a_loss_that_only_eager_play_causes_is_called_so(ann):
    assert "Only eager auto-play" in (await ann.say("new halfcell 306166")).text
    assert "eager auto-play" in (await ann.say("hint")).text
    assert "cannot be won" not in (await ann.say("new halfcell 306166 safe")).text
    assert "eager" not in (await ann.say("new halfcell 140778 eager")).text.split("\n")[1]


async def test_new_without_a_number_skips_deals_lost_in_the_players_mode(ann, monkeypatch):
    monkeypatch.setattr("bot.service.dealing.random_numbers", lambda last: [306166, 140778, 3])
    assert (await ann.say("new halfcell")).game.origin.deal == 3
    assert (await ann.say("new halfcell safe")).game.origin.deal == 306166


async def test_the_verdict_is_shown_after_each_move_only_if_asked_for(ann):
    number, game, last = spoilt_game()
    assert "Winnable" not in (await ann.say(f"new {number}")).picture.alt
    await ann.say("settings verdict on")
    assert "Winnable" in (await ann.say("board")).picture.alt
    *sound, losing = commands_of(game, AutoPlay.SAFE)[: last + 1]
    assert "Winnable" in (await ann.say(", ".join(sound))).picture.alt
    assert "Lost" in (await ann.say(losing)).picture.alt


async def test_a_spent_budget_is_admitted(ann, monkeypatch):
    await ann.say("new 1")
    await ann.say("m 3 c1")
    monkeypatch.setattr(solver, "solve", lambda *_, **__: Solution(Verdict.UNKNOWN, ()))
    reply = await ann.say("hint")
    assert reply.facts["hint"] == {"verdict": "unknown", "command": None, "reason": None}
    assert "cannot tell yet" in reply.text
    assert reply.game.hints == 0


async def test_a_busy_solver_holds_up_nobodys_move(ann, bob, app, monkeypatch):
    await ann.start()
    await bob.say("new 1")
    release, solve = threading.Event(), solver.solve
    monkeypatch.setattr(solver, "solve", lambda *a, **k: release.wait(30) and solve(*a, **k))
    hint = asyncio.create_task(ann.say("hint"))
    assert (await bob.say("m 3 c1")).game.moves == 1
    assert not hint.done()
    release.set()
    assert (await hint).facts["hint"]["verdict"] == "winnable"


async def test_play_goes_on_while_the_solver_compiles_and_a_hint_waits(ann, app, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(solver, "prepare", lambda: compiled.wait(30))
    monkeypatch.setattr(solver, "is_ready", compiled.is_set)
    monkeypatch.setattr("bot.service.workers.solver_pool._LOADING_SECONDS", 0)
    ann.app = Application(Resources(app.resources.database))
    assert "not checked yet" in (await ann.say("new 1")).text
    hint = asyncio.create_task(ann.say("hint"))
    await asyncio.sleep(0)
    assert (await ann.say("m 3 c1")).game.moves == 1
    compiled.set()
    assert (await hint).facts["hint"]["verdict"] == "winnable"
    par = len(
        solver.solve(opening(deal(1), AutoPlay.SAFE).position, AutoPlay.SAFE, short=True).moves
    )
    assert (await ann.win()).game.par == par
    ann.app.resources.close()
