"""What a typed move means in a position."""

from freecell.cards import KING, Card
from freecell.errors import IllegalMoveError
from freecell.moves import COLUMNS, HOME, Area, Move, Place
from freecell.notation import Intent, parse_moves
from freecell.position import Position
from freecell.rules import (
    apply_move,
    builds_on,
    cards_to_move,
    is_idle,
    limit_onto,
    moves_from,
    run_length,
)


def parse_move(position: Position, text: str) -> Move:
    """The one legal move that the text names; raise UnreadableMoveError or IllegalMoveError."""
    intent, *others = parse_moves(text)
    if others:
        raise IllegalMoveError("one_move_only")
    move = resolve(position, intent)
    apply_move(position, move)
    return move


def resolve(position: Position, intent: Intent) -> Move:
    """Fill in what the player left out. If nothing fits, return an illegal move that shows why."""
    source, count = _source(position, intent)
    cards_to_move(position, source, 1 if count is None else count)
    if intent.target is None:
        return _natural_move(position, source, count)
    target = _target(position, intent.target)
    return Move(source, target, count or _fitting_count(position, source, target))


def _source(position: Position, intent: Intent) -> tuple[Place, int | None]:
    if not isinstance(intent.source, Card):
        return intent.source, intent.count
    place, count = position.locate(intent.source)
    if place != HOME and intent.count not in {None, count}:
        raise IllegalMoveError("count_disagrees", card=intent.source, count=count)
    return place, count


def _target(position: Position, target: Place | Card | Area) -> Place:
    if isinstance(target, Area):
        if not position.empty_cells:
            raise IllegalMoveError("cells_full" if position.cells else "no_cells")
        return position.empty_cells[0]
    if not isinstance(target, Card):
        return target
    place, depth = position.locate(target)
    if depth > 1:
        raise IllegalMoveError("target_covered", card=target, cover=position.cards_at(place)[-1])
    return place


def _fitting_count(position: Position, source: Place, target: Place) -> int:
    if target.area is not Area.COLUMN:
        return 1
    pile, column = position.cards_at(source), position.cards_at(target)
    run = run_length(position.variant, pile)
    if not column:
        if position.variant.kings_only:
            return run if pile[-run].rank == KING else 1
        return min(run, limit_onto(position, target))
    count = column[-1].rank - pile[-1].rank
    return min(max(count, 1), run)


def _natural_move(position: Position, source: Place, count: int | None) -> Move:
    """Prefer a foundation, a column with cards, a cell, then an empty column, and longer runs."""

    def preference(move: Move) -> tuple[int, int]:
        if move.target.area is Area.COLUMN:
            return 1 if position.cards_at(move.target) else 3, -move.count
        return 0 if move.target == HOME else 2, 0

    moves = [
        move
        for move in moves_from(position, source)
        if count in {None, move.count} and not is_idle(position, move)
    ]
    if moves:
        return min(moves, key=preference)
    # If the run fits on a column, it lacks only the room. Return that move, so the refusal says so.
    pile = position.cards_at(source)
    for length in [count] if count else range(1, run_length(position.variant, pile) + 1):
        for target, column in zip(COLUMNS, position.columns, strict=True):
            if column and builds_on(position.variant, pile[-length], column[-1]):
                return Move(source, target, length)
    raise IllegalMoveError("nowhere_to_go", card=pile[-(count or 1)])
