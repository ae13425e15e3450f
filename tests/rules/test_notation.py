import pytest

from freecell import (
    Card,
    FreeCellError,
    IllegalMoveError,
    UnreadableMoveError,
    format_move,
    parse_move,
)
from freecell.notation import parse_moves
from freecell.variants import FORECELL
from tests.rules.playing import BLOCKED, move
from tests.tables import table

TABLE = table("KD 3C", "AS", "2D 8C 7H 6S", "TD", "8S", "9H", "4S 7D", cells="- 7C")


@pytest.mark.parametrize(
    "text",
    [
        *("m 3 c1", "M 3 C1", "move 3 c1", "m3 c1", "m 3c1", "m 3 to c1", "m 3->c1", "m 3 → c1"),
        *("m 3 cell 1", "m 3 c1.", "!m 3 c1", "`m 3 c1`", "```m 3 c1```", "m\xa03\xa0c1"),
        *("m ３ c１", "3 c1", "m 3 c 1", "m 3 ➡\ufe0f c1", "m 3\u200b c1", "m 3 —> c1", "m 3 c1,"),
        *("move from column 3 to free cell 1", "m 3 c", "m 3 cell", "m 6s c1", "m 3 c1 x1"),
    ],
)
def test_loose_spellings(text):
    assert parse_move(TABLE, text) == move("3 c1")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("m c2 8", "c2 8"),
        ("mc2 8", "c2 8"),
        ("m c2 c4", "c2 c4"),
        *((f"m 2 {word}", "2 f") for word in ("f", "h", "home", "f1", "f4", "foundation")),
        ("m 2 foundation 4", "2 f"),
        ("m 3 7", "3 7"),
        ("m 3 5", "3 5 2"),
        ("m 35", "3 5 2"),
        ("m 3 6", "3 6 3"),
        ("m 3 8", "3 8 3"),
        ("m 3 8 x2", "3 8 2"),
        ("m 3 8 2", "3 8 2"),
        ("m 3 8 ×2", "3 8 2"),
        ("m 7h", "3 5 2"),
        ("m 7h 8", "3 8 2"),
        ("m 7h 8s", "3 5 2"),
        ("m 7♥\ufe0f on 8♠\ufe0f", "3 5 2"),
        ("m 10♦ c", "4 c1"),
        ("m td c3", "4 c3"),
        ("m 3c", "1 c1"),
        ("m 3c c4", "1 c4"),
        ("m 3c4", "3 c4"),
    ],
)
def test_move_forms(text, meant):
    assert parse_move(TABLE, text) == move(meant)


@pytest.mark.parametrize(
    ("position", "meant"),
    [
        (table("9D 2S", "3H", home=(0, 0, 0, 1)), "1 f"),
        (table("9D 2S", "", "3H"), "1 3"),
        (table("9D 2S", cells="KS"), "1 c2"),
        (table("9D 2S", cells="KS KH KD KC"), "1 2"),
    ],
)
def test_the_natural_place(position, meant):
    assert parse_move(position, "m 1") == move(meant)


def test_a_card_in_a_cell_does_not_go_to_another_cell_by_itself():
    assert parse_move(table("9D", cells="2S"), "m c1") == move("c1 2")


def test_an_empty_column_takes_the_longest_run_allowed():
    position = table("9S 8H 7S 6H", *BLOCKED, cells="2C 2D 2H")
    assert parse_move(position, "m 1 8") == move("1 8 2")
    assert parse_move(table("2D KS QH", variant=FORECELL), "m 1 2") == move("1 2 2")


def test_counts_of_two_digits():
    position = table("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H")
    assert parse_move(position, "m 1 2 11") == parse_move(position, "12x11") == move("1 2 11")
    assert parse_move(position, "m 12") == move("1 2 12")


@pytest.mark.parametrize("text", ["m 3 c1, 4 5, 6 f", "m 3 c1;m 4 5;6 f.", "m 3 c1\r\n4 5\n\n6 f"])
def test_several_moves(text):
    assert parse_moves(text) == parse_moves("3 c1") + parse_moves("4 5") + parse_moves("6 f")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no_move"),
        ("m", "no_move"),
        ("m not sure", "not_a_move"),
        ("m 3 5 x", "not_a_move"),
        ("m 3 5 2 1", "too_many_places"),
        ("m x2", "too_many_places"),
        ("m c 5h", "which_cell"),
        ("m 3 c5", "no_such_cell"),
        ("m 3 c0", "no_such_cell"),
        ("m 9 1", "no_such_column"),
        ("m 1 10", "no_such_column"),
        ("m 10 1", "no_such_column"),
    ],
)
def test_unreadable_text(text, code):
    with pytest.raises(UnreadableMoveError) as caught:
        parse_moves(text)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("text", "nearest"),
    [("m 3 5 please", "m 3 5"), ("m 4 z", "m 4 c"), ("m c2 z", "m c2 f"), ("m what", "m 3 c1")],
)
def test_unreadable_text_gets_the_nearest_valid_form(text, nearest):
    with pytest.raises(UnreadableMoveError) as caught:
        parse_moves(text)
    assert caught.value.facts["nearest"] == nearest


@pytest.mark.parametrize(
    ("position", "text", "code"),
    [
        (TABLE, "m 3 c1, 3 c3", "one_move_only"),
        (TABLE, "m 7h 8 x3", "count_disagrees"),
        (TABLE, "m 6s 7h", "target_covered"),
        (TABLE, "m 2d 8", "not_a_run"),
        (TABLE, "m 7h c", "one_at_a_time"),
        (TABLE, "m 3 8 x0", "no_cards"),
        (TABLE, "m 8", "empty_source"),
        (TABLE, "m f 8", "stays_home"),
        (TABLE, "m 4 5", "wrong_parent"),
        (table("2D", home=(1,)), "m ac 1", "stays_home"),
        (table("2D", cells="KS KH KD KC"), "m 1 c", "cells_full"),
        (table("9S 8H", variant=FORECELL), "m 1 2", "kings_only"),
        (table("9S", "9C", *BLOCKED, cells="JS JH JD JC"), "m 1", "nowhere_to_go"),
        (table("9S 8H", "TD", *BLOCKED, cells="JS JH JD JC"), "m 1 2", "no_space"),
        (table("9S 8H", "TD", *BLOCKED, cells="JS JH JD JC"), "m 9s", "no_space"),
        (table("9S 8H", "TD", *BLOCKED, cells="JS JH JD JC"), "m 1", "no_space"),
    ],
)
def test_refusals_in_a_position(position, text, code):
    with pytest.raises(IllegalMoveError) as caught:
        parse_move(position, text)
    assert caught.value.code == code


@pytest.mark.parametrize("filler", ["1", " ", "c ", "x", "-", "1,", "\ufdfa", "to "])
def test_very_long_text_is_refused_like_any_other(filler):
    with pytest.raises(FreeCellError):
        parse_move(TABLE, "m 1 " + filler * 4000 + "z")


def test_the_plain_form_counts_only_into_an_empty_column():
    written = [format_move(TABLE, move(text)) for text in ("3 5 2", "3 8 2", "c2 8", "2 f", "3 c1")]
    assert written == ["m 3 5", "m 3 8 x2", "m c2 8 x1", "m 2 f", "m 3 c1"]


def test_card_names():
    assert {str(Card.parse(name)) for name in ("TD", "10d", "10♦", "t♢")} == {"TD"}
    assert Card.parse("TD").label == "10♦"
    with pytest.raises(ValueError, match="not a card"):
        Card.parse("1D")
