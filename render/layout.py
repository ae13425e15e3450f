"""Where things lie on the table, in pixels. A table's own top is y = 0."""

from collections.abc import Iterable
from typing import NamedTuple

from freecell.moves import CELLS, Area, Place
from freecell.position import Position

WIDTH = 880
MARGIN = 13
HEADER_HEIGHT = 50

# A slot is a card and half of the gutter on each side.
SLOT_WIDTH = 108
CARD_WIDTH = 98
CARD_HEIGHT = 108
SHORT_CARD_HEIGHT = 84
CARD_RADIUS = 10
SHADOW = 4

LABEL_HEIGHT = 32
TOP_ROW_Y = 36
TRAY_HEIGHT = 132
# Arrows cross between the tray and the columns' labels.
LANE_Y = 144
COLUMNS_Y = 182
# Kept clear under every column, for an arrow to turn in.
FOOT = 42
# How far chosen cards are pulled out of their column.
PULL = 12

_WIDEST_STRIP = 47
_NARROWEST_STRIP = 42
# The table's height changes only at these column lengths, so that the chat seldom jumps.
_STEPS = (9, 13, 19, 30, 52)


class Spot(NamedTuple):
    """One of the sixteen positions on the table, of which the foundations have several."""

    slot: int
    in_tray: bool

    @property
    def left(self) -> int:
        return MARGIN - (SLOT_WIDTH - CARD_WIDTH) // 2 + self.slot * SLOT_WIDTH

    @property
    def centre(self) -> int:
        return self.left + SLOT_WIDTH // 2


def spot_of(place: Place) -> Spot:
    """The spot of a column or a cell."""
    return Spot(place.slot, in_tray=place.area is Area.CELL)


def foundation_spot(position: Position, pile: int) -> Spot:
    """HalfCell's two piles lie in the middle, with what each wants on its outer side."""
    return Spot(len(CELLS) + pile + position.variant.twin_foundations, in_tray=True)


def stepped_height(positions: Iterable[Position]) -> int:
    """The height of a table that holds any of the positions."""
    longest = max(max(map(len, position.columns)) for position in positions)
    return _height(next((step for step in _STEPS if step >= longest), longest), _NARROWEST_STRIP)


def tight_height(position: Position) -> int:
    return _height(max(3, *map(len, position.columns)), _WIDEST_STRIP)


def strip(cards: int, table_height: int) -> int:
    """How much shows of each covered card in a column of so many."""
    room = table_height - COLUMNS_Y - CARD_HEIGHT - FOOT
    return min(_WIDEST_STRIP, room // max(cards - 1, 1))


def column_end(cards: int, table_height: int) -> int:
    return COLUMNS_Y + max(cards - 1, 0) * strip(cards, table_height) + CARD_HEIGHT


def _height(cards: int, showing: int) -> int:
    return COLUMNS_Y + (cards - 1) * showing + CARD_HEIGHT + FOOT
