"""The drawings of emblems, for highlights and badges."""

import math
from collections.abc import Callable
from functools import partial

from freecell.cards import Suit
from render.parts import shapes
from render.parts.canvas import Layers
from render.parts.palette import Ink
from render.parts.shapes import Outline, circle, curve, flipped, mirrored, pip_outlines, rectangle

# Outlines in the unit square with their inks, in the order in which they are painted.
Drawing = list[tuple[Ink, list[Outline]]]


def layers_of(drawing: Drawing, size: int) -> Layers:
    return tuple((shapes.filled(size, size, *outlines), ink) for ink, outlines in drawing)


def star_outline(x: float, y: float, outer: float, inner: float, points: int) -> Outline:
    corners = ((math.pi * n / points, inner if n % 2 else outer) for n in range(2 * points))
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in corners]


def cup(metal: Ink) -> Drawing:
    bowl = curve(
        *((0.5, 0.04), (0.4, 0.04), (0.3, 0.04), (0.21, 0.04)),
        *((0.19, 0.4), (0.28, 0.58), (0.44, 0.64)),
        *((0.46, 0.74), (0.42, 0.8), (0.33, 0.83)),
        *((0.4, 0.83), (0.45, 0.83), (0.5, 0.83)),
    )
    handle = [
        *curve((0.24, 0.12), (-0.08, 0.04), (-0.04, 0.48), (0.32, 0.54)),
        *curve((0.3, 0.47), (0.05, 0.42), (0.02, 0.14), (0.24, 0.19)),
    ]
    trim = Ink.AMBER if metal is Ink.GOLD else metal
    foot = rectangle(0.25, 0.86, 0.75, 0.97)
    return [(trim, [handle, flipped(handle), foot]), (metal, [mirrored(bowl)])]


def medal(metal: Ink) -> Drawing:
    ribbon = [(0.28, 0.6), (0.5, 0.7), (0.36, 1), (0.28, 0.88), (0.14, 0.9)]
    return [
        (Ink.BAD, [ribbon, flipped(ribbon)]),
        (metal, [star_outline(0.5, 0.4, 0.4, 0.345, 16)]),
        (Ink.DARK, [circle(0.5, 0.4, 0.3)]),
        (metal, [circle(0.5, 0.4, 0.283)]),
    ]


def swords() -> Drawing:
    blade = [(0.04, 0.04), (0.2, 0.07), (0.78, 0.66), (0.66, 0.78), (0.07, 0.2)]
    guard = [(0.54, 0.82), (0.82, 0.54), (0.89, 0.61), (0.61, 0.89)]
    grip = [(0.72, 0.79), (0.79, 0.72), (0.93, 0.86), (0.86, 0.93)]
    hilt = [guard, grip, circle(0.91, 0.91, 0.065)]
    return [(Ink.SILVER, [blade, flipped(blade)]), (Ink.GOLD, [*hilt, *map(flipped, hilt)])]


def star() -> Drawing:
    outline = star_outline(0.5, 0.54, 0.52, 0.24, 5)
    facets = [[(0.5, 0.54), outline[n], outline[n + 1]] for n in range(0, 10, 2)]
    return [(Ink.GOLD, [outline]), (Ink.AMBER, list(facets))]


def crown() -> Drawing:
    body = mirrored([(0.5, 0.16), (0.31, 0.5), (0.07, 0.3), (0.16, 0.76), (0.5, 0.76)])
    balls = [circle(x, y, 0.068) for x, y in ((0.5, 0.14), (0.07, 0.28), (0.93, 0.28))]
    jewel = mirrored([(0.5, 0.44), (0.42, 0.56), (0.5, 0.68)])
    return [
        (Ink.GOLD, [body, *balls]),
        (Ink.AMBER, [rectangle(0.15, 0.76, 0.85, 0.89)]),
        (Ink.HEARTS, [jewel]),
    ]


def golf_flag() -> Drawing:
    def oval(across: float, down: float) -> Outline:
        return [(0.48 + x * across, 0.84 + y * down) for x, y in circle(0, 0, 1)]

    return [
        (Ink.GOOD, [oval(0.46, 0.15)]),
        (Ink.DARK, [[(x - 0.08, y) for x, y in oval(0.15, 0.055)]]),
        (Ink.BAD, [[(0.42, 0.03), (0.92, 0.23), (0.42, 0.45)]]),
        (Ink.TEXT, [rectangle(0.365, 0.01, 0.435, 0.86), circle(0.7, 0.79, 0.075)]),
    ]


