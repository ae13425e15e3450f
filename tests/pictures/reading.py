"""Decoded pictures, and a reader that finds the cards in one from its pixels alone."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from freecell.cards import DECK
from render import Look, draw_board
from render.parts.geometry import COLUMNS_Y, HEADER_HEIGHT, SLOT_WIDTH, TOP_ROW_Y, Spot
from render.parts.palette import FELT_TONES, Ink, palette
from tests.tables import table

PLAIN = Look()
COLUMNS_TOP = HEADER_HEIGHT + COLUMNS_Y
TRAY_TOP = HEADER_HEIGHT + TOP_ROW_Y


def decode(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB"))


def board(position, **options):
    return decode(draw_board(position, **options))


def colour(ink, look=PLAIN):
    return tuple(palette(look)[3 * ink : 3 * ink + 3])


def where(pixels, ink, look=PLAIN):
    red, green, blue = colour(ink, look)
    return (pixels[..., 0] == red) & (pixels[..., 1] == green) & (pixels[..., 2] == blue)


def felt(pixels, look=PLAIN):
    """Where bare felt shows, in any light."""
    return np.any([where(pixels, tone, look) for tone in range(FELT_TONES + 1)], axis=0)


def frames(data):
    return [
        (np.asarray(frame.convert("RGB")), frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))
    ]


def column(pixels, slot, top=COLUMNS_TOP):
    left = Spot(slot, in_tray=False).left
    return pixels[top:, left : left + SLOT_WIDTH]


def tray(pixels, slot):
    return column(pixels, slot, TRAY_TOP)[:84]


def slots_with(pixels, ink):
    """The tray's slots and the columns in which the ink shows."""
    return (
        {slot for slot in range(8) if where(tray(pixels, slot), ink).any()},
        {slot for slot in range(8) if where(column(pixels, slot), ink).any()},
    )


def _print(pixels):
    return where(pixels, Ink.SPADES) + 2 * where(pixels, Ink.HEARTS).astype(np.uint8)


@cache
def _indices():
    """Each card's whole rank and suit, as they show when nothing covers it."""
    found = {}
    for start in range(0, len(DECK), 8):
        batch = DECK[start : start + 8]
        pixels = board(table(*map(str, batch)))
        for slot, card in enumerate(batch):
            found[_shapes(column(pixels, slot))[0]] = card
    return found


def _shapes(pixels):
    """The bands of print from top to bottom, parted by blank rows."""
    printed = _print(pixels)
    edges = np.flatnonzero(np.diff(printed.any(axis=1), prepend=False, append=False))
    return [printed[top:bottom].tobytes() for top, bottom in edges.reshape(-1, 2)]


def read(pixels):
    """The cards in a slot of a two-colour deck. One with a pixel of print hidden is missed."""
    return tuple(_indices()[shape] for shape in _shapes(pixels) if shape in _indices())


def read_columns(pixels, top=COLUMNS_TOP):
    return tuple(read(column(pixels, slot, top)) for slot in range(8))
