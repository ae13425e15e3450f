"""A run move, spelt out as the single-card moves it stands for."""

from collections.abc import Iterator

from freecell.moves import Move, Place
from freecell.position import Position
from freecell.rules import apply_move, spare_columns


def single_moves(position: Position, move: Move) -> list[Move]:
    """Legal one-card moves with the same result; raise IllegalMoveError if there are none."""
    apply_move(position, move)
    spare = [] if position.variant.kings_only else spare_columns(position, move.target)
    return list(_shift(move.source, move.target, move.count, position.empty_cells, spare))


def _shift(
    source: Place, target: Place, count: int, cells: list[Place], spare: list[Place]
) -> Iterator[Move]:
    if count <= len(cells) + len(spare) + 1:
        parking = (cells + spare)[: count - 1]
        yield from (Move(source, place) for place in parking)
        yield Move(source, target)
        yield from (Move(place, target) for place in reversed(parking))
        return
    stopover, *others = spare
    parked = max(count - ((len(cells) + 1) << len(others)), min(count - 1, len(cells) + 1))
    yield from _shift(source, stopover, parked, cells, others)
    yield from _shift(source, target, count - parked, cells, others)
    yield from _shift(stopover, target, parked, cells, others)
