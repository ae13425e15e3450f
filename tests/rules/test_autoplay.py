from dataclasses import replace

import pytest

from freecell import VARIANTS, AutoPlay, Game, deal
from freecell.autoplay import next_automatic
from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL
from tests.rules.playing import move
from tests.tables import cards, table


def sends(position, mode=AutoPlay.SAFE):
    return next_automatic(position, mode) is not None


def test_each_games_default():
    defaults = {key: variant.default_autoplay for key, variant in VARIANTS.items()}
    assert defaults == dict.fromkeys(("freecell", "forecell", "bakers"), "safe") | {
        "halfcell": "eager"
    }


@pytest.mark.parametrize("variant", [FREECELL, FORECELL], ids=lambda variant: variant.key)
@pytest.mark.parametrize(
    ("card", "home", "safe"),
    [
        ("AH", (0, 0, 0, 0), True),
        ("2H", (0, 0, 1, 0), True),
        ("3H", (2, 0, 2, 2), True),
        ("3H", (2, 2, 2, 1), False),
        ("3H", (1, 2, 2, 2), False),
        ("9S", (0, 8, 8, 8), True),
        ("9S", (9, 7, 8, 8), False),
    ],
)
def test_safe_waits_for_both_lower_cards_of_the_other_colour(variant, card, home, safe):
    position = table(card, home=home, variant=variant)
    assert [sends(position, mode) for mode in AutoPlay] == [False, safe, True]


def test_everything_that_fits_is_safe_in_bakers_game():
    assert sends(table("9S", home=(0, 0, 0, 8), variant=BAKERS))
    assert not sends(table("9S", home=(0, 0, 0, 7), variant=BAKERS))


@pytest.mark.parametrize(
    ("column", "cells", "home", "safe"),
    [
        ("9D AH", "", (0, 0), False),
        ("2D AH", "", (0, 0), False),
        ("2S AH", "", (0, 0), True),
        ("AH", "", (0, 0), True),
        ("", "AH", (0, 0), True),
        ("2S", "", (1, 1), False),
        ("", "2S", (1, 1), False),
        ("9D 2H", "", (14, 3), True),
        ("9D 3S", "", (15, 2), True),
    ],
)
def test_safe_in_halfcell(column, cells, home, safe):
    position = table(column, cells=cells, home=home, variant=HALFCELL)
    assert [sends(position, mode) for mode in AutoPlay] == [False, safe, True]


def test_cells_go_before_columns_and_the_search_starts_again_after_each_card():
    position = table("AC", "AD", "9S", "AS", cells="2C - AH")
    game = Game.begin(position, AutoPlay.SAFE).play(move("3 5"), AutoPlay.SAFE)
    assert tuple(sent.card for sent in game.steps[1].automatic) == cards("AH AC 2C AD AS")
    assert (game.moves, game.steps[1].cards) == (1, cards("9S"))


def test_eager_sends_the_first_of_two_twins():
    position = Game.begin(table("9S AH", "9C AD", variant=HALFCELL), AutoPlay.EAGER).position
    assert position.foundations == (cards("AH"), ())


def test_only_eager_touches_the_deal():
    start = table("9S AH")
    games = [Game.begin(start, mode) for mode in AutoPlay]
    assert [(game.position.cards_home, game.moves) for game in games] == [(0, 0), (0, 0), (1, 0)]


def test_playing_leaves_the_earlier_game_as_it_was():
    before = Game.begin(deal(1), AutoPlay.SAFE)
    later = before.play(move("3 c1"), AutoPlay.SAFE)
    assert before.position == deal(1) != later.position
    assert later.steps[:-1] == before.steps


@pytest.mark.parametrize("rule", ["builds_in_suit", "kings_only"])
def test_a_twin_ace_stays_where_the_other_could_not_replace_it(rule):
    assert sends(table("AH", variant=HALFCELL))
    assert not sends(table("AH", variant=replace(HALFCELL, **{rule: True})))


def test_a_twin_stays_while_a_card_of_its_suit_may_need_it():
    position = table("2S", "AS", home=(1, 14), variant=replace(HALFCELL, builds_in_suit=True))
    other_twin = table("2C", "AS", home=(1, 14), variant=position.variant)
    assert position.fitting_cards >= {*cards("2S 2C")}
    assert not sends(position)
    assert sends(other_twin)
