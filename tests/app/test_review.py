import asyncio
import re
import threading
from contextlib import closing
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from bot.app import Application
from bot.service.coach.reviewing import stamp_of
from bot.service.resources import Resources
from bot.views.reply import Tap
from data.records import Kind, Status
from freecell import solver
from freecell.deals import deal
from freecell.game import opening
from freecell.variants import HALFCELL, AutoPlay
from tests.databases import rows
from tests.lines import commands, commands_of, spoilt_game


async def drawn(seat):
    """What the review's still picture is drawn from."""
    return (await seat.elsewhere(in_terminal=True).say("review")).picture.draw.keywords


async def lose(seat):
    """Return the last winnable move."""
    number, game, last = spoilt_game()
    await seat.say(f"new freecell {number}")
    await seat.say(", ".join(commands_of(game, AutoPlay.SAFE)))
    return last


async def follow_hints(seat):
    while seat.last.game.status is Status.PLAYING:
        await seat.say((await seat.say("hint")).facts["hint"]["command"])
    return seat.last.game


pytestmark = pytest.mark.usefixtures("narrow_searches")


@pytest.fixture
def searches(monkeypatch):
    made, solve = [], solver.solve

    def counted(position, *args, **options):
        made.append((position, options))
        return solve(position, *args, **options)

    monkeypatch.setattr(solver, "solve", counted)
    return made


def typed(moment):
    return ", ".join(moment["better"])


async def test_the_losses_shown_add_up_to_the_gap(ann):
    await ann.say("new halfcell 1")
    moves = (await ann.win()).game.moves
    reply = await ann.say("review")
    best, gap, costs = re.search(r"takes (\d+), which is (\d+) fewer.\n(.*)", reply.text).groups()
    costs = [int(cost) for cost in re.findall(r"\+(\d+)", costs)]
    assert sum(costs) == int(gap) == moves - int(best) > 0
    assert int(best) <= reply.game.par
    assert "par" not in reply.text.split()
    assert costs[:3] == sorted(costs[:3], reverse=True)
    needed = reply.facts["review"]["needed"]
    assert (len(needed), needed[0], needed[-1]) == (moves + 1, int(best), 0)
    sound = sum(after == before - 1 for before, after in pairwise(needed))
    assert f"{sound} of your {moves} moves cost nothing" in reply.text
    assert Image.open(BytesIO(reply.picture.draw())).n_frames > 20
    third = await ann.tap("3")
    assert third.in_place
    assert f"cost {costs[2]} move" in third.text
    assert third.text == (await ann.say("review 3")).text
    assert "no such moment" in await ann.refused("review 6")
    replayed = await ann.tap("Best line")
    assert replayed.picture.draw().startswith(b"GIF")
    await ann.say("restart")
    won = (await ann.say(replayed.picture.in_words())).game
    assert (won.status, won.moves) == (Status.WON, int(best))


@pytest.mark.parametrize("terms", ["halfcell 1", "halfcell 2 safe", "bakers 1 off"])
async def test_each_better_line_wins_and_saves_what_the_moment_cost(ann, terms):
    await ann.say(f"new {terms}")
    won = (await ann.win()).game
    review = (await ann.say("review")).facts["review"]
    moments, needed = review["moments"], review["needed"]
    assert 0 < len(moments) <= 5
    assert sum(each["last"] + 1 - each["first"] for each in moments) <= 6 * len(moments)
    assert sum(each["cost"] for each in moments) >= 0.7 * (won.moves - needed[0])
    for each in sorted(moments, key=lambda each: -each["first"]):
        first, last, better = each["first"], each["last"], each["better"]
        assert each["cost"] == last + 1 - first + needed[last] - len(better)
        await ann.say(f"undo {ann.last.game.moves - first + 1}")
        assert (await ann.say(typed(each))).game.status is Status.WON


async def test_a_way_through_a_cell_is_shown_as_a_shortcut(ann):
    await ann.say("new 1")
    await ann.say("m 3 c1, 3 c2, c2 2")
    await ann.say("resign")
    firsts = [each["first"] for each in (await ann.say("review")).facts["review"]["moments"]]
    reply = await ann.say(f"review {firsts.index(2) + 1}")
    assert "the very same position was only 1 move away, and you took 2" in reply.text
    assert "You: 8♦›c2, 8♦›9♣\n✅ Better: 8♦›9♣" in reply.text


