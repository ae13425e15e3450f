"""A row of figures, each over its label."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.palette import Ink
from render.text import fit, write

FIGURES_HEIGHT = 96
_MOST_FIGURES = 8


def draw_figures(
    canvas: Canvas, figures: Sequence[tuple[str, str]], x: int, y: int, width: int, ground: Ink
) -> None:
    figures = figures[:_MOST_FIGURES]
    for index, (label, value) in enumerate(figures):
        each = width // len(figures)
        left = x + index * each
        if index:
            canvas.fill(Ink.LINE, left - 1, y + 14, 2, FIGURES_HEIGHT - 28)
        write(canvas, fit(value, 46, each - 16), left + each // 2, y + 32, Ink.TEXT, ground)
        write(canvas, fit(label, 26, each - 16), left + each // 2, y + 75, Ink.SOFT, ground)
