"""Texts in formats that are not read, and boards that suggest another game."""

import json

import pytest

from freecell.deals import deal
from freecell.formats import read, write_board
from freecell.game import position_after
from freecell.moves import CELLS, COLUMNS, Move
from freecell.variants import FORECELL, FREECELL, AutoPlay
from tests.formats.samples import DEAL_1, notes, refusal

START = deal(1)


def untitled(position):
    return write_board(position).rpartition("#")[0]


@pytest.mark.parametrize(
    "text",
    [
        "deal #1\nmoves: 2a2b2h10{1}",
        "1, 2, 3a 32",
        '<dealer id="3"><pile/></dealer>',
        "#1\n3a col3->col2 col7->cell col3->cell",
        json.dumps({"tableau piles": [list(map(str, pile)) for pile in START.columns]}),
        "\n".join(" ".join(f"{c.suit.name[0]}{c.rank - 1}" for c in p) for p in START.columns),
        f"{untitled(START)}==\nColumn 0 -> Freecell 0\n"
        + untitled(position_after(START, Move(COLUMNS[0], CELLS[0]), AutoPlay.OFF)),
    ],
    ids=[
        "packed from 0",
        "with a count",
        "XML",
        "arrows",
        "JSON",
        "ranks from 0",
        "board by board",
    ],
)
def test_another_format_is_refused_as_that(text):
    assert refusal(text)[0] == "unknown_format"


def test_a_slip_is_still_named():
    assert refusal("#1 3z 32 7b")[0] == "bad_move"
    assert refusal(DEAL_1.replace("KD", "KX"))[0] == "bad_card"
    doubled = {"line": 1, "card": START.columns[0][0], "where": COLUMNS[0]}
    assert refusal(DEAL_1.replace("KD", "JD")) == ("doubled_in_place", doubled)


@pytest.mark.parametrize("title", ["", "shuffled with 77\n ", "my game\n"])
def test_a_word_among_the_moves_is_not_taken_for_the_deal(title):
    assert refusal(f"{title}37 1a 2b")[0] == "no_start"
    assert read(f"{title}#37 1a 2b", FREECELL).deal == 37


@pytest.mark.parametrize(("dealt", "played"), [(FORECELL, FREECELL), (FREECELL, FORECELL)])
def test_a_deal_of_another_game_says_which_was_assumed(dealt, played):
    text = untitled(deal(7, dealt))
    assert notes(read(text, played)) == [("looks_like", {"game": dealt, "taken": played})]
    assert notes(read(text, dealt)) == notes(read(f"{played.name}\n{text}", played)) == []


def test_another_solitaire_is_not_taken_for_freecell():
    assert refusal("Klondike #5") == ("other_game", {"text": "Klondike"})
    assert read("#1 by Spider\n3a 32", FREECELL).game.moves == 2
