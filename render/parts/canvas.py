"""A surface of palette indices, and the ways to put something on it."""

import copy
from typing import NamedTuple, Self

import numpy as np

from render.parts.palette import Ink, Pixels, blends

# NumPy releases the GIL when it copies more items than this. Copies are kept smaller, because
# getting the GIL back from a busy event loop takes far longer than the copy.
_ITEMS_UNDER_GIL = 500

# Masks of one size, each with its ink, in the order in which they are painted.
Layers = tuple[tuple[Pixels, Ink], ...]


class Sprite(NamedTuple):
    """An opaque rectangle, row after row. Sprites of one width stack by joining their data."""

    width: int
    data: bytes

    @property
    def height(self) -> int:
        return len(self.data) // self.width

    @property
    def pixels(self) -> Pixels:
        return np.frombuffer(self.data, np.uint8).reshape(-1, self.width)


class Canvas:
    """A picture being drawn, with one palette index for each pixel.

    `rows` has PNG's layout, a zero byte before each row, so that it can be compressed as it is.
    """

    def __init__(self, width: int, height: int, ground: Ink) -> None:
        self.width = width
        self.height = height
        self.rows = bytearray(b"\0" + bytes([ground]) * width) * height

    @property
    def pixels(self) -> Pixels:
        return np.frombuffer(self.rows, np.uint8).reshape(self.height, -1)[:, 1:]

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.rows = self.rows.copy()
        return twin

    def sprite(self) -> Sprite:
        return Sprite(self.width, self.pixels.tobytes())

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        """Copy a sprite, which must lie wholly on the canvas. This is much faster than `paint`."""
        stride = self.width + 1
        # Each row is one NumPy item, so that most sprites are copied in a single step.
        source = np.frombuffer(sprite.data, f"V{sprite.width}")
        target = np.ndarray(source.shape, source.dtype, self.rows, y * stride + x + 1, (stride,))
        for row in range(0, len(source), _ITEMS_UNDER_GIL):
            target[row : row + _ITEMS_UNDER_GIL] = source[row : row + _ITEMS_UNDER_GIL]

    def fill(self, ink: Ink, x: int, y: int, width: int, height: int) -> None:
        if width > 0 and height > 0:
            self.paste(Sprite(width, bytes([ink]) * (width * height)), x, y)

    def paint(self, mask: Pixels, ink: Ink, x: int, y: int) -> None:
        """Blend in the ink as far as the mask covers each pixel, clipped to the canvas."""
        area, mask = self._overlap(mask, x, y)
        area[...] = blends(ink)[area, mask]

    def paint_centred(self, mask: Pixels, ink: Ink, x: int, y: int) -> None:
        self.paint(mask, ink, x - mask.shape[1] // 2, y - mask.shape[0] // 2)

    def paint_layers(self, layers: Layers, x: int, y: int) -> None:
        """Paint each layer in turn, centred on (x, y)."""
        for mask, ink in layers:
            self.paint_centred(mask, ink, x, y)

    def overlay(self, pixels: Pixels, x: int, y: int) -> None:
        """Copy `pixels`, treating their felt as transparent, clipped to the canvas."""
        area, pixels = self._overlap(pixels, x, y)
        np.copyto(area, pixels, where=pixels != Ink.FELT)

    def _overlap(self, pixels: Pixels, x: int, y: int) -> tuple[Pixels, Pixels]:
        """The part of the canvas that `pixels` would cover, and the part of them that covers it."""
        pixels = pixels[max(-y, 0) : max(self.height - y, 0), max(-x, 0) : max(self.width - x, 0)]
        x, y = max(x, 0), max(y, 0)
        return self.pixels[y : y + pixels.shape[0], x : x + pixels.shape[1]], pixels
