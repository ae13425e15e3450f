"""Where things lie on the table, in pixels. A table's own top is y = 0."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from freecell.moves import CELLS, Area, Place
from freecell.position import Position

WIDTH = 880
# Some chat apps crop a preview, so nothing that matters lies in the outer 3%.
MARGIN = 28
INNER_WIDTH = WIDTH - 2 * MARGIN
HEADER_HEIGHT = 72

# A slot is a card and half of the gutter on each side.
SLOT_WIDTH = 104
CARD_WIDTH = 96
CARD_INSET = (SLOT_WIDTH - CARD_WIDTH) // 2
CARD_HEIGHT = 108
SHORT_CARD_HEIGHT = 84
CARD_RADIUS = 10
SHADOW = 4

LABEL_HEIGHT = 32
# The tray is the band across the top of the table that holds the cells and foundations.
TOP_ROW_Y = 36
TRAY_HEIGHT = 132
# Arrows run sideways along this row, between the tray and the columns' labels.
LANE_Y = 144
COLUMNS_Y = 182
# Kept clear under every column, for an arrow to turn in.
FOOT = 42
# How far chosen cards are pulled out of their column.
PULL = 12

# A strip is the part of a covered card that still shows.
_WIDEST_STRIP = 47
NARROWEST_STRIP = 42
# The table's height changes only at these column lengths, so that the chat seldom jumps.
_STEPS = (9, 13, 19, 30, 52)


class Spot(NamedTuple):
    """Where a pile is drawn: one of eight slots across, in the tray or among the columns."""

    slot: int
    in_tray: bool

    @property
    def left(self) -> int:
        return MARGIN - CARD_INSET + self.slot * SLOT_WIDTH

    @property
    def centre(self) -> int:
        return self.left + SLOT_WIDTH // 2


def spot_of(place: Place) -> Spot:
    """The spot of a column or a cell."""
    return Spot(place.slot, in_tray=place.area is Area.CELL)


def foundation_spot(position: Position, pile: int) -> Spot:
    """HalfCell's two piles take the middle of the four spots, leaving room for their progress."""
    return Spot(len(CELLS) + pile + position.variant.twin_foundations, in_tray=True)


class TableSize(NamedTuple):
    """A table's height, and the most pixels that show of a covered card."""

    height: int
    widest_strip: int

    def at_least(self, height: int) -> Self:
        return self._replace(height=max(self.height, height))

    def strip(self, cards: int) -> int:
        """How many pixels show of each covered card, in a column with this many cards."""
        room = self.height - COLUMNS_Y - CARD_HEIGHT - FOOT
        return min(self.widest_strip, room // max(cards - 1, 1))


def stepped_size(position: Position) -> TableSize:
    longest = _longest([position])
    step = next((step for step in _STEPS if step >= longest), longest)
    return TableSize(_height(step), _WIDEST_STRIP)


def tight_size(positions: Iterable[Position]) -> TableSize:
    """The smallest table that holds any of the positions."""
    return TableSize(_height(max(_longest(positions), 3)), NARROWEST_STRIP)


def _longest(positions: Iterable[Position]) -> int:
    return max(max(map(len, position.columns)) for position in positions)


def _height(cards: int) -> int:
    return COLUMNS_Y + (cards - 1) * NARROWEST_STRIP + CARD_HEIGHT + FOOT
