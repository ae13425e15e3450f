"""The morning post's picture: yesterday's winners on a podium."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.parts import shapes
from render.parts.background import light_rays, light_table, scatter_confetti
from render.parts.canvas import Canvas
from render.parts.captions import Highlight, HighlightKind
from render.parts.encoders import encode_png
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.parts.header_and_footer import Facts, draw_footer, draw_header, footer_height
from render.parts.highlights import METALS, draw_plaques, emblem, plaques_height
from render.parts.lettering import drawable_name, fit, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.palette import Ink

_STAGE_HEIGHT = 392
_STEP_WIDTH = 268
_STEP_GAP = 10
_STEP_HEIGHTS = {1: 190, 2: 148, 3: 116}
_CHAMPION_HEIGHT = 116


@dataclass(frozen=True, slots=True)
class Winner:
    """`place` counts from 1, and players who tie have the same place."""

    name: str
    place: int
    result: str
    against_par: str = ""


@dataclass(frozen=True, slots=True)
class Champion:
    name: str
    caption: str


def draw_podium(
    *,
    title: str,
    winners: Sequence[Winner],
    detail: str = "",
    facts: Facts = (),
    streak: str = "",
    champion: Champion | None = None,
    empty: str = "",
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """A PNG of the best three winners, or of bare steps under the words `empty`.

    A name that the font cannot draw is left out, so say the names in the message too.
    """
    streaks = [Highlight(HighlightKind.STREAK, streak)] if streak else []
    floor = HEADER_HEIGHT + _STAGE_HEIGHT
    bottom = floor + _CHAMPION_HEIGHT * bool(champion) + plaques_height(streaks)
    bottom += 22 if bottom > floor else 8
    canvas = Canvas(WIDTH, bottom + footer_height("", facts), Ink.FELT)
    draw_header(canvas, title, detail)
    best = sorted(winners, key=lambda winner: winner.place)[:3]
    if best:
        _draw_winners(canvas, best, floor)
    else:
        _draw_bare_steps(canvas, empty, floor)
    canvas.fill(Ink.DARK, 0, floor, WIDTH, 8)
    if champion:
        _draw_champion(canvas, champion, floor + 20)
    draw_plaques(canvas, streaks, floor + 20 + _CHAMPION_HEIGHT * bool(champion))
    if best:
        light_rays(canvas, HEADER_HEIGHT, bottom, HEADER_HEIGHT + 84)
    else:
        light_table(canvas, HEADER_HEIGHT, bottom)
    draw_footer(canvas, "", facts)
    return encode_png(canvas, look)


def _draw_winners(canvas: Canvas, winners: Sequence[Winner], floor: int) -> None:
    """With three winners, the best stands in the middle. One or two winners get wider steps."""
    row = [winners[1], winners[0], winners[2]] if len(winners) == 3 else winners
    width = {1: 420, 2: 340, 3: _STEP_WIDTH}[len(row)]
    if len(row) == 1:
        scatter_confetti(canvas, (60, 124, 188), (floor - 330, floor - 240, floor - 150))
    else:
        scatter_confetti(canvas, (52,), (floor - 345, floor - 275))
    for index, winner in enumerate(row):
        x = WIDTH // 2 + (2 * index + 1 - len(row)) * (width + _STEP_GAP) // 2
        top = _draw_step(canvas, x, width, winner.place, floor, METALS.get(winner.place, Ink.SOFT))
        middle = (top + 10 + floor) // 2
        result, par = fit(winner.result, 42, width - 24), fit(winner.against_par, 31, width - 24)
        write(canvas, result, x, middle - 21 * bool(par.width), Ink.TEXT, Ink.DARK)
        write(canvas, par, x, middle + 24, Ink.SOFT, Ink.DARK)
        name = fit(drawable_name(winner.name), 42, width - 8)
        write(canvas, name, x, top - 32, Ink.TEXT, Ink.FELT)
        size = 124 if winner.place == 1 else 104
        y = top - (62 if name.width else 12) - size // 2
        canvas.paint_layers(emblem(HighlightKind.DAILY, size, winner.place), x, y)


def _draw_step(canvas: Canvas, x: int, width: int, place: int, floor: int, ink: Ink) -> int:
    """Draw one step of the podium, centred on `x`, and return the y of its top."""
    height = _STEP_HEIGHTS.get(place, _STEP_HEIGHTS[3])
    left, top = x - width // 2, floor - height
    canvas.fill(Ink.DARK, left + 4, top + 6, width - 8, height - 6)
    canvas.paint(shapes.box(width, 14, 5), ink, left, top)
    return top


def _draw_bare_steps(canvas: Canvas, words: str, floor: int) -> None:
    for offset, place in ((-1, 2), (0, 1), (1, 3)):
        x = WIDTH // 2 + offset * (_STEP_WIDTH + _STEP_GAP)
        top = _draw_step(canvas, x, _STEP_WIDTH, place, floor, Ink.LINE)
        write(canvas, fit(str(place), 64, 80), x, (top + 12 + floor) // 2, Ink.LINE, Ink.DARK)
    write(canvas, fit(words, 44, INNER_WIDTH), WIDTH // 2, floor - 340, Ink.TEXT, Ink.FELT)
    canvas.paint_layers(emblem(HighlightKind.RACE, 104), WIDTH // 2, floor - _STEP_HEIGHTS[1] - 49)


def _draw_champion(canvas: Canvas, champion: Champion, y: int) -> None:
    height = _CHAMPION_HEIGHT - 12
    canvas.paint(shapes.box(INNER_WIDTH, height, 20), Ink.GOLD, MARGIN, y)
    canvas.paint(shapes.box(INNER_WIDTH - 8, height - 8, 16), Ink.DARK, MARGIN + 4, y + 4)
    room = INNER_WIDTH - 170
    name = fit(drawable_name(champion.name), 44, room)
    caption = fit(champion.caption, 29 if name.width else 40, room)
    left, middle = (WIDTH - max(name.width, caption.width) + 106) // 2, y + height // 2
    canvas.paint_layers(emblem(HighlightKind.SERVER_BEST, 84), left - 64, middle)
    write(canvas, caption, left, middle - 26 * bool(name.width), Ink.SOFT, Ink.DARK, "left")
    write(canvas, name, left, middle + 16, Ink.GOLD, Ink.DARK, "left")
