"""A position with its marks, drawn on part of a canvas."""

from functools import lru_cache

from freecell.moves import COLUMNS, Area, Place
from render import layout, shapes
from render.arrow import draw_arrow
from render.canvas import Canvas, Sprite
from render.cards import column_card, empty_place, face_of
from render.layout import SLOT_WIDTH
from render.marks import Marks
from render.palette import Ink
from render.tray import draw_tray
from render.words import Labels


def draw_table(canvas: Canvas, marks: Marks, labels: Labels, top: int, height: int) -> None:
    """Draw on the rows from `top`, which must be bare felt."""
    draw_tray(canvas, marks, labels, top)
    ends = [_draw_column(canvas, marks, place, top, height) for place in COLUMNS]
    for place in marks.vacated:
        _draw_trace(canvas, marks, place, ends, top)
    for spot, mark in marks.targets.items():
        if marks.arrow is not None and spot == marks.arrow.target:
            continue
        y = layout.TRAY_HEIGHT if spot.in_tray else ends[spot.slot] + 8
        pointer = _pointer(mark.ink)
        canvas.paste(pointer, spot.centre - pointer.width // 2, top + y)
    if marks.arrow is not None:
        draw_arrow(canvas, marks.arrow, ends, top)


def _draw_column(canvas: Canvas, marks: Marks, place: Place, top: int, height: int) -> int:
    """Return the y at which the column ends."""
    spot, pile = layout.spot_of(place), marks.position.columns[place.slot]
    target = marks.targets.get(spot)
    if not pile:
        if not marks.position.won:
            canvas.paste(empty_place(target, in_tray=False), spot.left, top + layout.COLUMNS_Y)
        return layout.column_end(0, height)
    pulled = marks.pulled[1] if marks.pulled and marks.pulled[0] == place else 0
    strip = layout.strip(len(pile), height)
    parts, beneath = [], None
    for depth, card in enumerate(pile[:-1]):
        mark = marks.cards.get(card)
        parts.append(column_card(card, mark, beneath).data[: strip * SLOT_WIDTH])
        if len(pile) - depth - 1 == pulled:
            # Repeat the strip's last row, which is blank, so as not to uncover the large pip.
            parts.append(parts[-1][-SLOT_WIDTH:] * layout.PULL)
        beneath = face_of(mark)
    parts.append(column_card(pile[-1], target or marks.cards.get(pile[-1]), beneath).data)
    column = Sprite(SLOT_WIDTH, b"".join(parts))
    canvas.paste(column, spot.left, top + layout.COLUMNS_Y)
    return layout.COLUMNS_Y + column.height - layout.SHADOW


def _draw_trace(canvas: Canvas, marks: Marks, place: Place, ends: list[int], top: int) -> None:
    """Three dots where cards have just left, unless the place has a mark that matters more."""
    if place in marks.labels or marks.position.won:
        return
    spot = layout.spot_of(place)
    if place.area is Area.CELL:
        if marks.position.cards_at(place):
            return
        y, ground = layout.TOP_ROW_Y + layout.SHORT_CARD_HEIGHT // 2, Ink.DARK
    elif marks.position.cards_at(place):
        y, ground = ends[place.slot] + 16, Ink.FELT
    else:
        y, ground = layout.COLUMNS_Y + layout.CARD_HEIGHT // 2, Ink.TRAY
    dots = _dots(ground)
    canvas.paste(dots, spot.centre - dots.width // 2, top + y - dots.height // 2)


@lru_cache(maxsize=4)
def _dots(ground: Ink) -> Sprite:
    canvas = Canvas(46, 10, ground)
    for x in (0, 18, 36):
        canvas.paint(shapes.box(10, 10, 5), Ink.GOLD, x, 0)
    return canvas.sprite()


@lru_cache(maxsize=4)
def _pointer(ink: Ink) -> Sprite:
    canvas = Canvas(32, 16, Ink.FELT)
    canvas.paint(shapes.arrowhead(canvas.width, canvas.height), ink, 0, 0)
    return canvas.sprite()
