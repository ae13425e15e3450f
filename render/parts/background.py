"""What decorates the bare felt: light, shade and confetti.

Light is added last, so that cached sprites can be drawn on plain felt. The felt's tones have the
lowest indices in the palette, so taking the greater of each pixel and a map of tones changes the
bare felt and nothing else.
"""

import random
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from freecell.cards import Suit
from render.parts import shapes
from render.parts.canvas import Canvas
from render.parts.geometry import WIDTH
from render.parts.palette import FELT_TONES, Ink, Pixels

_TOP_SHADOW = 16
_SIDE_SHADOW = 40
_RAYS = 14
_RAY_REACH = 620


def light_table(canvas: Canvas, top: int, bottom: int) -> None:
    """Light the felt between two rows: darker towards `bottom`, with shadows at top and sides."""
    _apply(canvas, top, _fall_off(bottom - top))


def light_rays(canvas: Canvas, top: int, bottom: int, centre: int) -> None:
    """Light the felt between two rows with rays that spread from the middle of row `centre`."""
    _apply(canvas, top, _rays(bottom - top, centre - top))


def scatter_confetti(canvas: Canvas, across: Sequence[int], down: Sequence[int]) -> None:
    """Put one piece near each point of a grid and of its mirror image, so that none overlap."""
    chance = random.Random(52)
    inks = (Ink.GOLD, Ink.HINT, Ink.BAD, Ink.GOLD, Ink.CHOSEN, Ink.GOOD, Ink.TEXT)
    points = [(x, y) for x in across for y in down]
    for index, (x, y) in enumerate([*points, *((WIDTH - x, y) for x, y in points)]):
        if index % 2:
            piece = shapes.sparkle(chance.choice((18, 26, 34)))
        else:
            piece = shapes.turned(shapes.pip(Suit(index // 2 % 4), 22), chance.uniform(-35, 35))
        x, y = x + chance.randint(-12, 12), y + chance.randint(-18, 18)
        canvas.paint_centred(piece, inks[index % len(inks)], x, y)


def _apply(canvas: Canvas, top: int, tones: Pixels) -> None:
    rows = np.frombuffer(canvas.rows, np.uint8, tones.size, top * (WIDTH + 1))
    np.maximum(rows, tones, out=rows)


@lru_cache(maxsize=8)
def _fall_off(height: int) -> Pixels:
    """The tones of a lit table, in level bands, because a repeated row compresses to nothing.

    A round pool of light would make the file a quarter larger.
    """
    down = _tones(0.08 + 0.8 * np.linspace(-0.2, 1, height) ** 2)
    edge = np.minimum(np.arange(WIDTH), np.arange(WIDTH)[::-1])
    across = _tones(0.5 * np.clip(1 - edge / _SIDE_SHADOW, 0, 1) ** 2)
    return _as_rows(down[:, np.newaxis] + across)


@lru_cache(maxsize=4)
def _rays(height: int, centre: int) -> Pixels:
    x = np.arange(WIDTH, dtype=np.float32) - (WIDTH - 1) / 2
    y = np.arange(height, dtype=np.float32)[:, np.newaxis] - centre
    distance = np.hypot(x, y) / _RAY_REACH
    between = np.cos(np.arctan2(x, y) * _RAYS) < 0
    return _as_rows(_tones(np.where(between, 0.55, distance**2 * 0.8).clip(0, 0.55)))


def _tones(darkness: NDArray[np.floating]) -> Pixels:
    """Convert darkness, from 0 to 1, to a number of steps down from the felt's lightest tone."""
    return (darkness * FELT_TONES).astype(np.uint8)


def _as_rows(tones: Pixels) -> Pixels:
    """Add the shadow along the top, and return palette indices laid out like `Canvas.rows`."""
    tones[:_TOP_SHADOW] += _tones(np.linspace(0.85, 0, _TOP_SHADOW))[: len(tones), np.newaxis]
    return np.pad(np.minimum(tones + 1, FELT_TONES), ((0, 0), (1, 0))).ravel()
