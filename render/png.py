"""A canvas as a PNG file. Pillow's encoder takes several times as long over the same pixels."""

import struct
import zlib

from isal import isal_zlib

from render.canvas import Canvas
from render.look import Look
from render.palette import palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED = 3
_DEFLATE_LEVEL = 1
# zlib gives up the GIL to checksum more than this at once.
_BYTES_UNDER_GIL = 5 * 1024


def encode(canvas: Canvas, look: Look) -> bytes:
    header = struct.pack(">IIBB3x", canvas.width, canvas.height, _BIT_DEPTH, _INDEXED)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", header),
            _chunk(b"PLTE", palette(look)),
            _chunk(b"IDAT", isal_zlib.compress(canvas.rows, _DEFLATE_LEVEL)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(kind)
    for start in range(0, len(data), _BYTES_UNDER_GIL):
        checksum = zlib.crc32(data[start : start + _BYTES_UNDER_GIL], checksum)
    return len(data).to_bytes(4) + kind + data + checksum.to_bytes(4)
