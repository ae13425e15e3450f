"""The bars across the top and the foot of a picture, and the row of figures in a footer."""

from collections.abc import Sequence

from render.parts.canvas import Canvas
from render.parts.captions import Badge, Tone
from render.parts.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH
from render.parts.lettering import fit, pill, write
from render.parts.palette import Ink

_TONE_INKS = {Tone.GOOD: Ink.GOOD, Tone.BAD: Ink.BAD, Tone.NEUTRAL: Ink.GOLD}
_HEADER_GAP = 16
_HEADER_MIDDLE = 47

# Pairs of a label and its value.
Facts = Sequence[tuple[str, str]]

FIGURES_HEIGHT = 96
_NAME_HEIGHT = 50
_RULE = 3
_MOST_FIGURES = 8


def draw_header(canvas: Canvas, title: str, detail: str = "", badge: Badge | None = None) -> None:
    canvas.fill(Ink.DARK, 0, 0, WIDTH, HEADER_HEIGHT)
    middle, left, right = _HEADER_MIDDLE, MARGIN, WIDTH - MARGIN
    if badge is not None:
        sprite = pill(badge.text, _TONE_INKS[badge.tone], Ink.DARK, 240)
        canvas.paste(sprite, right - sprite.width, middle - sprite.height // 2)
        right -= sprite.width + _HEADER_GAP
    # The detail gets the width that the title leaves, but a long title must leave it two fifths.
    room = right - left - _HEADER_GAP
    aside = fit(detail, 27, max(room - fit(title, 31, room).width, room * 2 // 5))
    write(canvas, aside, right, middle, Ink.SOFT, Ink.DARK, "right")
    write(canvas, fit(title, 31, room - aside.width), left, middle, Ink.TEXT, Ink.DARK, "left")


def draw_figures(canvas: Canvas, figures: Facts, x: int, y: int, width: int, ground: Ink) -> None:
    figures = figures[:_MOST_FIGURES]
    for index, (label, value) in enumerate(figures):
        each = width // len(figures)
        left = x + index * each
        if index:
            canvas.fill(Ink.LINE, left - 1, y + 14, 2, FIGURES_HEIGHT - 28)
        write(canvas, fit(value, 46, each - 16), left + each // 2, y + 32, Ink.TEXT, ground)
        write(canvas, fit(label, 28, each - 16), left + each // 2, y + 75, Ink.SOFT, ground)


def footer_height(name: str, facts: Facts) -> int:
    content = _NAME_HEIGHT * bool(name) + FIGURES_HEIGHT * bool(facts)
    return content + _RULE + MARGIN if content else 0


def draw_footer(canvas: Canvas, name: str, facts: Facts) -> None:
    """Draw a bar across the foot of the canvas, with the name above the facts."""
    height = footer_height(name, facts)
    if not height:
        return
    y = canvas.height - height
    canvas.fill(Ink.DARK, 0, y, WIDTH, height)
    canvas.fill(Ink.GOLD, 0, y, WIDTH, _RULE)
    if name:
        write(canvas, fit(name, 38, INNER_WIDTH), WIDTH // 2, y + 33, Ink.GOLD, Ink.DARK)
        y += _NAME_HEIGHT
    draw_figures(canvas, facts, MARGIN, y + _RULE + 4, INNER_WIDTH, Ink.DARK)
