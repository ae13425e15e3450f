"""A position with its marks: the tray of cells and foundations, and the columns below it."""

from functools import lru_cache

from freecell.cards import RED_SUITS, Suit, Wanted, rank_label
from freecell.moves import CELLS, COLUMNS, HOME, Area, Place
from freecell.position import TWIN_PILE_SIZE, Pile
from render.parts import shapes
from render.parts.arrows import draw_arrow
from render.parts.background import light_table
from render.parts.canvas import Canvas, Sprite
from render.parts.captions import Labels
from render.parts.cards import column_card, departed_card, empty_place, face_of, tray_card
from render.parts.geometry import (
    CARD_HEIGHT,
    CARD_INSET,
    CARD_WIDTH,
    COLUMNS_Y,
    LABEL_HEIGHT,
    MARGIN,
    PULL,
    SHADOW,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
    TOP_ROW_Y,
    TRAY_HEIGHT,
    WIDTH,
    Spot,
    TableSize,
    foundation_spot,
    spot_of,
)
from render.parts.lettering import fit, pill, text_mask, write
from render.parts.marks import CardMarks
from render.parts.palette import SUIT_INKS, Ink

_DEPARTED_FOOT = 38

_HOME_CENTRE = Spot(6, in_tray=True).left
_LABELS_Y = 2


def draw_table(canvas: Canvas, marks: CardMarks, labels: Labels, top: int, size: TableSize) -> None:
    """Draw the marked position from row `top` down. Those rows must be bare felt."""
    _draw_tray(canvas, marks, labels, top)
    ends = draw_columns(canvas, marks, top, size)
    # The outlines of departed cards are left out when there is an arrow, which would cross them.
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
            # Fill the gap above the pulled cards by repeating the covered card's last, blank row.
            # Showing more of that card would uncover the top of its large pip.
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
    """Outline the card that has just left, unless its place is marked or is a refilled cell."""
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


def _draw_tray(canvas: Canvas, marks: CardMarks, labels: Labels, top: int) -> None:
    """Draw the cells and foundations, and the labels of every place, the columns' included."""
    position = marks.position
    twins = position.variant.twin_foundations
    canvas.paste(_backdrop(labels.home, position.cell_places, twins), 0, top)
    for place, ink in marks.labels.items():
        if place == HOME:
            _label_home(canvas, labels.home, ink, top)
        else:
            _label(canvas, str(place), spot_of(place), ink, top)
    for place in position.cell_places:
        _draw_pile(canvas, marks, position.cards_at(place), spot_of(place), (), top)
    for index, pile in enumerate(position.foundations):
        spot, wanted = foundation_spot(position, index), position.wanted(index)
        _draw_pile(canvas, marks, pile, spot, () if pile else _suits(wanted), top)
        if twins:
            outer = Spot(spot.slot + (1 if index else -1), in_tray=True)
            progress = _progress(len(pile), wanted, labels.next, marks.mark_next)
            canvas.paste(progress, outer.left, top)


def _draw_pile(
    canvas: Canvas, marks: CardMarks, pile: Pile, spot: Spot, suits: tuple[Suit, ...], top: int
) -> None:
    mark = marks.targets.get(spot)
    if pile:
        sprite = tray_card(pile[-1], mark or marks.cards.get(pile[-1]), pile[-1] in marks.wanted)
    else:
        sprite = empty_place(mark, in_tray=True, suits=suits)
    canvas.paste(sprite, spot.left, top + TOP_ROW_Y)


