"""A player's statistics: each game's figures, a calendar of dailies, and their skill's trend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto

from render.parts import shapes
from render.parts.canvas import Canvas
from render.parts.captions import Highlight
from render.parts.encoders import encode_png
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.parts.header_and_footer import FIGURES_HEIGHT, Facts, draw_figures, draw_header
from render.parts.highlights import draw_plaques, plaques_height
from render.parts.lettering import fit, text_mask, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.palette import Ink
from render.pictures.badges import draw_shelf, shelf_height

_GAP = 12
_LINE_HEIGHT = 48
_MOST_BOXES = 2
_MOST_LINES_WITH_NOTES = 3
_MOST_COLUMNS = 4
_LEFT = MARGIN + 22
_RIGHT = WIDTH - _LEFT
_NAME_HEIGHT = 58
_NOTE_HEIGHT = 34
_MOST_NOTES = 4
_FOOTER_HEIGHT = 84
_BAR_WIDTH = 380

_PANEL_HEIGHT = 384
_WEEKS = 5
_DAY = 44
_DAY_PITCH = 50
_PANEL_PADDING = 20
_MOST_RECORDS = 10


@dataclass(frozen=True, slots=True)
class StatsRow:
    """`figures` are (label, value), `won_share` is from 0 to 1, and `note` is up to four lines."""

    name: str
    figures: Facts
    won_share: float
    note: str


class DayResult(Enum):
    WON = auto()
    HELPED = auto()
    PLAYED = auto()


@dataclass(frozen=True, slots=True)
class Calendar:
    """The five weeks that end with today's. `weekdays` are seven short names, from Monday."""

    title: str
    today: date
    days: Mapping[date, DayResult]
    weekdays: Sequence[str]
    legend: Mapping[DayResult, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Trend:
    """A figure over time, the oldest first."""

    title: str
    figures: Sequence[int]


def draw_stats(
    *,
    title: str,
    rows: Sequence[StatsRow],
    footer: str = "",
    calendar: Calendar | None = None,
    trend: Trend | None = None,
    records: Sequence[Highlight] = (),
    badges: Sequence[str] = (),
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """A PNG of the rows, the calendar beside the trend, records, and earned badges.

    One or two rows each get a box of their own. With more rows only the first does, and the
    others share a list, headed by the second row's labels. A list of more than three rows has no
    room for notes.
    """
    trend, records = trend if trend and trend.figures else None, records[:_MOST_RECORDS]
    boxed = rows if len(rows) <= _MOST_BOXES else rows[:1]
    lines = rows[len(boxed) :]
    height = (
        sum(_height(row) + _GAP for row in boxed) + plaques_height(records) + shelf_height(badges)
    )
    height += _list_height(lines) + (_PANEL_HEIGHT + _GAP) * bool(calendar or trend)
    y = HEADER_HEIGHT + _GAP + 4
    bottom = y + height + (4 if footer else MARGIN - _GAP)
    canvas = Canvas(WIDTH, bottom + _FOOTER_HEIGHT * bool(footer), Ink.FELT)
    draw_header(canvas, title)
    for row in boxed:
        _draw_row(canvas, row, y)
        y += _height(row) + _GAP
    if lines:
        _draw_list(canvas, lines, y)
        y += _list_height(lines)
    width = (INNER_WIDTH - _GAP) // 2 if calendar and trend else INNER_WIDTH
    if calendar:
        _draw_calendar(canvas, calendar, MARGIN, y, width)
    if trend:
        _draw_trend(canvas, trend, WIDTH - MARGIN - width, y, width)
    y += (_PANEL_HEIGHT + _GAP) * bool(calendar or trend)
    draw_shelf(canvas, badges, y)
    draw_plaques(canvas, records, y + shelf_height(badges))
    if footer:
        _draw_footer(canvas, footer, bottom)
    return encode_png(canvas, look)


def _list_height(rows: Sequence[StatsRow]) -> int:
    notes = sum(map(bool, _list_notes(rows)))
    return (len(rows) + 1) * _LINE_HEIGHT + notes * _NOTE_HEIGHT + _GAP + 4 if rows else 0


def _list_notes(rows: Sequence[StatsRow]) -> list[str]:
    return [
        " · ".join(_notes(row)[:2]) if len(rows) <= _MOST_LINES_WITH_NOTES else "" for row in rows
    ]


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


def _draw_calendar(canvas: Canvas, calendar: Calendar, x: int, y: int, width: int) -> None:
    _draw_panel(canvas, calendar.title, x, y, width)
    pitch = (width - 2 * _PANEL_PADDING + 8) // 7
    left = x + (width - 6 * pitch) // 2
    for index, name in enumerate(calendar.weekdays[:7]):
        write(canvas, fit(name, 24, pitch - 4), left + index * pitch, y + 70, Ink.SOFT, Ink.TRAY)
    days = 7 * (_WEEKS - 1) + calendar.today.weekday()
    for index in range(days + 1):
        day = calendar.today - timedelta(days - index)
        at = left + index % 7 * pitch, y + 111 + index // 7 * _DAY_PITCH
        if day == calendar.today:
            canvas.paint_centred(shapes.frame(_DAY + 10, _DAY + 10, 14, 3), Ink.TEXT, *at)
        _draw_day(canvas, calendar.days.get(day), *at, _DAY, str(day.day))
    _draw_legend(
        canvas,
        calendar.legend,
        x + _PANEL_PADDING,
        y + _PANEL_HEIGHT - 25,
        width - 2 * _PANEL_PADDING,
    )


def _draw_day(
    canvas: Canvas, result: DayResult | None, x: int, y: int, size: int, number: str = ""
) -> None:
    """A win is filled, a win with help is outlined, and a day only played has a dot."""
    box, radius = shapes.box(size, size, size // 4), size // 4
    canvas.paint_centred(box, Ink.GOLD if result is DayResult.WON else Ink.DARK, x, y)
    if result is DayResult.WON:
        canvas.paint_centred(shapes.tick(size * 3 // 5), Ink.DARK, x, y)
    elif result is DayResult.HELPED:
        canvas.paint_centred(shapes.frame(size, size, radius, 3), Ink.GOLD, x, y)
        canvas.paint_centred(shapes.tick(size // 2), Ink.GOLD, x, y)
    elif result is DayResult.PLAYED:
        canvas.paint_centred(shapes.disc(size // 5 * 2), Ink.SOFT, x, y)
    elif number:
        canvas.paint_centred(text_mask(number, 22, size), Ink.LINE, x, y)


def _draw_legend(
    canvas: Canvas, legend: Mapping[DayResult, str], x: int, y: int, width: int
) -> None:
    room = width - 38 * len(legend) + 8
    natural = sum(fit(text, 23, room).width for text in legend.values()) or 1
    for result, text in legend.items():
        words = fit(text, 23, fit(text, 23, room).width * room // natural)
        _draw_day(canvas, result, x + 12, y, 24)
        write(canvas, words, x + 29, y, Ink.SOFT, Ink.TRAY, "left")
        x += words.width + 38


def _draw_trend(canvas: Canvas, trend: Trend, x: int, y: int, width: int) -> None:
    """The latest figure, over a line through them all."""
    _draw_panel(canvas, trend.title, x, y, width)
    figures, left = trend.figures, x + 76
    write(
        canvas, fit(str(figures[-1]), 92, width - 40), x + width // 2, y + 108, Ink.TEXT, Ink.TRAY
    )
    least, most = min(figures) // 5 * 5, max(figures) // 5 * 5 + 5
    top, height, room = y + 170, _PANEL_HEIGHT - 196, width - 76 - _PANEL_PADDING
    for value, level in ((most, top + 8), (least, top + height - 8)):
        canvas.fill(Ink.LINE, left, level - 1, room, 2)
        write(canvas, fit(str(value), 26, 58), left - 10, level, Ink.SOFT, Ink.TRAY, "right")
    points = [
        (
            8 + (room - 16) * (index + 1) / len(figures),
            8 + (height - 16) * (most - value) / (most - least),
        )
        for index, value in enumerate(figures)
    ]
    canvas.paint(shapes.polyline(room, height, points, 6), Ink.GOLD, left, top)
    canvas.paint_centred(
        shapes.disc(16), Ink.TEXT, left + round(points[-1][0]), top + round(points[-1][1])
    )


def _draw_panel(canvas: Canvas, title: str, x: int, y: int, width: int) -> None:
    canvas.paint(shapes.box(width, _PANEL_HEIGHT, 18), Ink.TRAY, x, y)
    words = fit(title, 32, width - 2 * _PANEL_PADDING)
    write(canvas, words, x + _PANEL_PADDING, y + 32, Ink.GOLD, Ink.TRAY, "left")
