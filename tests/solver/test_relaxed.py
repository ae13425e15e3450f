"""The relaxed game may call a position lost only if the real one is."""

from collections import Counter
from itertools import islice

import pytest

from freecell import AutoPlay, deal
from freecell.game import play
from freecell.solver import Verdict, solve
from freecell.solver.engine import Stage, search
from freecell.solver.weights import tuning_for
from freecell.variants import FORECELL, FREECELL
from tests.solver.brute import brute_force
from tests.solver.games import endgame
from tests.tables import random_game

GAMES = [*map(FREECELL.with_cells, range(5)), FORECELL]
each_game = pytest.mark.parametrize("variant", GAMES, ids=lambda game: f"{game.key}{game.cells}")


def is_refuted(position, states=5000):
    """Whether the relaxed game drops the position itself, so that no node is stored."""
    stage = Stage(tuning_for(position.variant).first, 1, relaxed=states)
    return search(position, False, stage).nodes == 0


def unguided(position):
    return search(position, False, Stage(tuning_for(position.variant).first, 3000))


def samples(variant):
    for seed in range(1, 61):
        yield endgame(seed, variant, left=20 + seed % 20, columns=5 + seed % 4, cells=seed % 5)
        yield random_game(seed, variant, AutoPlay.OFF, moves=seed % 30).position


@each_game
def test_no_position_on_a_winning_line_is_refuted(variant):
    verdicts = Counter()
    for position in samples(variant):
        line, exhausted, _ = unguided(position)
        if exhausted:
            verdicts["refuted"] += is_refuted(position)
        for move in line or ():
            assert not is_refuted(position)
            position = play(position, move, AutoPlay.SAFE).position
        verdicts["won"] += bool(line)
    assert min(verdicts["won"], verdicts["refuted"]) >= 5


@each_game
def test_brute_force_wins_no_refuted_endgame(variant):
    endgames = (endgame(seed, variant, left=44, columns=8, cells=4) for seed in range(200))
    refuted = islice(filter(is_refuted, endgames), 10)
    verdicts = [brute_force(each, AutoPlay.OFF, 100) for each in refuted]
    assert Verdict.LOST in verdicts
    assert Verdict.WINNABLE not in verdicts


def test_a_spent_budget_refutes_nothing():
    position = deal(1, FREECELL.with_cells(1))
    assert is_refuted(position)
    assert not is_refuted(position, states=2)


@pytest.mark.parametrize("number", [391647, 551799])
def test_deals_that_need_a_guided_search_are_won(number):
    assert solve(deal(number), AutoPlay.SAFE).verdict is Verdict.WINNABLE
