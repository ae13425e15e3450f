"""Tune a game's weights by an evolution strategy, on deals that no report uses.

It starts from the table in freecell/solver/weights.py and prints the one to put there.
"""

import argparse
import itertools
import sys

import numpy as np

from freecell import VARIANTS, AutoPlay, deal
from freecell.game import opening
from freecell.moves import HOME
from freecell.solver import prepare
from freecell.solver.engine import search
from freecell.solver.kernel.layout import Weights
from freecell.solver.stages import Tuning, narrow_beam, sprints, varied_beam
from freecell.solver.weights import TUNINGS

FIRST_DEAL = 500_001
POPULATION = 20
ELITE = 7
LEARNING_RATE = 0.08
# What a move in the line is worth in nodes: it has to be replayed, and read.
NODES_PER_MOVE = 14
# A failed search is charged for the longer one that follows it, and for that one's line.
FAILED_MOVES = 50
FAILED_BUDGETS = 1.25
BEAM_WIDTH = 6
VARIED_WIDTH = 20
BEAM_DEPTHS = 60
FAILED_BEAM_MOVES = 12


def starts(variant):
    """Each deal under safe auto-play and under the game's default, as (position, eager)."""
    for number in itertools.count(FIRST_DEAL):
        mode = variant.default_autoplay if number % 2 else AutoPlay.SAFE
        yield opening(deal(number, variant), mode).position, mode is AutoPlay.EAGER


def hard_starts(variant, stages):
    """The starts on which all these stages run out of nodes."""
    for start in starts(variant):
        outcomes = (search(*start, stage) for stage in stages)
        if not any(outcome.line or outcome.exhausted for outcome in outcomes):
            yield start


def solved_starts(variant, stage):
    """The starts that the stage wins, each with the length of its line."""
    for start in starts(variant):
        if line := search(*start, stage).line:
            yield (*start, len(line))


def speed_cost(stage, position, eager):
    line, _, nodes = search(position, eager, stage)
    if line is None:
        return nodes + FAILED_BUDGETS * stage.nodes + NODES_PER_MOVE * FAILED_MOVES
    return nodes + NODES_PER_MOVE * sum(move.target != HOME for move in line)


def length_cost(stage, position, eager, known):
    line = search(position, eager, stage).line
    return len(line) if line else known + FAILED_BEAM_MOVES


def rounded(vector):
    return Weights(*(round(value) for value in vector))


def evolve(stage, cost, cases, options, batch_size):
    """Move a Gaussian towards its best samples. Each generation is judged on a batch of its own."""
    chance = np.random.default_rng(0)
    mean = np.array(stage.weights, float)
    covariance = np.diag((options.step * (np.abs(mean) + 12)) ** 2)
    shares = np.log(ELITE + 0.5) - np.log(np.arange(1, ELITE + 1))
    shares /= shares.sum()
    means = []
    for generation in range(options.generations):
        batch = list(itertools.islice(cases, batch_size))
        steps = chance.multivariate_normal(np.zeros(len(mean)), covariance, POPULATION // 2)
        steps = np.concatenate([steps, -steps])
        trials = [stage._replace(weights=rounded(mean + step)) for step in steps]
        costs = [np.mean([cost(trial, *case) for case in batch]) for trial in trials]
        elite = steps[np.argsort(costs)[:ELITE]]
        mean = mean + shares @ elite
        covariance += LEARNING_RATE * ((elite.T * shares) @ elite - covariance)
        means.append(mean)
        if generation % 10 == 0:
            print(f"generation {generation}: cost {np.median(costs):.2f}", file=sys.stderr)
    # The mean wanders with each batch's luck.
    return rounded(np.mean(means[-len(means) // 4 :], axis=0))


def tuned(variant, tuning, role, options):
    if role in {"short", "wide"}:
        stage = narrow_beam(tuning, BEAM_WIDTH, BEAM_DEPTHS)
        if role == "wide":
            guided = not (variant.twin_foundations or variant.builds_in_suit)
            stage = varied_beam(tuning, VARIED_WIDTH, BEAM_DEPTHS, guided=guided)
        cases = solved_starts(variant, sprints(tuning)[-1])
        return evolve(stage, length_cost, cases, options, options.batch // 5)
    *earlier, stage = sprints(tuning)[: Tuning._fields.index(role) + 1]
    batch_size = options.batch // 3 ** len(earlier)
    cases = hard_starts(variant, earlier)
    if earlier:
        # Hard deals take long to find, so they are used more than once.
        cases = itertools.cycle(itertools.islice(cases, 12 * batch_size))
    return evolve(stage, speed_cost, cases, options, batch_size)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--roles", nargs="+", choices=Tuning._fields, default=Tuning._fields)
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--batch", type=int, default=240)
    parser.add_argument("--step", type=float, default=0.3)
    options = parser.parse_args()
    prepare()
    tuning = TUNINGS[options.variant]
    for role in options.roles:
        weights = tuned(VARIANTS[options.variant], tuning, role, options)
        tuning = tuning._replace(**{role: weights})
    for feature, row in zip(Weights._fields, zip(*tuning, strict=True), strict=True):
        print(f"        {feature}={row},")


if __name__ == "__main__":
    main()
