"""The review's picture: how a game went, and a costly move beside a better one, still or moving."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

import numpy as np

from freecell.game import Game
from freecell.moves import Move
from freecell.position import Position
from render.parts import shapes
from render.parts.canvas import Canvas
from render.parts.captions import DEFAULT_LABELS, Labels
from render.parts.encoders import GIF_TRAILER, encode_png, gif_frames, gif_header
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH, TableSize, tight_size
from render.parts.header_and_footer import draw_header
from render.parts.lettering import fit, text_mask, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.marks import CardMarks
from render.parts.palette import SOLID, Ink
from render.parts.table import draw_table
from render.pictures.replay import Shot, draw_scene, sliding_scenes

_MOST_MOMENTS = 5
_GRAPH_HEIGHT = 148
_LONE_GRAPH_HEIGHT = 340
_AXIS_HEIGHT = 32
_KEY_HEIGHT = 68
_MOST_TICKS = 9

_GRAPH_LEFT = MARGIN + 50
_GRAPH_WIDTH = WIDTH - MARGIN - _GRAPH_LEFT
_PAD = 14
_CAPTION_HEIGHT = 32
_PIN = 40

_FRAMES_A_MOVE = 4
_STILL_MS, _REST_MS, _END_MS = 2600, 700, 1800


@dataclass(frozen=True, slots=True)
class Moment:
    """Move `number`, counted from 1, with the position before it."""

    number: int
    position: Position
    played: Move
    better: Move | None
    played_text: str
    better_text: str = ""


@dataclass(frozen=True, slots=True)
class Track:
    """A line to play through, with `captions[n]` for when n of its moves are made."""

    game: Game
    captions: Sequence[str]


def draw_review(
    *,
    title: str,
    needed: Sequence[int | None],
    lost: Collection[int] = (),
    numbers: Sequence[int] = (),
    moments: Sequence[Moment] = (),
    selected: int = 0,
    detail: str = "",
    caption: str = "",
    lost_label: str = "",
    tracks: tuple[Track, Track] | None = None,
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A PNG of the graph over the board of `moments[selected]`, or of the graph alone.

    `needed[n]` is how many moves were still needed after move n, or None if the game was lost or
    that is unknown. `lost` holds each n after which the game is proved lost. `numbers[n]` is
    the move to name at point n, where that is not n itself.

    With `tracks` it is a GIF, which starts as that picture and then plays the moves that were
    played and the better ones.
    """
    moments = moments[:_MOST_MOMENTS]
    if moments and not 0 <= selected < len(moments):
        raise ValueError(f"moment {selected} is selected, of {len(moments)} counted from 0")
    top = HEADER_HEIGHT
    height = _GRAPH_HEIGHT if moments else _LONE_GRAPH_HEIGHT
    keys = top + height + _AXIS_HEIGHT
    if moments:
        passed = (step.position for track in tracks or () for step in track.game.steps)
        size = tight_size([moments[selected].position, *passed])
        canvas = _board(moments[selected], keys, size, look, labels)
    else:
        canvas = Canvas(WIDTH, keys + MARGIN, Ink.DARK)
    draw_header(canvas, title, detail)
    graph = _Graph(canvas, needed or [None], frozenset(lost), caption, top, height)
    graph.draw(lost_label)
    graph.draw_axis(numbers or range(len(needed)))
    graph.draw_pins([moment.number for moment in moments], selected)
    if not (moments and tracks):
        return encode_png(canvas, look)
    frames = gif_frames(_shots(canvas, tracks, keys, size, labels))
    return b"".join([gif_header(WIDTH, canvas.height, look), *frames, GIF_TRAILER])


