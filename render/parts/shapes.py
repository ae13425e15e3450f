"""Boxes, suits and signs as masks, which say how far ink covers each pixel.

Masks are cached and shared, so a caller must never write to one.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from freecell.cards import Suit
from render.parts.palette import SOLID, Pixels

Point = tuple[float, float]
Outline = Sequence[Point]

_OVERSAMPLING = 4
_COVERAGE_OF_GREY = [round(grey * SOLID / 255) for grey in range(256)]


def coverage(image: Image.Image) -> Pixels:
    """A greyscale image as a mask."""
    return np.asarray(image.point(_COVERAGE_OF_GREY))


def greyscale(mask: Pixels) -> Image.Image:
    return Image.fromarray(mask * np.uint8(255 // SOLID))


def turned(mask: Pixels, degrees: float, scale: float = 1) -> Pixels:
    """The mask scaled, and turned anticlockwise about its centre, grown to fit."""
    image = greyscale(np.pad(mask, 2))
    size = round(image.width * scale), round(image.height * scale)
    image = image.resize(size, Image.Resampling.BICUBIC)
    return coverage(image.rotate(degrees, Image.Resampling.BILINEAR, expand=True))


@lru_cache(maxsize=64)
def box(width: int, height: int, radius: int) -> Pixels:
    """A rectangle with round corners."""
    radius = min(radius, width // 2, height // 2)
    corners = filled(2 * radius, 2 * radius, circle(0.5, 0.5, 0.5))
    mask = np.full((height, width), SOLID, np.uint8)
    for rows in (np.s_[:radius], np.s_[-radius:]):
        for columns in (np.s_[:radius], np.s_[-radius:]):
            mask[rows, columns] = corners[rows, columns]
    return mask


@lru_cache(maxsize=32)
def frame(width: int, height: int, radius: int, line: int, *, dashed: bool = False) -> Pixels:
    """The border of a box. Dashes are spaced so that every corner has one."""
    inside = np.pad(box(width - 2 * line, height - 2 * line, radius - line), line)
    mask = box(width, height, radius) - np.minimum(inside, box(width, height, radius))
    if dashed:
        for side in (mask, mask.T):
            dashes = max(round(len(side) / 26), 2)
            for dash in range(dashes):
                middle = round(4 + (len(side) - 8) * (dash + 0.5) / dashes)
                side[middle - 4 : middle + 4] = 0
    return mask


@lru_cache(maxsize=64)
def pip(suit: Suit, height: int) -> Pixels:
    return filled(round(height * pip_width(suit)), height, *pip_outlines(suit))


def pip_width(suit: Suit) -> float:
    """As a share of its height."""
    return 1 if suit is Suit.CLUBS else 0.94


def pip_outlines(suit: Suit) -> list[Outline]:
    stem = curve((0.5, 0.55), (0.48, 0.8), (0.44, 0.92), (0.3, 1), (0.4, 1), (0.45, 1), (0.5, 1))
    heart = curve(
        (0.5, 0.24), (0.42, -0.08), (0, -0.04), (0, 0.31), (0, 0.56), (0.33, 0.74), (0.5, 1)
    )
    spade = curve((0.5, 0), (0.34, 0.22), (0, 0.36), (0, 0.6), (0, 0.86), (0.38, 0.9), (0.5, 0.62))
    diamond = curve(
        (0.5, 0), (0.38, 0.18), (0.22, 0.36), (0.04, 0.5), (0.22, 0.64), (0.38, 0.82), (0.5, 1)
    )
    leaves = [circle(x, y, 0.225) for x, y in ((0.5, 0.225), (0.225, 0.6), (0.775, 0.6))]
    outlines = {
        Suit.CLUBS: [*leaves, circle(0.5, 0.5, 0.12), mirrored(stem)],
        Suit.DIAMONDS: [mirrored(diamond)],
        Suit.HEARTS: [mirrored(heart)],
        Suit.SPADES: [mirrored(spade), mirrored(stem)],
    }
    return outlines[suit]


@lru_cache(maxsize=8)
def arrowhead(width: int, height: int) -> Pixels:
    """A triangle that points up."""
    return filled(width, height, [(0.5, 0), (1, 1), (0, 1)])


@lru_cache(maxsize=8)
def right_arrow(height: int) -> Pixels:
    shaft = rectangle(0, 0.4, 0.6, 0.6)
    return filled(height * 5 // 4, height, shaft, [(0.55, 0.1), (1, 0.5), (0.55, 0.9)])


@lru_cache(maxsize=8)
def tick(size: int) -> Pixels:
    outline = [(0, 0.55), (0.15, 0.4), (0.36, 0.6), (0.85, 0.1), (1, 0.25), (0.36, 0.9)]
    return filled(size, size, outline)


@lru_cache(maxsize=8)
def cross(size: int) -> Pixels:
    bar = [(0.06, 0.21), (0.21, 0.06), (0.94, 0.79), (0.79, 0.94)]
    return filled(size, size, bar, flipped(bar))


@lru_cache(maxsize=16)
def sparkle(size: int) -> Pixels:
    """A star of four points."""
    half = [(0.5, 0), (0.38, 0.38), (0, 0.5), (0.38, 0.62), (0.5, 1)]
    return filled(size, size, mirrored(half))


def disc(size: int) -> Pixels:
    return box(size, size, size // 2)


def polyline(width: int, height: int, points: Outline, thickness: int) -> Pixels:
    """A line through points that are given in pixels, with round joints and ends."""
    image = Image.new("L", (2 * width, 2 * height))
    draw = ImageDraw.Draw(image)
    doubled = [(2 * x, 2 * y) for x, y in points]
    draw.line(doubled, 255, 2 * thickness)
    for x, y in doubled:
        draw.ellipse((x - thickness, y - thickness, x + thickness - 1, y + thickness - 1), 255)
    return coverage(image.reduce(2))


def filled(width: int, height: int, *outlines: Outline) -> Pixels:
    """A mask of the filled outlines, which are given in the unit square and stretched to fit."""
    image = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    draw = ImageDraw.Draw(image)
    for outline in outlines:
        draw.polygon([(x * (image.width - 1), y * (image.height - 1)) for x, y in outline], 255)
    return coverage(image.reduce(_OVERSAMPLING))


def circle(x: float, y: float, radius: float) -> Outline:
    angles = (math.tau * step / 48 for step in range(48))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def flipped(outline: Outline) -> Outline:
    return [(1 - x, y) for x, y in outline]


def curve(*points: Point) -> Outline:
    """Cubic Béziers end to end: a start, then two handles and an end for each."""
    return [
        _bezier(points[start : start + 4], step / 16)
        for start in range(0, len(points) - 1, 3)
        for step in range(17)
    ]


def _bezier(points: Outline, t: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points)]
    return points[0]


def mirrored(half: Outline) -> Outline:
    return [*half, *reversed(flipped(half))]
