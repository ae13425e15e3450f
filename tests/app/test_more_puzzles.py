"""Puzzles on a full board, runs of puzzles, and trying a failed one again."""

import pytest

from bot.service.puzzles.solving import shortest_answer
from freecell import legal_moves, solver
from freecell.game import played_from, position_after
from freecell.goals import Goal
from freecell.solver.openings import first_opening
from freecell.solver.puzzles import MODE
from freecell.variants import FREECELL, HALFCELL
from tests.app.test_puzzles import miss, solve
from tests.lines import commands


async def reach_goal(seat):
    game = (await seat.say("board")).game
    line = shortest_answer(game.position, game.origin.goal, game.par - game.moves)
    return await seat.say(", ".join(commands(game.position, line, game.autoplay)))


@pytest.mark.parametrize(
    ("variant", "first", "goal"),
    [(FREECELL, 2, Goal.ACES), (FREECELL, 1, Goal.COLUMN), (HALFCELL, 1, Goal.COLUMN)],
)
def test_an_opening_has_no_shorter_answer_and_leaves_a_game_to_win(compiled, variant, first, goal):
    start, answer, found = first_opening(variant, 5, range(first, 2000))
    assert (found, len(answer)) == (goal, 5)
    end = played_from(start, answer, MODE).position
    assert goal.is_reached(end)
    assert solver.solve(end, MODE).verdict is solver.Verdict.WINNABLE
    reached = {start}
    for _ in range(4):
        reached = {position_after(at, move, MODE) for at in reached for move in legal_moves(at)}
        assert not any(map(goal.is_reached, reached))


@pytest.mark.engines
async def test_an_opening_is_won_at_its_goal_and_is_no_game(ann):
    dealt = await ann.say("puzzle opening")
    assert "in 5 moves" in dealt.text
    won = await reach_goal(ann)
    assert "can still be won" in won.text
    assert (won.game.status, won.game.position.won) == ("won", False)
    await ann.refused("m 1 c")
    assert (await ann.say("undo")).game.playing
    assert (await ann.say("redo")).game.status == "won"
    stats = await ann.stats()
    assert (stats["puzzles_solved"], stats["played"], stats["badges"]) == (1, 0, [])
    assert (await ann.say("puzzle opening")).game.par == 6
    assert (await ann.say("puzzle")).game.par == 2
    assert "5 to 7" in await ann.refused("puzzle opening 2")
    assert "no opening" in await ann.refused("puzzle opening bakers")


async def test_hints_the_answer_and_sharing_follow_an_openings_goal(ann, bob):
    start = (await ann.say("puzzle opening halfcell")).game
    shared = await ann.say("share")
    taken = (await bob.tap(shared.buttons[0][0].label, shared)).game
    assert (taken.position, taken.origin.goal) == (start.position, start.origin.goal)
    assert (await bob.say("puzzle answer")).picture.draw().startswith(b"GIF")
    for _ in range(start.par):
        reply = await ann.say((await ann.say("hint")).facts["hint"]["command"])
    assert reply.game.status == "won"
    assert (await ann.stats())["puzzles_solved"] == 0


@pytest.mark.engines
async def test_a_run_grows_until_a_miss_and_the_server_has_a_best(ann, bob):
    lengths = []
    for _ in range(3):
        lengths.append((await ann.say("puzzle run halfcell")).game.par)
        await ann.say("puzzle")
        assert (await ann.say("puzzle run")).game.origin.stage == len(lengths)
        await solve(ann)
    assert lengths == [2, 2, 3]
    await ann.tap("Next puzzle")
    assert "The run is over, at 3" in (await miss(ann)).text
    await ann.say("restart")
    await solve(ann)
    assert (await ann.stats())["best_run"] == 3
    assert (await ann.say("puzzle run")).game.origin.stage == 1
    await bob.say("puzzle run")
    assert "3, by ann" in (await miss(bob)).text
    await ann.say("settings leaderboard off")
    await bob.say("puzzle run")
    assert "ann" not in (await miss(bob)).text


async def test_the_answer_says_that_it_has_ended_a_run(ann):
    await ann.say("puzzle run")
    await solve(ann)
    assert "run is over" not in (await ann.say("puzzle answer")).text
    await ann.say("puzzle run")
    assert "The run is over, at 1" in (await ann.say("puzzle answer")).text
    assert (await ann.tap("A new run")).game.origin.stage == 1


async def test_a_hint_ends_a_run(ann):
    await ann.say("puzzle run")
    assert "end the run" in await ann.refused("check")
    assert "`puzzle run` begins another" in (await ann.say("hint")).text
    await solve(ann)
    assert (await ann.stats())["best_run"] == 0
    assert (await ann.say("puzzle run")).game.origin.stage == 1


@pytest.mark.engines
async def test_retry_goes_round_the_failed_puzzles_until_they_are_won(ann):
    assert "no failed puzzle" in await ann.refused("puzzle retry")
    failed = []
    for _ in range(2):
        failed.append((await ann.say("puzzle halfcell 2")).game.position)
        await miss(ann)
    for start, deed in zip([*failed, failed[0]], (miss, solve, solve), strict=True):
        assert (await ann.say("puzzle retry")).game.position == start
        await deed(ann)
    assert "At try 3" in ann.last.text
    await ann.refused("puzzle retry")
    stats = await ann.stats()
    assert (stats["puzzles_tried"], stats["puzzles_solved"]) == (2, 2)
