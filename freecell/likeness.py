"""Positions that differ only in the order of their cells or columns."""

from collections.abc import Hashable

from freecell.moves import HOME, Move
from freecell.position import Position


def likeness(position: Position) -> Hashable:
    """The same for all such positions."""
    heights = tuple(map(len, position.foundations))
    return frozenset(position.columns), frozenset(position.cells), heights


def translated(
    line: tuple[Move, ...], written_for: Position, position: Position
) -> tuple[Move, ...]:
    """The same moves in a position with the same likeness."""
    if position == written_for:
        return line
    unmatched, places = list(position.sources), {HOME: HOME}
    for place in written_for.sources:
        cards = written_for.cards_at(place)
        alike = (each for each in unmatched if each.area is place.area)
        places[place] = next(each for each in alike if position.cards_at(each) == cards)
        unmatched.remove(places[place])
    return tuple(Move(places[move.source], places[move.target], move.count) for move in line)