@lru_cache(maxsize=32)
def _backdrop(home: str, cells: tuple[Place, ...], twins: bool) -> Sprite:
    canvas = Canvas(WIDTH, COLUMNS_Y, Ink.FELT)
    canvas.fill(Ink.TRAY, 0, 0, WIDTH, TRAY_HEIGHT)
    canvas.fill(Ink.LINE, 0, TRAY_HEIGHT - 2, WIDTH, 2)
    for place in CELLS[len(cells) :]:
        middle = TOP_ROW_Y + SHORT_CARD_HEIGHT // 2
        canvas.paint_centred(shapes.cross(22), Ink.LINE, spot_of(place).centre, middle)
    for place in (*cells, *COLUMNS):
        _label(canvas, str(place), spot_of(place), None, 0)
    reach = WIDTH - MARGIN - _HOME_CENTRE - SLOT_WIDTH * twins
    bracket = shapes.frame(2 * reach, 40, 8, 2)[:12]
    canvas.paint(bracket, Ink.LINE, _HOME_CENTRE - reach, _LABELS_Y + LABEL_HEIGHT // 2)
    _label_home(canvas, home, None, 0)
    return canvas.sprite()


def _label(canvas: Canvas, name: str, spot: Spot, ink: Ink | None, top: int) -> None:
    sprite = pill(name, ink, Ink.TRAY if spot.in_tray else Ink.FELT, SLOT_WIDTH)
    y = _LABELS_Y if spot.in_tray else COLUMNS_Y - LABEL_HEIGHT - 2
    canvas.paste(sprite, spot.centre - sprite.width // 2, top + y)


def _label_home(canvas: Canvas, home: str, ink: Ink | None, top: int) -> None:
    sprite = pill(f"{HOME} · {home}", ink, Ink.TRAY, 2 * CARD_WIDTH - 8)
    canvas.paste(sprite, _HOME_CENTRE - sprite.width // 2, top + _LABELS_Y)


def _suits(wanted: Wanted | None) -> tuple[Suit, ...]:
    if wanted is None:
        return ()
    if wanted.suit is not None:
        return (wanted.suit,)
    return tuple(suit for suit in Suit if (suit in RED_SUITS) == wanted.red)


@lru_cache(maxsize=192)
def _progress(height: int, wanted: Wanted | None, caption: str, inverted: bool) -> Sprite:
    """A HalfCell pile's count, and the card it needs next: a rank with both suits of a colour."""
    canvas = Canvas(SLOT_WIDTH, TOP_ROW_Y + SHORT_CARD_HEIGHT, Ink.TRAY)
    left, centre = CARD_INSET, SLOT_WIDTH // 2
    count = fit(f"{height}/{TWIN_PILE_SIZE}", 26, CARD_WIDTH)
    write(canvas, count, centre, _LABELS_Y + LABEL_HEIGHT // 2, Ink.TEXT, Ink.TRAY)
    canvas.paint(shapes.box(CARD_WIDTH, 8, 4), Ink.LINE, left, TOP_ROW_Y)
    if height:
        filled = 6 + (CARD_WIDTH - 6) * height // TWIN_PILE_SIZE
        canvas.paint(shapes.box(filled, 8, 4), Ink.GOLD, left, TOP_ROW_Y)
    if wanted is None:
        canvas.paint_centred(shapes.tick(48), Ink.GOLD, centre, TOP_ROW_Y + 48)
        return canvas.sprite()
    write(canvas, fit(caption, 23, CARD_WIDTH), centre, TOP_ROW_Y + 26, Ink.SOFT, Ink.TRAY)
    y = canvas.height - 20
    canvas.paint_centred(shapes.box(CARD_WIDTH + 2, 40, 10), Ink.FACE, centre, y)
    suits = _suits(wanted)
    if inverted:
        canvas.paint_centred(shapes.box(CARD_WIDTH - 2, 36, 8), SUIT_INKS[suits[-1]], centre, y)
    inks = [Ink.FACE if inverted else SUIT_INKS[suit] for suit in suits]
    rank = text_mask(rank_label(wanted.rank), 36, 32)
    canvas.paint(rank, inks[-1], left + 22 - rank.shape[1] // 2, y - 14)
    for suit, ink, x in zip(suits, inks, (53, 78), strict=True):
        canvas.paint_centred(shapes.pip(suit, 24), ink, left + x, y)
    return canvas.sprite()
