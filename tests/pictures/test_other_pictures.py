"""The pictures other than the live board: shares, reviews and stats."""

from dataclasses import replace

import numpy as np
import pytest

from freecell import Move, deal
from freecell.moves import CELLS, COLUMNS
from render import Panel, StatsRow, Tone, draw_comparison, draw_share, draw_stats
from render.geometry import COLUMNS_Y, HEADER_HEIGHT, MARGIN
from render.palette import Ink
from tests.pictures.reading import decode, felt, read_columns, where
from tests.tables import random_game, table

WON = table(home=(13, 13, 13, 13))
FACTS = [("Moves", "41"), ("Par", "38"), ("Time", "4:12")]
ROW = StatsRow("FreeCell", [("Played", "12"), ("Won", "9")], 0.75, "Fewest: 38\nFastest: 2:10")


def test_a_shared_game_in_progress_shows_the_whole_board():
    game = random_game(4)
    share = draw_share(game.position, title="", player="Ana", facts=FACTS, last=game.steps[-1])
    assert read_columns(decode(share)) == game.position.columns
    assert where(decode(share), Ink.GOLD_FACE).any()


@pytest.mark.parametrize("position", [deal(1), WON], ids=["playing", "won"])
def test_everything_given_to_a_share_shows(position):
    given = {"title": "Deal 1", "player": "Ana", "facts": FACTS, "headline": "Solved!"}
    changes = [
        {},
        {"title": "Deal 2"},
        {"player": "Jürgen" * 40},
        {"player": ""},
        {"headline": "¡Resuelto!"},
        {"facts": [*FACTS[:2], ("Time", "4:13")]},
        {"facts": [*FACTS[:2], ("Zeit", "4:12")]},
        {"facts": []},
    ]
    assert len({draw_share(position, **given | change) for change in changes}) == len(changes)


def test_a_comparison_shows_each_board_at_full_size_under_its_own_tone():
    position = deal(1)
    lost = Panel(position, Move(COLUMNS[0], CELLS[0]), "6♠ → c1 lost", Tone.BAD)
    won = Panel(position, Move(COLUMNS[7], CELLS[3]), "This wins " * 20, Tone.GOOD)
    pixels = decode(draw_comparison(lost, won, title="Deal 1"))
    bad, good = (np.flatnonzero(where(pixels[:, 0], ink)) for ink in (Ink.BAD, Ink.GOOD))
    upper, lower = pixels[bad[-1] + 1 : good[0]], pixels[good[-1] + 1 :]
    assert read_columns(upper, COLUMNS_Y) == read_columns(lower, COLUMNS_Y) == position.columns
    assert np.nonzero(where(upper, Ink.BAD_FACE))[1].max() < 128
    assert np.nonzero(where(lower, Ink.GOOD_FACE))[1].min() > 752


def test_the_bar_of_wins_is_in_proportion():
    def bar(share):
        pixels = decode(draw_stats(title="", rows=[StatsRow("", [], share, "")]))
        return where(pixels, Ink.GOLD).sum()

    assert bar(0) == 0
    assert bar(0.25) / bar(1) == pytest.approx(0.25, abs=0.02)
    assert bar(7) == bar(1)


def test_everything_given_to_the_stats_shows():
    rows = [
        ROW,
        replace(ROW, name="HalfCell"),
        replace(ROW, note="Fewest: 38\nFastest: 2:11"),
        replace(ROW, figures=[("Played", "12"), ("Won", "8")]),
    ]
    pictures = {draw_stats(title="Ana", rows=[ROW, ROW, ROW, row]) for row in rows}
    pictures |= {draw_stats(title="Ana", rows=[], footer=footer) for footer in ("", "1", "2")}
    assert len(pictures) == 7


def test_long_words_stay_on_their_stats_card():
    words = "Längste Siegesserie " * 9
    row = StatsRow(words, [(words, "1234567890" * 3)] * 4, 0.5, "\n".join([words] * 5))
    pixels = decode(draw_stats(title="", rows=[row]))[HEADER_HEIGHT:]
    for margin in (pixels[:, :MARGIN], pixels[:, -MARGIN:], pixels[-MARGIN:]):
        assert felt(margin).all()
