"""Cards and the empty places for them, as sprites one slot wide, and what is printed on a card."""

from functools import lru_cache

import numpy as np

from freecell.cards import KING, Card, Suit, rank_label
from render.parts import shapes
from render.parts.canvas import Canvas, Layers, Sprite
from render.parts.geometry import (
    CARD_HEIGHT,
    CARD_INSET,
    CARD_RADIUS,
    CARD_WIDTH,
    SHADOW,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
)
from render.parts.lettering import fit, text_mask, write
from render.parts.marks import Departure, Mark, MarkStyle
from render.parts.palette import SOLID, SUIT_INKS, TINTS, Ink, Pixels
from render.parts.shapes import Outline, circle, curve, flipped, mirrored, rectangle

_BORDER = 5
_DOG_EAR = 24

_INDEX_TOP = 6
_INDEX_PIP = 31
_QUEEN = KING - 1
_JACK = KING - 2


@lru_cache(maxsize=1024)
def column_card(card: Card, mark: Mark | None, beneath: Ink | None, wanted: bool = False) -> Sprite:
    """`beneath` is the colour of the covered card, which shows at this one's round corners."""
    canvas = Canvas(SLOT_WIDTH, CARD_HEIGHT + SHADOW, Ink.FELT)
    if beneath is not None:
        canvas.fill(Ink.EDGE, CARD_INSET, 0, CARD_WIDTH, CARD_RADIUS)
        canvas.fill(beneath, CARD_INSET + 1, 0, CARD_WIDTH - 2, CARD_RADIUS)
    _paint_card(canvas, card, mark, CARD_HEIGHT, Ink.FELT, wanted)
    return canvas.sprite()


@lru_cache(maxsize=256)
def tray_card(card: Card, mark: Mark | None, wanted: bool) -> Sprite:
    canvas = Canvas(SLOT_WIDTH, SHORT_CARD_HEIGHT + SHADOW, Ink.TRAY)
    _paint_card(canvas, card, mark, SHORT_CARD_HEIGHT, Ink.TRAY, wanted)
    return canvas.sprite()


