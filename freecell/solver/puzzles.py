"""Puzzles: positions that are won in N moves and no fewer, by one first move only.

Auto-play is eager, so that a player can foresee what goes home. Empty cells count alike, and so do
empty columns. Like the package, this loads Numba only when it is first used.

It takes positions near the end of a short line, and keeps one only if:

- it has 12 to 20 + 3N cards out, and at least four moves to choose from;
- its first move is not the one that sends most cards home or, failing that, builds on a card;
- its answer does more than park one column's cards one by one;
- the exact search finds no shorter win, and no other first move.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from freecell.cards import DECK
from freecell.deals import deal
from freecell.game import opening, position_after
from freecell.goals import Goal
from freecell.moves import Move
from freecell.position import Position
from freecell.rules import is_idle, legal_moves
from freecell.solver import prepare, solve
from freecell.variants import AutoPlay, Variant

MODE = AutoPlay.EAGER
LENGTHS = range(2, 8)

# A position that needs a larger proof is passed over, since the next is quicker to find.
_PROOF_NODES = 8000
_BEAM_WIDTH = 5
# Up to this length, trying the positions one move off a line costs less than finding a new line.
_LONGEST_CHEAP = 5
_FEWEST_CHOICES = 4
_FEWEST_CARDS = 12


class Puzzle(NamedTuple):
    start: Position
    answer: tuple[Move, ...]
    # Without one, it is to be won.
    goal: Goal | None = None


def first_puzzle(variant: Variant, length: int, deals: Iterable[int]) -> Puzzle | None:
    """From near the end of a short win of one of the deals. The same deals give the same puzzle."""
    for number in deals:
        for found in _candidates(opening(deal(number, variant), MODE).position, length):
            # The proof comes last, since it costs the most.
            if len(found.answer) == length and _is_worth_solving(found) and _is_proved(found):
                return found
    return None


def shortest_win(position: Position, most: int) -> tuple[Move, ...]:
    """Empty if there is none within that many moves."""
    prepare()
    from freecell.solver.exact import win_within

    # The rough search comes first, since its wins use the empty places that chat's buttons do.
    searches = ((moves, rough) for moves in range(1, most + 1) for rough in (True, False))
    lines = (win_within(position, moves, rough=rough).line for moves, rough in searches)
    return next(filter(None, lines), ())


def _candidates(position: Position, length: int) -> Iterator[Puzzle]:
    """Positions, each with some win of at most that length."""
    if not solve(position, MODE, quick=True, replay=False).moves:
        return
    from freecell.solver.exact import win_within

    line = solve(position, MODE, short=True, width=_BEAM_WIDTH, replay=False).moves
    for move in line[:-length]:
        position = position_after(position, move, MODE)
    yield Puzzle(position, line[-length:])
    for move in _choices(position) if length <= _LONGEST_CHEAP else ():
        near = position_after(position, move, MODE)
        yield Puzzle(near, win_within(near, length, nodes=_PROOF_NODES, rough=True).line or ())


def _choices(position: Position) -> list[Move]:
    spare = {*position.empty_cells[1:], *position.empty_columns[1:]}
    moves = legal_moves(position)
    return [move for move in moves if move.target not in spare and not is_idle(position, move)]


def _is_worth_solving(puzzle: Puzzle) -> bool:
    start, answer, _ = puzzle
    quick_to_take_in = _FEWEST_CARDS <= len(DECK) - start.cards_home <= 20 + 3 * len(answer)
    return quick_to_take_in and not (_only_digs(start, answer) or _is_obvious(start, answer[0]))


def _is_proved(puzzle: Puzzle) -> bool:
    """Whether no win is shorter than its answer, and none as short begins with another move."""
    from freecell.solver.exact import win_within

    start, answer, _ = puzzle
    # On twin foundations the rough searches only rule most positions out cheaply.
    return all(
        win_within(start, moves, other_than=barred, nodes=_PROOF_NODES, rough=rough).exhausted
        for rough in ([True, False] if start.variant.twin_foundations else [False])
        for moves, barred in ((len(answer), answer[0]), (len(answer) - 1, None))
    )


def _is_obvious(start: Position, first: Move) -> bool:
    """Whether there is little to choose from, or a player who does not think would choose it."""
    moves = _choices(start)

    def appeal(move: Move) -> tuple[int, bool]:
        """Sending cards home, and else building on a card."""
        return position_after(start, move, MODE).cards_home, bool(start.cards_at(move.target))

    best = max(map(appeal, moves))
    nothing_stands_out = best == (start.cards_home, False)
    return len(moves) < _FEWEST_CHOICES or (appeal(first) == best and not nothing_stands_out)


def _only_digs(position: Position, answer: tuple[Move, ...]) -> bool:
    """Whether it merely parks one column's cards, one at a time, which takes no idea."""
    for move in answer:
        if move.source != answer[0].source or move.count > 1 or position.cards_at(move.target):
            return False
        position = position_after(position, move, MODE)
    return True
