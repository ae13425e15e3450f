"""The review's picture: the move that was played, and a better one."""

from dataclasses import dataclass

from freecell.moves import Move
from freecell.position import Position
from render import png, shapes
from render.canvas import Canvas
from render.captions import DEFAULT_LABELS, Labels, Tone
from render.card_marks import TONE_INKS, CardMarks
from render.geometry import HEADER_HEIGHT, MARGIN, WIDTH, tight_size
from render.header import draw_header
from render.lettering import fit, write
from render.look import DEFAULT_LOOK, Look
from render.palette import Ink
from render.tableau import draw_table

_CAPTION_HEIGHT = 56


@dataclass(frozen=True, slots=True)
class Panel:
    """A move, shown on the position before it."""

    position: Position
    move: Move
    caption: str
    tone: Tone


def draw_comparison(
    first: Panel,
    second: Panel,
    *,
    title: str,
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A PNG of one panel above the other: side by side, no phone could show the ranks."""
    heights = [tight_size([panel.position]).height for panel in (first, second)]
    canvas = Canvas(WIDTH, HEADER_HEIGHT + 2 * _CAPTION_HEIGHT + sum(heights), Ink.FELT)
    draw_header(canvas, title)
    y = HEADER_HEIGHT
    for panel, height in zip((first, second), heights, strict=True):
        _draw_caption(canvas, panel, y)
        marks = CardMarks(panel.position)
        marks.add_move(panel.move, TONE_INKS[panel.tone])
        draw_table(canvas, marks, labels, y + _CAPTION_HEIGHT, tight_size([panel.position]))
        y += _CAPTION_HEIGHT + height
    return png.encode(canvas, look)


def _draw_caption(canvas: Canvas, panel: Panel, y: int) -> None:
    ink, middle = TONE_INKS[panel.tone], y + _CAPTION_HEIGHT // 2
    signs = {
        Tone.GOOD: shapes.tick(26),
        Tone.BAD: shapes.cross(24),
        Tone.NEUTRAL: shapes.box(24, 6, 2),
    }
    canvas.fill(ink, 0, y, WIDTH, _CAPTION_HEIGHT)
    canvas.paint_centred(shapes.box(42, 42, 21), Ink.DARK, MARGIN + 21, middle)
    canvas.paint_centred(signs[panel.tone], ink, MARGIN + 21, middle)
    left = MARGIN + 56
    caption = fit(panel.caption, 33, WIDTH - MARGIN - left)
    write(canvas, caption, left, middle, Ink.DARK, ink, "left")
