"""The bar across the top of every picture."""

from render.canvas import Canvas
from render.captions import Badge
from render.card_marks import TONE_INKS
from render.geometry import HEADER_HEIGHT, MARGIN, WIDTH
from render.lettering import fit, write
from render.palette import Ink
from render.pills import pill

_GAP = 16
_MIDDLE = 47


def draw_header(canvas: Canvas, title: str, detail: str = "", badge: Badge | None = None) -> None:
    canvas.fill(Ink.DARK, 0, 0, WIDTH, HEADER_HEIGHT)
    middle, left, right = _MIDDLE, MARGIN, WIDTH - MARGIN
    if badge is not None:
        sprite = pill(badge.text, TONE_INKS[badge.tone], Ink.DARK, 240)
        canvas.paste(sprite, right - sprite.width, middle - sprite.height // 2)
        right -= sprite.width + _GAP
    # The detail takes what the title leaves, but may always have two fifths.
    room = right - left - _GAP
    aside = fit(detail, 27, max(room - fit(title, 31, room).width, room * 2 // 5))
    write(canvas, aside, right, middle, Ink.SOFT, Ink.DARK, "right")
    write(canvas, fit(title, 31, room - aside.width), left, middle, Ink.TEXT, Ink.DARK, "left")
