"""The table's icon, for a phone's home screen."""

import io
from functools import cache

from PIL import Image, ImageDraw

from render.parts.look import Look
from render.parts.palette import Ink, colours_of

# It is drawn this many times too large, and so gets smooth edges.
_OVERSIZE = 3


@cache
def icon_png(size: int) -> bytes:
    """A card on felt, within the circle that a phone may cut out of it."""
    inks = {ink: f"#{colour:06x}" for ink, colour in colours_of(Look()).items()}
    image = Image.new("RGB", (size * _OVERSIZE,) * 2, inks[Ink.FELT])
    pen, unit = ImageDraw.Draw(image), size * _OVERSIZE / 32
    pen.rounded_rectangle([each * unit for each in (9, 6, 23, 26)], 2 * unit, inks[Ink.FACE])
    corners = (16, 10), (20.5, 16), (16, 22), (11.5, 16)
    pen.polygon([(x * unit, y * unit) for x, y in corners], inks[Ink.DIAMONDS])
    file = io.BytesIO()
    image.reduce(_OVERSIZE).quantize(16).save(file, "PNG", optimize=True)
    return file.getvalue()
