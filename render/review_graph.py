"""The graph of the moves still needed after each move of a game."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from render import shapes
from render.canvas import Canvas
from render.geometry import MARGIN, WIDTH
from render.lettering import fit, text_mask, write
from render.palette import SOLID, Ink

_LEFT = MARGIN + 50
_WIDTH = WIDTH - MARGIN - _LEFT
_PAD = 14
_CAPTION_HEIGHT = 32
_PIN = 40


class NeededGraph:
    """`needed[n]` is the figure after move n, or None where there is none."""

    def __init__(
        self,
        canvas: Canvas,
        needed: Sequence[int | None],
        lost: Collection[int],
        caption: str,
        top: int,
        height: int,
    ) -> None:
        self._canvas, self._needed, self._lost = canvas, needed, lost
        self._top, self._height = top, height
        self._most = max(max((n for n in needed if n is not None), default=0), 1)
        self._caption, self._caption_y = fit(caption, 27, _WIDTH), top + _CAPTION_HEIGHT // 2
        # A won game leaves the upper right corner free. Otherwise the caption needs its own row.
        left = _WIDTH - self._caption.width - _PIN
        beneath = (n for n in range(len(needed)) if self._x(min(n + 1, len(needed) - 1)) > left)
        if caption and any(self._y(n) < _CAPTION_HEIGHT + _PIN for n in beneath):
            self._top, self._height = top + _CAPTION_HEIGHT, height - _CAPTION_HEIGHT

    def draw(self, lost_label: str) -> None:
        """On dark ground. The line breaks where there is no figure, and lost moves are hatched."""
        canvas, bottom = self._canvas, self._top + self._height
        line = np.zeros((self._height, _WIDTH), np.uint8)
        area = line.copy()
        for first, last in _stretches([n is not None for n in self._needed]):
            points = [self._point(n) for n in range(first, last + 1)]
            line |= shapes.polyline(_WIDTH, self._height, points, 6)
            xs, ys = zip(*points, strict=True)
            span = np.arange(round(xs[0]), round(xs[-1]))
            area[:, span] = SOLID * (np.arange(self._height)[:, None] > np.interp(span, xs, ys))
        canvas.paint(area, Ink.TRAY, _LEFT, self._top)
        for first, last in _stretches([n in self._lost for n in range(len(self._needed))]):
            self._draw_lost(first, last, lost_label)
        canvas.fill(Ink.LINE, _LEFT, bottom - 2, _WIDTH, 2)
        canvas.paint(line, Ink.GOLD, _LEFT, self._top)
        if any(n is not None for n in self._needed):
            for value, y in ((self._most, self._top + _PAD), (0, bottom - 12)):
                write(canvas, fit(str(value), 27, 46), _LEFT - 6, y, Ink.SOFT, Ink.DARK, "right")
        write(canvas, self._caption, WIDTH - MARGIN, self._caption_y, Ink.GOLD, Ink.DARK, "right")

    def draw_pins(self, moves: Sequence[int], selected: int) -> None:
        """Number the moves from 1, clear of the line. The selected pin is larger and filled."""
        canvas, last = self._canvas, len(self._needed) - 1
        moves = [min(max(move, 0), last) for move in moves]
        taken = -_PIN
        for order, index in enumerate(sorted(range(len(moves)), key=moves.__getitem__)):
            x, y = _LEFT + self._x(moves[index]), self._y(moves[index])
            size = _PIN + 10 * (index == selected)
            # Pins of neighbouring moves stand side by side, and none leaves the graph.
            furthest = WIDTH - MARGIN - 25 - (len(moves) - 1 - order) * (_PIN + 8)
            taken = min(max(x, taken + _PIN + 8, _LEFT + 24), furthest)
            head = self._height - 34 if y < self._height - 72 else y - 44
            ink = Ink.TEXT if index == selected else Ink.SOFT
            left, upper = min(x, taken) - 4, min(y, head) - 4
            ends = [(x - left, y - upper), (taken - left, head - upper)]
            stem = shapes.polyline(abs(x - taken) + 8, abs(y - head) + 8, ends, 3)
            canvas.paint(stem, ink, left, self._top + upper)
            canvas.paint_centred(shapes.disc(14), ink, x, self._top + y)
            head += self._top
            canvas.paint_centred(shapes.disc(size), ink, taken, head)
            if index != selected:
                canvas.paint_centred(shapes.disc(size - 6), Ink.DARK, taken, head)
            digit = text_mask(str(index + 1), size * 3 // 4, size)
            canvas.paint_centred(digit, Ink.DARK if index == selected else Ink.TEXT, taken, head)

    def _draw_lost(self, first: int, last: int, label: str) -> None:
        """From the position before the losing move to the first one after the stretch."""
        left = self._x(max(first - 1, 0))
        width = max(self._x(min(last + 1, len(self._needed) - 1)) - left, 8)
        height = self._height - 8
        stripes = np.add.outer(np.arange(height), np.arange(left, left + width)) % 16 < 3
        left += _LEFT
        self._canvas.paint(stripes.astype(np.uint8) * SOLID, Ink.BAD, left, self._top + 6)
        self._canvas.fill(Ink.BAD, left, self._top + self._height - 10, width, 8)
        words = fit(label, 29, _WIDTH)
        if 0 < words.width <= width - 16:
            x, y = left + width // 2, self._top + 48
            self._canvas.paint_centred(shapes.box(words.width + 16, 42, 6), Ink.BAD, x, y + 1)
            write(self._canvas, words, x, y, Ink.DARK, Ink.BAD)

    def _x(self, move: int) -> int:
        return round(self._point(move)[0])

    def _y(self, move: int) -> int:
        return round(self._point(move)[1])

    def _point(self, move: int) -> shapes.Point:
        """A move with no figure lies at the top."""
        needed = self._needed[move]
        share = 1 if needed is None else max(needed, 0) / self._most
        x = 8 + (_WIDTH - 16) * move / max(len(self._needed) - 1, 1)
        return x, self._height - 6 - (self._height - 6 - _PAD) * share


def _stretches(flags: Sequence[bool]) -> list[tuple[int, int]]:
    """The first and last index of each run of true flags."""
    runs = (list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(run[0], run[-1]) for run in runs]
