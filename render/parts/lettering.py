"""Lettering in the bundled font, fitted to the room it has."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from freecell.cards import SUIT_SYMBOLS, Suit
from render.parts import shapes
from render.parts.canvas import Canvas, Sprite
from render.parts.geometry import LABEL_HEIGHT
from render.parts.palette import Ink, Pixels

# Moves are written with these signs. The font lacks them, so they are drawn as shapes.
_SIGNS = (*SUIT_SYMBOLS, "→")
# Text is drawn and cached a word or a digit at a time, so a new title reuses cached pieces.
_PIECE = re.compile(r"[{0}]|[^{0}]{{1,40}}".format(r"\d " + "".join(_SIGNS)))
_LONGEST_TEXT = 200
_SMALLEST_SHARE = 0.7
_AS_EMOJI = "\ufe0f"
_NO_SUCH_CHARACTER = "\uffff"
# Roboto's metrics, as fractions of the font size.
_CAPITAL_HEIGHT = 0.711
_ASCENT = 0.95
_DESCENT = 0.25

_PILL_TEXT_SIZE = 26
_PILL_PADDING = 14


class FittedText(NamedTuple):
    """Text that has been measured."""

    pieces: list[str]
    size: int
    width: int


def can_draw(text: str) -> bool:
    """Whether every character is in the font, or is a suit or an arrow, which are drawn."""
    return all(map(_in_font, _tidy(text)))


def drawable_name(name: str, fallback: str = "") -> str:
    """The name with fancy letters made plain and emoji dropped.

    Returns `fallback` if the font lacks more than a third of the name's letters.
    """
    name = _tidy(name)[:_LONGEST_TEXT]
    plain = "".join(c if _in_font(c) else unicodedata.normalize("NFKC", c) for c in name)
    kept = _tidy("".join(filter(_in_font, plain)))
    letters = sum(map(str.isalnum, kept))
    # A few letters from another script are usually decoration, so the name can do without them.
    return kept if kept and 3 * letters >= 2 * sum(map(str.isalnum, plain)) else fallback


def fit(text: str, size: int, room: int) -> FittedText:
    """Fit the text on one line of `room` pixels: shrink it, and if need be cut it short."""
    text = _tidy(text)[:_LONGEST_TEXT]
    smallest = round(size * _SMALLEST_SHARE)
    line = _measure(text, size)
    while line.width > room and line.size > smallest:
        line = _measure(text, max(min(line.size * room // line.width, line.size - 1), smallest))
    while line.width > room and text:
        text = text[: min(len(text) * room // line.width, len(text) - 1)].rstrip()
        line = _measure(text + "…" if text else "", line.size)
    return line


def write(
    canvas: Canvas,
    line: FittedText,
    x: int,
    y: int,
    ink: Ink,
    ground: Ink,
    align: Literal["left", "centre", "right"] = "centre",
) -> None:
    """Write with the capitals centred on `y`. The area must be plain `ground`: text is opaque."""
    x -= {"left": 0, "centre": line.width // 2, "right": line.width}[align]
    y += round(line.size * _CAPITAL_HEIGHT / 2) - round(line.size * _ASCENT)
    for piece in line.pieces:
        if piece != " ":
            canvas.paste(_sprite(piece, line.size, ink, ground), x, y)
        x += _width(piece, line.size)


@lru_cache(maxsize=128)
def text_mask(text: str, size: int, widest: int) -> Pixels:
    """A mask that starts at the top of the capitals, squeezed to be no wider than `widest`."""
    large = _image(text, 3 * size)
    left, _, right, bottom = large.getbbox() or (0, 0, *large.size)
    top = round(3 * size * (_ASCENT - _CAPITAL_HEIGHT)) - 3
    shape = min((right - left) // 3, widest), (bottom - top) // 3
    return shapes.coverage(large.resize(shape, Image.Resampling.BOX, (left, top, right, bottom)))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace(_AS_EMOJI, "").split())


def _measure(text: str, size: int) -> FittedText:
    pieces = _PIECE.findall(text)
    return FittedText(pieces, size, sum(_width(piece, size) for piece in pieces))


@lru_cache(maxsize=4096)
def _width(piece: str, size: int) -> int:
    if piece in _SIGNS:
        return _sign(piece, size).width + 2
    font = _font(size)
    left, _, right, _ = font.getbbox(piece)
    return max(round(max(font.getlength(piece), right) - min(left, 0)), 1)


@lru_cache(maxsize=384)
def _sprite(piece: str, size: int, ink: Ink, ground: Ink) -> Sprite:
    image = _image(piece, size)
    canvas = Canvas(image.width, image.height, ground)
    canvas.paint(shapes.coverage(image), ink, 0, 0)
    return canvas.sprite()


def _image(piece: str, size: int) -> Image.Image:
    font, ascent = _font(size), round(size * _ASCENT)
    image = Image.new("L", (_width(piece, size), ascent + round(size * _DESCENT)))
    if piece in _SIGNS:
        sign = _sign(piece, size)
        image.paste(sign, (1, ascent - sign.height))
        return image
    overhang = -min(font.getbbox(piece)[0], 0)
    ImageDraw.Draw(image).text((overhang, ascent), piece, 255, font, anchor="ls")
    return image


def _sign(piece: str, size: int) -> Image.Image:
    height = round(size * _CAPITAL_HEIGHT) + 1
    if piece in SUIT_SYMBOLS:
        return shapes.greyscale(shapes.pip(Suit(SUIT_SYMBOLS.index(piece)), height))
    return shapes.greyscale(shapes.right_arrow(height))


@lru_cache(maxsize=1024)
def _in_font(character: str) -> bool:
    return character == " " or _image(character, 24) != _image(_NO_SUCH_CHARACTER, 24)


@lru_cache(maxsize=48)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so pictures are the same on every host.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _font_file() -> bytes:
    return (resources.files("render") / "fonts" / "Roboto-Bold.ttf").read_bytes()


@lru_cache(maxsize=256)
def pill(text: str, ink: Ink | None, ground: Ink, room: int) -> Sprite:
    """A badge or a place's label: text on a rounded box of `ink`, or bare text if that is None."""
    line = fit(text, _PILL_TEXT_SIZE, room - 2 * _PILL_PADDING)
    canvas = Canvas(line.width + 2 * _PILL_PADDING, LABEL_HEIGHT, ground)
    if ink is None:
        write(canvas, line, canvas.width // 2, LABEL_HEIGHT // 2, Ink.TEXT, ground)
    else:
        canvas.paint(shapes.box(canvas.width, LABEL_HEIGHT, LABEL_HEIGHT // 2), ink, 0, 0)
        write(canvas, line, canvas.width // 2, LABEL_HEIGHT // 2, Ink.DARK, ink)
    return canvas.sprite()
