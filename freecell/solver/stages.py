"""The searches that a solve may run, with their budgets in nodes."""

from functools import cache
from typing import NamedTuple

from freecell.solver.engine import KEPT_NODES, MOST_NODES, Stage
from freecell.solver.kernel.layout import Weights

_QUICK_NODES = 16_000
_BEAM_NODES = 400_000
_BEAM_WIDTH = 150
# A trimmed beam stores about three times its width at each depth.
_TRIMMED_NODES_PER_PLACE = 4
_DEEP_WIDTH = 4000


class Tuning(NamedTuple):
    """A game's weights. `second` and `third` are tuned on the deals that defeat those before."""

    first: Weights
    second: Weights
    third: Weights
    short: Weights


@cache
def sprints(tuning: Tuning) -> tuple[Stage, ...]:
    """A search that has not won soon is usually astray, so starting afresh beats going on."""
    return (
        Stage(tuning.first, 800, compound=True, narrow=True),
        Stage(tuning.second, 1500, compound=True, narrow=True),
        Stage(tuning.third, 4000, compound=True),
        Stage(tuning.short, 4000, compound=True),
        Stage(tuning.first, 4000, compound=True),
    )


def small_proof(tuning: Tuning, quick: bool) -> Stage:
    """Most lost positions have few successors."""
    return Stage(tuning.third, _QUICK_NODES if quick else KEPT_NODES)


def long_runs(tuning: Tuning) -> tuple[Stage, ...]:
    """Compound moves reach a distant win in far fewer nodes than the proof would."""
    at_any_length = tuning.short._replace(move=0)
    tries = tuning.second, tuning.short, at_any_length
    return tuple(Stage(weights, KEPT_NODES, compound=True) for weights in tries)


def large_proof(tuning: Tuning) -> Stage:
    return Stage(tuning.third, MOST_NODES)


def beam(tuning: Tuning) -> Stage:
    return Stage(tuning.short, _BEAM_NODES, compound=True, width=_BEAM_WIDTH)


def trimmed_beam(tuning: Tuning, width: int, depths: int) -> Stage:
    """A beam that looks for a line of at most `depths` moves, narrowed to fit the memory."""
    width = max(1, min(width, MOST_NODES // (_TRIMMED_NODES_PER_PLACE * depths)))
    nodes = min(MOST_NODES, KEPT_NODES + 2 * _TRIMMED_NODES_PER_PLACE * depths * width)
    return Stage(tuning.short, nodes, compound=True, width=width, trimmed=True)


def deep_beam(tuning: Tuning, depths: int) -> Stage:
    return trimmed_beam(tuning, _DEEP_WIDTH, depths)
