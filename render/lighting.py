"""Light on the felt, added once a picture is otherwise drawn.

The felt's tones are the lowest indices of the palette. The greater of each pixel and a map of
tones therefore changes the bare felt and nothing else, and sprites can be drawn on plain felt.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from render.canvas import Canvas
from render.geometry import WIDTH
from render.palette import FELT_TONES, Pixels

_TOP_SHADOW = 16
_SIDE_SHADOW = 40
_RAYS = 14
_RAY_REACH = 620


def light_table(canvas: Canvas, top: int, bottom: int) -> None:
    """Light that fades down to `bottom`, as on felt sunk below what lies above and beside it."""
    _apply(canvas, top, _fall_off(bottom - top))


def light_rays(canvas: Canvas, top: int, bottom: int, centre: int) -> None:
    """Rays between two rows, from the middle of the row `centre`."""
    _apply(canvas, top, _rays(bottom - top, centre - top))


def _apply(canvas: Canvas, top: int, tones: Pixels) -> None:
    rows = np.frombuffer(canvas.rows, np.uint8, tones.size, top * (WIDTH + 1))
    np.maximum(rows, tones, out=rows)


@lru_cache(maxsize=8)
def _fall_off(height: int) -> Pixels:
    """Most rows repeat the one above, which costs no bytes. A round pool would add a quarter."""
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
    """Darkness from 0 to 1 as a count of tones."""
    return (darkness * FELT_TONES).astype(np.uint8)


def _as_rows(tones: Pixels) -> Pixels:
    """The tones' indices, with a shadow along the top, laid out as a canvas's rows are."""
    tones[:_TOP_SHADOW] += _tones(np.linspace(0.85, 0, _TOP_SHADOW))[: len(tones), np.newaxis]
    return np.pad(np.minimum(tones + 1, FELT_TONES), ((0, 0), (1, 0))).ravel()
