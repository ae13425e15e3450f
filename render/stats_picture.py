"""A player's record, their games, dailies, trend and contests."""

from collections.abc import Sequence
from dataclasses import dataclass

from render import png, shapes
from render.canvas import Canvas
from render.captions import Highlight
from render.figures import FIGURES_HEIGHT, Facts, draw_figures
from render.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.header import draw_header
from render.lettering import fit, write
from render.look import DEFAULT_LOOK, Look
from render.palette import Ink
from render.plaques import draw_plaques, plaques_height
from render.stats_panels import PANEL_HEIGHT, Calendar, Trend, draw_calendar, draw_trend

_GAP = 12
_LINE_HEIGHT = 48
_MOST_CARDS = 2
_MOST_LINES_WITH_NOTES = 3
_MOST_COLUMNS = 4
_LEFT = MARGIN + 22
_RIGHT = WIDTH - _LEFT
_NAME_HEIGHT = 58
_NOTE_HEIGHT = 34
_MOST_NOTES = 3
_FOOTER_HEIGHT = 84
_BAR_WIDTH = 380


@dataclass(frozen=True, slots=True)
class StatsRow:
    """`figures` are (label, value), `won_share` is from 0 to 1, and `note` is up to three lines."""

    name: str
    figures: Facts
    won_share: float
    note: str


def draw_stats(
    *,
    title: str,
    rows: Sequence[StatsRow],
    footer: str = "",
    calendar: Calendar | None = None,
    trend: Trend | None = None,
    records: Sequence[Highlight] = (),
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """A PNG of the rows, the calendar beside the trend, and up to four records.

    Of more than two rows, only the first has a card. The others are a list under the labels of
    the second row's figures, and lose their notes if there are more than three of them.
    """
    trend = trend if trend and trend.over_par else None
    cards = rows if len(rows) <= _MOST_CARDS else rows[:1]
    lines = rows[len(cards) :]
    height = sum(_height(row) + _GAP for row in cards) + plaques_height(records)
    height += _list_height(lines) + (PANEL_HEIGHT + _GAP) * bool(calendar or trend)
    y = HEADER_HEIGHT + _GAP + 4
    bottom = y + height + (4 if footer else MARGIN - _GAP)
    canvas = Canvas(WIDTH, bottom + _FOOTER_HEIGHT * bool(footer), Ink.FELT)
    draw_header(canvas, title)
    for row in cards:
        _draw_row(canvas, row, y)
        y += _height(row) + _GAP
    if lines:
        _draw_list(canvas, lines, y)
        y += _list_height(lines)
    width = (INNER_WIDTH - _GAP) // 2 if calendar and trend else INNER_WIDTH
    if calendar:
        draw_calendar(canvas, calendar, MARGIN, y, width)
    if trend:
        draw_trend(canvas, trend, WIDTH - MARGIN - width, y, width)
    draw_plaques(canvas, records, y + (PANEL_HEIGHT + _GAP) * bool(calendar or trend))
    if footer:
        _draw_footer(canvas, footer, bottom)
    return png.encode(canvas, look)


def _list_height(rows: Sequence[StatsRow]) -> int:
    notes = sum(map(bool, _list_notes(rows)))
    return (len(rows) + 1) * _LINE_HEIGHT + notes * _NOTE_HEIGHT + _GAP + 4 if rows else 0


def _list_notes(rows: Sequence[StatsRow]) -> list[str]:
    return [" · ".join(_notes(row)) if len(rows) <= _MOST_LINES_WITH_NOTES else "" for row in rows]


def _draw_list(canvas: Canvas, rows: Sequence[StatsRow], y: int) -> None:
    canvas.paint(shapes.box(INNER_WIDTH, _list_height(rows) - _GAP, 18), Ink.TRAY, MARGIN, y)
    labels = [label for label, _ in rows[0].figures[:_MOST_COLUMNS]]
    left, right = _LEFT + 266, _RIGHT - 78
    each = (right - left) // max(len(labels), 1)
    middles = [left + index * each + each // 2 for index in range(len(labels))]
    y += _LINE_HEIGHT // 2
    for label, x in zip(labels, middles, strict=True):
        write(canvas, fit(label, 24, each - 4), x, y + 2, Ink.SOFT, Ink.TRAY)
    for row, note in zip(rows, _list_notes(rows), strict=True):
        y += _LINE_HEIGHT
        canvas.fill(Ink.LINE, _LEFT, y - _LINE_HEIGHT // 2 - 1, _RIGHT - _LEFT, 1)
        write(canvas, fit(row.name, 30, left - _LEFT), _LEFT, y - 1, Ink.GOLD, Ink.TRAY, "left")
        for (_, value), x in zip(row.figures, middles, strict=False):
            write(canvas, fit(value, 30, each - 8), x, y - 1, Ink.TEXT, Ink.TRAY)
        share = fit(_percentage(min(max(row.won_share, 0), 1)), 30, 78)
        write(canvas, share, _RIGHT, y - 1, Ink.TEXT, Ink.TRAY, "right")
        if note:
            y += _NOTE_HEIGHT
            write(canvas, fit(note, 26, _RIGHT - _LEFT), _LEFT, y, Ink.SOFT, Ink.TRAY, "left")


def _notes(row: StatsRow) -> list[str]:
    return row.note.splitlines()[:_MOST_NOTES]


def _height(row: StatsRow) -> int:
    return _NAME_HEIGHT + FIGURES_HEIGHT + len(_notes(row)) * _NOTE_HEIGHT + 16


def _draw_row(canvas: Canvas, row: StatsRow, y: int) -> None:
    canvas.paint(shapes.box(INNER_WIDTH, _height(row), 18), Ink.TRAY, MARGIN, y)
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
    draw_figures(canvas, row.figures, MARGIN, y, INNER_WIDTH, Ink.TRAY)
    y += FIGURES_HEIGHT + _NOTE_HEIGHT // 2 + 6
    for note in _notes(row):
        canvas.paint_centred(shapes.sparkle(22), Ink.GOLD, _LEFT + 11, y)
        write(canvas, fit(note, 27, _RIGHT - _LEFT - 32), _LEFT + 32, y, Ink.TEXT, Ink.TRAY, "left")
        y += _NOTE_HEIGHT


def _percentage(share: float) -> str:
    """Rounding never turns one loss into 100%, nor one win into 0%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def _draw_footer(canvas: Canvas, footer: str, y: int) -> None:
    canvas.fill(Ink.DARK, 0, y, WIDTH, _FOOTER_HEIGHT)
    line = fit(footer, 31, _RIGHT - _LEFT)
    write(canvas, line, WIDTH // 2, y + 32, Ink.GOLD, Ink.DARK)
