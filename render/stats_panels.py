"""The two charts of the stats picture: a calendar of dailies, and the trend against par."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto

from render import shapes
from render.canvas import Canvas
from render.lettering import fit, text_mask, write
from render.palette import Ink

PANEL_HEIGHT = 384
_WEEKS = 5
_DAY = 44
_DAY_PITCH = 50
_PADDING = 20
_MOST_GAMES = 30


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
    """Moves over par in each win, oldest first; the last thirty are shown."""

    title: str
    over_par: Sequence[int]
    par_label: str = "par"


def draw_calendar(canvas: Canvas, calendar: Calendar, x: int, y: int, width: int) -> None:
    _draw_panel(canvas, calendar.title, x, y, width)
    pitch = (width - 2 * _PADDING + 8) // 7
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
    _draw_legend(canvas, calendar.legend, x + _PADDING, y + PANEL_HEIGHT - 25, width - 2 * _PADDING)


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


def draw_trend(canvas: Canvas, trend: Trend, x: int, y: int, width: int) -> None:
    """A bar for each win: up from the line of par if over it, and down if under."""
    _draw_panel(canvas, trend.title, x, y, width)
    values = trend.over_par[-_MOST_GAMES:]
    most, least = max([*values, 0]), min([*values, 0])
    reach = max(most, 3), max(-least, 1)
    unit = (PANEL_HEIGHT - 112) / sum(reach)
    par = y + 78 + round(reach[0] * unit)
    left, room = x + 76, width - 76 - _PADDING
    pitch = room / max(len(values), 8)
    for index, value in enumerate(values):
        start, length = left + round(index * pitch), max(round(abs(value) * unit), 4)
        top = par - length if value > 0 else par if value else par - 6
        ink = Ink.SOFT if value > 0 else Ink.GOLD
        canvas.fill(ink, start, top, round(pitch * 0.72), length if value else 12)
    canvas.fill(Ink.TEXT, left - 4, par - 1, room + 4, 3)
    write(canvas, fit(trend.par_label, 26, 58), left - 10, par, Ink.TEXT, Ink.TRAY, "right")
    for value in (most, least):
        if abs(value) * unit >= 30:
            label = fit(f"{value:+}".replace("-", "−"), 26, 58)
            write(canvas, label, left - 10, par - round(value * unit), Ink.SOFT, Ink.TRAY, "right")


def _draw_panel(canvas: Canvas, title: str, x: int, y: int, width: int) -> None:
    canvas.paint(shapes.box(width, PANEL_HEIGHT, 18), Ink.TRAY, x, y)
    words = fit(title, 32, width - 2 * _PADDING)
    write(canvas, words, x + _PADDING, y + 32, Ink.GOLD, Ink.TRAY, "left")
