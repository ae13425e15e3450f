"""The review's picture: how a game went, and a costly move beside a better one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from freecell.moves import Move
from freecell.position import Position
from render import png, shapes
from render.canvas import Canvas
from render.captions import DEFAULT_LABELS, Labels
from render.card_marks import CardMarks
from render.geometry import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH, tight_size
from render.header import draw_header
from render.lettering import fit, write
from render.look import DEFAULT_LOOK, Look
from render.palette import Ink
from render.review_graph import NeededGraph
from render.tableau import draw_table

_MOST_MOMENTS = 3
_GRAPH_HEIGHT = 164
_LONE_GRAPH_HEIGHT = 340
_KEY_HEIGHT = 68


@dataclass(frozen=True, slots=True)
class Moment:
    """Move `number`, counted from 1, with the position before it."""

    number: int
    position: Position
    played: Move
    better: Move | None
    played_text: str
    better_text: str = ""


def draw_review(
    *,
    title: str,
    needed: Sequence[int | None],
    lost: Collection[int] = (),
    moments: Sequence[Moment] = (),
    selected: int = 0,
    detail: str = "",
    caption: str = "",
    lost_label: str = "",
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A PNG of the graph over the board of `moments[selected]`, or of the graph alone.

    `needed[n]` is how many moves were still needed after move n, or None if the game was lost or
    that is unknown. `lost` holds each n that is proved lost.
    """
    moments = moments[:_MOST_MOMENTS]
    if moments and not 0 <= selected < len(moments):
        raise ValueError(f"moment {selected} is selected, of {len(moments)} counted from 0")
    top = HEADER_HEIGHT
    height = _GRAPH_HEIGHT if moments else _LONE_GRAPH_HEIGHT
    if moments:
        canvas = _board(moments[selected], top + height, look, labels)
    else:
        canvas = Canvas(WIDTH, top + height + MARGIN, Ink.DARK)
    draw_header(canvas, title, detail)
    graph = NeededGraph(canvas, needed or [None], frozenset(lost), caption, top, height)
    graph.draw(lost_label)
    graph.draw_pins([moment.number for moment in moments], selected)
    return png.encode(canvas, look)


def _board(moment: Moment, y: int, look: Look, labels: Labels) -> Canvas:
    """A canvas that is dark down to `y`, and then has the key to the moves and the table."""
    size = tight_size([moment.position])
    canvas = Canvas(WIDTH, y + _KEY_HEIGHT + size.height, Ink.FELT)
    canvas.fill(Ink.DARK, 0, 0, WIDTH, y + _KEY_HEIGHT)
    marks = CardMarks(moment.position, look.mark_next)
    middle = y + _KEY_HEIGHT // 2 + 1
    if moment.better is None:
        marks.add_move(moment.played, Ink.BAD, dashed=True)
        _draw_key(canvas, moment.played_text, Ink.BAD, MARGIN, middle, INNER_WIDTH)
    else:
        marks.add_rival_moves(moment.played, moment.better)
        half = INNER_WIDTH // 2 - 5
        _draw_key(canvas, moment.played_text, Ink.BAD, MARGIN, middle, half)
        _draw_key(canvas, moment.better_text, Ink.GOOD, WIDTH - MARGIN - half, middle, half)
    draw_table(canvas, marks, labels, y + _KEY_HEIGHT, size)
    return canvas


def _draw_key(canvas: Canvas, text: str, ink: Ink, x: int, y: int, width: int) -> None:
    """The played move has a dashed border, like its arrow."""
    played = ink is Ink.BAD
    if played:
        canvas.paint(shapes.frame(width, 50, 12, 4, dashed=True), ink, x, y - 25)
    else:
        canvas.paint(shapes.box(width, 50, 12), ink, x, y - 25)
    front, ground = (ink, Ink.DARK) if played else (Ink.DARK, ink)
    canvas.paint_centred(shapes.cross(24) if played else shapes.tick(28), front, x + 28, y)
    write(canvas, fit(text, 31, width - 60), x + 50, y - 1, front, ground, "left")