def _shots(
    still: Canvas, tracks: tuple[Track, Track], y: int, size: TableSize, labels: Labels
) -> Iterator[Shot]:
    """The graph stays, and the key at `y` names the line that is playing."""
    yield still, _STILL_MS
    top = y + _KEY_HEIGHT
    for track, ink in zip(tracks, (Ink.BAD, Ink.GOOD), strict=True):
        *scenes, last = sliding_scenes(track.game, _FRAMES_A_MOVE, _REST_MS)
        for scene in (*scenes, last._replace(milliseconds=_END_MS)):
            canvas = still.copy()
            canvas.fill(Ink.DARK, 0, y, WIDTH, _KEY_HEIGHT)
            canvas.fill(Ink.FELT, 0, top, WIDTH, size.height)
            middle = y + _KEY_HEIGHT // 2 + 1
            _draw_key(canvas, track.captions[scene.number], ink, MARGIN, middle, INNER_WIDTH)
            yield draw_scene(canvas, scene, labels, top, size)


def _board(moment: Moment, y: int, size: TableSize, look: Look, labels: Labels) -> Canvas:
    """A canvas with room for the graph above `y`, and below it the moves' key and the table."""
    canvas = Canvas(WIDTH, y + _KEY_HEIGHT + size.height, Ink.FELT)
    canvas.fill(Ink.DARK, 0, 0, WIDTH, y + _KEY_HEIGHT)
    marks = CardMarks(moment.position, look.mark_next)
    middle = y + _KEY_HEIGHT // 2 + 1
    if moment.better is None:
        marks.add_move(moment.played, Ink.BAD, dashed=True)
        _draw_key(canvas, moment.played_text, Ink.BAD, MARGIN, middle, INNER_WIDTH)
    else:
        marks.add_rival_moves(moment.played, moment.better)
        half = INNER_WIDTH // 2 - 5
        _draw_key(canvas, moment.played_text, Ink.BAD, MARGIN, middle, half)
        _draw_key(canvas, moment.better_text, Ink.GOOD, WIDTH - MARGIN - half, middle, half)
    draw_table(canvas, marks, labels, y + _KEY_HEIGHT, size)
    return canvas


def _draw_key(canvas: Canvas, text: str, ink: Ink, x: int, y: int, width: int) -> None:
    """Name a move in a box that matches its arrow: dashed if played, solid if better."""
    played = ink is Ink.BAD
    if played:
        canvas.paint(shapes.frame(width, 50, 12, 4, dashed=True), ink, x, y - 25)
    else:
        canvas.paint(shapes.box(width, 50, 12), ink, x, y - 25)
    front, ground = (ink, Ink.DARK) if played else (Ink.DARK, ink)
    canvas.paint_centred(shapes.cross(24) if played else shapes.tick(28), front, x + 28, y)
    write(canvas, fit(text, 31, width - 60), x + 50, y - 1, front, ground, "left")


