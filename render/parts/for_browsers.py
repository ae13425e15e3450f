"""The pictures' colours and emblems as CSS and SVG, so that the table looks like them."""

from collections.abc import Iterable
from itertools import pairwise

from freecell.cards import RANK_LETTERS, SUIT_LETTERS, Suit
from render.parts.cards import court_outlines
from render.parts.emblems import badge_drawing
from render.parts.look import Look
from render.parts.palette import Ink, colours_of
from render.parts.shapes import Outline, pip_outlines, pip_width

_UNITS = 200


def css_colours(look: Look) -> dict[str, str]:
    """By names such as `felt` and `hint-face`."""
    inks = colours_of(look).items()
    return {_css_name(ink): f"#{colour:06x}" for ink, colour in inks}


def svg_symbols() -> str:
    """`pip-C` for each suit, and `court-K` for each court card with its gold of class `trim`."""
    symbols = []
    for suit in Suit:
        width = pip_width(suit)
        body = _path(pip_outlines(suit), width)
        symbols.append(_symbol(f"pip-{SUIT_LETTERS[suit]}", 0, width, body))
    for letter in "JQK":
        emblem, trim, _ = court_outlines(RANK_LETTERS.index(letter) + 1)
        body = f'<g class="trim">{_path(trim)}</g>{_path(emblem)}'
        symbols.append(_symbol(f"court-{letter}", -0.125, 1.25, body))
    return "".join(symbols)


def badge_paths(key: str, *, earned: bool) -> list[tuple[str, str]]:
    """Each layer's colour, as `css_colours` names it, and its path in a square of 200."""
    layers = badge_drawing(key, earned=earned)
    return [(_css_name(ink), _path_data(outlines)) for ink, outlines in layers]


def _css_name(ink: Ink) -> str:
    return ink.name.lower().replace("_", "-")


def _symbol(name: str, left: float, width: float, body: str) -> str:
    box = f"{left * _UNITS:.0f} 0 {width * _UNITS:.0f} {_UNITS}"
    return f'<symbol id="{name}" viewBox="{box}" overflow="visible">{body}</symbol>'


def _path(outlines: Iterable[Outline], width: float = 1) -> str:
    """All in one element, since a browser copies a symbol's elements for every card."""
    return f'<path d="{_path_data(outlines, width)}"/>'


def _path_data(outlines: Iterable[Outline], width: float = 1) -> str:
    polygons = (
        " ".join(f"{x * width * _UNITS:.0f},{y * _UNITS:.0f}" for x, y in _clockwise(outline))
        for outline in outlines
    )
    return f"M{'zM'.join(polygons)}z"


def _clockwise(outline: Outline) -> Outline:
    """Where outlines that run opposite ways overlap, a path would have a hole."""
    area = sum(x * v - u * y for (x, y), (u, v) in pairwise([*outline, outline[0]]))
    return outline if area > 0 else outline[::-1]