def gem() -> Drawing:
    stone = mirrored([(0.5, 0.12), (0.23, 0.12), (0.02, 0.39), (0.5, 0.94)])
    facet = [(0.23, 0.12), (0.32, 0.39), (0.02, 0.39)]
    lit = [mirrored([(0.5, 0.12), (0.32, 0.39), (0.5, 0.94)]), facet, flipped(facet)]
    return [(Ink.HINT, [stone]), (Ink.HINT_FACE, lit)]


def flame() -> Drawing:
    outer = curve(
        *((0.48, 0), (0.54, 0.22), (0.34, 0.3), (0.33, 0.48)),
        *((0.27, 0.44), (0.24, 0.38), (0.24, 0.3)),
        *((0.02, 0.6), (0.14, 1), (0.5, 1)),
        *((0.98, 1), (1, 0.36), (0.48, 0)),
    )
    inner = curve(
        *((0.53, 0.44), (0.5, 0.62), (0.33, 0.66), (0.33, 0.8)),
        *((0.34, 1), (0.7, 1), (0.7, 0.78)),
        *((0.7, 0.64), (0.62, 0.54), (0.53, 0.44)),
    )
    return [(Ink.BAD, [outer]), (Ink.GOLD, [inner])]


def mountain() -> Drawing:
    snow = [(0.42, 0.08), (0.6, 0.42), (0.5, 0.37), (0.42, 0.47), (0.34, 0.37), (0.245, 0.42)]
    return [
        (Ink.CHOSEN, [[(0.72, 0.36), (1, 0.9), (0.44, 0.9)]]),
        (Ink.HINT, [[(0.42, 0.08), (0.85, 0.9), (0, 0.9)]]),
        (Ink.TEXT, [snow]),
    ]


def bulb() -> Drawing:
    neck = mirrored([(0.5, 0.5), (0.26, 0.54), (0.37, 0.74), (0.5, 0.74)])
    cap = [rectangle(0.37, 0.78, 0.63, 0.86), rectangle(0.41, 0.89, 0.59, 0.97)]
    return [(Ink.GOLD, [circle(0.5, 0.34, 0.31), neck]), (Ink.SILVER, cap)]


def _placed(outline: Outline, x: float, y: float, size: float, turn: float = 0) -> Outline:
    """Shrunk to that size about the middle of the square, turned clockwise, and put at x, y."""
    cos, sin = size * math.cos(turn), size * math.sin(turn)
    centred = ((u - 0.5, v - 0.5) for u, v in outline)
    return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in centred]


def _shrunk(drawing: Drawing, x: float, y: float, size: float, turn: float = 0) -> Drawing:
    return [(ink, [_placed(each, x, y, size, turn) for each in parts]) for ink, parts in drawing]


def _arc(outer: float, inner: float, start: float, end: float) -> Outline:
    """Part of a ring about the middle, between two shares of a turn from the top."""
    turns = [math.tau * (start + (end - start) * step / 24) for step in range(25)]
    edges = ((outer, turns), (inner, turns[::-1]))
    return [(0.5 + r * math.sin(t), 0.5 - r * math.cos(t)) for r, each in edges for t in each]


def _card(suit: Suit = Suit.HEARTS) -> Drawing:
    ink = Ink.HEARTS if suit in {Suit.HEARTS, Suit.DIAMONDS} else Ink.SPADES
    return [
        (Ink.DARK, [rectangle(0.15, 0.02, 0.85, 0.98)]),
        (Ink.FACE, [rectangle(0.18, 0.05, 0.82, 0.95)]),
        *_shrunk([(ink, pip_outlines(suit))], 0.5, 0.5, 0.46),
    ]


def _fan() -> Drawing:
    places = (
        (Suit.CLUBS, 0.3, 0.54, -0.35),
        (Suit.DIAMONDS, 0.5, 0.47, 0),
        (Suit.SPADES, 0.7, 0.54, 0.35),
    )
    return [part for suit, x, y, turn in places for part in _shrunk(_card(suit), x, y, 0.66, turn)]


