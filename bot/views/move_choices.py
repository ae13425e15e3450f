"""Which legal moves get a button, and which go in the menu.

Only the kind of a move decides, never the solver, so that the buttons give nothing away.
"""

from collections.abc import Sequence

from freecell.moves import COLUMNS, Area, Move, Place
from freecell.position import Position
from freecell.rules import is_idle, moves_from, run_length

# One for each column, and one for the cells.
BUTTON_PLACES = len(COLUMNS) + 1


def distinct_moves(position: Position, sources: Sequence[Place]) -> list[Move]:
    """Commonest kinds first. The first empty cell or column stands for all of them."""
    alike = {*position.empty_cells[1:], *position.empty_columns[1:]}
    ranked = []
    for source in sources:
        pile = position.cards_at(source)
        run = run_length(position.variant, pile)
        ranked += [
            (_rarity(position, move, run, len(pile)), move)
            for move in moves_from(position, source)
            if move.target not in alike and not is_idle(position, move)
        ]
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def _rarity(position: Position, move: Move, run: int, height: int) -> int:
    splits_run = move.count < run
    if move.target.area is Area.FOUNDATION:
        return 0
    if position.cards_at(move.target):
        return 4 if splits_run else 1
    if splits_run:
        return 7
    if move.target.area is Area.CELL:
        return 3 if height > 1 else 6
    return 5 if move.source.area is Area.CELL else 2


def arrange(moves: Sequence[Move]) -> list[Move | None]:
    """A column's first move takes that column's own place, and the others fill the gaps."""
    places: list[Move | None] = [None] * BUTTON_PLACES
    others = []
    for move in moves:
        own = move.source.slot if move.source.area is Area.COLUMN else len(COLUMNS)
        if places[own] is None:
            places[own] = move
        else:
            others.append(move)
    for move in others:
        places[places.index(None)] = move
    return places


def fit(moves: Sequence[Move], room: int) -> tuple[Sequence[Move], list[Place]]:
    """The moves that a menu can list, and the sources of the rest, which take an entry each."""
    for kept in range(min(len(moves), room), 0, -1):
        sources = sorted({move.source for move in moves[kept:]})
        if kept + len(sources) <= room:
            return moves[:kept], sources
    return [], sorted({move.source for move in moves})
