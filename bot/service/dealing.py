"""Choosing deals, and finding their par."""

import itertools
import secrets
from collections.abc import Iterable
from functools import partial

from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.solver_pool import SolverPool
from freecell import solver
from freecell.deals import deal
from freecell.game import opening
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay, Variant

# Short enough to say and to type.
CASUAL_DEALS = 1_000_000
# Too many to search through for a daily's or a race's number by hand.
SECRET_DEALS = 2**31 - 1
# With no cells, fewer than 1 deal in 100 can be won.
_MOST_TRIES = 20_000
_PAR_PATIENCE_SECONDS = 2.0


def random_numbers(last: int) -> Iterable[int]:
    return (secrets.randbelow(last) + 1 for _ in itertools.count())


async def winnable_deal(
    pool: SolverPool, player: int, variant: Variant, mode: AutoPlay, numbers: Iterable[int]
) -> tuple[int, int]:
    """The first of the numbers that is proved winnable in the mode, and its par."""
    # In the player's turn, so that a later move cannot land on the game being replaced.
    await pool.until_ready()
    return await pool.run(player, partial(_first_winnable, variant, mode, numbers))


def _first_winnable(variant: Variant, mode: AutoPlay, numbers: Iterable[int]) -> tuple[int, int]:
    for number in itertools.islice(numbers, _MOST_TRIES):
        solution = solver.solve(opening(deal(number, variant), mode).position, mode, short=True)
        if solution.verdict is Verdict.WINNABLE:
            return number, len(solution.moves)
    raise RefusedError("no_deal_found")


async def assess(player: Player, start: Position, mode: AutoPlay) -> Solution | None:
    """The short line from the deal; None if the solver is too busy or still compiling."""
    solving = player.solve(opening(start, mode).position, mode, short=True)
    return await player.resources.solver_pool.within(_PAR_PATIENCE_SECONDS, solving)


def par_of(solution: Solution | None) -> int | None:
    return len(solution.moves) if solution and solution.verdict is Verdict.WINNABLE else None


async def find_par(player: Player, start: Position, mode: AutoPlay) -> int | None:
    return par_of(await assess(player, start, mode))


async def only_eager_loses(player: Player, lost: Position, mode: AutoPlay) -> bool:
    """Whether a position that the mode loses could be won under `safe`."""
    if mode is not AutoPlay.EAGER:
        return False
    return (await player.solve(lost, AutoPlay.SAFE)).verdict is Verdict.WINNABLE