def _castle() -> Drawing:
    battlements = [rectangle(x, 0.3, x + 0.16, 0.44) for x in (0.12, 0.42, 0.72)]
    return [
        (
            Ink.SILVER,
            [rectangle(0.12, 0.42, 0.88, 0.94), *battlements, rectangle(0.48, 0.02, 0.52, 0.3)],
        ),
        (Ink.BAD, [[(0.52, 0.02), (0.8, 0.11), (0.52, 0.2)]]),
        (Ink.DARK, [rectangle(0.39, 0.72, 0.61, 0.94), circle(0.5, 0.72, 0.11)]),
    ]


def _four_suits() -> Drawing:
    places = {
        Suit.SPADES: (0.26, 0.26),
        Suit.HEARTS: (0.74, 0.26),
        Suit.DIAMONDS: (0.26, 0.74),
        Suit.CLUBS: (0.74, 0.74),
    }
    return [
        (
            Ink.TEXT if x == y else Ink.BAD,
            [_placed(each, x, y, 0.43) for each in pip_outlines(suit)],
        )
        for suit, (x, y) in places.items()
    ]


def _one_way() -> Drawing:
    arrow = [
        (0.18, 0.42),
        (0.52, 0.42),
        (0.52, 0.24),
        (0.84, 0.5),
        (0.52, 0.76),
        (0.52, 0.58),
        (0.18, 0.58),
    ]
    return [(Ink.HINT, [circle(0.5, 0.5, 0.48)]), (Ink.TEXT, [arrow])]


def _target() -> Drawing:
    rings = ((Ink.BAD, 0.48), (Ink.DARK, 0.38), (Ink.TEXT, 0.3), (Ink.DARK, 0.2), (Ink.GOLD, 0.12))
    return [(ink, [circle(0.5, 0.5, radius)]) for ink, radius in rings]


def _bird() -> Drawing:
    wing = curve(
        (0.5, 0.62), (0.44, 0.3), (0.2, 0.18), (0, 0.2), (0.1, 0.5), (0.3, 0.7), (0.5, 0.72)
    )
    tail = mirrored([(0.5, 0.6), (0.36, 0.95), (0.5, 0.86)])
    return [
        (Ink.HINT, [wing, flipped(wing), tail]),
        (Ink.HINT_FACE, [circle(0.5, 0.42, 0.1), circle(0.5, 0.58, 0.12)]),
        (Ink.GOLD, [mirrored([(0.5, 0.2), (0.45, 0.34), (0.5, 0.34)])]),
    ]


def _lightning() -> Drawing:
    return [
        (Ink.GOLD, [[(0.64, 0), (0.16, 0.58), (0.45, 0.58), (0.34, 1), (0.86, 0.38), (0.55, 0.38)]])
    ]


def _cell() -> Drawing:
    return [
        (Ink.GOOD, [rectangle(0.13, 0.02, 0.87, 0.98)]),
        (Ink.DARK, [rectangle(0.2, 0.09, 0.8, 0.91)]),
    ]


def _one_cell() -> Drawing:
    one = [
        (0.34, 0.38),
        (0.5, 0.24),
        (0.6, 0.24),
        (0.6, 0.76),
        (0.46, 0.76),
        (0.46, 0.42),
        (0.34, 0.5),
    ]
    return [*_cell(), (Ink.GOLD, [one])]


def _no_cell() -> Drawing:
    return [*_cell(), (Ink.BAD, [[(0.02, 0.88), (0.86, 0), (0.98, 0.12), (0.14, 1)]])]


def _sunrise() -> Drawing:
    return [
        (Ink.AMBER, [star_outline(0.5, 0.56, 0.5, 0.3, 12)]),
        (Ink.GOLD, [circle(0.5, 0.56, 0.28)]),
        (Ink.DARK, [rectangle(0, 0.68, 1, 1)]),
        (Ink.HINT, [rectangle(0.04, 0.72, 0.96, 0.79), rectangle(0.24, 0.86, 0.76, 0.93)]),
    ]


def _comet() -> Drawing:
    tail = [(0.02, 0.04), (0.72, 0.4), (0.4, 0.72)]
    return [(Ink.CHOSEN, [tail]), (Ink.GOLD, [star_outline(0.64, 0.66, 0.36, 0.17, 5)])]


