import numpy as np
import pytest
from PIL import Image, ImageDraw

from freecell import AutoPlay, Move
from freecell.cards import DECK
from freecell.game import play
from freecell.moves import CELLS, COLUMNS, HOME
from freecell.variants import HALFCELL
from render import Look
from render.parts.cards import departed_card, print_on
from render.parts.geometry import CARD_HEIGHT, NARROWEST_STRIP
from render.parts.marks import Departure
from render.parts.palette import Ink
from tests.pictures.reading import (
    COLUMNS_TOP,
    board,
    column,
    felt,
    read,
    read_columns,
    slots_with,
    tray,
    where,
)
from tests.tables import table

POSITION = table(
    "KS QH 2C",
    "9S 8H",
    "",
    "4C 5D 2S 7S 6H 5C",
    "KD QC QD QS TD TC TH TS JD",
    "3H 9D 6D",
    "JH 8C",
    "KC 2D",
    cells="- 7H - 2H",
    home=(1, 1, 1, 0),
)
# Each move with its target, as (in the tray, slot).
HINTS = [
    (Move(COLUMNS[3], COLUMNS[1], 3), (False, 1)),
    (Move(COLUMNS[3], COLUMNS[2], 2), (False, 2)),
    (Move(COLUMNS[3], COLUMNS[5]), (False, 5)),
    (Move(COLUMNS[0], CELLS[0]), (True, 0)),
    (Move(COLUMNS[4], CELLS[2]), (True, 2)),
    (Move(COLUMNS[0], HOME), (True, 4)),
    (Move(COLUMNS[7], HOME), (True, 5)),
    (Move(CELLS[3], HOME), (True, 6)),
    (Move(CELLS[1], COLUMNS[6]), (False, 6)),
    (Move(CELLS[1], COLUMNS[2]), (False, 2)),
    (Move(CELLS[1], CELLS[0]), (True, 0)),
]


def joined_to(mask, y, x):
    image = Image.fromarray(mask.astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (x, y), 2)
    return np.asarray(image) == 2


def tinted(pixels, ink):
    """The cards of a slot whose rank lies on the tint."""
    rows = np.flatnonzero(where(pixels, ink).any(axis=1))
    return read(pixels[rows[0] : rows[-1]]) if len(rows) else ()


@pytest.mark.parametrize(("move", "target"), HINTS)
def test_a_hint_joins_the_cards_to_their_target_and_hides_nothing(move, target):
    pixels = board(POSITION, hint=move)
    assert read_columns(pixels) == POSITION.columns
    held = [*map(POSITION.cards_at, CELLS), *POSITION.foundations]
    assert [read(tray(pixels, slot)) for slot in range(8)] == held
    cut = tray if move.source in CELLS else column
    source = cut(pixels, move.source.slot)
    assert tinted(source, Ink.HINT_FACE) == POSITION.cards_at(move.source)[-move.count :]

    # The source's border runs on into the arrow, whose head ends under the target's middle.
    coordinates = np.moveaxis(np.indices(pixels.shape[:2]), 0, 2)
    start = cut(coordinates, move.source.slot)[where(source, Ink.HINT)]
    face = cut(coordinates, move.source.slot)[where(source, Ink.HINT_FACE)]
    y, x = min(start.tolist(), key=lambda point: abs(point - face[-1]).sum())
    arrow = joined_to(where(pixels, Ink.HINT), y, x)
    in_tray, slot = target
    if in_tray:
        assert tray(arrow, slot)[-1, 43:61].any()
    else:
        plain = column(board(POSITION), slot)[:, 54]
        end = np.flatnonzero(~felt(plain))[-1]
        assert column(arrow, slot)[end + 14, 43:61].all()


def test_a_halfcell_hint_points_at_the_pile_that_takes_the_card():
    position = table("AS", "AH", variant=HALFCELL)
    for slot, pile in ((0, 6), (1, 5)):
        pixels = board(position, hint=Move(COLUMNS[slot], HOME))
        assert slots_with(pixels, Ink.HINT)[0] == {pile}


def test_the_last_move_marks_its_cards_those_sent_home_and_where_they_were():
    before = table("AD 7S 6H", "9S 8H", "KC", cells="- 2D")
    step = play(before, Move(COLUMNS[0], COLUMNS[1], 2), AutoPlay.SAFE)
    pixels = board(step.position, last=step)
    assert read_columns(pixels) == step.position.columns
    assert slots_with(pixels, Ink.GOLD_FACE) == ({5}, {1})
    assert tinted(column(pixels, 1), Ink.GOLD_FACE) == step.cards
    assert slots_with(pixels, Ink.GOLD) == ({1, 5}, {0, 1})


