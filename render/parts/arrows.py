"""The arrow that shows a move. It runs between and below the columns, so it covers no card."""

from collections.abc import Sequence
from itertools import pairwise

from render.parts import shapes
from render.parts.canvas import Canvas
from render.parts.geometry import (
    CARD_HEIGHT,
    LANE_Y,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
    TOP_ROW_Y,
    Spot,
)
from render.parts.marks import Arrow

Point = tuple[int, int]

_LINE = 8
_BEND = 12
_HEAD_WIDTH = 34
_HEAD_HEIGHT = 20
_DROP = 32
_DASH = 14
_DASH_GAP = 9


def draw_arrow(canvas: Canvas, arrow: Arrow, column_ends: Sequence[int], top: int) -> None:
    """Draw the arrow, which always reaches its target from below and so ends pointing up."""
    *points, (x, tip) = [(x, top + y) for x, y in _route(arrow, column_ends)]
    _draw_line(canvas, [*points, (x, tip + _HEAD_HEIGHT // 2)], arrow)
    head = shapes.arrowhead(_HEAD_WIDTH, _HEAD_HEIGHT)
    canvas.paint(head, arrow.ink, x - _HEAD_WIDTH // 2, tip)


def _route(arrow: Arrow, ends: Sequence[int]) -> list[Point]:
    """The corners of the arrow's path. `ends` holds the y at which each column ends."""
    source, target, shift = arrow.source, arrow.target, arrow.shift
    if source.in_tray or target.in_tray:
        leaving = _to_lane(source, target, ends, shift)
        if not source.in_tray and not shift:
            # The card's own border touches the gutter, so the line can rise straight from it.
            leaving = [(leaving[-1][0], ends[source.slot] - CARD_HEIGHT // 2), leaving[-1]]
        return [*leaving, *reversed(_to_lane(target, source, ends, shift))]
    first, last = sorted((source.slot, target.slot))
    below = max(ends[first : last + 1]) + _DROP
    return [
        (source.centre + shift, ends[source.slot]),
        (source.centre + shift, below),
        (target.centre + shift, below),
        (target.centre + shift, ends[target.slot]),
    ]


def _to_lane(spot: Spot, other: Spot, ends: Sequence[int], shift: int) -> list[Point]:
    """The path from `spot` to the lane below the tray, by the gutter on the side of `other`."""
    x = spot.centre + shift
    if spot.in_tray:
        return [(x, TOP_ROW_Y + SHORT_CARD_HEIGHT - 4), (x, LANE_Y)]
    rightwards = other.slot > spot.slot or spot.slot == 0
    gutter = spot.left + SLOT_WIDTH * rightwards
    end = ends[spot.slot]
    return [(x, end), (x, end + _DROP), (gutter, end + _DROP), (gutter, LANE_Y)]


def _draw_line(canvas: Canvas, points: Sequence[Point], arrow: Arrow) -> None:
    """Straight runs between the points, joined by quarters of a ring."""
    half, ink = _LINE // 2, arrow.ink
    reach = _BEND + half
    for index, (start, end) in enumerate(pairwise(points)):
        dx, dy = _heading(start, end)
        before, after = _BEND * (index > 0), _BEND * (index < len(points) - 2)
        left, right = sorted((start[0] + dx * before, end[0] - dx * after))
        upper, lower = sorted((start[1] + dy * before, end[1] - dy * after))
        for first, length in _dashes(*((left, right) if dx else (upper, lower)), arrow.dashed):
            if dx:
                canvas.fill(ink, first, upper - half, length, _LINE)
            else:
                canvas.fill(ink, left - half, first, _LINE, length)
    ring = shapes.frame(2 * reach, 2 * reach, reach, _LINE)
    for previous, corner, following in zip(points, points[1:], points[2:], strict=False):
        (ax, ay), (bx, by) = _heading(corner, previous), _heading(corner, following)
        opens_right, opens_down = ax + bx > 0, ay + by > 0
        rows = ring[:reach] if opens_down else ring[reach:]
        quarter = rows[:, :reach] if opens_right else rows[:, reach:]
        x = corner[0] - (half if opens_right else _BEND)
        canvas.paint(quarter, ink, x, corner[1] - (half if opens_down else _BEND))


def _dashes(start: int, end: int, dashed: bool) -> list[tuple[int, int]]:
    """The start and length of each dash. A solid line is one long dash."""
    if not dashed:
        return [(start, end - start)]
    return [(first, min(_DASH, end - first)) for first in range(start, end, _DASH + _DASH_GAP)]


def _heading(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])
