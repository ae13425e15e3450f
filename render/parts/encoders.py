"""Canvases as PNG and GIF files.

Neither is left to Pillow's `save`: for a PNG it takes several times as long over the same pixels,
and for a GIF it keeps every frame in memory.
"""

import struct
import time
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
from isal import isal_zlib
from PIL import Image

from render.parts.canvas import Canvas
from render.parts.look import Look
from render.parts.palette import TRANSPARENT, Pixels, palette

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED = 3
_DEFLATE_LEVEL = 1
# zlib releases the GIL when it checksums more than this at once, and getting the GIL back from a
# busy event loop takes longer than the checksum.
_BYTES_UNDER_GIL = 5 * 1024

_GLOBAL_PALETTE_OF_256 = 0xF7
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_CONTROL = b"!\xf9\x04"
_KEEP_FRAME_WITH_HOLES = 0b101
_IMAGE = b","
_SCREEN_BYTES = 13
_DESCRIPTOR_BYTES = 10
_PAUSE_SECONDS = 0.0003
GIF_TRAILER = b";"


def encode_png(canvas: Canvas, look: Look) -> bytes:
    header = struct.pack(">IIBB3x", canvas.width, canvas.height, _BIT_DEPTH, _INDEXED)
    return b"".join(
        (
            _PNG_SIGNATURE,
            _png_chunk(b"IHDR", header),
            _png_chunk(b"PLTE", palette(look)),
            _png_chunk(b"IDAT", isal_zlib.compress(canvas.rows, _DEFLATE_LEVEL)),
            _png_chunk(b"IEND", b""),
        )
    )


def _png_chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(kind)
    for start in range(0, len(data), _BYTES_UNDER_GIL):
        checksum = zlib.crc32(data[start : start + _BYTES_UNDER_GIL], checksum)
    return len(data).to_bytes(4) + kind + data + checksum.to_bytes(4)


def gif_header(width: int, height: int, look: Look) -> bytes:
    screen = struct.pack("<HHB2x", width, height, _GLOBAL_PALETTE_OF_256)
    return b"GIF89a" + screen + palette(look) + _LOOP_FOREVER


def gif_frames(canvases: Iterable[tuple[Canvas, int]]) -> Iterator[bytes]:
    """Encode each canvas, shown for so many milliseconds, as its change from the one before.

    Pillow holds the GIL while it encodes a frame, so a short sleep before each frame lets other
    threads run.
    """
    before = None
    for canvas, milliseconds in canvases:
        pixels = canvas.pixels
        patch, corner = (pixels, (0, 0)) if before is None else _change(before, pixels)
        time.sleep(_PAUSE_SECONDS)
        control = struct.pack("<BHBx", _KEEP_FRAME_WITH_HOLES, milliseconds // 10, TRANSPARENT)
        descriptor = struct.pack("<4Hx", *corner, *patch.shape[::-1])
        yield b"".join((_CONTROL, control, _IMAGE, descriptor, _compressed(patch)))
        before = pixels


def _compressed(patch: Pixels) -> bytes:
    """The pixels compressed with LZW, which Pillow offers only as part of a whole GIF file."""
    file = BytesIO()
    Image.fromarray(patch).save(file, "GIF", optimize=False, interlace=False)
    data = file.getvalue()
    at = _SCREEN_BYTES + _palette_bytes(data[_SCREEN_BYTES - 3])
    while data[at : at + 1] != _IMAGE:
        # Skip an extension: two bytes, and then blocks that each start with their length.
        at += 2
        while data[at]:
            at += data[at] + 1
        at += 1
    at += _DESCRIPTOR_BYTES
    return data[at + _palette_bytes(data[at - 1]) : -len(GIF_TRAILER)]


def _palette_bytes(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _change(before: Pixels, after: Pixels) -> tuple[Pixels, tuple[int, int]]:
    """The box around all changed pixels, with the rest transparent, and its top left corner."""
    changed = before != after
    if not changed.any():
        return after[:1, :1], (0, 0)
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = np.where(changed[box], after[box], np.uint8(TRANSPARENT))
    return patch, (int(columns[0]), int(rows[0]))