def test_a_choice_marks_its_cards_and_each_target():
    pixels = board(POSITION, chosen=(COLUMNS[3], 2), targets=[COLUMNS[2], COLUMNS[5], CELLS[0]])
    assert read_columns(pixels) == POSITION.columns
    assert tinted(column(pixels, 3), Ink.CHOSEN_FACE) == POSITION.columns[3][-2:]
    assert slots_with(pixels, Ink.CHOSEN_FACE) == (set(), {3})
    assert slots_with(pixels, Ink.CHOSEN) == ({0}, {2, 3, 5})


def test_home_as_a_target_is_the_chosen_card_s_pile():
    pixels = board(POSITION, chosen=(CELLS[3], 1), targets=[HOME])
    assert slots_with(pixels, Ink.CHOSEN) == ({3, 6}, set())


def test_marks_differ_in_outline_and_not_only_in_hue():
    step = play(table("9S", "8H"), Move(COLUMNS[1], COLUMNS[0]), AutoPlay.OFF)
    options = [
        {},
        {"last": step},
        {"hint": Move(COLUMNS[0], COLUMNS[1])},
        {"chosen": (COLUMNS[0], 1)},
        {"targets": [COLUMNS[0]]},
    ]
    outlines = [
        board(step.position, **marks)[COLUMNS_TOP:, :128].mean(axis=2) > 128 for marks in options
    ]
    for index, first in enumerate(outlines):
        for second in outlines[:index]:
            assert (first != second).sum() > 150


def test_marks_on_an_empty_place_draw_no_arrow():
    pixels = board(POSITION, hint=Move(COLUMNS[2], HOME), chosen=(CELLS[0], 3), targets=[HOME])
    assert (pixels[COLUMNS_TOP - 50 :] == board(POSITION)[COLUMNS_TOP - 50 :]).all()


@pytest.mark.parametrize(
    ("move", "way"),
    [
        (Move(COLUMNS[3], COLUMNS[1], 3), "left"),
        (Move(COLUMNS[3], COLUMNS[5]), "right"),
        (Move(COLUMNS[0], CELLS[0]), "up"),
        (Move(COLUMNS[7], HOME), "up"),
        (Move(CELLS[3], HOME), "right"),
        (Move(CELLS[1], CELLS[0]), "left"),
        (Move(CELLS[1], COLUMNS[2]), "down"),
    ],
)
def test_where_a_card_lay_is_its_outline_with_its_name_and_the_way_it_went(move, way):
    step = play(POSITION, move, AutoPlay.OFF)
    cut = tray if move.source in CELLS else column
    shown = where(cut(board(step.position, last=step), move.source.slot), Ink.GOLD)
    departure = Departure(step.cards[0], ["right", "up", "left", "down"].index(way))
    height = 84 if move.source in CELLS else 38
    expected = departed_card(departure, height, Ink.FELT).pixels == Ink.GOLD
    assert (shown[shown.any(axis=1)] == expected[expected.any(axis=1)]).all()


def banded(position, look):
    """The cards whose index is dark in greyscale, in the cells and the columns."""
    grey = board(position, look=look) @ (0.3, 0.59, 0.11)
    strips = {card: tray(grey, slot) for slot, card in enumerate(position.cells) if card}
    for slot, pile in enumerate(position.columns):
        strips |= {card: column(grey, slot)[47 * depth :] for depth, card in enumerate(pile)}
    return {str(card) for card, strip in strips.items() if (strip[6:38, 8:96] < 160).mean() > 0.55}


@pytest.mark.parametrize("four_colour", [False, True])
@pytest.mark.parametrize(
    ("position", "wanted"),
    [
        (table("2C KS 2H", "AS 9D", "3C TH", cells="2D", home=(1, 1, 1, 0)), "2C 2D 2H AS"),
        (table("2C KS AS", "2S AC 2H", "TD", variant=HALFCELL, home=(1, 0)), "2C 2S AC AS"),
    ],
    ids=["FreeCell", "HalfCell"],
)
def test_the_cards_wanted_next_are_marked_wherever_they_lie(position, wanted, four_colour):
    assert banded(position, Look(four_colour=four_colour, mark_next=True)) == set(wanted.split())
    assert not banded(position, Look(four_colour=four_colour))


def test_a_wanted_card_keeps_its_whole_rank_and_suit_in_the_narrowest_strip():
    prints = set()
    for card in DECK:
        *_, (band, _), (white, _) = print_on(card, CARD_HEIGHT, wanted=True)
        index = white[: NARROWEST_STRIP + 4] > 0
        assert band[: NARROWEST_STRIP + 4][index].all()
        assert not band[NARROWEST_STRIP - 1].any()
        prints.add(index.tobytes())
    assert len(prints) == 52
