"""How hard a deal is: the fewest cells that win it, and among equals, the length of its line."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from freecell.game import opening
from freecell.position import Position
from freecell.solver import Verdict, prepare, solve
from freecell.solver.nearest import nearest_game
from freecell.variants import MOST_CELLS, AutoPlay, Variant

# Of the beam that measures a deal's length. Changing it moves deals between the bands.
_WIDTH = 20


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Rating:
    """`fewest_cells` is the least that a win was found with, and None if none was.

    `proved` says that one cell fewer, or with None every number, is lost. `level` is None if the
    deal is lost, or if the verdicts leave two levels open.
    """

    fewest_cells: int | None
    proved: bool
    level: Level | None


class Start(NamedTuple):
    """Where a level starts: deals that need more cells, or these and at least these moves."""

    cells: int
    moves: int = 0


class Bands(NamedTuple):
    medium: Start
    hard: Start


# By game, and by whether auto-play is eager. `python -m benchmarks.solver.levels` measures them.
BANDS = {
    ("freecell", False): Bands(Start(2), Start(3)),
    ("freecell", True): Bands(Start(2), Start(3)),
    ("halfcell", False): Bands(Start(1, 44), Start(2, 50)),
    ("halfcell", True): Bands(Start(1, 22), Start(2, 26)),
    ("forecell", False): Bands(Start(4, 36), Start(4, 50)),
    ("forecell", True): Bands(Start(4, 27), Start(4, 40)),
    ("bakers", False): Bands(Start(3, 25), Start(4, 36)),
    ("bakers", True): Bands(Start(3, 25), Start(4, 36)),
}


def rate(start: Position, autoplay: AutoPlay) -> Rating:
    """Rate the deal, however many cells it is being played with."""
    counts = _cell_counts(start)
    fewest, at_least = None, counts[0]
    for cells in reversed(counts):
        verdict = _verdict(start, autoplay, cells, quick=False)
        if verdict is Verdict.LOST:
            at_least = cells + 1
            break
        if verdict is Verdict.WINNABLE:
            fewest = cells
    if fewest is None:
        return Rating(None, at_least > counts[-1], None)
    level_with = _levels_by_cells(start, autoplay)
    level = level_with(fewest)
    return Rating(fewest, at_least == fewest, level if level_with(at_least) is level else None)


def has_level(start: Position, autoplay: AutoPlay, level: Level) -> bool:
    """Whether small searches show that the deal has the level, and is won with its own cells.

    `rate` agrees whenever this is true. A deal that needs a large search is passed over.
    """
    prepare()
    from freecell.solver.strategy import is_won_at_once  # Loads Numba.

    # First, because measuring the line of such a deal is slow too.
    first, eager = opening(start, autoplay).position, autoplay is AutoPlay.EAGER
    if start.variant.cells == MOST_CELLS and not is_won_at_once(first, eager):
        return False
    counts = _cell_counts(start)
    level_with = _levels_by_cells(start, autoplay)
    fitting = [n for n in counts if n <= start.variant.cells and level_with(n) is level]
    if not fitting or _verdict(start, autoplay, fitting[-1], quick=True) is not Verdict.WINNABLE:
        return False
    too_few = fitting[0] - 1
    return too_few not in counts or _verdict(start, autoplay, too_few, quick=True) is Verdict.LOST


def levels_for(variant: Variant, autoplay: AutoPlay) -> tuple[Level, ...]:
    """The levels that have deals which can be won with the game's cells."""
    starts = Start(0), *_bands(variant, autoplay)
    return tuple(
        level for level, start in zip(Level, starts, strict=True) if start.cells <= variant.cells
    )


def line_length(start: Position, autoplay: AutoPlay) -> int | None:
    """The moves of a narrow beam's line with every cell; None if no win is found."""
    mode = _searched_mode(autoplay)
    position = opening(start.with_cells(_cell_counts(start)[-1]), mode).position
    solution = solve(position, mode, short=True, width=_WIDTH)
    return len(solution.moves) if solution.verdict is Verdict.WINNABLE else None


def _levels_by_cells(start: Position, autoplay: AutoPlay) -> Callable[[int], Level]:
    """The level that the deal would have if it needed so many cells."""
    length = cache(lambda: line_length(start, autoplay))

    def reaches(cells: int, band: Start) -> bool:
        if cells != band.cells or not band.moves:
            return cells >= band.cells
        moves = length()
        return moves is None or moves >= band.moves

    bands = _bands(start.variant, autoplay)
    return lambda cells: tuple(Level)[sum(reaches(cells, band) for band in bands)]


def _bands(variant: Variant, autoplay: AutoPlay) -> Bands:
    return BANDS[nearest_game(variant), autoplay is AutoPlay.EAGER]


def _cell_counts(start: Position) -> range:
    if start.variant.deals_to_cells:
        return range(start.variant.cells, start.variant.cells + 1)
    return range(len(start.cells) - start.cells.count(None), MOST_CELLS + 1)


def _searched_mode(autoplay: AutoPlay) -> AutoPlay:
    """The same deals are won with auto-play off as with safe."""
    return AutoPlay.SAFE if autoplay is AutoPlay.OFF else autoplay


def _verdict(start: Position, autoplay: AutoPlay, cells: int, *, quick: bool) -> Verdict:
    mode = _searched_mode(autoplay)
    return solve(opening(start.with_cells(cells), mode).position, mode, quick=quick).verdict