@pytest.mark.engines
async def test_a_finished_analysis_is_stored_until_the_game_changes(ann, app, saves, searches):
    await ann.say("new halfcell 1")
    await ann.win()
    text = (await ann.say("review")).text
    with closing(Resources(app.resources.database)) as resources:
        await resources.solver_pool.until_ready()
        ann.app = Application(resources)
        searches.clear()
        assert ((await ann.say("review")).text, searches) == (text, [])
        async with resources.database.write() as tx:
            await tx.execute('UPDATE analyses SET found = \'{"lines": {"1": "x"}}\'')
        assert (await ann.say("review")).text == text
        await ann.say("undo 3")
        await ann.say("resign")
        assert "could still be won" in (await ann.say("review")).text
        for command in ("resume", "undo", "resign"):
            await ann.say(command)
        review = (await ann.say("review")).facts["review"]
        assert len(review["needed"]) == ann.last.game.moves + 1
        await ann.say("forget")
        await ann.say("forget confirm")
    assert not rows(saves, "SELECT game FROM analyses")


async def test_moves_go_on_while_a_game_is_analysed(ann, app):
    await ann.say("new halfcell 1")
    await ann.win()
    held, pool = threading.Event(), app.resources.solver_pool
    blocking = asyncio.create_task(pool.run(ann.caller.id, held.wait))
    reviewing = asyncio.create_task(ann.elsewhere().say("review"))
    try:
        assert not (await ann.elsewhere(at_table=True).say("review")).screen.analysis.finished
        assert (await ann.say("undo")).game.playing
        assert not reviewing.done()
    finally:
        held.set()
    await blocking
    assert "Won in" in (await reviewing).text


async def test_an_address_does_not_review_a_game_without_counting_as_help(ann):
    game = (await ann.start("daily")).game
    reply = await ann.app.tap(ann.caller, Tap(f"moment {game.id} {stamp_of(game)} 1"))
    assert reply.code == "review_outdated"


async def test_wasted_moves_are_found_and_the_deep_line_is_recognised(ann):
    start = opening(deal(1, HALFCELL), AutoPlay.EAGER).position
    line = commands(start, solver.solve(start, AutoPlay.EAGER, deep=True).moves, AutoPlay.EAGER)
    await ann.say("new halfcell 1")
    await ann.say(", ".join(line))
    assert "You matched my deepest search" in (await ann.say("review")).text
    parked = next(n for n, text in enumerate(line, 1) if text.endswith("c1"))
    await ann.say("restart")
    await ann.say(", ".join([*line[:parked], "m c1 c4", "m c4 c1", *line[parked:]]))
    text = (await ann.say("review")).text
    assert f"Moves {parked + 1}–{parked + 2} cost 2 moves" in text
    assert "deepest" not in text


async def test_a_shorter_win_than_the_deep_searchs_is_praised(ann, monkeypatch):
    solve = solver.solve
    game = (await ann.say("new halfcell 1")).game
    best = solve(game.position, game.autoplay, deep=True).moves
    await ann.say(", ".join(commands(game.position, best, game.autoplay)))
    monkeypatch.setattr(solver, "solve", lambda *a, deep=False, **k: solve(*a, **k))
    assert "You beat my deepest search" in (await ann.say("review")).text


async def test_a_lost_game_is_reviewed_without_resigning(ann):
    await ann.start()
    assert "over or lost" in await ann.refused("review")
    last = await lose(ann)
    reply = await ann.say("review")
    assert f"Move {last + 1} lost the game.**" in reply.text
    assert (await drawn(ann))["lost"] == set(range(last + 1, reply.game.moves + 1))
    assert (reply.game.status, reply.game.helped) == (Status.PLAYING, True)


@pytest.mark.engines
async def test_a_rescued_mistake_is_shown_until_it_is_forgotten(ann, saves):
    last = await lose(ann)
    said = f"Move {last + 1} lost the game, until you took it back"
    await ann.say("rescue")
    await ann.say("resign")
    assert said in (await ann.say("review")).text
    await ann.say("resume")
    await ann.say((await ann.say("hint")).facts["hint"]["command"])
    await ann.say("undo all")
    await ann.win()
    reply = await ann.say("review")
    assert said in reply.text
    assert (await drawn(ann))["lost"]
    assert rows(saves, "SELECT game FROM undone_steps")
    await ann.say("forget")
    await ann.say("forget confirm")
    assert not rows(saves, "SELECT game FROM undone_steps")
    assert "was deleted" in (await ann.tap("Try from here", reply)).text


