"""Proofs about short wins under eager auto-play. The kernel must have been prepared."""

from freecell.moves import HOME, SOURCES, Move
from freecell.position import Position
from freecell.solver.engine import MOST_NODES, Outcome, Stage, search
from freecell.solver.kernel.exact import first_move_code
from freecell.solver.kernel.layout import LONGEST_EXACT, Weights

_NO_WEIGHTS = Weights(*[0] * len(Weights._fields))
_PLACES = (*SOURCES, HOME)


def win_within(
    position: Position,
    moves: int,
    *,
    other_than: Move | None = None,
    nodes: int = MOST_NODES,
    rough: bool = False,
) -> Outcome:
    """A win in at most that many moves. With none, `exhausted` says that there is none.

    `other_than` bars a first move, into whichever empty cell or empty column. A `rough` search is
    quicker, since it uses only the first empty cell and column. Its wins are real, but on twin
    foundations it proves nothing: there the order of the places decides what auto-play sends.
    """
    if not 1 <= moves <= LONGEST_EXACT:
        raise ValueError(f"An exact search takes 1 to {LONGEST_EXACT} moves")
    barred = 0
    if other_than:
        source, target = _PLACES.index(other_than.source), _PLACES.index(other_than.target)
        empty = not position.cards_at(other_than.target)
        barred = first_move_code(source, target, other_than.count, empty)
    ordered = position.variant.twin_foundations and not rough
    stage = Stage(_NO_WEIGHTS, nodes, ordered=ordered, within=moves, barred=barred)
    return search(position, True, stage)
