"""Moves for tests, made without the parser."""

import pytest

from freecell import IllegalMoveError, Move
from freecell.moves import PLACES_BY_NAME
from freecell.rules import apply_move

# Columns that take nothing and give nothing, to leave no spare ones.
BLOCKED = ("AS 3S", "AC 3C", "AH 3H", "AD 3D", "KH 5C", "KD 5D")


def move(text):
    """`"3 5"`, or `"3 5 2"` for two cards."""
    source, target, *count = text.split()
    return Move(PLACES_BY_NAME[source], PLACES_BY_NAME[target], *map(int, count))


def after(position, text):
    return apply_move(position, move(text))


def refusal(position, text):
    with pytest.raises(IllegalMoveError) as caught:
        after(position, text)
    return caught.value
