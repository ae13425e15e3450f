"""The celebration that takes the place of the cards on a won board, share or replay."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from freecell.cards import KING, Card, Suit
from render.parts import shapes
from render.parts.background import light_rays, scatter_confetti
from render.parts.canvas import Canvas, Sprite
from render.parts.captions import Highlight, HighlightKind
from render.parts.cards import print_on
from render.parts.geometry import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH, INNER_WIDTH, WIDTH
from render.parts.highlights import MOST_HIGHLIGHTS, draw_plaques, emblem, plaques_height
from render.parts.lettering import fit, write
from render.parts.palette import Ink

_CREST_HEIGHT = 232
_RIBBON_HEIGHT = 60
_HEADLINE_HEIGHT = 100
_LINE_HEIGHT = 46
_MOST_LINES = 4
_PADDING = 14


def celebration_height(banner: Sequence[str], highlights: Sequence[Highlight]) -> int:
    """The height that `draw_celebration` needs for this banner and these highlights."""
    return (
        _CREST_HEIGHT
        + _RIBBON_HEIGHT * bool(highlights)
        + _HEADLINE_HEIGHT * any(banner[:1])
        + _LINE_HEIGHT * len(banner[1 : 1 + _MOST_LINES])
        + plaques_height(highlights[1:MOST_HIGHLIGHTS])
        + 3 * _PADDING
    )


def draw_celebration(
    canvas: Canvas, banner: Sequence[str], highlights: Sequence[Highlight], top: int, height: int
) -> None:
    """Draw the first highlight's emblem between the Kings, then the banner and other highlights.

    The `height` rows from `top` must be bare felt, and at least `celebration_height` in number.
    """
    y = top + _PADDING // 2 + (height - celebration_height(banner, highlights)) * 2 // 5
    centre = y + _CREST_HEIGHT // 2
    first = highlights[0] if highlights else None
    canvas.paste(_crest(first.kind, first.number) if first else _crest(None, None), 0, y)
    y += _CREST_HEIGHT
    if first:
        _draw_ribbon(canvas, first.text, y + _RIBBON_HEIGHT // 2 - 2)
        y += _RIBBON_HEIGHT
    if any(banner[:1]):
        headline = fit(banner[0], 80, INNER_WIDTH)
        ink = Ink.TEXT if first else Ink.GOLD
        write(canvas, headline, WIDTH // 2, y + _HEADLINE_HEIGHT // 2, ink, Ink.FELT)
        y += _HEADLINE_HEIGHT
    for index, line in enumerate(banner[1 : 1 + _MOST_LINES]):
        ink = Ink.SOFT if index else Ink.TEXT
        write(canvas, fit(line, 34, INNER_WIDTH), WIDTH // 2, y + 20, ink, Ink.FELT)
        y += _LINE_HEIGHT
    draw_plaques(canvas, highlights[1:MOST_HIGHLIGHTS], y + _PADDING)
    light_rays(canvas, top, top + height, centre)


def _draw_ribbon(canvas: Canvas, text: str, y: int) -> None:
    """Words on a gold ribbon with forked ends, centred on row `y`."""
    line = fit(text, 38, INNER_WIDTH - 140)
    width = line.width + 56
    tail = shapes.filled(48, 46, [(0, 0), (1, 0), (1, 1), (0, 1), (0.4, 0.5)])
    canvas.paint_centred(tail, Ink.AMBER, (WIDTH - width) // 2 - 16, y + 8)
    canvas.paint_centred(tail[:, ::-1], Ink.AMBER, (WIDTH + width) // 2 + 16, y + 8)
    canvas.fill(Ink.GOLD, (WIDTH - width) // 2, y - 28, width, 54)
    write(canvas, line, WIDTH // 2, y - 2, Ink.DARK, Ink.GOLD)


@lru_cache(maxsize=12)
def _crest(kind: HighlightKind | None, number: int | None) -> Sprite:
    canvas = Canvas(WIDTH, _CREST_HEIGHT, Ink.FELT)
    canvas.paste(_kings(parted=kind is not None), 0, 0)
    if kind is not None:
        x, y = WIDTH // 2, _CREST_HEIGHT // 2 + 2
        canvas.paint_centred(shapes.disc(220), Ink.GOLD, x, y)
        canvas.paint_centred(shapes.disc(208), Ink.DARK, x, y)
        canvas.paint_layers(emblem(kind, 148, number), x, y + 2)
    return canvas.sprite()


@cache
def _kings(*, parted: bool) -> Sprite:
    """A fan of the four Kings among confetti. If `parted`, it leaves a gap for an emblem."""
    canvas = Canvas(WIDTH, _CREST_HEIGHT, Ink.FELT)
    scatter_confetti(canvas, (52, 104, 156), (40, 112, 184))
    outline = shapes.box(CARD_WIDTH + 4, CARD_HEIGHT + 4, CARD_RADIUS + 2)
    face = shapes.box(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS)
    suits = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
    angles = (-24, -15, 15, 24) if parted else (-21, -7, 7, 21)
    for index in (0, 1, 3, 2) if parted else range(4):
        degrees = angles[index]
        x = WIDTH // 2 + round(520 * math.sin(math.radians(degrees)))
        y = (630 if parted else 622) - round(520 * math.cos(math.radians(degrees)))
        printed = print_on(Card(KING, suits[index]), CARD_HEIGHT)
        for mask, ink in ((outline, Ink.DARK), (face, Ink.FACE), *printed):
            canvas.paint_centred(shapes.turned(mask, -degrees, 1.1 if parted else 1.4), ink, x, y)
    return canvas.sprite()
