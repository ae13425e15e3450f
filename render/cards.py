"""Sprites of cards and of the empty places for them, each one slot wide."""

from functools import lru_cache

import numpy as np

from freecell.cards import Card, Suit, rank_label
from render import shapes
from render.canvas import Canvas, Sprite
from render.layout import (
    CARD_HEIGHT,
    CARD_RADIUS,
    CARD_WIDTH,
    SHADOW,
    SHORT_CARD_HEIGHT,
    SLOT_WIDTH,
)
from render.marks import Mark, Role
from render.palette import SOLID, SUIT_INKS, TINTS, Ink, Pixels
from render.text import lettering

_LEFT = (SLOT_WIDTH - CARD_WIDTH) // 2
_BORDER = 5
_INDEX_TOP = 6
_INDEX_PIP = 31
_DOG_EAR = 24


@lru_cache(maxsize=768)
def column_card(card: Card, mark: Mark | None, beneath: Ink | None) -> Sprite:
    """`beneath` is the face of the card that shows at this one's upper corners."""
    canvas = Canvas(SLOT_WIDTH, CARD_HEIGHT + SHADOW, Ink.FELT)
    if beneath is not None:
        canvas.fill(Ink.EDGE, _LEFT, 0, CARD_WIDTH, CARD_RADIUS)
        canvas.fill(beneath, _LEFT + 1, 0, CARD_WIDTH - 2, CARD_RADIUS)
    _paint_card(canvas, card, mark, CARD_HEIGHT, Ink.FELT)
    return canvas.sprite()


@lru_cache(maxsize=256)
def tray_card(card: Card, mark: Mark | None) -> Sprite:
    canvas = Canvas(SLOT_WIDTH, SHORT_CARD_HEIGHT + SHADOW, Ink.TRAY)
    _paint_card(canvas, card, mark, SHORT_CARD_HEIGHT, Ink.TRAY)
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
    return Ink.FACE if mark is None or mark.role is Role.TARGET else TINTS[mark.ink]


def print_on(card: Card, height: int) -> Pixels:
    """What is printed on a card: rank and suit side by side, and a large pip below."""
    mask = np.zeros((height, CARD_WIDTH), np.uint8)

    def add(shape: Pixels, x: int, y: int) -> None:
        mask[y : y + shape.shape[0], x : x + shape.shape[1]] |= shape

    rank, pip = lettering(rank_label(card.rank), 43, 46), shapes.pip(card.suit, _INDEX_PIP)
    add(rank, (29 if card.rank == 10 else 31) - rank.shape[1] // 2, _INDEX_TOP)
    add(pip, (74 if card.rank == 10 else 72) - pip.shape[1] // 2, _INDEX_TOP + 1)
    large = shapes.pip(card.suit, round((height - 46) * 0.78))
    add(large, (CARD_WIDTH - large.shape[1]) // 2, (height + 42 - large.shape[0]) // 2)
    return mask


def _paint_card(canvas: Canvas, card: Card, mark: Mark | None, height: int, ground: Ink) -> None:
    shadow = Ink.TRAY if ground is Ink.FELT else Ink.DARK
    outline = shapes.box(CARD_WIDTH, height, CARD_RADIUS)
    canvas.paint(outline[-2 * CARD_RADIUS :], shadow, _LEFT, height + SHADOW - 2 * CARD_RADIUS)
    role = None if mark is None else mark.role
    if mark is not None and role is Role.MOVING:
        canvas.paint(shapes.box(CARD_WIDTH + 6, height, CARD_RADIUS + 2), mark.ink, _LEFT - 3, 0)
        inside = shapes.box(CARD_WIDTH - 6, height - 10, CARD_RADIUS - 3)
        canvas.paint(inside, face_of(mark), _LEFT + 3, 4)
    elif mark is not None and role is Role.TARGET:
        canvas.paint(outline, Ink.DARK, _LEFT, 0)
        inside = shapes.box(CARD_WIDTH - 6, height - 10, CARD_RADIUS - 3)
        canvas.paint(inside, Ink.FACE, _LEFT + 3, _BORDER)
        _paint_dashes(canvas, mark.ink, height)
    else:
        canvas.paint(outline, Ink.EDGE, _LEFT, 0)
        inside = shapes.box(CARD_WIDTH - 2, height - 3, CARD_RADIUS - 1)
        canvas.paint(inside, face_of(mark), _LEFT + 1, 2)
    if role is Role.MOVED:
        _paint_dog_ear(canvas, height, ground, shadow)
    canvas.paint(print_on(card, height), SUIT_INKS[card.suit], _LEFT, 0)


def _paint_dashes(canvas: Canvas, ink: Ink, height: int) -> None:
    dashes = shapes.frame(CARD_WIDTH + 4, height, CARD_RADIUS + 2, _BORDER, dashed=True)
    canvas.paint(dashes, ink, _LEFT - 2, 0)


def _paint_dog_ear(canvas: Canvas, height: int, ground: Ink, shadow: Ink) -> None:
    flap = np.fliplr(np.triu(np.full((_DOG_EAR, _DOG_EAR), SOLID, np.uint8)))
    x, y = _LEFT + CARD_WIDTH - _DOG_EAR, height - _DOG_EAR
    canvas.fill(ground, x, y, _DOG_EAR, _DOG_EAR + SHADOW)
    canvas.paint(flap, shadow, x, y + SHADOW)
    canvas.paint(flap, Ink.GOLD, x, y)
