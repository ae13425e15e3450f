from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count, islice

import pytest

from freecell import AutoPlay
from freecell.autoplay import next_automatic
from freecell.game import play
from freecell.moves import HOME, Move
from freecell.solver import Verdict, solve
from freecell.solver.engine import Stage, search
from freecell.solver.weights import tuning_for
from freecell.variants import FORECELL, FREECELL, HALFCELL
from tests.solver.brute import brute_force, wins
from tests.solver.games import endgame, every_game, named_games

WINNABLE, LOST, UNKNOWN = Verdict.WINNABLE, Verdict.LOST, Verdict.UNKNOWN
LIMIT = 500


def crowded(seed, variant):
    return endgame(seed, variant, left=32, columns=8, cells=4)


@cache
def samples(variant):
    """Easy endgames, and endgames with a few dozen positions at most, which brute force can end."""
    stage = Stage(tuning_for(variant).first, 40)
    outcomes = ((seed, search(crowded(seed, variant), False, stage)) for seed in count())
    closed = (seed for seed, outcome in outcomes if outcome.exhausted and outcome.nodes >= 8)
    return [
        *(endgame(seed, variant, left=7 + seed % 5, columns=2, cells=3) for seed in range(7)),
        *(crowded(seed, variant) for seed in (*range(6), *islice(closed, 8))),
    ]


@every_game
@pytest.mark.parametrize("mode", AutoPlay)
def test_verdicts_agree_with_brute_force(variant, mode):
    verdicts = Counter()
    for position in samples(variant):
        expected = brute_force(position, mode, LIMIT)
        solution = solve(position, mode)
        assert expected in (solution.verdict, UNKNOWN)
        assert wins(position, mode, solution.moves) == (solution.verdict is WINNABLE)
        verdicts[expected] += 1
    assert min(verdicts[WINNABLE], verdicts[LOST]) >= 5


@named_games
def test_a_safe_automatic_move_never_loses_a_won_endgame(variant):
    won = 0
    for seed in range(120):
        position = endgame(seed, variant, left=10 + seed % 12, columns=8, cells=4)
        source = next_automatic(position, AutoPlay.SAFE)
        if source and won < 8 and brute_force(position, AutoPlay.OFF, 600) is WINNABLE:
            after = play(position, Move(source, HOME), AutoPlay.SAFE).position
            verdict = brute_force(after, AutoPlay.SAFE, 600)
            assert verdict is not LOST, seed
            won += verdict is WINNABLE
    assert won == 8


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        *[(FREECELL, seed) for seed in (6825, 12617, 19865, 22743)],
        *[(HALFCELL, seed) for seed in (337, 1349, 2752, 5592, 6010, 13611)],
        *[(FORECELL, seed) for seed in (1999, 6825, 19304, 22439, 23460)],
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_safe_wins_endgames_that_one_hasty_card_loses(variant, seed):
    """Baker's Game has no such endgame: there, eager and safe are the same."""
    position = crowded(seed, variant)
    for mode in AutoPlay:
        expected = LOST if mode is AutoPlay.EAGER else WINNABLE
        assert brute_force(position, mode, 1500) is expected
        assert solve(position, mode).verdict is expected


@pytest.mark.parametrize("seed", [337, 1349, 22513])
def test_the_order_of_columns_can_decide_an_eager_game(seed):
    position = crowded(seed, HALFCELL)
    verdicts = set()
    for columns in position.columns, position.columns[::-1]:
        reordered = replace(position, columns=columns)
        verdict = solve(reordered, AutoPlay.EAGER).verdict
        assert verdict is brute_force(reordered, AutoPlay.EAGER, 5000)
        verdicts.add(verdict)
    assert verdicts == {WINNABLE, LOST}
