import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from typing import get_type_hints

import numpy as np
import pytest
from PIL import Image

import render
from freecell import VARIANTS, deal
from freecell.cards import DECK
from freecell.variants import FREECELL, HALFCELL
from render import Badge, Labels, Look, Tone, can_draw, draw_board
from render.parts.geometry import CARD_WIDTH, HEADER_HEIGHT, MARGIN, SLOT_WIDTH
from render.parts.palette import TRANSPARENT, Ink, blends, palette
from tests.pictures.reading import COLUMNS_TOP, board, column, felt, read, read_columns, tray, where
from tests.tables import endgame, random_game, table

WON = table(home=(13, 13, 13, 13))


def with_column_of(length):
    rest = DECK[length:]
    return replace(table(), columns=(DECK[:length], *(rest[slot::7] for slot in range(7))))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_card_in_play_can_be_read_back(variant):
    for position in (deal(1, variant), random_game(7, variant).position):
        pixels = board(position)
        assert read_columns(pixels) == position.columns
        cells = [read(tray(pixels, slot)) for slot in range(4)]
        assert cells == [(card,) if card else () for card in position.cells]


def test_foundations_show_their_top_cards():
    position = endgame(1)
    pixels = board(position)
    shown = [read(tray(pixels, slot)) for slot in range(4, 8)]
    assert shown == [pile[-1:] for pile in position.foundations]


def test_all_cards_differ_in_greyscale_at_the_width_of_a_phone():
    strips = []
    for start in range(0, len(DECK), 4):
        pixels = board(table(*map(str, DECK[start : start + 4])))
        for slot in range(4):
            left = MARGIN + SLOT_WIDTH * slot
            strip = Image.fromarray(
                pixels[COLUMNS_TOP : COLUMNS_TOP + 42, left : left + CARD_WIDTH]
            )
            strips.append(np.asarray(strip.convert("L").resize((37, 16), Image.Resampling.BOX)))
    grey = np.array(strips, int).reshape(len(DECK), -1)
    clearly_different = (abs(grey[:, None] - grey) > 64).sum(axis=2)
    assert clearly_different[~np.eye(len(DECK), dtype=bool)].min() >= 8


@pytest.mark.parametrize("length", [9, 10, 13, 14, 19, 20, 31, 52])
def test_a_long_column_is_whole_and_within_the_size_budget(length):
    position = with_column_of(length)
    pixels = board(position)
    assert read_columns(pixels) == position.columns
    assert felt(pixels[-20:]).all()
    assert len(draw_board(position, title="FreeCell #617", detail="Move 12 · par 38")) < 60_000


def test_the_height_grows_in_three_steps_up_to_nineteen_cards():
    pictures = [draw_board(with_column_of(length)) for length in range(20)]
    heights = [Image.open(BytesIO(picture)).height for picture in pictures]
    assert heights == sorted(heights)
    assert len(set(heights)) == 3


def test_the_file_passes_its_checksums():
    Image.open(BytesIO(draw_board(deal(1)))).verify()


@pytest.mark.parametrize(("pile", "slot"), [(0, 4), (1, 7)])
def test_halfcell_shows_each_wanted_card_by_shape_alone(pile, slot):
    chips = set()
    for height in range(27):
        home = (0, height) if pile else (height, 0)
        pixels = board(_halves(home))
        chips.add(where(tray(pixels, slot)[44:], Ink.FACE).tobytes())
    assert len(chips) == 27


def _halves(home):
    return table(variant=HALFCELL, home=home)


def test_halfcell_progress_grows_with_the_pile():
    bars = [where(tray(board(_halves((n, 0))), 4)[:8], Ink.GOLD).sum() for n in (0, 1, 13, 25, 26)]
    assert bars[0] == 0
    assert bars == sorted(set(bars))


