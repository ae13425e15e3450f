import pytest

from freecell import VARIANTS, FreeCellError, deal
from freecell.cards import DECK
from freecell.variants import BAKERS, FORECELL, HALFCELL
from tests.tables import cards

# From `make-microsoft-freecell-board -t N`, at both ends of each range of numbers.
FIRST_COLUMNS = {
    1: "JD KD 2S 4C 3S 6D 6S",
    617: "7D TD TH KD 4C 4S JD",
    11982: "AH 3D KD JC 6C JD KC",
    2147483647: "9S JH 7S 5S 5D 5C 7D",
    2147483648: "QH 3H 7D 4D TS QD 6D",
    3000000000: "8D TS JS TD JH JD JC",
    4294967295: "JS QH TC 7S KC 3H QS",
    4294967296: "TS 3S KC 4H 9H 3H 4D",
    6000000000: "2D 2C QS 8D KD 8C 4C",
    8589934591: "TC 8S 8C 6C 5H 5C 9C",
}


@pytest.mark.parametrize(("number", "column"), FIRST_COLUMNS.items())
def test_known_deals(number, column):
    assert deal(number).columns[0] == cards(column)


@pytest.mark.parametrize("number", [-1, 0, 2**33])
def test_numbers_out_of_range(number):
    with pytest.raises(FreeCellError) as caught:
        deal(number)
    assert (caught.value.code, caught.value.facts) == ("no_such_deal", {"last": 2**33 - 1})


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_deal_is_one_deck_with_nothing_home(variant):
    position = deal(2, variant)
    dealt = [card for pile in (*position.columns, position.cells) for card in pile if card]
    assert sorted(dealt) == sorted(DECK)
    assert position.foundations == ((),) * (2 if variant is HALFCELL else 4)


def test_every_game_has_the_same_shuffle():
    assert deal(9).columns == deal(9, HALFCELL).columns == deal(9, BAKERS).columns


def test_forecell_deals_the_last_four_cards_to_the_cells():
    position = deal(1, FORECELL)
    assert position.cells == cards("6S 9C 2H 6H")
    assert position.columns == tuple(column[:6] for column in deal(1).columns)