def _calendar() -> Drawing:
    days = [circle(x, y, 0.07) for x in (0.28, 0.5, 0.72) for y in (0.5, 0.74)]
    return [
        (Ink.FACE, [rectangle(0.08, 0.12, 0.92, 0.94)]),
        (
            Ink.BAD,
            [
                rectangle(0.08, 0.12, 0.92, 0.33),
                rectangle(0.24, 0.02, 0.32, 0.2),
                rectangle(0.68, 0.02, 0.76, 0.2),
            ],
        ),
        (Ink.AMBER, days),
    ]


def _three_stars() -> Drawing:
    places = ((0.2, 0.66, 0.4), (0.8, 0.66, 0.4), (0.5, 0.36, 0.58))
    return [part for x, y, size in places for part in _shrunk(star(), x, y, size)]


def _compass() -> Drawing:
    north = _placed([(0.5, 0.14), (0.61, 0.5), (0.39, 0.5)], 0.5, 0.5, 1, 0.6)
    south = [(1 - x, 1 - y) for x, y in north]
    return [
        (Ink.GOLD, [circle(0.5, 0.5, 0.48)]),
        (Ink.DARK, [circle(0.5, 0.5, 0.4)]),
        (Ink.BAD, [north]),
        (Ink.TEXT, [south]),
    ]


def _jigsaw() -> Drawing:
    piece = [rectangle(0.08, 0.28, 0.72, 0.92), circle(0.4, 0.18, 0.13), circle(0.83, 0.6, 0.13)]
    return [(Ink.GOOD, piece), (Ink.DARK, [circle(0.16, 0.6, 0.12), circle(0.4, 0.84, 0.12)])]


def _maze() -> Drawing:
    walls = [_arc(0.48, 0.39, 0.06, 0.94), _arc(0.29, 0.2, 0.6, 1.4)]
    return [(Ink.CHOSEN, walls), (Ink.GOLD, [circle(0.5, 0.5, 0.1)])]


def _key() -> Drawing:
    blade = [
        rectangle(0.36, 0.44, 1, 0.56),
        rectangle(0.72, 0.56, 0.8, 0.72),
        rectangle(0.9, 0.56, 1, 0.76),
    ]
    key: Drawing = [
        (Ink.GOLD, [circle(0.22, 0.5, 0.23), *blade]),
        (Ink.DARK, [circle(0.2, 0.5, 0.1)]),
    ]
    return _shrunk(key, 0.5, 0.48, 1, 0.7)


def _stairs() -> Drawing:
    steps = [rectangle(0.04 + 0.31 * n, 0.74 - 0.18 * n, 0.35 + 0.31 * n, 0.94) for n in range(3)]
    return [(Ink.HINT, steps), *_shrunk(star(), 0.81, 0.18, 0.34)]


BADGE_EMBLEMS: dict[str, Callable[[], Drawing]] = {
    "first_win": _card,
    "hundred_wins": _fan,
    "thousand_wins": _castle,
    "every_game": _four_suits,
    "no_undo": _one_way,
    "first_par": golf_flag,
    "ten_pars": _target,
    "under_par": _bird,
    "flawless": gem,
    "quick": _lightning,
    "hard_deal": mountain,
    "one_cell": _one_cell,
    "no_cell": _no_cell,
    "ten_in_a_row": flame,
    "daily_week": _sunrise,
    "daily_hundred": _comet,
    "daily_month": _calendar,
    "champion": crown,
    "race_won": partial(cup, Ink.GOLD),
    "challenge_won": swords,
    "perfect_chapter": _three_stars,
    "journey_done": _compass,
    "fifty_puzzles": _jigsaw,
    "long_puzzle": _maze,
    "ten_openings": _key,
    "long_run": _stairs,
}
_LIGHT = (Ink.FACE, Ink.TEXT, Ink.SILVER, Ink.GOLD, Ink.HINT_FACE)
_DULLED = dict.fromkeys(_LIGHT, Ink.LINE) | {Ink.DARK: Ink.DARK}


def badge_drawing(key: str, *, earned: bool) -> Drawing:
    """One that is not earned is in two shades of the felt."""
    drawing = BADGE_EMBLEMS[key]()
    return drawing if earned else [(_DULLED.get(ink, Ink.FELT), parts) for ink, parts in drawing]
