"""Puzzles on a full board: send the Aces home, or empty a column, in N moves and no fewer.

Every way to do it in that many leaves a game that can be won. Trying only the first empty cell
proves enough even on twin foundations: this early, a card fits only one of them, and twins in two
cells can stand in for each other.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from freecell.cards import ACE
from freecell.deals import deal
from freecell.game import opening, played_from
from freecell.goals import Goal
from freecell.moves import Area, Move
from freecell.position import Position
from freecell.solver import Verdict, prepare, solve
from freecell.solver.puzzles import MODE, Puzzle
from freecell.variants import FREECELL, HALFCELL, Variant

LENGTHS = range(5, 8)
GAMES = (FREECELL, HALFCELL)
# With all four, nearly every answer just parks the cards that are in the way.
_CELLS = 2
_MOST_ANSWERS = 4
# The Aces seldom make a good puzzle of a given length, so after so many deals a column will do.
_MOST_TRIED_FOR_ACES = 60


def first_opening(variant: Variant, length: int, deals: Iterable[int]) -> Puzzle | None:
    """The same deals give the same puzzle."""
    for start, goal in _candidates(variant, length, deals):
        answers = ways_to_goal(start, goal, length)
        fits = 0 < len(answers) <= _MOST_ANSWERS and len(answers[0]) == length
        if fits and all(
            _takes_an_idea(start, goal, each) and _stays_winnable(start, each) for each in answers
        ):
            return Puzzle(start, answers[0], goal)
    return None


def ways_to_goal(position: Position, goal: Goal, most: int) -> list[tuple[Move, ...]]:
    prepare()
    from freecell.solver.nearby import shortest_ways

    return shortest_ways(position, goal, most)


def _candidates(
    variant: Variant, length: int, deals: Iterable[int]
) -> Iterator[tuple[Position, Goal]]:
    for_aces = None
    for number in deals:
        if for_aces is None:
            for_aces = 0 if variant.twin_foundations or number % 2 else _MOST_TRIED_FOR_ACES
        start = opening(deal(number, variant.with_cells(_CELLS)), MODE).position
        if not for_aces:
            yield start, Goal.COLUMN
        elif length - 3 <= _cards_on_aces(start) <= length + 1:
            for_aces -= 1
            yield start, Goal.ACES


def _cards_on_aces(position: Position) -> int:
    """Those above each column's deepest Ace."""
    return sum(
        next((len(pile) - 1 - n for n, card in enumerate(pile) if card.rank == ACE), 0)
        for pile in position.columns
    )


def _takes_an_idea(start: Position, goal: Goal, answer: tuple[Move, ...]) -> bool:
    """Whether a card must be moved that is not in the way itself, to make room for one that is."""
    game = played_from(start, answer, MODE)
    builds = sum(
        bool(step.move and before.position.cards_at(step.move.target))
        for before, step in pairwise(game.steps)
    )
    sources = {move.source for move in answer if move.source.area is Area.COLUMN}
    if goal is Goal.ACES:
        aside = [each for each in sources if all(card.rank != ACE for card in start.cards_at(each))]
    else:
        aside = [each for each in sources if game.position.cards_at(each)]
    return builds > 1 and bool(aside)


def _stays_winnable(start: Position, answer: tuple[Move, ...]) -> bool:
    end = played_from(start, answer, MODE).position
    return solve(end, MODE, quick=True).verdict is Verdict.WINNABLE
