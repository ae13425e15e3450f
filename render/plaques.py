"""Highlights as plaques: an emblem and its words on a dark box, two to a row."""

from collections.abc import Sequence
from functools import lru_cache

from render import shapes
from render.canvas import Canvas, Sprite
from render.captions import Highlight
from render.emblems import emblem
from render.geometry import INNER_WIDTH, MARGIN
from render.lettering import fit, write
from render.palette import Ink

MOST_HIGHLIGHTS = 4
_HEIGHT = 72
_GAP = 12
_EMBLEM = 54
_PADDING = 18


def plaques_height(highlights: Sequence[Highlight]) -> int:
    return (min(len(highlights), MOST_HIGHLIGHTS) + 1) // 2 * (_HEIGHT + _GAP)


def draw_plaques(canvas: Canvas, highlights: Sequence[Highlight], y: int) -> None:
    """On bare felt. One that is alone in its row may be as wide as its words need."""
    highlights = highlights[:MOST_HIGHLIGHTS]
    half = (INNER_WIDTH - _GAP) // 2
    for first in range(0, len(highlights), 2):
        left, *right = highlights[first : first + 2]
        if right:
            canvas.paste(_plaque(left, half), MARGIN, y)
            canvas.paste(_plaque(right[0], half), MARGIN + half + _GAP, y)
        else:
            needed = fit(left.text, 34, INNER_WIDTH).width + _EMBLEM + 3 * _PADDING
            width = min(max(needed, half), INNER_WIDTH)
            canvas.paste(_plaque(left, width), MARGIN + (INNER_WIDTH - width) // 2, y)
        y += _HEIGHT + _GAP


@lru_cache(maxsize=64)
def _plaque(highlight: Highlight, width: int) -> Sprite:
    canvas = Canvas(width, _HEIGHT, Ink.FELT)
    canvas.paint(shapes.box(width, _HEIGHT, 18), Ink.DARK, 0, 0)
    text = fit(highlight.text, 34, width - _EMBLEM - 3 * _PADDING + 6)
    left = (width - _EMBLEM - 14 - text.width) // 2
    layers = emblem(highlight.kind, _EMBLEM, highlight.number)
    canvas.paint_layers(layers, left + _EMBLEM // 2, _HEIGHT // 2)
    write(canvas, text, left + _EMBLEM + 14, _HEIGHT // 2, Ink.TEXT, Ink.DARK, "left")
    return canvas.sprite()
