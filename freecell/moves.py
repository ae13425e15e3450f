"""Places on the table, and moves between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from freecell.variants import MOST_CELLS


class Area(IntEnum):
    COLUMN = 0
    CELL = 1
    FOUNDATION = 2


class Place(NamedTuple):
    """`slot` counts from 0; `str(place)` is the name that players type."""

    area: Area
    slot: int = 0

    def __str__(self) -> str:
        return _name(self)


@cache
def _name(place: Place) -> str:
    if place.area is Area.FOUNDATION:
        return "f"
    return f"c{place.slot + 1}" if place.area is Area.CELL else str(place.slot + 1)


COLUMNS = tuple(Place(Area.COLUMN, slot) for slot in range(8))
# Every cell that a game can have. A position knows its own: `cell_places` and `sources`.
CELLS = tuple(Place(Area.CELL, slot) for slot in range(MOST_CELLS))
# The foundations are one place: a card finds its own pile.
HOME = Place(Area.FOUNDATION)
# In the order that auto-play looks at them.
SOURCES = CELLS + COLUMNS
PLACES_BY_NAME = {str(place): place for place in (*SOURCES, HOME)}


@dataclass(frozen=True, slots=True)
class Move:
    """The last `count` cards of `source` go to `target`."""

    source: Place
    target: Place
    count: int = 1


def with_places_swapped(moves: Iterable[Move], one: Place, other: Place) -> tuple[Move, ...]:
    swap = {one: other, other: one}
    return tuple(
        Move(swap.get(move.source, move.source), swap.get(move.target, move.target), move.count)
        for move in moves
    )
