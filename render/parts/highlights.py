"""How a win's highlights look: an emblem for each kind, and plaques that add the words to it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from render.parts import shapes
from render.parts.canvas import Canvas, Layers, Sprite
from render.parts.captions import Highlight, HighlightKind
from render.parts.geometry import INNER_WIDTH, MARGIN
from render.parts.lettering import fit, text_mask, write
from render.parts.palette import Ink
from render.parts.shapes import Outline, circle, curve, flipped, mirrored, rectangle

# Outlines in the unit square with their inks, in the order in which they are painted.
Drawing = list[tuple[Ink, list[Outline]]]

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
    draw, middle = (_cup, 0.3) if kind is HighlightKind.RACE else (_medal, 0.4)
    metal = Ink.GOLD if number is None else METALS.get(number, Ink.SOFT)
    return (*_metal_emblem(draw, metal, size), *_inscription(number, size, middle))


@lru_cache(maxsize=32)
def _plain_emblem(kind: HighlightKind, size: int) -> Layers:
    return _layers(_DRAWINGS[kind](), size)


@lru_cache(maxsize=32)
def _metal_emblem(draw: Callable[[Ink], Drawing], metal: Ink, size: int) -> Layers:
    return _layers(draw(metal), size)


def _layers(drawing: Drawing, size: int) -> Layers:
    return tuple((shapes.filled(size, size, *outlines), ink) for ink, outlines in drawing)


def _inscription(number: int | None, size: int, middle: float) -> Layers:
    if number is None or not 0 < number <= _HIGHEST_NUMBER:
        return _layers([(Ink.DARK, [_star_outline(0.5, middle + 0.01, 0.18, 0.08, 5)])], size)
    share = (0.48, 0.38, 0.3)[len(str(number)) - 1]
    digits = text_mask(str(number), round(size * share), round(size * 0.42))
    mask = np.zeros((size, size), np.uint8)
    top, left = round(size * middle) - len(digits) // 2, (size - digits.shape[1]) // 2
    mask[top : top + digits.shape[0], left : left + digits.shape[1]] = digits
    return ((mask, Ink.DARK),)


def _star_outline(x: float, y: float, outer: float, inner: float, points: int) -> Outline:
    corners = ((math.pi * n / points, inner if n % 2 else outer) for n in range(2 * points))
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in corners]


def _cup(metal: Ink) -> Drawing:
    bowl = curve(
        *((0.5, 0.04), (0.4, 0.04), (0.3, 0.04), (0.21, 0.04)),
        *((0.19, 0.4), (0.28, 0.58), (0.44, 0.64)),
        *((0.46, 0.74), (0.42, 0.8), (0.33, 0.83)),
        *((0.4, 0.83), (0.45, 0.83), (0.5, 0.83)),
    )
    handle = [
        *curve((0.24, 0.12), (-0.08, 0.04), (-0.04, 0.48), (0.32, 0.54)),
        *curve((0.3, 0.47), (0.05, 0.42), (0.02, 0.14), (0.24, 0.19)),
    ]
    trim = Ink.AMBER if metal is Ink.GOLD else metal
    foot = rectangle(0.25, 0.86, 0.75, 0.97)
    return [(trim, [handle, flipped(handle), foot]), (metal, [mirrored(bowl)])]


def _medal(metal: Ink) -> Drawing:
    ribbon = [(0.28, 0.6), (0.5, 0.7), (0.36, 1), (0.28, 0.88), (0.14, 0.9)]
    return [
        (Ink.BAD, [ribbon, flipped(ribbon)]),
        (metal, [_star_outline(0.5, 0.4, 0.4, 0.345, 16)]),
        (Ink.DARK, [circle(0.5, 0.4, 0.3)]),
        (metal, [circle(0.5, 0.4, 0.283)]),
    ]


def _swords() -> Drawing:
    blade = [(0.04, 0.04), (0.2, 0.07), (0.78, 0.66), (0.66, 0.78), (0.07, 0.2)]
    guard = [(0.54, 0.82), (0.82, 0.54), (0.89, 0.61), (0.61, 0.89)]
    grip = [(0.72, 0.79), (0.79, 0.72), (0.93, 0.86), (0.86, 0.93)]
    hilt = [guard, grip, circle(0.91, 0.91, 0.065)]
    return [(Ink.SILVER, [blade, flipped(blade)]), (Ink.GOLD, [*hilt, *map(flipped, hilt)])]


def _star() -> Drawing:
    outline = _star_outline(0.5, 0.54, 0.52, 0.24, 5)
    facets = [[(0.5, 0.54), outline[n], outline[n + 1]] for n in range(0, 10, 2)]
    return [(Ink.GOLD, [outline]), (Ink.AMBER, list(facets))]


def _crown() -> Drawing:
    body = mirrored([(0.5, 0.16), (0.31, 0.5), (0.07, 0.3), (0.16, 0.76), (0.5, 0.76)])
    balls = [circle(x, y, 0.068) for x, y in ((0.5, 0.14), (0.07, 0.28), (0.93, 0.28))]
    jewel = mirrored([(0.5, 0.44), (0.42, 0.56), (0.5, 0.68)])
    return [
        (Ink.GOLD, [body, *balls]),
        (Ink.AMBER, [rectangle(0.15, 0.76, 0.85, 0.89)]),
        (Ink.HEARTS, [jewel]),
    ]


def _golf_flag() -> Drawing:
    def oval(across: float, down: float) -> Outline:
        return [(0.48 + x * across, 0.84 + y * down) for x, y in circle(0, 0, 1)]

    return [
        (Ink.GOOD, [oval(0.46, 0.15)]),
        (Ink.DARK, [[(x - 0.08, y) for x, y in oval(0.15, 0.055)]]),
        (Ink.BAD, [[(0.42, 0.03), (0.92, 0.23), (0.42, 0.45)]]),
        (Ink.TEXT, [rectangle(0.365, 0.01, 0.435, 0.86), circle(0.7, 0.79, 0.075)]),
    ]


def _gem() -> Drawing:
    stone = mirrored([(0.5, 0.12), (0.23, 0.12), (0.02, 0.39), (0.5, 0.94)])
    facet = [(0.23, 0.12), (0.32, 0.39), (0.02, 0.39)]
    lit = [mirrored([(0.5, 0.12), (0.32, 0.39), (0.5, 0.94)]), facet, flipped(facet)]
    return [(Ink.HINT, [stone]), (Ink.HINT_FACE, lit)]


def _flame() -> Drawing:
    outer = curve(
        *((0.48, 0), (0.54, 0.22), (0.34, 0.3), (0.33, 0.48)),
        *((0.27, 0.44), (0.24, 0.38), (0.24, 0.3)),
        *((0.02, 0.6), (0.14, 1), (0.5, 1)),
        *((0.98, 1), (1, 0.36), (0.48, 0)),
    )
    inner = curve(
        *((0.53, 0.44), (0.5, 0.62), (0.33, 0.66), (0.33, 0.8)),
        *((0.34, 1), (0.7, 1), (0.7, 0.78)),
        *((0.7, 0.64), (0.62, 0.54), (0.53, 0.44)),
    )
    return [(Ink.BAD, [outer]), (Ink.GOLD, [inner])]


def _mountain() -> Drawing:
    snow = [(0.42, 0.08), (0.6, 0.42), (0.5, 0.37), (0.42, 0.47), (0.34, 0.37), (0.245, 0.42)]
    return [
        (Ink.CHOSEN, [[(0.72, 0.36), (1, 0.9), (0.44, 0.9)]]),
        (Ink.HINT, [[(0.42, 0.08), (0.85, 0.9), (0, 0.9)]]),
        (Ink.TEXT, [snow]),
    ]


def _bulb() -> Drawing:
    neck = mirrored([(0.5, 0.5), (0.26, 0.54), (0.37, 0.74), (0.5, 0.74)])
    cap = [rectangle(0.37, 0.78, 0.63, 0.86), rectangle(0.41, 0.89, 0.59, 0.97)]
    return [(Ink.GOLD, [circle(0.5, 0.34, 0.31), neck]), (Ink.SILVER, cap)]


_DRAWINGS = {
    HighlightKind.CHALLENGE: _swords,
    HighlightKind.BEST: _star,
    HighlightKind.SERVER_BEST: _crown,
    HighlightKind.UNDER_PAR: _golf_flag,
    HighlightKind.SHORTEST: _gem,
    HighlightKind.STREAK: _flame,
    HighlightKind.HARD_DEAL: _mountain,
    HighlightKind.HELPED: _bulb,
}


def plaques_height(highlights: Sequence[Highlight]) -> int:
    return (min(len(highlights), MOST_HIGHLIGHTS) + 1) // 2 * (_PLAQUE_HEIGHT + _PLAQUE_GAP)


def draw_plaques(canvas: Canvas, highlights: Sequence[Highlight], y: int) -> None:
    """Draw plaques two to a row, on bare felt. A plaque alone in its row widens to fit its text."""
    highlights = highlights[:MOST_HIGHLIGHTS]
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
