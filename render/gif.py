"""Canvases as a looping GIF, a frame at a time, where Pillow's `save` would keep them all."""

import struct
import time
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from render.canvas import Canvas
from render.look import Look
from render.palette import TRANSPARENT, Pixels, palette

_GLOBAL_PALETTE_OF_256 = 0xF7
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_FRAME = 1
_PAUSE_SECONDS = 0.0003
TRAILER = b";"


def header(width: int, height: int, look: Look) -> bytes:
    screen = struct.pack("<HHB2x", width, height, _GLOBAL_PALETTE_OF_256)
    return b"GIF89a" + screen + palette(look) + _LOOP_FOREVER


def frames(canvases: Iterable[tuple[Canvas, int]]) -> Iterator[bytes]:
    """Encode each canvas, shown for so many milliseconds, as its change from the one before.

    Pillow holds the GIL while it encodes a frame, so other threads get a turn on each side.
    """
    before = None
    for canvas, milliseconds in canvases:
        pixels = canvas.pixels
        patch, corner = (pixels, (0, 0)) if before is None else _change(before, pixels)
        time.sleep(_PAUSE_SECONDS)
        blocks = GifImagePlugin.getdata(
            Image.fromarray(patch),
            corner,
            duration=milliseconds,
            transparency=TRANSPARENT,
            disposal=_KEEP_FRAME,
        )
        time.sleep(_PAUSE_SECONDS)
        yield b"".join(blocks)
        before = pixels


def _change(before: Pixels, after: Pixels) -> tuple[Pixels, tuple[int, int]]:
    changed = before != after
    if not changed.any():
        return after[:1, :1], (0, 0)
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = np.where(changed[box], after[box], np.uint8(TRANSPARENT))
    return patch, (int(columns[0]), int(rows[0]))
