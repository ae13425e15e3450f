"""The top of the table: cells and foundations."""

from functools import lru_cache

from freecell.cards import RED_SUITS, Suit, Wanted, rank_label
from freecell.moves import CELLS, COLUMNS, HOME, Place
from freecell.position import TWIN_PILE_SIZE, Pile
from render import shapes
from render.canvas import Canvas, Sprite
from render.captions import Labels
from render.card_marks import CardMarks
from render.card_sprites import empty_place, tray_card
from render.geometry import (
    CARD_WIDTH,
    COLUMNS_Y,
    LABEL_HEIGHT,
    MARGIN,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
    TOP_ROW_Y,
    TRAY_HEIGHT,
    WIDTH,
    Spot,
    foundation_spot,
    spot_of,
)
from render.lettering import fit, text_mask, write
from render.palette import SUIT_INKS, Ink
from render.pills import pill

_HOME_CENTRE = Spot(6, in_tray=True).left
_LABELS_Y = 2


def draw_tray(canvas: Canvas, marks: CardMarks, labels: Labels, top: int) -> None:
    """Everything above the columns' cards, their labels included."""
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
    """A HalfCell pile's count and the card it wants, whose two suits spell out its colour."""
    canvas = Canvas(SLOT_WIDTH, TOP_ROW_Y + SHORT_CARD_HEIGHT, Ink.TRAY)
    left, centre = (SLOT_WIDTH - CARD_WIDTH) // 2, SLOT_WIDTH // 2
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