@pytest.mark.engines
async def test_trying_again_counts_for_nothing_and_loses_no_game(ann):
    await ann.say("new halfcell 1")
    await ann.win()
    aside = (await ann.start("new freecell 617")).game
    await lose(ann)
    reviewed = await ann.say("review")
    stats = await ann.stats()
    for _ in range(2):
        practice = (await ann.tap("Try from here", reviewed)).game
        await ann.say((await ann.say("hint")).facts["hint"]["command"])
        await ann.say("restart")
    assert practice.origin.kind == Kind.PRACTICE
    assert practice.position == reviewed.table.position
    await follow_hints(ann)
    assert await ann.stats() == stats
    assert (await ann.say("switch freecell")).game == reviewed.game
    assert (await ann.say("resume")).game.id == aside.id


async def test_practice_does_not_stand_in_the_way_of_a_streaks_return(ann):
    await ann.say("new 617")
    await ann.win()
    await lose(ann)
    await ann.say("resign")
    await ann.say("review try")
    await ann.say((await ann.say("hint")).facts["hint"]["command"])
    assert (await ann.say("resume")).game.origin.kind == Kind.CASUAL
    assert (await ann.stats())["streak"] == 1


async def test_an_open_dailys_review_and_practice_stay_secret(ann):
    await ann.say("daily")
    assert "over or lost" in await ann.refused("review")
    await ann.win()
    reply = await ann.say("review")
    assert reply.confidential
    assert not reply.game.helped
    assert "stay hidden" in await ann.refused("review best")
    await ann.say("new 1")
    assert (await ann.tap("2", reply)).confidential
    assert (await ann.tap("Try from here", reply)).confidential
    assert (await ann.say("hint")).confidential
    assert "stay hidden" in await ann.refused("export")


async def test_its_buttons_outlive_a_restart_and_are_the_players_own(ann, bob, app):
    await ann.say("new halfcell 1")
    await ann.say("m 1 c1, c1 c2, c2 c3")
    await ann.say("resign")
    reply = await ann.say("review")
    assert "could still be won" in reply.text
    assert "someone else" in (await bob.tap("Try from here", reply)).text
    ann.app = Application(Resources(app.resources.database))
    await ann.app.resources.solver_pool.until_ready()
    assert "Practice" in (await ann.tap("Try from here", reply)).text
    await ann.say("resume")
    assert (await ann.tap("Best line", reply)).ok
    await ann.say("m c3 c4")
    assert "has changed" in (await ann.tap("Best line", reply)).text
    ann.app.resources.close()


async def test_asking_again_repeats_no_search(ann, searches):
    await ann.say("new 11982")
    await ann.say("resign")
    assert "lost from the deal" in (await ann.say("review")).text
    made = len(searches)
    for _ in range(20):
        await ann.say("review")
    assert len(searches) == made


async def test_the_longest_game_takes_a_bounded_number_of_searches(ann, searches):
    await ann.say("new halfcell 1")
    await ann.say("m 1 c1")
    for _ in range(19):
        await ann.say(", ".join(["m c1 c2, c2 c1"] * 125))
    moves = (await ann.win()).game.moves
    searches.clear()
    reply = await ann.say("review")
    assert len(searches) < 330
    assert len((await drawn(ann))["needed"]) <= 151
    assert int(re.search(r"cost (\d+) moves", reply.text)[1]) > 4700 < moves


@pytest.mark.engines
async def test_only_the_latest_undone_moves_are_kept(ann, saves, monkeypatch):
    monkeypatch.setattr("data.undone.MOST_BRANCHES", 2)
    await ann.say("new 1")
    for column in range(1, 6):
        await ann.say(f"m {column} c1")
        await ann.say("undo")
    kept = rows(saves, "SELECT step FROM undone_steps WHERE number = 1 ORDER BY version")
    assert [step[0] for (step,) in kept] == ["3", "4"]