class _Graph:
    """The graph of moves still needed. `needed[n]` is the number after move n, or None."""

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
        self._caption, self._caption_y = fit(caption, 27, _GRAPH_WIDTH), top + _CAPTION_HEIGHT // 2
        # The caption goes in the upper right corner, which is free when the line falls to a win.
        # If the line would run into the caption, the graph moves down by a row.
        left = _GRAPH_WIDTH - self._caption.width - _PIN
        beneath = (n for n in range(len(needed)) if self._x(min(n + 1, len(needed) - 1)) > left)
        if caption and any(self._y(n) < _CAPTION_HEIGHT + _PIN for n in beneath):
            self._top, self._height = top + _CAPTION_HEIGHT, height - _CAPTION_HEIGHT

    def draw(self, lost_label: str) -> None:
        """Draw on dark ground. The line breaks at each None, and lost stretches are hatched."""
        canvas, bottom = self._canvas, self._top + self._height
        line = np.zeros((self._height, _GRAPH_WIDTH), np.uint8)
        area = line.copy()
        for first, last in _stretches([n is not None for n in self._needed]):
            points = [self._point(n) for n in range(first, last + 1)]
            line |= shapes.polyline(_GRAPH_WIDTH, self._height, points, 6)
            xs, ys = zip(*points, strict=True)
            span = np.arange(round(xs[0]), round(xs[-1]))
            area[:, span] = SOLID * (np.arange(self._height)[:, None] > np.interp(span, xs, ys))
        canvas.paint(area, Ink.TRAY, _GRAPH_LEFT, self._top)
        for first, last in _stretches([n in self._lost for n in range(len(self._needed))]):
            self._draw_lost(first, last, lost_label)
        canvas.fill(Ink.LINE, _GRAPH_LEFT, bottom - 2, _GRAPH_WIDTH, 2)
        canvas.paint(line, Ink.GOLD, _GRAPH_LEFT, self._top)
        if any(n is not None for n in self._needed):
            for value, y in ((self._most, self._top + _PAD), (0, bottom - 12)):
                write(
                    canvas, fit(str(value), 27, 46), _GRAPH_LEFT - 6, y, Ink.SOFT, Ink.DARK, "right"
                )
        write(canvas, self._caption, WIDTH - MARGIN, self._caption_y, Ink.GOLD, Ink.DARK, "right")

    def draw_axis(self, numbers: Sequence[int]) -> None:
        """Name some round move numbers under the graph."""
        last = max(numbers, default=0)
        steps = (step * 10**power for power in count() for step in (1, 2, 5))
        step = next(each for each in steps if last // each < _MOST_TICKS)
        bottom, free_from = self._top + self._height, 0
        for number in range(0, last + 1, step):
            # A long game has a point only every few moves, and then the next one stands in.
            x = _GRAPH_LEFT + self._x(bisect_left(numbers, number))
            label = fit(str(number), 25, 70)
            middle = min(x, WIDTH - MARGIN - label.width // 2)
            if middle - label.width // 2 >= free_from:
                self._canvas.fill(Ink.LINE, x - 1, bottom, 2, 5)
                write(self._canvas, label, middle, bottom + 19, Ink.SOFT, Ink.DARK)
                free_from = middle + label.width // 2 + 12

    def draw_pins(self, moves: Sequence[int], selected: int) -> None:
        """Point at each move with a pin, numbered from 1. The selected pin is larger and filled."""
        canvas, last = self._canvas, len(self._needed) - 1
        moves = [min(max(move, 0), last) for move in moves]
        taken = -_PIN
        for order, index in enumerate(sorted(range(len(moves)), key=moves.__getitem__)):
            x, y = _GRAPH_LEFT + self._x(moves[index]), self._y(moves[index])
            size = _PIN + 10 * (index == selected)
            # Pins of neighbouring moves stand side by side, and none leaves the graph.
            furthest = WIDTH - MARGIN - 25 - (len(moves) - 1 - order) * (_PIN + 8)
            taken = min(max(x, taken + _PIN + 8, _GRAPH_LEFT + 24), furthest)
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
        """Hatch a lost stretch, from the position before `first` to the position after `last`."""
        left = self._x(max(first - 1, 0))
        width = max(self._x(min(last + 1, len(self._needed) - 1)) - left, 8)
        height = self._height - 8
        stripes = np.add.outer(np.arange(height), np.arange(left, left + width)) % 16 < 3
        left += _GRAPH_LEFT
        self._canvas.paint(stripes.astype(np.uint8) * SOLID, Ink.BAD, left, self._top + 6)
        self._canvas.fill(Ink.BAD, left, self._top + self._height - 10, width, 8)
        words = fit(label, 29, _GRAPH_WIDTH)
        if 0 < words.width <= width - 16:
            x, y = left + width // 2, self._top + 48
            self._canvas.paint_centred(shapes.box(words.width + 16, 42, 6), Ink.BAD, x, y + 1)
            write(self._canvas, words, x, y, Ink.DARK, Ink.BAD)

    def _x(self, move: int) -> int:
        return round(self._point(move)[0])

    def _y(self, move: int) -> int:
        return round(self._point(move)[1])

    def _point(self, move: int) -> shapes.Point:
        """Where a move lies in the graph: at the top if its number of moves needed is None."""
        needed = self._needed[move]
        share = 1 if needed is None else max(needed, 0) / self._most
        x = 8 + (_GRAPH_WIDTH - 16) * move / max(len(self._needed) - 1, 1)
        return x, self._height - 6 - (self._height - 6 - _PAD) * share


def _stretches(flags: Sequence[bool]) -> list[tuple[int, int]]:
    """The first and last index of each run of true flags."""
    runs = (list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag)
    return [(run[0], run[-1]) for run in runs]
