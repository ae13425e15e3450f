import pytest

from freecell import AutoPlay, deal
from freecell.solver import Solution, Verdict, difficulty, solve
from freecell.solver.difficulty import Level, Rating, has_level, levels_for, rate
from freecell.variants import FORECELL, FREECELL
from tests.solver.games import named_games

SAFE = AutoPlay.SAFE


@pytest.mark.parametrize(
    ("number", "rating"),
    [
        # Freecell Solver wins each with these cells, and finds it lost with one fewer.
        (25904, Rating(0, True, Level.EASY)),
        (2, Rating(1, True, Level.EASY)),
        (3, Rating(2, True, Level.MEDIUM)),
        (6, Rating(3, True, Level.HARD)),
        (11982, Rating(None, True, None)),
    ],
)
def test_freecell_is_rated_by_its_fewest_cells(number, rating):
    assert rate(deal(number), SAFE) == rating
    assert rate(deal(number, FREECELL.with_cells(1)), AutoPlay.OFF) == rating


@named_games
def test_a_deal_has_one_level_and_rating_agrees(variant):
    mode, met = variant.default_autoplay, set()
    for number in range(1, 19):
        start = deal(number, variant)
        if levels := [level for level in Level if has_level(start, mode, level)]:
            assert levels == [rate(start, mode).level]
            met.update(levels)
    assert met == {*Level}


def test_a_level_counts_only_deals_won_with_the_cells_in_play():
    one_cell = FREECELL.with_cells(1)
    assert levels_for(one_cell, SAFE) == (Level.EASY,)
    assert levels_for(FREECELL.with_cells(3), SAFE) == levels_for(FORECELL, SAFE) == (*Level,)
    assert has_level(deal(3), SAFE, Level.MEDIUM)
    assert not has_level(deal(3, one_cell), SAFE, Level.MEDIUM)
    assert has_level(deal(2, one_cell), SAFE, Level.EASY)
    assert not has_level(deal(2, FREECELL.with_cells(0)), SAFE, Level.EASY)


@pytest.mark.parametrize(
    ("number", "unknown", "rating"),
    [
        (3, 1, Rating(2, False, None)),
        (2, 0, Rating(1, False, Level.EASY)),
        (3, 3, Rating(2, True, Level.MEDIUM)),
    ],
)
def test_an_unknown_verdict_proves_nothing(monkeypatch, number, unknown, rating):
    def undecided(position, *arguments, **options):
        if len(position.cells) == unknown:
            return Solution(Verdict.UNKNOWN)
        return solve(position, *arguments, **options)

    monkeypatch.setattr(difficulty, "solve", undecided)
    assert rate(deal(number), SAFE) == rating
    assert has_level(deal(number), SAFE, Level.MEDIUM) == (rating.level is Level.MEDIUM)


def test_a_deal_whose_par_needs_a_large_search_is_passed_over():
    start = deal(25, FORECELL)
    assert not has_level(start, SAFE, rate(start, SAFE).level)
