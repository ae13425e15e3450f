"""The journey's map: the path through one chapter, over the stars of them all."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from render.parts import emblems, shapes
from render.parts.canvas import Canvas
from render.parts.encoders import encode_png
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.parts.header_and_footer import draw_header
from render.parts.lettering import fit, text_mask, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.palette import Ink, Pixels

_PATH_HEIGHT = 410
_IN_A_ROW, _PITCH, _STOP = 5, 164, 84
_GAP, _CHAPTER_HEIGHT = 8, 84
_MOST_STARS = 3
_STAR_INKS = (Ink.BRONZE, Ink.SILVER, Ink.GOLD)


class Stop(NamedTuple):
    number: int
    stars: int
    is_open: bool


class Chapter(NamedTuple):
    name: str
    stops: Sequence[Stop]


@lru_cache(maxsize=4)
def _star(size: int) -> Pixels:
    return shapes.filled(size, size, emblems.star_outline(0.5, 0.54, 0.52, 0.24, 5))


def draw_journey(
    *, title: str, detail: str, chapters: Sequence[Chapter], here: int, look: Look = DEFAULT_LOOK
) -> bytes:
    """`here` is the number of the stage that the player has come to."""
    top, rows = HEADER_HEIGHT + _PATH_HEIGHT, -(-len(chapters) // 2)
    canvas = Canvas(WIDTH, top + rows * (_CHAPTER_HEIGHT + _GAP) + MARGIN - _GAP, Ink.FELT)
    draw_header(canvas, title, detail)
    shown = next(each for each in chapters if any(stop.number == here for stop in each.stops))
    _draw_path(canvas, shown, here)
    width = (INNER_WIDTH - _GAP) // 2
    for index, chapter in enumerate(chapters):
        x, y = MARGIN + index % 2 * (width + _GAP), top + index // 2 * (_CHAPTER_HEIGHT + _GAP)
        _draw_chapter(canvas, chapter, x, y, width, is_shown=chapter is shown)
    return encode_png(canvas, look)


def _place(along: float) -> shapes.Point:
    """Of a stop, or between two: to the right along one row, and back along the next."""
    left, last = (WIDTH - (_IN_A_ROW - 1) * _PITCH) / 2, _IN_A_ROW - 1
    turned = min(max(along - last, 0), 1)
    across = min(along, last) - max(along - _IN_A_ROW, 0) + 0.5 * math.sin(math.pi * turned)
    wave = 14 * math.sin(across * 2.2)
    return left + across * _PITCH, 140 + 80 * (1 - math.cos(math.pi * turned)) + wave


def _draw_path(canvas: Canvas, chapter: Chapter, here: int) -> None:
    top, first = HEADER_HEIGHT, chapter.stops[0].number
    write(canvas, fit(chapter.name, 46, INNER_WIDTH), WIDTH // 2, top + 44, Ink.GOLD, Ink.FELT)
    way = [_place(step / 12) for step in range(12 * (len(chapter.stops) - 1) + 1)]
    canvas.paint(shapes.polyline(WIDTH, _PATH_HEIGHT, way, 26), Ink.TRAY, 0, top)
    for index, (x, y) in enumerate(way[::2]):
        ink = Ink.GOLD if index <= 6 * (here - first) else Ink.LINE
        canvas.paint_centred(shapes.disc(12), ink, round(x), top + round(y))
    for index, stop in enumerate(chapter.stops):
        x, y = map(round, _place(index))
        y += top
        if stop.number == here:
            canvas.paint_centred(shapes.disc(_STOP + 20), Ink.TEXT, x, y)
        face = Ink.GOLD if stop.stars else Ink.GOOD if stop.is_open else Ink.TRAY
        canvas.paint_centred(shapes.disc(_STOP + 8), Ink.DARK, x, y)
        canvas.paint_centred(shapes.disc(_STOP), face, x, y)
        number = text_mask(str(stop.number), 46, _STOP - 18)
        canvas.paint_centred(number, Ink.SOFT if face is Ink.TRAY else Ink.DARK, x, y)
        for star in range(_MOST_STARS if stop.is_open or stop.stars else 0):
            ink = Ink.GOLD if star < stop.stars else Ink.DARK
            canvas.paint_centred(_star(36), ink, x + 36 * (star - 1), y + 62 + 8 * (star == 1))


def _draw_chapter(
    canvas: Canvas, chapter: Chapter, x: int, y: int, width: int, *, is_shown: bool
) -> None:
    """A star for each won stage, whose metal and size say how many it earned."""
    canvas.paint(shapes.box(width, _CHAPTER_HEIGHT, 16), Ink.DARK, x, y)
    if is_shown:
        canvas.paint(shapes.frame(width, _CHAPTER_HEIGHT, 16, 3), Ink.GOLD, x, y)
    stars, reached = sum(stop.stars for stop in chapter.stops), chapter.stops[0].is_open
    name = fit(chapter.name, 28, width - 84)
    write(canvas, name, x + 16, y + 25, Ink.TEXT if reached else Ink.SOFT, Ink.DARK, "left")
    if stars:
        write(canvas, fit(str(stars), 28, 44), x + width - 16, y + 25, Ink.GOLD, Ink.DARK, "right")
    pitch = (width - 24) / len(chapter.stops)
    for index, stop in enumerate(chapter.stops):
        at = x + 12 + round((index + 0.5) * pitch), y + 60
        if stop.stars:
            canvas.paint_centred(_star(16 + 6 * stop.stars), _STAR_INKS[stop.stars - 1], *at)
        else:
            canvas.paint_centred(shapes.disc(12), Ink.GOOD if stop.is_open else Ink.LINE, *at)
