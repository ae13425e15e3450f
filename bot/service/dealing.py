"""Choosing deals, and finding their par."""

import hmac
import itertools
import secrets
import time
from collections.abc import Iterable, Iterator
from functools import partial

from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.workers.solver_pool import SolverPool
from data import dealing_secret
from data.engines import Database
from data.records import Terms
from freecell import solver
from freecell.deals import deal
from freecell.game import opening
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.solver.difficulty import Level, Rating, has_level, levels_for, rate
from freecell.variants import AutoPlay, Variant

# Short enough to say and to type.
CASUAL_DEALS = 1_000_000
# Too many to search through for a daily's or a race's number by hand.
SECRET_DEALS = 2**31 - 1
_SEARCH_SECONDS = 3.0
_RATING_PATIENCE_SECONDS = 0.5
_PAR_PATIENCE_SECONDS = 2.0


def random_numbers(last: int) -> Iterable[int]:
    return (secrets.randbelow(last) + 1 for _ in itertools.count())


async def secret_numbers(database: Database, purpose: str) -> Iterator[int]:
    """Always the same for that purpose in this database and its copies, and known nowhere else."""
    async with database.write() as tx:
        secret = (await dealing_secret.get_or_make(tx)).encode()
    digests = (hmac.digest(secret, f"{purpose} {n}".encode(), "sha256") for n in itertools.count())
    return (int.from_bytes(each) % SECRET_DEALS + 1 for each in digests)


def has_winnable_deals(variant: Variant) -> bool:
    """Baker's Game without cells has practically none, so only a numbered deal is to be had."""
    return bool(variant.cells) or not variant.builds_in_suit


async def winnable_deal(
    pool: SolverPool, player: int, variant: Variant, mode: AutoPlay, numbers: Iterable[int]
) -> tuple[int, int]:
    """The first of the numbers that is proved winnable in the mode, and its par."""
    # In the player's turn, so that a later move cannot land on the game being replaced.
    await pool.until_ready()
    return await pool.run(player, partial(_first_winnable, variant, mode, numbers))


async def random_deal(
    player: Player, variant: Variant, mode: AutoPlay, level: Level | None, last: int = CASUAL_DEALS
) -> tuple[int, int]:
    """A winnable deal of that level, or of any, and its par."""
    if not has_winnable_deals(variant):
        raise RefusedError("no_deal_found")
    numbers = _promising(variant, mode, level, random_numbers(last))
    return await winnable_deal(player.resources.solver_pool, player.id, variant, mode, numbers)


async def deal_on(player: Player, terms: Terms, last: int = SECRET_DEALS) -> tuple[int, int]:
    """For several players, whose own settings therefore have no say."""
    level = Level(terms.level) if terms.level else None
    if level and level not in levels_for(terms.variant, terms.autoplay):
        raise RefusedError("level_needs_cells", game=terms.variant)
    return await random_deal(player, terms.variant, terms.autoplay, level, last)


def _promising(
    variant: Variant, mode: AutoPlay, level: Level | None, numbers: Iterable[int]
) -> Iterator[int]:
    """The numbers that small searches show to fit: any will do, so none is worth a large one."""
    deadline = time.thread_time() + _SEARCH_SECONDS
    for number in numbers:
        if time.thread_time() > deadline:
            return
        start = deal(number, variant)
        if level:
            fits = has_level(start, mode, level)
        else:
            quick = solver.solve(opening(start, mode).position, mode, quick=True)
            fits = quick.verdict is Verdict.WINNABLE
        if fits:
            yield number


def _first_winnable(variant: Variant, mode: AutoPlay, numbers: Iterable[int]) -> tuple[int, int]:
    for number in numbers:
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


async def rating(player: Player, start: Position, mode: AutoPlay) -> Rating | None:
    """How hard the deal is, unless finding out would keep the player waiting."""
    pool = player.resources.solver_pool
    asking = pool.run_once(player.id, partial(rate, start, mode))
    return await pool.within(_RATING_PATIENCE_SECONDS, asking)
