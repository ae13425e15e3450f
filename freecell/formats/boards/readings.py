"""Cards that can be taken as columns or as rows, and how to turn one reading into the other."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import chain, pairwise
from typing import TypeVar

from freecell.cards import DECK
from freecell.moves import CELLS, COLUMNS
from freecell.position import Position

T = TypeVar("T")

_WIDTH = len(COLUMNS)
_DEALT_STARTS = (0, 7, 14, 21, 28, 34, 40, 46)
# ForeCell deals four cards to the cells.
FORECELL_CARDS = len(DECK) - len(CELLS)


class Reading(StrEnum):
    """How unlabelled cards were taken. Buttons hold these values, so they never change."""

    COLUMNS = "columns"
    ROWS = "rows"
    ONE_LINE_COLUMNS = "line-columns"
    ONE_LINE_ROWS = "line-rows"

    @property
    def in_rows(self) -> bool:
        return self in {Reading.ROWS, Reading.ONE_LINE_ROWS}

    @property
    def other(self) -> "Reading":
        pairs = {Reading.COLUMNS: Reading.ROWS, Reading.ONE_LINE_COLUMNS: Reading.ONE_LINE_ROWS}
        return (pairs | {rows: columns for columns, rows in pairs.items()})[self]


def other_reading(start: Position, how: Reading) -> Position:
    """The board that `how.other` makes of the text that gave `start` when it was read by `how`."""
    depth = max(_WIDTH, *map(len, start.columns))
    rows = tuple(
        tuple(pile[level] for pile in start.columns if level < len(pile)) for level in range(depth)
    )
    if how is Reading.ONE_LINE_COLUMNS:
        return replace(start, columns=dealt_across(list(chain(*start.columns))))
    if how is Reading.ONE_LINE_ROWS:
        return replace(start, columns=dealt_down(list(chain(*rows))))
    # No text with a longer column has two readings.
    return start if depth > _WIDTH else replace(start, columns=rows)


def dealt_across(cards: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cards[slot::_WIDTH]) for slot in range(_WIDTH))


def dealt_down(cards: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    even = range(0, FORECELL_CARDS, FORECELL_CARDS // _WIDTH)
    starts = even if len(cards) == FORECELL_CARDS else _DEALT_STARTS
    return tuple(tuple(cards[start:end]) for start, end in pairwise([*starts, None]))