@pytest.mark.parametrize("words", ["Wettlauf um die Königin " * 30, "W" * 5000, "日本\n😀\x00 ♠"])
def test_any_words_stay_in_their_place(words):
    position = deal(1, HALFCELL)
    pixels = board(
        position,
        title=words,
        detail=words,
        badge=Badge(words, Tone.BAD),
        labels=Labels(words, words),
    )
    assert (pixels[COLUMNS_TOP - 50 :] == board(position)[COLUMNS_TOP - 50 :]).all()
    header = pixels[:HEADER_HEIGHT]
    assert where(header[:, :MARGIN], Ink.DARK).all()
    assert where(header[:, -MARGIN:], Ink.DARK).all()
    spans = [np.nonzero(where(header, ink))[1] for ink in (Ink.TEXT, Ink.SOFT, Ink.BAD)]
    assert spans[0].max() < spans[1].min()
    assert spans[1].max() < spans[2].min()


def test_the_longest_real_header_is_not_cut_short():
    def header(title, detail):
        return draw_board(WON, title=title, detail=detail, badge=Badge("Keine Züge", Tone.BAD))

    title, detail = "Baker's Game · Daily 2026-12-2", "Zug 112 · Par 3"
    assert len({header(title + a, detail + b) for a, b in ("58", "68", "59")}) == 3


def test_the_banner_shows_only_once_the_game_is_won():
    banner = ["Solved!", "41 moves"]
    assert draw_board(deal(1), banner=banner) == draw_board(deal(1))
    assert len({draw_board(WON, banner=banner[:lines]) for lines in range(3)}) == 3
    assert felt(board(WON, banner=banner * 20)[-20:]).all()


@pytest.mark.parametrize(
    "text", ["", "Jürgen Muñoz", "¿Größe?", "Жанна", "K♠ → 10♦\ufe0f", "e\u0301"]
)
def test_can_draw_what_the_font_and_shapes_cover(text):
    assert can_draw(text)


@pytest.mark.parametrize("text", ["山田", "Ann 😀", "علي", "\ud800"])
def test_cannot_draw_other_scripts(text):
    assert not can_draw(text)


def test_suits_in_words_are_four_shapes():
    assert len({draw_board(WON, title=sign) for sign in "♣♦♥♠→山"}) == 6


def test_threads_draw_what_one_thread_draws():
    def draw(number):
        return draw_board(deal(number), title=f"Thread{'s' * number}", look=Look("wine"))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, range(1, 25)))
    assert together == [draw(number) for number in range(1, 25)]


@pytest.mark.parametrize("cells", range(5))
def test_only_the_cells_that_a_game_has_are_drawn_and_named(cells):
    pixels = board(deal(1, FREECELL.with_cells(cells)))
    assert [slot for slot in range(4) if where(tray(pixels, slot), Ink.DARK).any()] == [
        *range(cells)
    ]
    labels = [where(column(pixels, slot, HEADER_HEIGHT)[:34], Ink.TEXT).any() for slot in range(4)]
    assert labels == [slot < cells for slot in range(4)]


@pytest.mark.parametrize("length", [9, 13, 19])
def test_a_crop_of_three_in_a_hundred_takes_no_word_and_no_card(length):
    pixels = board(with_column_of(length), title="Wj " * 40, detail="Wj " * 40).copy()
    down, across = (int(side * 0.03) for side in pixels.shape[:2])
    pixels[down:-down, across:-across] = 0
    assert not any(where(pixels, ink).any() for ink in (Ink.TEXT, Ink.FACE, Ink.EDGE))


def test_each_court_rank_has_its_own_emblem_in_the_ink_of_its_suit():
    pixels = board(table("TH", "JH", "QH", "KH"))
    bodies = [where(column(pixels, slot)[46:108], Ink.HEARTS) for slot in range(4)]
    assert all((first != second).sum() > 300 for first, second in combinations(bodies, 2))


def test_the_types_that_draw_board_takes_are_public():
    hints = " ".join(map(str, get_type_hints(draw_board).values()))
    needed = set(re.findall(r"render\.[\w.]+\.(\w+)", hints))
    assert needed | {"Tone", "HighlightKind", "draw_board"} == set(render.__all__)


def test_the_palette_has_room_for_every_shade():
    assert len(palette(Look())) == 768
    assert max(blends(ink)[: max(Ink) + 1].max() for ink in Ink) < TRANSPARENT
