import pytest

from freecell import VARIANTS, Card, Suit, legal_moves
from freecell.cards import Wanted
from freecell.rules import is_stuck, run_limit
from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL
from tests.rules.playing import BLOCKED, after, move, refusal
from tests.tables import cards, table

ALTERNATING = [FREECELL, HALFCELL, FORECELL]


@pytest.mark.parametrize("variant", ALTERNATING, ids=lambda variant: variant.key)
def test_columns_build_down_in_alternating_colours(variant):
    position = table("9C", "TH", "TD", "TS", "JD", "8H", variant=variant)
    assert after(position, "1 2").columns[:2] == ((), cards("TH 9C"))
    assert after(position, "1 3").columns[2] == cards("TD 9C")
    for target in "456":
        error = refusal(position, f"1 {target}")
        assert (error.code, error.facts["wanted"]) == ("wrong_parent", Wanted(10, red=True))


def test_bakers_game_builds_down_in_suit():
    position = table("9C", "TC", "TS", "TH", "8D 7S", variant=BAKERS)
    assert after(position, "1 2").columns[1] == cards("TC 9C")
    assert refusal(position, "1 3").facts["wanted"] == Wanted(10, False, Suit.CLUBS)
    assert refusal(position, "1 4").code == "wrong_parent"
    assert refusal(position, "5 8 2").code == "not_a_run"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_columns_do_not_wrap(variant):
    position = table("KS", "AH", "AS", variant=variant)
    assert {refusal(position, text).code for text in ("1 2", "1 3")} == {"king_on_card"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("f 3", "stays_home"),
        ("8 1", "empty_source"),
        ("c2 1", "empty_source"),
        ("1 8 0", "no_cards"),
        ("1 8 4", "too_few_cards"),
        ("c1 8 2", "too_few_cards"),
        ("1 8 3", "not_a_run"),
        ("1 1", "same_place"),
        ("c1 c1", "same_place"),
        ("1 c2 2", "one_at_a_time"),
        ("1 f 2", "one_at_a_time"),
        ("1 c1", "cell_taken"),
        ("1 f", "not_next_home"),
    ],
)
def test_refusals(text, code):
    assert refusal(table("2D 8H 7S", cells="QD", home=(1,)), text).code == code


def test_a_cell_holds_one_card_and_gives_it_back():
    position = after(table("8H 7S"), "1 c3")
    assert position.cells == (None, None, Card.parse("7S"), None)
    assert after(after(position, "c3 c1"), "c1 1") == table("8H 7S")


@pytest.mark.parametrize(
    ("cells", "spare", "limit"), [(0, 0, 1), (4, 0, 5), (0, 1, 2), (1, 2, 8), (4, 3, 40)]
)
def test_the_run_limit(cells, spare, limit):
    assert {run_limit(game, cells, spare) for game in (FREECELL, HALFCELL, BAKERS)} == {limit}
    assert run_limit(FORECELL, cells, spare) == cells + 1


def test_the_destination_is_never_spare():
    position = table("QH JS TH 9S 8H 7S 6H 5S 4H", "KS", "QD", *BLOCKED[:3], cells="2C 2D 2H")
    assert len(after(position, "1 3 8").columns[2]) == 9
    facts = {"count": 9, "empty_cells": 1, "spare_columns": 2, "limit": 8}
    assert refusal(position, "1 2 9").facts == facts
    assert len(after(position, "1 8 4").columns[7]) == 4
    error = refusal(position, "1 8 5")
    assert (error.code, error.facts["spare_columns"], error.facts["limit"]) == ("no_space", 1, 4)


def test_only_a_king_enters_an_empty_column_in_forecell():
    position = table("2D KS QH", cells="KD 5S", variant=FORECELL)
    assert after(position, "1 2 2").columns[1] == cards("KS QH")
    assert after(position, "c1 2").columns[1] == cards("KD")
    assert {refusal(position, text).code for text in ("1 2", "c2 2")} == {"kings_only"}


def test_empty_columns_do_not_help_a_run_in_forecell():
    position = table("9S 8H 7S", "TH", "9C", cells="2C 2D 2H", variant=FORECELL)
    assert after(position, "1 3 2").columns[2] == cards("9C 8H 7S")
    assert refusal(position, "1 2 3").code == "no_space_cells"


@pytest.mark.parametrize("variant", [FREECELL, FORECELL, BAKERS], ids=lambda variant: variant.key)
def test_foundations_build_up_in_suit(variant):
    position = table("AS", "2D", "2H", "3D", home=(0, 1), variant=variant)
    assert after(after(position, "1 f"), "2 f").foundations == ((), cards("AD 2D"), (), cards("AS"))
    assert refusal(position, "3 f").facts["wanted"] == (Wanted(1, True, Suit.HEARTS),)
    assert refusal(position, "4 f").code == "not_next_home"


def test_halfcell_opens_one_pile_on_each_colour_and_alternates():
    position = table("AH", "AD", "AS", "2C", "2D", variant=HALFCELL)
    position = after(position, "1 f")
    assert refusal(position, "2 f").code == refusal(position, "5 f").code == "not_next_home"
    for text in ("4 f", "3 f", "5 f"):
        position = after(position, text)
    assert position.foundations == (cards("AH 2C"), cards("AS 2D"))


def test_halfcell_wraps_from_a_red_king_to_a_black_ace():
    position = table("AS", "AH", home=(13, 1), variant=HALFCELL)
    assert after(position, "1 f").foundations[0][-2:] == cards("KD AS")
    assert refusal(position, "2 f").code == "not_next_home"


@pytest.mark.parametrize(
    ("card", "home", "heights"), [("3S", (15, 2), [15, 3]), ("3H", (2, 15), [3, 15])]
)
def test_a_card_that_both_halfcell_piles_want_goes_to_the_shorter(card, home, heights):
    position = after(table(card, home=home, variant=HALFCELL), "1 f")
    assert [len(pile) for pile in position.foundations] == heights


def test_a_full_halfcell_pile_takes_no_more():
    position = table("AH", home=(26, 0), variant=HALFCELL)
    assert position.wanted(0) is None
    assert refusal(position, "1 f").facts["wanted"] == (Wanted(1, red=False),)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_last_card_wins(variant):
    home = (26, 25) if variant is HALFCELL else (13, 13, 12, 13)
    position = table("KH", home=home, variant=variant)
    won = after(position, "1 f")
    assert (position.won, won.won, is_stuck(won), legal_moves(won)) == (False, True, False, [])


def test_stuck_means_no_move():
    assert is_stuck(table(*BLOCKED, "9S", "9C", cells="JS JC JH JD"))
    assert not is_stuck(table(*BLOCKED, "9S", "9C", cells="JS JC JH"))
    assert not is_stuck(table(*BLOCKED, "9S", "9C", cells="JS JC JH 8D"))


def test_shifting_a_whole_column_is_no_way_out():
    position = table(*BLOCKED, "KS", cells="JS JC JH JD", variant=FORECELL)
    assert legal_moves(position) == [move("7 8")]
    assert is_stuck(position)
