"""Choose the journey's deals, and print the table for freecell/stages.py.

python -m scripts.choose_stages

Each chapter takes the deals that show its idea most, among those that need the right number of
cells, and orders them by par. Released stages hold players' stars, and must not be chosen again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from multiprocessing import Pool

from freecell import solver
from freecell.cards import ACE, KING
from freecell.deals import deal
from freecell.game import Game, opening, played_from, position_after
from freecell.moves import Area, Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import FREECELL, HALFCELL, MOST_CELLS, Variant

DEALS = range(1, 701)
STAGES_IN_CHAPTER = 10
WIDTH = 40
# Deals that players' catalogues single out as hard, ending with the most notorious.
FAMOUS = (169, 454, 178, 1689, 6182, 617, 1025, 10692, 26576, 1941)


@dataclass(frozen=True)
class Measured:
    number: int
    # The fewest cells with which a quick search wins, and whether one fewer is proved lost.
    cells: int
    proved: bool
    # A short win with all the cells.
    line: Game
    # Of the ways to fill every cell from one column, how many lose the game.
    careless_losses: int

    @property
    def start(self) -> Position:
        return self.line.start


def first_position(number: int, variant: Variant) -> Position:
    return opening(deal(number, variant), variant.default_autoplay).position


def verdict(position: Position) -> Verdict:
    return solver.solve(
        position, position.variant.default_autoplay, quick=True, replay=False
    ).verdict


def measured(number: int, variant: Variant) -> Measured | None:
    verdicts = [
        verdict(first_position(number, variant.with_cells(n))) for n in range(MOST_CELLS + 1)
    ]
    if verdicts[-1] is not Verdict.WINNABLE:
        return None
    cells, start, mode = (
        verdicts.index(Verdict.WINNABLE),
        first_position(number, variant),
        variant.default_autoplay,
    )
    line = played_from(start, solver.solve(start, mode, short=True, width=WIDTH).moves, mode)
    proved = not cells or verdicts[cells - 1] is Verdict.LOST
    return Measured(number, cells, proved, line, careless_losses(start))


def careless_losses(start: Position) -> int:
    losses = 0
    for column in start.sources[len(start.cells) :]:
        position = start
        while position.empty_cells and position.cards_at(column):
            move = Move(column, position.empty_cells[0])
            position = position_after(position, move, start.variant.default_autoplay)
        losses += verdict(position) is Verdict.LOST
    return losses


def cards_on(found: Measured, *ranks: int) -> int:
    piles = found.start.columns
    return sum(
        len(pile) - 1 - n for pile in piles for n, card in enumerate(pile) if card.rank in ranks
    )


def cards_under_kings(found: Measured) -> int:
    return sum(
        n for pile in found.start.columns for n, card in enumerate(pile) if card.rank == KING
    )


def share_of_builds(found: Measured) -> float:
    built = (
        step.move
        and step.move.target.area is Area.COLUMN
        and before.position.cards_at(step.move.target)
        for before, step in pairwise(found.line.steps)
    )
    return sum(map(bool, built)) / found.line.moves


def uses_of_empty_columns(found: Measured) -> int:
    """In the first half of the line, where they are hard to come by."""
    early = found.line.steps[: found.line.moves // 2]
    return sum(
        bool(step.move and step.move.target in before.position.empty_columns)
        for before, step in pairwise(early)
    )


def deeper_twins_first(found: Measured) -> int:
    """How often the line sends the one of two twins home first that lay under more cards."""
    sent = [each.card for step in found.line.steps for each in step.automatic]
    depth = {card: found.start.locate(card)[1] for card in sent}
    return sum(
        card.twin in sent[order:] and depth[card] > depth[card.twin] + 1
        for order, card in enumerate(sent)
    )


@dataclass(frozen=True)
class Chapter:
    key: str
    # Those that it is played with, and those that its deals may need.
    cells: int
    needs: range
    # The deals for which this is highest are taken.
    shows_idea: Callable[[Measured], float]


def short(found: Measured) -> float:
    return -found.line.moves


CHAPTERS = {
    FREECELL: (
        Chapter("aces", 4, range(2), lambda m: 2 * short(m) - cards_on(m, ACE)),
        Chapter("runs", 4, range(2), lambda m: 50 * share_of_builds(m) + short(m)),
        Chapter("cells", 4, range(1, 3), lambda m: 4 * m.careless_losses + short(m)),
        Chapter("column", 4, range(2, 3), lambda m: 4 * uses_of_empty_columns(m) + short(m)),
        Chapter("buried", 4, range(2, 3), lambda m: cards_on(m, ACE, 2) + short(m) / 2),
        Chapter("kings", 4, range(3, 4), lambda m: cards_under_kings(m) + short(m) / 4),
        Chapter("three", 3, range(3, 4), short),
        Chapter("two", 2, range(2, 3), short),
        Chapter("one", 1, range(1, 2), short),
    ),
    HALFCELL: (
        Chapter("piles", 4, range(2), short),
        Chapter("twins", 4, range(1, 3), lambda m: 2 * deeper_twins_first(m) + short(m)),
        Chapter(
            "space", 4, range(2, 3), lambda m: 3 * uses_of_empty_columns(m) + m.careless_losses
        ),
        Chapter("half_two", 2, range(2, 3), short),
        Chapter("half_one", 1, range(1, 2), short),
    ),
}


def par(number: int, variant: Variant) -> int:
    return len(
        solver.solve(first_position(number, variant), variant.default_autoplay, short=True).moves
    )


def print_chapter(key: str, variant: Variant, numbers: list[int], *, by_par: bool = True) -> None:
    stages = sorted(
        ((number, par(number, variant)) for number in numbers), key=lambda pair: pair[1] * by_par
    )
    print(f'      _chapter("{key}", {variant.cells}, "{" ".join(f"{n}:{p}" for n, p in stages)}"),')


def main() -> None:
    solver.prepare()
    for variant, chapters in CHAPTERS.items():
        with Pool() as pool:
            found = pool.starmap(measured, [(number, variant) for number in DEALS])
        left = [each for each in found if each and each.proved and each.number not in FAMOUS]
        print(f"  {variant.key.upper()}.key: (")
        for chapter in chapters:
            fitting = (each for each in left if each.cells in chapter.needs)
            taken = sorted(fitting, key=chapter.shows_idea, reverse=True)[:STAGES_IN_CHAPTER]
            left = [each for each in left if each not in taken]
            print_chapter(
                chapter.key, variant.with_cells(chapter.cells), [each.number for each in taken]
            )
        if variant is FREECELL:
            print_chapter("famous", variant, list(FAMOUS), by_par=False)
        print("  ),")


if __name__ == "__main__":
    main()
