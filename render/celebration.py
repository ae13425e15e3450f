"""What fills the empty table of a won game."""

import math
import random
from collections.abc import Sequence
from functools import cache

from freecell.cards import KING, Card, Suit
from render import shapes
from render.canvas import Canvas, Sprite
from render.cards import print_on
from render.layout import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH, TRAY_HEIGHT, WIDTH
from render.palette import SUIT_INKS, Ink
from render.text import fit, write

_FAN_HEIGHT = 190
_HEADLINE_HEIGHT = 110
_LINE_HEIGHT = 48
_TEXT_ROOM = WIDTH - 80
# The least height of a table with a headline alone.
HEADLINE_TABLE_HEIGHT = TRAY_HEIGHT + _FAN_HEIGHT + _HEADLINE_HEIGHT + 10


def draw_celebration(canvas: Canvas, banner: Sequence[str], top: int, height: int) -> None:
    """Replace the columns with a fan of Kings, the headline, and as many lines as fit."""
    spare = height - HEADLINE_TABLE_HEIGHT
    lines = banner[1 : 1 + spare // _LINE_HEIGHT]
    canvas.fill(Ink.FELT, 0, top + TRAY_HEIGHT, WIDTH, height - TRAY_HEIGHT)
    y = top + TRAY_HEIGHT + (spare - len(lines) * _LINE_HEIGHT) * 2 // 5
    canvas.paste(_fan(), 0, y)
    y += _FAN_HEIGHT
    headline = fit(banner[0] if banner else "", 80, _TEXT_ROOM)
    write(canvas, headline, WIDTH // 2, y + _HEADLINE_HEIGHT // 2, Ink.GOLD, Ink.FELT)
    y += _HEADLINE_HEIGHT + _LINE_HEIGHT // 2
    for index, line in enumerate(lines):
        ink = Ink.SOFT if index else Ink.TEXT
        write(canvas, fit(line, 34, _TEXT_ROOM), WIDTH // 2, y, ink, Ink.FELT)
        y += _LINE_HEIGHT


@cache
def _fan() -> Sprite:
    canvas = Canvas(WIDTH, _FAN_HEIGHT, Ink.FELT)
    _scatter_confetti(canvas)
    outline = shapes.box(CARD_WIDTH + 4, CARD_HEIGHT + 4, CARD_RADIUS + 2)
    face = shapes.box(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS)
    suits = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
    for suit, degrees in zip(suits, (-21, -7, 7, 21), strict=True):
        x = WIDTH // 2 + round(390 * math.sin(math.radians(degrees)))
        y = 482 - round(390 * math.cos(math.radians(degrees)))
        printed = print_on(Card(KING, suit), CARD_HEIGHT)
        for mask, ink in ((outline, Ink.DARK), (face, Ink.FACE), (printed, SUIT_INKS[suit])):
            canvas.paint_centred(shapes.turned(mask, -degrees), ink, x, y)
    return canvas.sprite()


def _scatter_confetti(canvas: Canvas) -> None:
    """One piece in each square of a grid, so that none overlap, on both sides of the fan."""
    chance = random.Random(52)
    inks = (Ink.GOLD, Ink.HINT, Ink.BAD, Ink.GOLD, Ink.CHOSEN, Ink.GOOD, Ink.TEXT)
    squares = [(x, y) for x in (40, 94, 148, 202) for y in (38, 96, 154)]
    for index, (x, y) in enumerate([*squares, *((WIDTH - x, y) for x, y in squares)]):
        if index % 2:
            piece = shapes.star(chance.choice((18, 26, 34)))
        else:
            piece = shapes.turned(shapes.pip(Suit(index // 2 % 4), 22), chance.uniform(-35, 35))
        x, y = x + chance.randint(-14, 14), y + chance.randint(-16, 16)
        canvas.paint_centred(piece, inks[index % len(inks)], x, y)
