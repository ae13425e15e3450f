"""Wins and shares."""

from dataclasses import replace

import numpy as np
import pytest

from freecell import deal
from freecell.variants import FORECELL
from render import Highlight, HighlightKind, draw_board, draw_progress, draw_share, drawable_name
from render.parts.geometry import MARGIN
from render.parts.highlights import emblem
from render.parts.palette import SUIT_INKS, Ink
from tests.pictures.reading import column, decode, felt, read, read_columns, where
from tests.tables import random_game, table

WON = table(home=(13, 13, 13, 13))
FACTS = [("Moves", "41"), ("Par", "38"), ("Time", "4:12")]
SHARE = {"title": "Deal 1", "player": "Ana", "facts": FACTS, "headline": "Solved!"}
FOUR = [Highlight(kind, kind.name, 2) for kind in list(HighlightKind)[:4]]
PICTURES = {
    "board": lambda **more: draw_board(WON, banner=["Solved!", *"1234"], **more),
    "share": lambda **more: draw_share(WON, **SHARE, **more),
    "share of a deal": lambda **more: draw_share(WON, **SHARE, solved=deal(1), **more),
    "progress": lambda **more: draw_progress(**SHARE, cards_home=52, **more),
}


def test_every_kind_of_highlight_has_a_silhouette_of_its_own():
    outlines = [np.any([mask > 2 for mask, _ in emblem(kind, 54)], 0) for kind in HighlightKind]
    for index, first in enumerate(outlines):
        assert all((first != second).mean() > 0.1 for second in outlines[:index])


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_the_kind_words_and_number_of_four_highlights_show(draw):
    lists = [FOUR, [], [replace(FOUR[0], number=3), *FOUR[1:]]]
    for index, highlight in enumerate(FOUR):
        others = replace(highlight, text="Other"), replace(highlight, kind=HighlightKind.STREAK)
        lists += [[*FOUR[:index], other, *FOUR[index + 1 :]] for other in others]
    assert len({draw(highlights=each) for each in lists}) == len(lists)
    assert draw(highlights=FOUR * 2) == draw(highlights=FOUR)


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
@pytest.mark.parametrize("number", [None, -1, 999, 10**9])
def test_any_highlight_stays_within_the_margins(draw, number):
    highlights = [Highlight(HighlightKind.DAILY, "Größter Sieg 山 " * 30, number)] * 4
    pixels = decode(draw(highlights=highlights))
    for side in (pixels[:, : MARGIN - 2], pixels[:, -MARGIN + 2 :]):
        assert not where(side, Ink.TEXT).any()


def test_the_fullest_win_drops_no_line_and_is_within_the_size_budget():
    def draw(last_line):
        banner = ["Gelöst!", *["112 Züge · Par 38 · 14:12 · zwei Tipps"] * 3, last_line]
        return draw_board(WON, title="FreeCell #617", banner=banner, highlights=FOUR)

    assert draw("Serie: 3") != draw("Serie: 4")
    assert len(draw("Serie: 3")) < 60_000
    assert felt(decode(draw(""))[-26:]).all()


def test_highlights_show_only_once_the_game_is_won():
    assert draw_board(deal(1), highlights=FOUR) == draw_board(deal(1))


def test_a_shared_game_in_progress_shows_the_whole_board():
    game = random_game(4)
    share = draw_share(game.position, title="", player="Ana", facts=FACTS, last=game.steps[-1])
    assert read_columns(decode(share)) == game.position.columns
    assert where(decode(share), Ink.GOLD_FACE).any()


@pytest.mark.parametrize("start", [deal(617), deal(617, FORECELL)], ids=["FreeCell", "ForeCell"])
def test_a_shared_win_shows_every_card_of_the_deal_only_if_it_is_given(start):
    pixels = decode(draw_share(WON, **SHARE, solved=start))
    for slot, cell in enumerate([*start.cells, *[None] * 4]):
        assert read(column(pixels, slot, 240)) == (*filter(None, [cell]), *start.columns[slot])
    assert not any(read_columns(decode(draw_share(WON, **SHARE))))


@pytest.mark.parametrize(
    "draw",
    [
        lambda **words: draw_share(deal(1), **words),
        lambda **words: draw_share(WON, **words),
        lambda **words: draw_share(WON, solved=deal(1), **words),
        lambda **words: draw_progress(cards_home=7, **words),
    ],
    ids=["playing", "won", "solved", "progress"],
)
def test_everything_given_to_a_share_shows(draw):
    changes = [
        {},
        {"title": "Deal 2"},
        {"player": "Jürgen" * 40},
        {"player": ""},
        {"headline": "¡Resuelto!"},
        {"facts": [*FACTS[:2], ("Time", "4:13")]},
        {"facts": [*FACTS[:2], ("Zeit", "4:12")]},
        {"facts": []},
        {"facts": [], "player": "", "headline": ""},
    ]
    assert len({draw(**SHARE | change) for change in changes}) == len(changes)


def test_progress_lights_a_notch_for_each_card_home_and_shows_no_card():
    def lit(cards_home):
        pixels = decode(draw_progress(title="", player="", cards_home=cards_home))
        assert not any(where(pixels, ink).any() for ink in (Ink.FACE, *SUIT_INKS))
        gold = np.argwhere(where(pixels, Ink.GOLD)) - (246, 440)
        return (abs(np.hypot(*gold.T) - 135) < 16).sum()

    assert lit(0) == lit(-3) == 0
    for cards_home in (1, 13, 39):
        assert 52 * lit(cards_home) / lit(52) == pytest.approx(cards_home, abs=0.4)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Jürgen", "Jürgen"),
        ("😀 Ann ✨", "Ann"),
        ("𝓑𝓮𝓷", "Ben"),
        ("Ｚｏｅ", "Zoe"),
        ("Maxツ", "Max"),
        ("山田太郎 2", "?"),
        ("😀", "?"),
        ("", "?"),
    ],
)
def test_a_name_is_drawn_plainly_or_not_at_all(name, drawn):
    assert drawable_name(name, "?") == drawn
