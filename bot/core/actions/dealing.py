"""Choosing deals, and finding their par."""

import itertools
import secrets
from collections.abc import Iterable

from bot.core.turn import Turn
from bot.service.errors import RefusedError
from bot.service.solver_pool import SolverPool
from data import saves
from data.records import Save
from freecell.deals import deal
from freecell.game import opening
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay, Variant

# Short enough to say and to type.
CASUAL_DEALS = 1_000_000
# Too many to search through for a daily's or a race's number by hand.
SECRET_DEALS = 2**31 - 1
_MOST_TRIES = 50
_PAR_PATIENCE_SECONDS = 2.0


def random_numbers(last: int) -> Iterable[int]:
    return (secrets.randbelow(last) + 1 for _ in itertools.count())


async def winnable_deal(
    solver_pool: SolverPool, variant: Variant, mode: AutoPlay, numbers: Iterable[int]
) -> tuple[int, int]:
    """The first of the numbers that is proved winnable in the mode, and its par."""
    # In the player's turn, so that a later move cannot land on the game being replaced.
    await solver_pool.until_ready()
    for number in itertools.islice(numbers, _MOST_TRIES):
        position = opening(deal(number, variant), mode).position
        solution = await solver_pool.solve(position, mode, short=True)
        if solution.verdict is Verdict.WINNABLE:
            return number, len(solution.moves)
    raise RefusedError("no_solver")


async def assess(solver_pool: SolverPool, start: Position, mode: AutoPlay) -> Solution | None:
    """The short line from the deal; None if the solver is too busy or still compiling."""
    return await solver_pool.assess(opening(start, mode).position, mode, _PAR_PATIENCE_SECONDS)


def par_of(solution: Solution | None) -> int | None:
    return len(solution.moves) if solution and solution.verdict is Verdict.WINNABLE else None


async def find_par(turn: Turn, save: Save, mode: AutoPlay) -> int | None:
    return par_of(await assess(turn.solver_pool, await saves.start(turn.database, save), mode))
