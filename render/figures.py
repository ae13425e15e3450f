"""A row of figures, each over its label, and the footer that holds one."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.geometry import INNER_WIDTH, MARGIN, WIDTH
from render.lettering import fit, write
from render.palette import Ink

# Each is a label and its value.
Facts = Sequence[tuple[str, str]]

FIGURES_HEIGHT = 96
_NAME_HEIGHT = 50
_RULE = 3
_MOST_FIGURES = 8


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
    """A name over the facts, across the foot of the canvas."""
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
