"""The colours. Every look numbers them alike, so all looks can share the same cached sprites.

The first indices are the felt and its tones, and then come the other inks. Each pair of inks that
meet along a smooth edge then has a few indices for the shades between them.
"""

from enum import IntEnum, auto
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from render.parts.look import THEMES, Look

Pixels = NDArray[np.uint8]

# A mask says how far ink covers each pixel, from 0 to SOLID. Pictures are shown scaled down, so
# finer steps would only make the files larger.
SOLID = 4
TRANSPARENT = 255
# Indices 1 to FELT_TONES are the felt under a lamp, from the lightest to the darkest.
FELT_TONES = 16


class Ink(IntEnum):
    FELT = 0
    TRAY = FELT_TONES + 1
    DARK = auto()
    LINE = auto()
    SOFT = auto()
    TEXT = auto()
    FACE = auto()
    EDGE = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    GOLD = auto()
    HINT = auto()
    CHOSEN = auto()
    GOOD = auto()
    BAD = auto()
    GOLD_FACE = auto()
    HINT_FACE = auto()
    CHOSEN_FACE = auto()
    GOOD_FACE = auto()
    BAD_FACE = auto()
    AMBER = auto()
    SILVER = auto()
    BRONZE = auto()


SUIT_INKS = (Ink.CLUBS, Ink.DIAMONDS, Ink.HEARTS, Ink.SPADES)
TINTS = {
    Ink.GOLD: Ink.GOLD_FACE,
    Ink.HINT: Ink.HINT_FACE,
    Ink.CHOSEN: Ink.CHOSEN_FACE,
    Ink.GOOD: Ink.GOOD_FACE,
    Ink.BAD: Ink.BAD_FACE,
}
_GROUNDS = (Ink.FELT, Ink.TRAY, Ink.DARK)
_SMOOTH_PAIRS = (
    *product((Ink.FACE, *TINTS.values()), SUIT_INKS),
    *product(_GROUNDS, (Ink.LINE, Ink.SOFT, Ink.TEXT, *TINTS)),
    *product((*_GROUNDS[:2], Ink.FACE, Ink.GOLD_FACE), (Ink.EDGE,)),
    *TINTS.items(),
    (Ink.FELT, Ink.TRAY),
    (Ink.FELT, Ink.DARK),
    (Ink.TRAY, Ink.DARK),
    (Ink.DARK, Ink.FACE),
    (Ink.TRAY, Ink.FACE),
)
# These inks meet only in emblems, and the palette has room for just one shade between each pair.
_HALF_SMOOTH_PAIRS = (
    *product(_GROUNDS, (Ink.AMBER, Ink.SILVER, Ink.BRONZE)),
    *product((Ink.FACE, Ink.AMBER, Ink.BAD, *SUIT_INKS), (Ink.GOLD,)),
    (Ink.FACE, Ink.AMBER),
)
_SHADES = (
    *((*pair, level) for pair in _SMOOTH_PAIRS for level in range(1, SOLID)),
    *((*pair, SOLID // 2) for pair in _HALF_SMOOTH_PAIRS),
)


@cache
def blends(ink: Ink) -> Pixels:
    """A table of the index that painting `ink` leaves: `table[index beneath, coverage]`."""
    table = np.full((256, SOLID + 1), ink, np.uint8)
    # Two inks with no shade between them do not blend: `ink` wins where it covers half or more.
    table[:, : (SOLID + 1) // 2] = np.arange(256)[:, np.newaxis]
    for index, (under, over, level) in enumerate(_SHADES, max(Ink) + 1):
        if over == ink:
            table[under, level] = index
        elif under == ink:
            table[over, SOLID - level] = index
    return table


@cache
def palette(look: Look) -> bytes:
    """Red, green and blue for each of the 256 indices."""
    inks = colours_of(look)
    shades = [_mix(inks[under], inks[over], level / SOLID) for under, over, level in _SHADES]
    felt, *others = (inks[ink] for ink in Ink)
    colours = [felt, *_felt_tones(look, inks), *others, *shades]
    return b"".join(colour.to_bytes(3) for colour in colours).ljust(3 * 256, b"\0")


def _felt_tones(look: Look, inks: dict[Ink, int]) -> list[int]:
    felt = inks[Ink.FELT]
    if look.high_contrast:
        return [felt] * FELT_TONES
    lit = int.from_bytes(bytes(round(channel * 1.16) for channel in felt.to_bytes(3)))
    shaded = _mix(felt, inks[Ink.DARK], 0.42)
    return [_mix(lit, shaded, tone / (FELT_TONES - 1)) for tone in range(FELT_TONES)]


def colours_of(look: Look) -> dict[Ink, int]:
    felt, dark, light = THEMES[look.theme]
    strong = look.high_contrast
    if strong:
        felt, dark, light = _mix(felt, 0, 0.6), 0x000000, 0xFFFFFF
    red, black = (0xD00018, 0x000000) if strong else (0xD5182E, 0x15171E)
    # Runs alternate red and black, so with four colours the two red suits stay light and warm,
    # and the two black suits dark and cool.
    four = (0x062070, 0xD05E00, 0xEE2438, black)
    suits = four if look.four_colour else (black, red, red, black)
    return {
        Ink.FELT: felt,
        Ink.TRAY: _mix(felt, dark, 0.5),
        Ink.DARK: dark,
        Ink.LINE: _mix(felt, light, 0.7 if strong else 0.32),
        Ink.SOFT: light,
        Ink.TEXT: 0xFFFFFF,
        Ink.FACE: 0xFFFFFF if strong else 0xFDFBF5,
        Ink.EDGE: 0x000000 if strong else _mix(dark, 0xB8B4A8, 0.62),
        **dict(zip(SUIT_INKS, suits, strict=True)),
        Ink.GOLD: 0xFFC83D,
        Ink.HINT: 0x3DBDFF,
        Ink.CHOSEN: 0xD98CFF,
        Ink.GOOD: 0x58E088,
        Ink.BAD: 0xFF7A6B,
        Ink.GOLD_FACE: 0xFFE592,
        Ink.HINT_FACE: 0xCDEBFF,
        Ink.CHOSEN_FACE: 0xF1DEFF,
        Ink.GOOD_FACE: 0xD2F7DC,
        Ink.BAD_FACE: 0xFFDFD9,
        Ink.AMBER: 0xE59A17,
        Ink.SILVER: 0xD3DAE4,
        Ink.BRONZE: 0xE0915A,
    }


def _mix(first: int, second: int, share: float) -> int:
    channels = zip(first.to_bytes(3), second.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * share) for a, b in channels))
