"""Sprites of cards and of the empty places for them, each one slot wide."""

from functools import lru_cache

import numpy as np

from freecell.cards import Card, Suit
from render import shapes
from render.canvas import Canvas, Sprite
from render.card_faces import print_on
from render.card_marks import Departure, Mark, MarkStyle
from render.geometry import (
    CARD_HEIGHT,
    CARD_RADIUS,
    CARD_WIDTH,
    SHADOW,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
)
from render.lettering import fit, write
from render.palette import SOLID, TINTS, Ink

_LEFT = (SLOT_WIDTH - CARD_WIDTH) // 2
_BORDER = 5
_DOG_EAR = 24


@lru_cache(maxsize=1024)
def column_card(card: Card, mark: Mark | None, beneath: Ink | None, wanted: bool = False) -> Sprite:
    """`beneath` is the face of the card that shows at this one's upper corners."""
    canvas = Canvas(SLOT_WIDTH, CARD_HEIGHT + SHADOW, Ink.FELT)
    if beneath is not None:
        canvas.fill(Ink.EDGE, _LEFT, 0, CARD_WIDTH, CARD_RADIUS)
        canvas.fill(beneath, _LEFT + 1, 0, CARD_WIDTH - 2, CARD_RADIUS)
    _paint_card(canvas, card, mark, CARD_HEIGHT, Ink.FELT, wanted)
    return canvas.sprite()


@lru_cache(maxsize=256)
def tray_card(card: Card, mark: Mark | None, wanted: bool) -> Sprite:
    canvas = Canvas(SLOT_WIDTH, SHORT_CARD_HEIGHT + SHADOW, Ink.TRAY)
    _paint_card(canvas, card, mark, SHORT_CARD_HEIGHT, Ink.TRAY, wanted)
    return canvas.sprite()


@lru_cache(maxsize=64)
def empty_place(mark: Mark | None, *, in_tray: bool, suits: tuple[Suit, ...] = ()) -> Sprite:
    """A hollow in the table, with the suits that may open it."""
    height = SHORT_CARD_HEIGHT if in_tray else CARD_HEIGHT
    canvas = Canvas(SLOT_WIDTH, height, Ink.TRAY if in_tray else Ink.FELT)
    hollow = shapes.box(CARD_WIDTH, height, CARD_RADIUS)
    canvas.paint(hollow, Ink.DARK if in_tray else Ink.TRAY, _LEFT, 0)
    if mark is None:
        canvas.paint(shapes.frame(CARD_WIDTH, height, CARD_RADIUS, 2), Ink.LINE, _LEFT, 0)
    else:
        _paint_dashes(canvas, mark.ink, height)
    for index, suit in enumerate(suits):
        x = SLOT_WIDTH // 2 + 18 * (2 * index + 1 - len(suits))
        pip = shapes.pip(suit, 44 if len(suits) == 1 else 32)
        canvas.paint_centred(pip, Ink.LINE, x, height // 2)
    return canvas.sprite()


def face_of(mark: Mark | None) -> Ink:
    return Ink.FACE if mark is None or mark.style is MarkStyle.TARGET else TINTS[mark.ink]


@lru_cache(maxsize=640)
def departed_card(departure: Departure, height: int, ground: Ink) -> Sprite:
    """The outline of a card that has left, with its name and an arrow the way that it went.

    A low one is the foot of the outline, which shows beneath the card that it lay on.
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
    canvas.paint(outline, Ink.GOLD, _LEFT, height - whole)
    return canvas.sprite()


def _paint_card(
    canvas: Canvas, card: Card, mark: Mark | None, height: int, ground: Ink, wanted: bool
) -> None:
    shadow = Ink.TRAY if ground is Ink.FELT else Ink.DARK
    outline = shapes.box(CARD_WIDTH, height, CARD_RADIUS)
    canvas.paint(outline[-2 * CARD_RADIUS :], shadow, _LEFT, height + SHADOW - 2 * CARD_RADIUS)
    style = None if mark is None else mark.style
    if mark is not None and style is MarkStyle.MOVING:
        canvas.paint(shapes.box(CARD_WIDTH + 6, height, CARD_RADIUS + 2), mark.ink, _LEFT - 3, 0)
        inside = shapes.box(CARD_WIDTH - 6, height - 10, CARD_RADIUS - 3)
        canvas.paint(inside, face_of(mark), _LEFT + 3, 4)
    elif mark is not None and style is MarkStyle.TARGET:
        canvas.paint(outline, Ink.DARK, _LEFT, 0)
        inside = shapes.box(CARD_WIDTH - 6, height - 10, CARD_RADIUS - 3)
        canvas.paint(inside, Ink.FACE, _LEFT + 3, _BORDER)
        _paint_dashes(canvas, mark.ink, height)
    else:
        canvas.paint(outline, Ink.EDGE, _LEFT, 0)
        inside = shapes.box(CARD_WIDTH - 2, height - 3, CARD_RADIUS - 1)
        canvas.paint(inside, face_of(mark), _LEFT + 1, 2)
    if style is MarkStyle.MOVED:
        _paint_dog_ear(canvas, height, ground, shadow)
    for mask, ink in print_on(card, height, wanted):
        canvas.paint(mask, ink, _LEFT, 0)


def _paint_dashes(canvas: Canvas, ink: Ink, height: int) -> None:
    dashes = shapes.frame(CARD_WIDTH + 4, height, CARD_RADIUS + 2, _BORDER, dashed=True)
    canvas.paint(dashes, ink, _LEFT - 2, 0)


def _paint_dog_ear(canvas: Canvas, height: int, ground: Ink, shadow: Ink) -> None:
    flap = np.fliplr(np.triu(np.full((_DOG_EAR, _DOG_EAR), SOLID, np.uint8)))
    x, y = _LEFT + CARD_WIDTH - _DOG_EAR, height - _DOG_EAR
    canvas.fill(ground, x, y, _DOG_EAR, _DOG_EAR + SHADOW)
    canvas.paint(flap, shadow, x, y + SHADOW)
    canvas.paint(flap, Ink.GOLD, x, y)