@lru_cache(maxsize=64)
def empty_place(mark: Mark | None, *, in_tray: bool, suits: tuple[Suit, ...] = ()) -> Sprite:
    """An empty column, cell or foundation. A foundation shows the `suits` that can start it."""
    height = SHORT_CARD_HEIGHT if in_tray else CARD_HEIGHT
    canvas = Canvas(SLOT_WIDTH, height, Ink.TRAY if in_tray else Ink.FELT)
    hollow = shapes.box(CARD_WIDTH, height, CARD_RADIUS)
    canvas.paint(hollow, Ink.DARK if in_tray else Ink.TRAY, CARD_INSET, 0)
    if mark is None:
        canvas.paint(shapes.frame(CARD_WIDTH, height, CARD_RADIUS, 2), Ink.LINE, CARD_INSET, 0)
    else:
        _paint_dashes(canvas, mark.ink, height)
    for index, suit in enumerate(suits):
        x = SLOT_WIDTH // 2 + 18 * (2 * index + 1 - len(suits))
        pip = shapes.pip(suit, 44 if len(suits) == 1 else 32)
        canvas.paint_centred(pip, Ink.LINE, x, height // 2)
    return canvas.sprite()


def face_of(mark: Mark | None) -> Ink:
    """The background colour of a card with this mark."""
    return Ink.FACE if mark is None or mark.style is MarkStyle.TARGET else TINTS[mark.ink]


@lru_cache(maxsize=640)
def departed_card(departure: Departure, height: int, ground: Ink) -> Sprite:
    """The outline of a card that has left, with its name and an arrow showing where it went.

    If `height` is less than a card's, only the bottom of the outline is drawn, to fit below the
    column's last card.
    """
    canvas = Canvas(SLOT_WIDTH, height, ground)
    whole = max(height, SHORT_CARD_HEIGHT)
    name = fit(departure.card.label, 28, 62)
    arrow = np.rot90(shapes.right_arrow(19), departure.quarter_turns)
    left, y = (SLOT_WIDTH - name.width - 25) // 2, height // 2 - 2 * (height < whole)
    leftwards = departure.quarter_turns == 2
    write(canvas, name, left + 25 * leftwards, y + 1, Ink.GOLD, ground, "left")
    canvas.paint_centred(arrow, Ink.GOLD, left + (11 if leftwards else name.width + 13), y)
    outline = shapes.frame(CARD_WIDTH, whole, CARD_RADIUS, 2)
    canvas.paint(outline, Ink.GOLD, CARD_INSET, height - whole)
    return canvas.sprite()


def _paint_card(
    canvas: Canvas, card: Card, mark: Mark | None, height: int, ground: Ink, wanted: bool
) -> None:
    shadow = Ink.TRAY if ground is Ink.FELT else Ink.DARK
    outline = shapes.box(CARD_WIDTH, height, CARD_RADIUS)
    canvas.paint(outline[-2 * CARD_RADIUS :], shadow, CARD_INSET, height + SHADOW - 2 * CARD_RADIUS)
    inside_border = shapes.box(CARD_WIDTH - 6, height - 10, CARD_RADIUS - 3)
    if mark is not None and mark.style is MarkStyle.MOVING:
        canvas.paint(
            shapes.box(CARD_WIDTH + 6, height, CARD_RADIUS + 2), mark.ink, CARD_INSET - 3, 0
        )
        canvas.paint(inside_border, face_of(mark), CARD_INSET + 3, 4)
    elif mark is not None and mark.style is MarkStyle.TARGET:
        canvas.paint(outline, Ink.DARK, CARD_INSET, 0)
        canvas.paint(inside_border, Ink.FACE, CARD_INSET + 3, _BORDER)
        _paint_dashes(canvas, mark.ink, height)
    else:
        canvas.paint(outline, Ink.EDGE, CARD_INSET, 0)
        inside = shapes.box(CARD_WIDTH - 2, height - 3, CARD_RADIUS - 1)
        canvas.paint(inside, face_of(mark), CARD_INSET + 1, 2)
    if mark is not None and mark.style is MarkStyle.MOVED:
        _paint_dog_ear(canvas, height, ground, shadow)
    for mask, ink in print_on(card, height, wanted):
        canvas.paint(mask, ink, CARD_INSET, 0)


def _paint_dashes(canvas: Canvas, ink: Ink, height: int) -> None:
    dashes = shapes.frame(CARD_WIDTH + 4, height, CARD_RADIUS + 2, _BORDER, dashed=True)
    canvas.paint(dashes, ink, CARD_INSET - 2, 0)


def _paint_dog_ear(canvas: Canvas, height: int, ground: Ink, shadow: Ink) -> None:
    flap = np.fliplr(np.triu(np.full((_DOG_EAR, _DOG_EAR), SOLID, np.uint8)))
    x, y = CARD_INSET + CARD_WIDTH - _DOG_EAR, height - _DOG_EAR
    canvas.fill(ground, x, y, _DOG_EAR, _DOG_EAR + SHADOW)
    canvas.paint(flap, shadow, x, y + SHADOW)
    canvas.paint(flap, Ink.GOLD, x, y)


def print_on(card: Card, height: int, wanted: bool = False) -> Layers:
    """What is printed on a card: rank and suit, and below them a large pip or a court emblem.

    A card that is `wanted` by a foundation has its rank and suit in white on a coloured band.
    """
    ink, gold, white = np.zeros((3, height, CARD_WIDTH), np.uint8)
    ten = card.rank == 10
    rank = text_mask(rank_label(card.rank), 40 if wanted else 43, 42 if wanted else 45)
    pip = shapes.pip(card.suit, _INDEX_PIP - 3 * wanted)
    if wanted:
        _add(ink, shapes.box(CARD_WIDTH - 6, 37, 7), CARD_WIDTH // 2, 4)
    index = white if wanted else ink
    _add(index, rank, 29 if ten else 30, _INDEX_TOP + wanted)
    _add(index, pip, 73 if ten else 70, _INDEX_TOP + 1 + wanted)
    middle = CARD_WIDTH // 2
    if card.rank < _JACK:
        large = shapes.pip(card.suit, round((height - 46) * 0.78))
        _add(ink, large, middle, (height + 42 - len(large)) // 2)
    else:
        size = height - 53 + 4 * (height < 100)
        body, trim, pip_y = _court(card.rank, size)
        top = height - size - 6 + 2 * (height < 100)
        _add(ink, body, middle, top)
        _add(gold, trim, middle, top)
        small = shapes.pip(card.suit, round(size * 0.38))
        _add(white, small, middle, top + round(size * pip_y) - len(small) // 2)
    return (gold, Ink.AMBER), (ink, SUIT_INKS[card.suit]), (white, Ink.FACE)


def _add(mask: Pixels, shape: Pixels, middle: int, top: int) -> None:
    left = middle - shape.shape[1] // 2
    mask[top : top + shape.shape[0], left : left + shape.shape[1]] |= shape


@lru_cache(maxsize=8)
def _court(rank: int, size: int) -> tuple[Pixels, Pixels, float]:
    """A court card's emblem: its body, its gold trim, and how far down (0 to 1) its pip goes."""
    body, trim, pip_y = court_outlines(rank)
    width = round(size * 1.25)

    def drawn(outlines: list[Outline]) -> Pixels:
        """The mask is 1.25 times as wide as high, so x is squeezed to keep circles round."""
        return shapes.filled(width, size, *([(0.1 + 0.8 * x, y) for x, y in o] for o in outlines))

    return drawn(body), drawn(trim), pip_y


def court_outlines(rank: int) -> tuple[list[Outline], list[Outline], float]:
    """As `_court`, in a unit square that they overhang a little at each side."""
    return {KING: _crown, _QUEEN: _tiara, _JACK: _shield}[rank]()


def _crown() -> tuple[list[Outline], list[Outline], float]:
    body = mirrored([(0.5, 0.17), (0.27, 0.48), (-0.04, 0.25), (0.1, 0.83), (0.5, 0.83)])
    cross = [rectangle(0.46, 0, 0.54, 0.26), rectangle(0.38, 0.06, 0.62, 0.14)]
    balls = [circle(x, 0.21, 0.08) for x in (-0.04, 1.04)]
    return [body], [*cross, *balls, rectangle(0.09, 0.86, 0.91, 1)], 0.6


def _tiara() -> tuple[list[Outline], list[Outline], float]:
    edge = curve(
        *((0.5, 0.12), (0.46, 0.4), (0.32, 0.52), (0.22, 0.22)),
        *((0.24, 0.55), (0.1, 0.62), (-0.04, 0.42)),
        *((0.06, 0.6), (0.14, 0.74), (0.17, 0.86)),
        *((0.3, 0.82), (0.4, 0.81), (0.5, 0.81)),
    )
    tips = ((0.5, 0.09), (0.21, 0.18), (0.79, 0.18), (-0.04, 0.38), (1.04, 0.38))
    pearls = [circle(0.5 + 0.135 * step, 0.9 + 0.009 * step**2, 0.062) for step in range(-2, 3)]
    return [mirrored(edge)], [*(circle(x, y, 0.08) for x, y in tips), *pearls], 0.59


def _shield() -> tuple[list[Outline], list[Outline], float]:
    edge = curve(
        *((0.5, 0.1), (0.4, 0.18), (0.28, 0.2), (0.17, 0.2)),
        *((0.15, 0.6), (0.24, 0.84), (0.5, 1)),
    )
    blade = [(-0.08, 0), (0.1, 0.04), (0.98, 0.87), (0.9, 0.95), (-0.02, 0.16)]
    guard = [(0.7, 0.9), (0.94, 0.64), (1, 0.7), (0.76, 0.96)]
    sword = [blade, guard, circle(0.98, 0.94, 0.06)]
    return [mirrored(edge)], [*sword, *map(flipped, sword)], 0.51
