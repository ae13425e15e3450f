"""`solve`'s options, and its work on several cores."""

import json
import subprocess
import sys

from freecell import AutoPlay, deal, format_move
from freecell.game import play
from freecell.solver import solve
from freecell.variants import FREECELL


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "bot", "solve", "--json", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def answers(*arguments, typed=""):
    result = run(*arguments, typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    lines = map(json.loads, result.stdout.splitlines())
    return [(line["deal"], line["verdict"], line["moves"]) for line in lines]


def expected(number, cells, **effort):
    position = deal(number, FREECELL.with_cells(cells))
    solution, commands = solve(position, AutoPlay.SAFE, **effort), []
    for move in solution.moves:
        commands.append(format_move(position, move))
        position = play(position, move, AutoPlay.SAFE).position
    return number, solution.verdict, commands


def test_many_deals_come_in_the_order_asked_for():
    numbers = [*range(300, 451), 7, *range(1, 61)]
    printed = answers("--cells", "3", "--deals", "300-450,7,1-60")
    assert printed == [expected(number, 3) for number in numbers]


def test_a_file_is_solved_deeply_with_the_cells_given():
    assert answers("-", "--cells", "1", "--deep", typed="#2") == [expected(2, 1, deep=True)]


def test_cells_that_cannot_be_had_are_refused():
    for result, reason in (
        (run("--deals", "1", "--cells", "5"), "0 to 4 cells"),
        (run("-", "--cells", "1", typed="#1\n3a 4b"), "hold 2 cards"),
    ):
        assert (result.returncode, result.stdout) == (2, "")
        assert reason in result.stderr
