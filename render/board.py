"""The board that a player sees after every move."""

from collections.abc import Sequence

from freecell.game import Step
from freecell.moves import Move, Place
from freecell.position import Position
from render import png
from render.canvas import Canvas
from render.celebration import draw_celebration
from render.header import draw_header
from render.layout import HEADER_HEIGHT, WIDTH, stepped_height
from render.look import DEFAULT_LOOK, Look
from render.marks import Marks
from render.palette import Ink
from render.table import draw_table
from render.words import DEFAULT_LABELS, Badge, Labels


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
) -> bytes:
    """The position as a PNG, 880 pixels wide. No mark hides a card's rank or suit.

    `last` marks the step that led here, `hint` a move to make, `chosen` the last so many cards
    of a place, and `targets` where those may go. `banner`, a headline and up to four smaller
    lines, shows only once the game is won. Words are shrunk or cut short to fit. Safe to call
    from any thread.
    """
    marks = Marks(position)
    marks.add_last(last)
    if hint is not None:
        marks.add_move(hint, Ink.HINT)
    marks.add_choice(chosen, targets)
    canvas = board_canvas(marks, stepped_height([position]), banner, labels)
    draw_header(canvas, title, detail, badge)
    return png.encode(canvas, look)


def board_canvas(
    marks: Marks, height: int, banner: Sequence[str], labels: Labels, footer: int = 0
) -> Canvas:
    """A table of that height, with room for the header above it and a footer below."""
    canvas = Canvas(WIDTH, HEADER_HEIGHT + height + footer, Ink.FELT)
    draw_table(canvas, marks, labels, HEADER_HEIGHT, height)
    if marks.position.won:
        draw_celebration(canvas, banner, HEADER_HEIGHT, height)
    return canvas
