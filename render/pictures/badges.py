"""A player's badges: all of them with what is left to do, or a shelf of those that are earned."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from render.parts import shapes
from render.parts.canvas import Canvas, Layers
from render.parts.emblems import badge_drawing, layers_of
from render.parts.encoders import encode_png
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.parts.header_and_footer import draw_header
from render.parts.lettering import fit, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.palette import Ink

_GAP = 8
_ACROSS, _TILE_HEIGHT, _EMBLEM = 4, 140, 76
_ON_A_SHELF, _SHELF_HEIGHT, _SHELF_EMBLEM = 9, 88, 68


class Tile(NamedTuple):
    key: str
    name: str
    reached: int
    goal: int


@lru_cache(maxsize=80)
def _emblem(key: str, size: int, *, earned: bool) -> Layers:
    return layers_of(badge_drawing(key, earned=earned), size)


def draw_badges(
    *, title: str, detail: str, tiles: Sequence[Tile], look: Look = DEFAULT_LOOK
) -> bytes:
    rows, width = -(-len(tiles) // _ACROSS), (INNER_WIDTH + _GAP) // _ACROSS - _GAP
    canvas = Canvas(
        WIDTH, HEADER_HEIGHT + rows * (_TILE_HEIGHT + _GAP) + 2 * MARGIN - _GAP, Ink.FELT
    )
    draw_header(canvas, title, detail)
    for index, (key, name, count, goal) in enumerate(tiles):
        x = MARGIN + index % _ACROSS * (width + _GAP)
        y, earned = HEADER_HEIGHT + MARGIN + index // _ACROSS * (_TILE_HEIGHT + _GAP), count >= goal
        canvas.paint(shapes.box(width, _TILE_HEIGHT, 16), Ink.DARK, x, y)
        if earned:
            canvas.paint(shapes.frame(width, _TILE_HEIGHT, 16, 3), Ink.GOLD, x, y)
        counted = not earned and goal > 1
        middle = x + (56 if counted else width // 2)
        canvas.paint_layers(_emblem(key, _EMBLEM, earned=earned), middle, y + 52)
        if counted:
            write(canvas, fit(str(count), 34, 90), x + 150, y + 36, Ink.TEXT, Ink.DARK)
            write(canvas, fit(f"/ {goal}", 26, 90), x + 150, y + 72, Ink.SOFT, Ink.DARK)
        label = fit(name, 27, width - 16)
        write(canvas, label, x + width // 2, y + 114, Ink.TEXT if earned else Ink.SOFT, Ink.DARK)
    return encode_png(canvas, look)


def shelf_height(keys: Sequence[str]) -> int:
    return -(-len(keys) // _ON_A_SHELF) * _SHELF_HEIGHT + 2 * _GAP if keys else 0


def draw_shelf(canvas: Canvas, keys: Sequence[str], y: int) -> None:
    if keys:
        canvas.paint(shapes.box(INNER_WIDTH, shelf_height(keys) - _GAP, 18), Ink.DARK, MARGIN, y)
    pitch = (INNER_WIDTH - 2 * _GAP) // _ON_A_SHELF
    for first in range(0, len(keys), _ON_A_SHELF):
        row = keys[first : first + _ON_A_SHELF]
        middle = y + (_GAP + _SHELF_HEIGHT) // 2 + first // _ON_A_SHELF * _SHELF_HEIGHT
        for index, key in enumerate(row):
            x = (WIDTH + (2 * index + 1 - len(row)) * pitch) // 2
            canvas.paint_layers(_emblem(key, _SHELF_EMBLEM, earned=True), x, middle)