TAKEN_BACK_AT_ONCE = """m 7 c1, 4 6, 7 c2, 7 c3, 7 6, c2 7 x1, 5 c4, 3 1, c1 c2, 2 3, 2 6, 2 f, 2 6,
    1 c1, c1 1, 7 c1, 3 7 x1, 7 3, 6 7 x1, 7 6, c1 7 x1, 1 c1, c1 1, c4 c1, 7 c4, c3 7 x1, 2 c3"""
SOUND_MOVES = """m 5 2, 5 c1, 3 f, 3 f, 7 f, c1 f, 7 f, 8 c3, 8 f, 7 f, 6 7, 8 2, 8 f, 4 c1, 6 5,
    8 6, 6 c2, 6 f, 4 6, 4 6, 5 6, c1 c4, 4 8 x1, 4 c1, 5 6, 2 8, 2 4 x1, 1 8, 1 f, 1 7, c1 7, 2 7,
    c2 f, 6 2, 6 c1, 6 7, 2 5 x5, 2 1, 3 2 x1, 7 1 x1"""
ONE_BLUNDER = """m 4 c4, 5 c2, 6 c3, c3 c1, 2 c3, 8 3, 6 5, c1 6, 4 6, c2 3, 5 c1, 1 c2, 1 6, c1 5,
    7 c1"""


async def reviewed(seat, deal, moves):
    """The review's JSON, and the position at the deal and after each move."""
    positions = [(await seat.say(f"new {deal}")).game.position]
    positions += [(await seat.say(move)).game.position for move in moves.split(",")]
    if seat.last.game.playing:
        await seat.say("resign")
    return (await seat.say("review")).facts["review"], positions


async def test_a_position_has_one_figure_however_often_it_comes_up(ann):
    review, positions = await reviewed(ann, 24, TAKEN_BACK_AT_ONCE)
    figures = set(zip(positions, review["needed"], strict=True))
    assert len(figures) == len(set(positions)) < len(positions)


async def test_the_deep_search_bears_out_every_moment(ann):
    review, positions = await reviewed(ann, 33, SOUND_MOVES)
    assert review["moments"]
    for each in review["moments"]:
        before, after = (
            len(solver.solve(positions[n], AutoPlay.SAFE, deep=True).moves)
            for n in (each["first"] - 1, each["last"])
        )
        cost = after + each["last"] - each["first"] + 1 - before
        assert (cost > 0, abs(cost - each["cost"]) <= 1) == (True, True)


async def test_the_move_that_cost_most_in_the_graph_is_blamed(ann):
    review, _ = await reviewed(ann, 617, ONE_BLUNDER)
    needed = [figure for figure in review["needed"] if figure is not None]
    costs = [after + 1 - before for before, after in pairwise(needed)]
    worst = costs.index(max(costs)) + 1
    assert any(each["first"] <= worst <= each["last"] for each in review["moments"])


async def test_auto_plays_moves_in_an_import_are_not_the_players(ann):
    await ann.say("new halfcell 5")
    won = await follow_hints(ann)
    exported = (await ann.say("export moves")).facts["export"]
    imported = (await ann.say(f"import {exported}")).game
    assert imported.moves > won.moves
    assert imported.moves - imported.par == won.moves - won.par
    assert f"**Won in {won.moves} moves,** not counting" in (await ann.say("review")).text


async def test_a_deal_that_is_lost_has_no_graph(ann):
    review, _ = await reviewed(ann, 11982, "m 1 c")
    assert (review["needed"], ann.last.picture) == ([None, None], None)


async def test_a_review_shows_progress_only_when_it_has_work_to_do(ann):
    shown = []
    ann = ann.elsewhere(show_progress=lambda text, secret: shown.append((text, secret)))
    await reviewed(ann, "halfcell 1", "m 1 c")
    await ann.say("review")
    assert shown == [("Reviewing the game, which takes a few seconds…", False)]


async def test_practice_from_a_losing_move_has_the_graphs_figure(ann):
    review, _ = await reviewed(ann, 617, "m 1 c, 2 c, 3 c")
    lost = review["moments"][0]
    assert lost["cost"] is None
    assert (await ann.say("review try 1")).game.par == review["needed"][lost["first"] - 1]
    assert "resignation is taken back" in (await ann.say("resume")).text
