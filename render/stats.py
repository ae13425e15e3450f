"""A player's record, a card for each game."""

from collections.abc import Sequence
from dataclasses import dataclass

from render import png, shapes
from render.canvas import Canvas
from render.figures import FIGURES_HEIGHT, draw_figures
from render.header import draw_header
from render.layout import HEADER_HEIGHT, MARGIN, WIDTH
from render.look import DEFAULT_LOOK, Look
from render.palette import Ink
from render.text import fit, write

_CARD_WIDTH = WIDTH - 2 * MARGIN
_LEFT = MARGIN + 22
_RIGHT = WIDTH - _LEFT
_NAME_HEIGHT = 58
_NOTE_HEIGHT = 34
_MOST_NOTES = 3
_FOOTER_HEIGHT = 60
_BAR_WIDTH = 380


@dataclass(frozen=True, slots=True)
class StatsRow:
    """`figures` are (label, value), `won_share` is from 0 to 1, and `note` is up to three lines."""

    name: str
    figures: Sequence[tuple[str, str]]
    won_share: float
    note: str


def draw_stats(
    *, title: str, rows: Sequence[StatsRow], footer: str = "", look: Look = DEFAULT_LOOK
) -> bytes:
    """A PNG with the rows one above another."""
    cards = sum(_height(row) + MARGIN for row in rows)
    height = HEADER_HEIGHT + MARGIN + cards + (_FOOTER_HEIGHT if footer else 0)
    canvas = Canvas(WIDTH, height, Ink.FELT)
    draw_header(canvas, title)
    y = HEADER_HEIGHT + MARGIN
    for row in rows:
        _draw_row(canvas, row, y)
        y += _height(row) + MARGIN
    if footer:
        _draw_footer(canvas, footer, y)
    return png.encode(canvas, look)


def _notes(row: StatsRow) -> list[str]:
    return row.note.splitlines()[:_MOST_NOTES]


def _height(row: StatsRow) -> int:
    return _NAME_HEIGHT + FIGURES_HEIGHT + len(_notes(row)) * _NOTE_HEIGHT + 16


def _draw_row(canvas: Canvas, row: StatsRow, y: int) -> None:
    canvas.paint(shapes.box(_CARD_WIDTH, _height(row), 16), Ink.TRAY, MARGIN, y)
    middle, bar = y + 34, _RIGHT - 92 - _BAR_WIDTH
    write(canvas, fit(row.name, 36, bar - _LEFT - 16), _LEFT, middle, Ink.GOLD, Ink.TRAY, "left")
    share = min(max(row.won_share, 0), 1)
    canvas.paint(shapes.box(_BAR_WIDTH, 16, 8), Ink.DARK, bar, middle - 8)
    if share:
        canvas.paint(
            shapes.box(max(round(_BAR_WIDTH * share), 16), 16, 8), Ink.GOLD, bar, middle - 8
        )
    write(canvas, fit(_percentage(share), 30, 84), _RIGHT, middle, Ink.TEXT, Ink.TRAY, "right")
    y += _NAME_HEIGHT
    draw_figures(canvas, row.figures, MARGIN, y, _CARD_WIDTH, Ink.TRAY)
    y += FIGURES_HEIGHT + _NOTE_HEIGHT // 2 + 6
    for note in _notes(row):
        canvas.paint_centred(shapes.star(22), Ink.GOLD, _LEFT + 11, y)
        write(canvas, fit(note, 27, _RIGHT - _LEFT - 32), _LEFT + 32, y, Ink.TEXT, Ink.TRAY, "left")
        y += _NOTE_HEIGHT


def _percentage(share: float) -> str:
    """Rounding never turns one loss into 100%, nor one win into 0%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def _draw_footer(canvas: Canvas, footer: str, y: int) -> None:
    canvas.fill(Ink.DARK, 0, y, WIDTH, _FOOTER_HEIGHT)
    line = fit(footer, 31, _RIGHT - _LEFT)
    write(canvas, line, WIDTH // 2, y + _FOOTER_HEIGHT // 2, Ink.GOLD, Ink.DARK)
