"""The picture that a player leaves in the channel."""

from collections.abc import Sequence

from freecell.game import Step
from freecell.position import Position
from render import png
from render.board import board_canvas
from render.celebration import HEADLINE_TABLE_HEIGHT
from render.figures import FIGURES_HEIGHT, draw_figures
from render.header import draw_header
from render.layout import HEADER_HEIGHT, MARGIN, WIDTH, tight_height
from render.look import DEFAULT_LOOK, Look
from render.marks import Marks
from render.palette import Ink
from render.text import fit, write
from render.words import DEFAULT_LABELS, Labels

_RULE = 3
_NAME_HEIGHT = 52


def draw_share(
    position: Position,
    *,
    title: str,
    player: str,
    facts: Sequence[tuple[str, str]],
    headline: str = "",
    last: Step | None = None,
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """The board, or the result once won, as a PNG over the player and (label, value) facts."""
    marks = Marks(position)
    if not position.won:
        marks.add_last(last)
    height = HEADLINE_TABLE_HEIGHT if position.won else tight_height(position)
    name_height = _NAME_HEIGHT if player else 0
    footer = _RULE + name_height + (FIGURES_HEIGHT if facts else 0) + 10
    canvas = board_canvas(marks, height, [headline], labels, footer)
    draw_header(canvas, title, "" if position.won else headline)
    y = HEADER_HEIGHT + height
    canvas.fill(Ink.DARK, 0, y, WIDTH, footer)
    canvas.fill(Ink.GOLD, 0, y, WIDTH, _RULE)
    if player:
        write(canvas, fit(player, 36, WIDTH - 4 * MARGIN), WIDTH // 2, y + 34, Ink.GOLD, Ink.DARK)
    draw_figures(canvas, facts, MARGIN, y + _RULE + name_height + 2, WIDTH - 2 * MARGIN, Ink.DARK)
    return png.encode(canvas, look)
