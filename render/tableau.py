"""A position with its marks, drawn on part of a canvas."""

from functools import lru_cache

from freecell.moves import COLUMNS, Area, Place
from render import shapes
from render.arrow import draw_arrow
from render.canvas import Canvas, Sprite
from render.captions import Labels
from render.card_marks import CardMarks
from render.card_sprites import column_card, departed_card, empty_place, face_of
from render.geometry import (
    CARD_HEIGHT,
    COLUMNS_Y,
    PULL,
    SHADOW,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
    TOP_ROW_Y,
    TRAY_HEIGHT,
    TableSize,
    spot_of,
)
from render.lighting import light_table
from render.palette import Ink
from render.tray import draw_tray

_DEPARTED_FOOT = 38


def draw_table(canvas: Canvas, marks: CardMarks, labels: Labels, top: int, size: TableSize) -> None:
    """Draw on the rows from `top`, which must be bare felt."""
    draw_tray(canvas, marks, labels, top)
    ends = draw_columns(canvas, marks, top, size)
    # An arrow would run through them, and matters more.
    for place in () if marks.arrows else marks.departures:
        _draw_departure(canvas, marks, place, ends, top)
    for spot, mark in marks.targets.items():
        if all(spot != arrow.target for arrow in marks.arrows):
            y = TRAY_HEIGHT if spot.in_tray else ends[spot.slot] + 8
            pointer = _pointer(mark.ink)
            canvas.paste(pointer, spot.centre - pointer.width // 2, top + y)
    for arrow in marks.arrows:
        draw_arrow(canvas, arrow, ends, top)
    light_table(canvas, top + TRAY_HEIGHT, top + size.height)


def draw_columns(canvas: Canvas, marks: CardMarks, top: int, size: TableSize) -> list[int]:
    """Draw the columns of a table that starts at `top`, and return the y at which each ends."""
    return [_draw_column(canvas, marks, place, top, size) for place in COLUMNS]


def _draw_column(canvas: Canvas, marks: CardMarks, place: Place, top: int, size: TableSize) -> int:
    spot, pile = spot_of(place), marks.position.columns[place.slot]
    target = marks.targets.get(spot)
    if not pile:
        canvas.paste(empty_place(target, in_tray=False), spot.left, top + COLUMNS_Y)
        return COLUMNS_Y + CARD_HEIGHT
    pulled = marks.pulled[1] if marks.pulled and marks.pulled[0] == place else 0
    strip, wanted = size.strip(len(pile)), marks.wanted
    parts, beneath = [], None
    for depth, card in enumerate(pile[:-1]):
        mark = marks.cards.get(card)
        parts.append(column_card(card, mark, beneath, card in wanted).data[: strip * SLOT_WIDTH])
        if len(pile) - depth - 1 == pulled:
            # Repeat the strip's last row, which is blank, so as not to uncover the large pip.
            parts.append(parts[-1][-SLOT_WIDTH:] * PULL)
        beneath = face_of(mark)
    last = pile[-1]
    parts.append(column_card(last, target or marks.cards.get(last), beneath, last in wanted).data)
    column = Sprite(SLOT_WIDTH, b"".join(parts))
    canvas.paste(column, spot.left, top + COLUMNS_Y)
    return COLUMNS_Y + column.height - SHADOW


def _draw_departure(
    canvas: Canvas, marks: CardMarks, place: Place, ends: list[int], top: int
) -> None:
    """Outline the card that has just left, unless the place has a mark that matters more."""
    filled = bool(marks.position.cards_at(place))
    if place in marks.labels or (filled and place.area is Area.CELL):
        return
    if place.area is Area.CELL:
        y, height, ground = TOP_ROW_Y, SHORT_CARD_HEIGHT, Ink.TRAY
    elif filled:
        y, height, ground = ends[place.slot], _DEPARTED_FOOT, Ink.FELT
    else:
        y, height, ground = COLUMNS_Y, CARD_HEIGHT, Ink.FELT
    sprite = departed_card(marks.departures[place], height, ground)
    canvas.paste(sprite, spot_of(place).left, top + y)


@lru_cache(maxsize=4)
def _pointer(ink: Ink) -> Sprite:
    canvas = Canvas(32, 16, Ink.FELT)
    canvas.paint(shapes.arrowhead(canvas.width, canvas.height), ink, 0, 0)
    return canvas.sprite()
