"""The pictures that a player leaves in the channel."""

import math
from collections.abc import Sequence

from freecell.cards import DECK
from freecell.game import Step
from freecell.position import Position
from render.parts import shapes
from render.parts.background import light_rays, light_table, scatter_confetti
from render.parts.canvas import Canvas
from render.parts.captions import DEFAULT_LABELS, Highlight, Labels
from render.parts.encoders import encode_png
from render.parts.geometry import COLUMNS_Y, FOOT, HEADER_HEIGHT, INNER_WIDTH, WIDTH, tight_size
from render.parts.header_and_footer import Facts, draw_footer, draw_header, footer_height
from render.parts.highlights import MOST_HIGHLIGHTS, draw_plaques, emblem, plaques_height
from render.parts.lettering import drawable_name, fit, write
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.marks import CardMarks
from render.parts.palette import Ink
from render.parts.table import draw_columns, draw_table
from render.pictures.win import celebration_height, draw_celebration

_RESULT_HEIGHT = 168
_RESULT_EMBLEM = 124
_DIAL_HEIGHT = 340
_DIAL_RADIUS = 136


def draw_share(
    position: Position,
    *,
    title: str,
    player: str,
    facts: Facts,
    headline: str = "",
    last: Step | None = None,
    highlights: Sequence[Highlight] = (),
    solved: Position | None = None,
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A PNG of the board, or of the result once won, above the player's name and the facts.

    A win shows its highlights, and also the starting position if that is given as `solved`.
    """
    player = drawable_name(player)
    footer = footer_height(player, facts)
    if not position.won:
        marks, size = CardMarks(position, look.mark_next), tight_size([position])
        marks.add_last(last)
        canvas = Canvas(WIDTH, HEADER_HEIGHT + size.height + footer, Ink.FELT)
        draw_table(canvas, marks, labels, HEADER_HEIGHT, size)
    elif solved is None:
        height = celebration_height([headline], highlights)
        canvas = Canvas(WIDTH, HEADER_HEIGHT + height + footer, Ink.FELT)
        draw_celebration(canvas, [headline], highlights, HEADER_HEIGHT, height)
    else:
        canvas = _solved_deal(solved, headline, highlights, labels, footer)
    draw_header(canvas, title, "" if position.won else headline)
    draw_footer(canvas, player, facts)
    return encode_png(canvas, look)


def draw_progress(
    *,
    title: str,
    player: str,
    cards_home: int,
    caption: str = "",
    facts: Facts = (),
    headline: str = "",
    highlights: Sequence[Highlight] = (),
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """A PNG that gives nothing of the deal away: a dial of the cards home, over `caption`."""
    player = drawable_name(player)
    y = HEADER_HEIGHT + _DIAL_HEIGHT
    bottom = y + 84 * bool(headline) + plaques_height(highlights[:MOST_HIGHLIGHTS]) + 8
    canvas = Canvas(WIDTH, bottom + footer_height(player, facts), Ink.FELT)
    draw_header(canvas, title)
    centre = HEADER_HEIGHT + _DIAL_HEIGHT // 2 + 4
    _draw_dial(canvas, min(max(cards_home, 0), len(DECK)), caption, centre)
    if headline:
        write(canvas, fit(headline, 64, INNER_WIDTH), WIDTH // 2, y + 34, Ink.TEXT, Ink.FELT)
    draw_plaques(canvas, highlights[:MOST_HIGHLIGHTS], y + 84 * bool(headline))
    if cards_home >= len(DECK):
        scatter_confetti(canvas, (60, 130, 200), (centre - 110, centre - 10, centre + 90))
        light_rays(canvas, HEADER_HEIGHT, bottom, centre)
    else:
        light_table(canvas, HEADER_HEIGHT, bottom)
    draw_footer(canvas, player, facts)
    return encode_png(canvas, look)


def _draw_dial(canvas: Canvas, cards_home: int, caption: str, centre: int) -> None:
    """A ring with a notch for each card, lit clockwise from the top."""
    canvas.paint_centred(shapes.disc(2 * _DIAL_RADIUS + 44), Ink.DARK, WIDTH // 2, centre)

    def notch(index: int) -> shapes.Outline:
        corners = ((0.16, 0.5), (0.84, 0.5), (0.84, 0.41), (0.16, 0.41))
        turns = ((math.tau * (index + along) / len(DECK), reach) for along, reach in corners)
        return [(0.5 + r * math.sin(turn), 0.5 - r * math.cos(turn)) for turn, r in turns]

    notches, size = [notch(index) for index in range(len(DECK))], 2 * _DIAL_RADIUS + 24
    for part, ink in ((notches[:cards_home], Ink.GOLD), (notches[cards_home:], Ink.LINE)):
        canvas.paint_centred(shapes.filled(size, size, *part), ink, WIDTH // 2, centre)
    y = centre - 18 * bool(caption)
    count, whole = fit(str(cards_home), 92, 120), fit(f"/{len(DECK)}", 42, 80)
    split = (WIDTH + count.width - whole.width) // 2
    write(canvas, count, split, y, Ink.GOLD, Ink.DARK, "right")
    write(canvas, whole, split, y + 18, Ink.SOFT, Ink.DARK, "left")
    write(canvas, fit(caption, 30, 186), WIDTH // 2, centre + 52, Ink.TEXT, Ink.DARK)


def _solved_deal(
    deal: Position, headline: str, highlights: Sequence[Highlight], labels: Labels, footer: int
) -> Canvas:
    """The result above the deal. The cells and foundations are left out if they start empty."""
    others, size = highlights[1:MOST_HIGHLIGHTS], tight_size([deal])
    has_tray = deal.cards_home > 0 or any(deal.cells)
    y = HEADER_HEIGHT + _RESULT_HEIGHT
    top = y + plaques_height(others) - (0 if has_tray else COLUMNS_Y - 4)
    bottom = top + size.height - (0 if has_tray else FOOT // 2)
    canvas = Canvas(WIDTH, bottom + footer, Ink.FELT)
    _draw_result(canvas, headline, highlights[0] if highlights else None)
    draw_plaques(canvas, others, y)
    if has_tray:
        draw_table(canvas, CardMarks(deal), labels, top, size)
    else:
        draw_columns(canvas, CardMarks(deal), top, size)
    light_rays(canvas, HEADER_HEIGHT, top if has_tray else bottom, y - _RESULT_HEIGHT // 2)
    return canvas


def _draw_result(canvas: Canvas, headline: str, highlight: Highlight | None) -> None:
    middle, room = HEADER_HEIGHT + _RESULT_HEIGHT // 2 + 2, INNER_WIDTH - _RESULT_EMBLEM - 40
    large = fit(headline, 72, room)
    small = fit(highlight.text if highlight else "", 42, room)
    left = (WIDTH - _RESULT_EMBLEM - 36 - max(large.width, small.width)) // 2
    x = left + _RESULT_EMBLEM // 2 + 6
    canvas.paint_centred(shapes.disc(_RESULT_EMBLEM + 16), Ink.GOLD, x, middle)
    canvas.paint_centred(shapes.disc(_RESULT_EMBLEM + 8), Ink.DARK, x, middle)
    if highlight is None:
        canvas.paint_centred(shapes.tick(76), Ink.GOLD, x, middle)
    else:
        canvas.paint_layers(emblem(highlight.kind, 94, highlight.number), x, middle + 1)
    left += _RESULT_EMBLEM + 36
    write(canvas, large, left, middle - 28 * bool(small.width), Ink.TEXT, Ink.FELT, "left")
    write(canvas, small, left, middle + 42 * bool(large.width), Ink.GOLD, Ink.FELT, "left")
    if left > 370:
        scatter_confetti(canvas, (56, 120), (middle - 38, middle + 38))
