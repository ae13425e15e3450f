"""The board that a player sees after every move."""

from collections.abc import Sequence

from freecell.game import Step
from freecell.moves import Move, Place
from freecell.position import Position
from render.parts.canvas import Canvas
from render.parts.captions import DEFAULT_LABELS, Badge, Highlight, Labels
from render.parts.encoders import encode_png
from render.parts.geometry import HEADER_HEIGHT, WIDTH, stepped_size
from render.parts.header_and_footer import draw_header
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.marks import CardMarks
from render.parts.palette import Ink
from render.parts.table import draw_table
from render.pictures.win import celebration_height, draw_celebration


def draw_board(
    position: Position,
    *,
    title: str = "",
    detail: str = "",
    last: Step | None = None,
    hint: Move | None = None,
    chosen: tuple[Place, int] | None = None,
    targets: Sequence[Place] = (),
    badge: Badge | None = None,
    banner: Sequence[str] = (),
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
    highlights: Sequence[Highlight] = (),
) -> bytes:
    """The position as a PNG, 880 pixels wide. No mark hides a card's rank or suit.

    `last` marks the step that led here, `hint` a move to make, `chosen` the cards picked up (a
    place and a count), and `targets` where those may go. A won game shows `banner` (a headline
    and up to four smaller lines) and up to four `highlights` instead of the cards. Words are
    shrunk or cut short to fit. Safe to call from any thread.
    """
    size = stepped_size(position)
    if position.won:
        size = size.at_least(celebration_height(banner, highlights))
    canvas = Canvas(WIDTH, HEADER_HEIGHT + size.height, Ink.FELT)
    draw_header(canvas, title, detail, badge)
    if position.won:
        draw_celebration(canvas, banner, highlights, HEADER_HEIGHT, size.height)
    else:
        marks = CardMarks(position, look.mark_next)
        marks.add_last(last)
        if hint is not None:
            marks.add_move(hint, Ink.HINT)
        marks.add_choice(chosen, targets)
        draw_table(canvas, marks, labels, HEADER_HEIGHT, size)
    return encode_png(canvas, look)
