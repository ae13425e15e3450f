"""How a win's highlights look: an emblem for each kind, and plaques that add the words to it."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from render.parts import emblems, shapes
from render.parts.canvas import Canvas, Layers, Sprite
from render.parts.captions import Highlight, HighlightKind
from render.parts.emblems import Drawing, layers_of
from render.parts.geometry import INNER_WIDTH, MARGIN
from render.parts.lettering import fit, text_mask, write
from render.parts.palette import Ink

METALS = {1: Ink.GOLD, 2: Ink.SILVER, 3: Ink.BRONZE}
# A longer number would not be legible on an emblem.
_HIGHEST_NUMBER = 999

MOST_HIGHLIGHTS = 4
_PLAQUE_HEIGHT = 72
_PLAQUE_GAP = 12
_PLAQUE_EMBLEM = 54
_PLAQUE_PADDING = 18


def emblem(kind: HighlightKind, size: int, number: int | None = None) -> Layers:
    """A square emblem. A race's cup and a daily's medal show `number`, in that place's metal."""
    if kind in _DRAWINGS:
        return _plain_emblem(kind, size)
    draw, middle = (emblems.cup, 0.3) if kind is HighlightKind.RACE else (emblems.medal, 0.4)
    metal = Ink.GOLD if number is None else METALS.get(number, Ink.SOFT)
    return (*_metal_emblem(draw, metal, size), *_inscription(number, size, middle))


@lru_cache(maxsize=32)
def _plain_emblem(kind: HighlightKind, size: int) -> Layers:
    return layers_of(_DRAWINGS[kind](), size)


@lru_cache(maxsize=32)
def _metal_emblem(draw: Callable[[Ink], Drawing], metal: Ink, size: int) -> Layers:
    return layers_of(draw(metal), size)


def _inscription(number: int | None, size: int, middle: float) -> Layers:
    if number is None or not 0 < number <= _HIGHEST_NUMBER:
        return layers_of(
            [(Ink.DARK, [emblems.star_outline(0.5, middle + 0.01, 0.18, 0.08, 5)])], size
        )
    share = (0.48, 0.38, 0.3)[len(str(number)) - 1]
    digits = text_mask(str(number), round(size * share), round(size * 0.42))
    mask = np.zeros((size, size), np.uint8)
    top, left = round(size * middle) - len(digits) // 2, (size - digits.shape[1]) // 2
    mask[top : top + digits.shape[0], left : left + digits.shape[1]] = digits
    return ((mask, Ink.DARK),)


_DRAWINGS = {
    HighlightKind.CHALLENGE: emblems.swords,
    HighlightKind.BEST: emblems.star,
    HighlightKind.SERVER_BEST: emblems.crown,
    HighlightKind.UNDER_PAR: emblems.golf_flag,
    HighlightKind.SHORTEST: emblems.gem,
    HighlightKind.STREAK: emblems.flame,
    HighlightKind.HARD_DEAL: emblems.mountain,
    HighlightKind.HELPED: emblems.bulb,
}


def plaques_height(highlights: Sequence[Highlight]) -> int:
    return (len(highlights) + 1) // 2 * (_PLAQUE_HEIGHT + _PLAQUE_GAP)


def draw_plaques(canvas: Canvas, highlights: Sequence[Highlight], y: int) -> None:
    """Draw plaques two to a row, on bare felt. A plaque alone in its row widens to fit its text."""
    half = (INNER_WIDTH - _PLAQUE_GAP) // 2
    for first in range(0, len(highlights), 2):
        left, *right = highlights[first : first + 2]
        if right:
            canvas.paste(_plaque(left, half), MARGIN, y)
            canvas.paste(_plaque(right[0], half), MARGIN + half + _PLAQUE_GAP, y)
        else:
            needed = fit(left.text, 34, INNER_WIDTH).width + _PLAQUE_EMBLEM + 3 * _PLAQUE_PADDING
            width = min(max(needed, half), INNER_WIDTH)
            canvas.paste(_plaque(left, width), MARGIN + (INNER_WIDTH - width) // 2, y)
        y += _PLAQUE_HEIGHT + _PLAQUE_GAP


@lru_cache(maxsize=64)
def _plaque(highlight: Highlight, width: int) -> Sprite:
    canvas = Canvas(width, _PLAQUE_HEIGHT, Ink.FELT)
    canvas.paint(shapes.box(width, _PLAQUE_HEIGHT, 18), Ink.DARK, 0, 0)
    text = fit(highlight.text, 34, width - _PLAQUE_EMBLEM - 3 * _PLAQUE_PADDING + 6)
    left = (width - _PLAQUE_EMBLEM - 14 - text.width) // 2
    layers = emblem(highlight.kind, _PLAQUE_EMBLEM, highlight.number)
    canvas.paint_layers(layers, left + _PLAQUE_EMBLEM // 2, _PLAQUE_HEIGHT // 2)
    write(canvas, text, left + _PLAQUE_EMBLEM + 14, _PLAQUE_HEIGHT // 2, Ink.TEXT, Ink.DARK, "left")
    return canvas.sprite()
