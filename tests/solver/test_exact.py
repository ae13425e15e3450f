"""The exact search and the puzzles, against trying every line by the readable rules."""

from functools import cache
from itertools import count

import pytest

from freecell import AutoPlay, deal, legal_moves
from freecell.game import position_after, settle
from freecell.moves import HOME
from freecell.solver import puzzles, solve
from freecell.solver.exact import win_within
from freecell.variants import VARIANTS
from tests.solver.brute import wins
from tests.solver.games import endgame, every_game

EAGER = AutoPlay.EAGER


@cache
def can_win(position, moves):
    if position.won or not moves:
        return position.won
    return any(
        can_win(position_after(position, m, EAGER), moves - 1) for m in legal_moves(position)
    )


def meaning(position, move):
    into_empty = move.target != HOME and not position.cards_at(move.target)
    return move.source, move.count, move.target.area if into_empty else move.target


def right_first_moves(position, moves):
    return {
        meaning(position, move)
        for move in legal_moves(position)
        if can_win(position_after(position, move, EAGER), moves - 1)
    }


@every_game
def test_the_exact_search_agrees_with_brute_force(variant):
    lengths = set()
    for seed in range(18):
        position = endgame(seed, variant, left=9 + seed % 9, columns=2 + seed % 3, cells=seed % 4)
        position = settle(position, EAGER).position
        for moves in range(1, 1 if position.won else 4):
            found = win_within(position, moves)
            assert bool(found.line) == can_win(position, moves) != found.exhausted
            if found.line:
                assert wins(position, EAGER, found.line)
                other = win_within(position, moves, other_than=found.line[0])
                assert bool(other.line) == (len(right_first_moves(position, moves)) > 1)
                lengths.add(moves)
                break
    can_win.cache_clear()
    assert lengths == {1, 2, 3}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("length", puzzles.LENGTHS)
def test_a_puzzle_is_won_in_its_length_by_one_first_move(variant, length):
    start, answer, _ = puzzles.first_puzzle(variant, length, count(100 * length))
    assert len(answer) == length == len(puzzles.shortest_win(start, length))
    assert wins(start, EAGER, answer)
    assert settle(start, EAGER).position == start
    if length <= 3:
        assert not can_win(start, length - 1)
        assert right_first_moves(start, length) == {meaning(start, answer[0])}
    # Too long for brute force, but no move may lead to a quicker win, nor another to one as quick.
    for move in legal_moves(start):
        rest = puzzles.shortest_win(position_after(start, move, EAGER), length - 1)
        assert not rest or (len(rest), meaning(start, move)) == (
            length - 1,
            meaning(start, answer[0]),
        )


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_lower_bound_cuts_off_no_win_that_the_beam_finds(variant):
    for number in range(1, 40):
        position = settle(deal(number, variant), EAGER).position
        line = solve(position, EAGER, short=True, width=10).moves
        for made, move in enumerate(line):
            if len(line) - made <= 6:
                assert win_within(position, len(line) - made).line
            position = position_after(position, move, EAGER)


def test_a_spent_budget_proves_nothing():
    found = win_within(settle(deal(1, VARIANTS["halfcell"]), EAGER).position, 9, nodes=200)
    assert (found.line, found.exhausted) == (None, False)
