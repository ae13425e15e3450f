"""Words on a lozenge: badges, and the labels of places."""

from functools import lru_cache

from render import shapes
from render.canvas import Canvas, Sprite
from render.geometry import LABEL_HEIGHT
from render.lettering import fit, write
from render.palette import Ink

_SIZE = 26
_PADDING = 14


@lru_cache(maxsize=256)
def pill(text: str, ink: Ink | None, ground: Ink, room: int) -> Sprite:
    """With no ink there is no lozenge, and the words lie on the ground."""
    line = fit(text, _SIZE, room - 2 * _PADDING)
    canvas = Canvas(line.width + 2 * _PADDING, LABEL_HEIGHT, ground)
    if ink is None:
        write(canvas, line, canvas.width // 2, LABEL_HEIGHT // 2, Ink.TEXT, ground)
    else:
        canvas.paint(shapes.box(canvas.width, LABEL_HEIGHT, LABEL_HEIGHT // 2), ink, 0, 0)
        write(canvas, line, canvas.width // 2, LABEL_HEIGHT // 2, Ink.DARK, ink)
    return canvas.sprite()
