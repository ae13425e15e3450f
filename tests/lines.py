"""Lines of play for tests, as the commands a player would type."""

from functools import cache
from itertools import count

from bot.commands import declaration
from freecell import formats, solver
from freecell.game import play
from freecell.notation import format_move
from freecell.variants import FREECELL, AutoPlay
from tests.tables import random_game

COMMAND_NAMES = [name for name, each in declaration.commands().items() if each.signature.section]
SLASH_NAMES = {
    name.split()[0] for name, each in declaration.commands().items() if each.signature.slash
}


def commands(position, moves, mode):
    written = []
    for move in moves:
        written.append(format_move(position, move))
        position = play(position, move, mode).position
    return written


@cache
def winning_commands(position, mode):
    solution = solver.solve(position, mode)
    assert solution.verdict is solver.Verdict.WINNABLE
    return commands(position, solution.moves, mode)


def commands_of(game, mode):
    return commands(game.steps[0].position, [step.move for step in game.steps[1:]], mode)


def verdicts(game, mode):
    return [solver.solve(step.position, mode).verdict for step in game.steps]


@cache
def spoilt_game(variant=FREECELL, mode=AutoPlay.SAFE):
    """(deal, game, last winnable move) of random play that went on after losing."""
    for seed in count(1):
        game = random_game(seed, variant, mode, moves=12)
        if solver.solve(game.position, mode).verdict is solver.Verdict.LOST:
            winnable = verdicts(game, mode).count(solver.Verdict.WINNABLE)
            if 1 < winnable < game.moves:
                return seed, game, winnable - 1
    raise AssertionError


def import_command(position):
    return f"import {formats.write_board(position)}"
