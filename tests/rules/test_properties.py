import contextlib
from functools import reduce
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import (
    VARIANTS,
    AutoPlay,
    FreeCellError,
    IllegalMoveError,
    Move,
    format_move,
    legal_moves,
    parse_move,
)
from freecell.cards import DECK
from freecell.moves import COLUMNS, HOME, SOURCES
from freecell.rules import apply_move, limit_onto
from freecell.runs import single_moves
from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL
from tests.tables import endgame, random_game, table

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
with_any_cells = pytest.mark.parametrize(
    "variant",
    [*VARIANTS.values(), FREECELL.with_cells(0), HALFCELL.with_cells(1), BAKERS.with_cells(2)],
    ids=lambda game: f"{game.key}{game.cells}",
)


def long_run(variant, cells, spare):
    """Queen to Ace in column 1, its King in column 2, and that much room."""
    suits = "HH" if variant.builds_in_suit else "HS"
    run = " ".join(rank + suits[index % 2] for index, rank in enumerate("QJT98765432A"))
    others = [f"{rank}C" for rank in "456789"][spare:]
    held = " ".join(f"{rank}D" for rank in "3579"[cells:])
    return table(run, "K" + suits[1], *others, cells=held, variant=variant)


def positions(variant):
    for seed in range(1, 9):
        yield random_game(seed, variant, AutoPlay.OFF, 5 * seed).position
        held, cells = seed % (variant.cells + 1), variant.cells
        whole = variant.with_cells(4)
        yield endgame(seed, whole, left=10 + seed, columns=4, cells=held).with_cells(cells)
        yield long_run(whole, 4 - held, seed % 3).with_cells(cells)


@with_any_cells
@pytest.mark.parametrize("mode", AutoPlay)
def test_there_are_always_52_cards(variant, mode):
    for seed in range(1, 6):
        for step in random_game(seed, variant, mode, 40).steps:
            piles = (*step.position.columns, *step.position.foundations, step.position.cells)
            assert sorted(card for pile in piles for card in pile if card) == sorted(DECK)


@with_any_cells
def test_legal_moves_are_exactly_those_accepted(variant):
    places = (*SOURCES, HOME)
    for position in positions(variant):
        accepted = []
        for source, target in product(places, places):
            for count in range(len(position.cards_at(source)) + 2):
                with contextlib.suppress(IllegalMoveError):
                    apply_move(position, Move(source, target, count))
                    accepted.append(Move(source, target, count))
        listed = legal_moves(position)
        assert (set(listed), len(listed)) == (set(accepted), len(accepted))


@each_variant
def test_a_run_move_equals_its_single_card_moves(variant):
    longest = 0
    for cells, spare in product(range(5), range(7)):
        position = long_run(variant, cells, spare)
        if variant is FORECELL:
            position = table("KS QH JS TH 9S".rsplit(" ", 4 - cells)[0], variant=variant)
        for move in legal_moves(position):
            singles = single_moves(position, move)
            assert {single.count for single in singles} == {1}
            assert reduce(apply_move, singles, position) == apply_move(position, move)
            longest = max(longest, move.count)
    assert longest == (5 if variant is FORECELL else 12)


def test_a_run_over_the_limit_has_no_single_card_moves():
    position = long_run(BAKERS, cells=1, spare=2)
    with pytest.raises(IllegalMoveError, match="no_space"):
        single_moves(position, Move(COLUMNS[0], COLUMNS[7], limit_onto(position, COLUMNS[7]) + 1))


@with_any_cells
def test_every_written_move_reads_back(variant):
    for position in positions(variant):
        for move in legal_moves(position):
            assert parse_move(position, format_move(position, move)) == move


PIECES = [*"m0123456789cfhxatjqkds ,;.→♥²٣`", "10", "to", "cell", "home", "\n"]
POSITION = random_game(5).position


@settings(max_examples=500)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_is_a_legal_move_or_a_refusal(text):
    with contextlib.suppress(FreeCellError):
        assert parse_move(POSITION, text) in legal_moves(POSITION)
