"""What is printed on a card: rank and suit side by side, and below them a pip or an emblem."""

from functools import lru_cache

import numpy as np

from freecell.cards import KING, Card, rank_label
from render import shapes
from render.canvas import Layers
from render.geometry import CARD_WIDTH
from render.lettering import text_mask
from render.palette import SUIT_INKS, Ink, Pixels
from render.shapes import Outline, circle, curve, flipped, mirrored, rectangle

_INDEX_TOP = 6
_INDEX_PIP = 31
_QUEEN = KING - 1
_JACK = KING - 2


def print_on(card: Card, height: int, wanted: bool = False) -> Layers:
    """A card that a foundation wants has its rank and suit in white, on a band of its colour."""
    ink, gold, white = np.zeros((3, height, CARD_WIDTH), np.uint8)
    ten = card.rank == 10
    rank = text_mask(rank_label(card.rank), 40 if wanted else 43, 42 if wanted else 45)
    pip = shapes.pip(card.suit, _INDEX_PIP - 3 * wanted)
    if wanted:
        _add(ink, shapes.box(CARD_WIDTH - 6, 37, 7), CARD_WIDTH // 2, 4)
    index = white if wanted else ink
    _add(index, rank, 29 if ten else 30, _INDEX_TOP + wanted)
    _add(index, pip, 73 if ten else 70, _INDEX_TOP + 1 + wanted)
    middle = CARD_WIDTH // 2
    if card.rank < _JACK:
        large = shapes.pip(card.suit, round((height - 46) * 0.78))
        _add(ink, large, middle, (height + 42 - len(large)) // 2)
    else:
        size = height - 53 + 4 * (height < 100)
        body, trim, heart = _court(card.rank, size)
        top = height - size - 6 + 2 * (height < 100)
        _add(ink, body, middle, top)
        _add(gold, trim, middle, top)
        small = shapes.pip(card.suit, round(size * 0.38))
        _add(white, small, middle, top + round(size * heart) - len(small) // 2)
    return (gold, Ink.AMBER), (ink, SUIT_INKS[card.suit]), (white, Ink.FACE)


def _add(mask: Pixels, shape: Pixels, middle: int, top: int) -> None:
    left = middle - shape.shape[1] // 2
    mask[top : top + shape.shape[0], left : left + shape.shape[1]] |= shape


@lru_cache(maxsize=8)
def _court(rank: int, size: int) -> tuple[Pixels, Pixels, float]:
    """An emblem's body, its gold trim, and how far down it the suit is shown."""
    body, trim, heart = {KING: _crown, _QUEEN: _tiara, _JACK: _shield}[rank]()
    width = round(size * 1.25)

    def drawn(outlines: list[Outline]) -> Pixels:
        """The outlines run from -0.125 to 1.125 across, so that circles stay round."""
        return shapes.filled(width, size, *([(0.1 + 0.8 * x, y) for x, y in o] for o in outlines))

    return drawn(body), drawn(trim), heart


def _crown() -> tuple[list[Outline], list[Outline], float]:
    body = mirrored([(0.5, 0.17), (0.27, 0.48), (-0.04, 0.25), (0.1, 0.83), (0.5, 0.83)])
    cross = [rectangle(0.46, 0, 0.54, 0.26), rectangle(0.38, 0.06, 0.62, 0.14)]
    balls = [circle(x, 0.21, 0.08) for x in (-0.04, 1.04)]
    return [body], [*cross, *balls, rectangle(0.09, 0.86, 0.91, 1)], 0.6


def _tiara() -> tuple[list[Outline], list[Outline], float]:
    edge = curve(
        *((0.5, 0.12), (0.46, 0.4), (0.32, 0.52), (0.22, 0.22)),
        *((0.24, 0.55), (0.1, 0.62), (-0.04, 0.42)),
        *((0.06, 0.6), (0.14, 0.74), (0.17, 0.86)),
        *((0.3, 0.82), (0.4, 0.81), (0.5, 0.81)),
    )
    tips = ((0.5, 0.09), (0.21, 0.18), (0.79, 0.18), (-0.04, 0.38), (1.04, 0.38))
    pearls = [circle(0.5 + 0.135 * step, 0.9 + 0.009 * step**2, 0.062) for step in range(-2, 3)]
    return [mirrored(edge)], [*(circle(x, y, 0.08) for x, y in tips), *pearls], 0.59


def _shield() -> tuple[list[Outline], list[Outline], float]:
    edge = curve(
        *((0.5, 0.1), (0.4, 0.18), (0.28, 0.2), (0.17, 0.2)),
        *((0.15, 0.6), (0.24, 0.84), (0.5, 1)),
    )
    blade = [(-0.08, 0), (0.1, 0.04), (0.98, 0.87), (0.9, 0.95), (-0.02, 0.16)]
    guard = [(0.7, 0.9), (0.94, 0.64), (1, 0.7), (0.76, 0.96)]
    sword = [blade, guard, circle(0.98, 0.94, 0.06)]
    return [mirrored(edge)], [*sword, *map(flipped, sword)], 0.51
