"""The searches that a solve may run, with their budgets in nodes."""

from functools import cache
from typing import NamedTuple

from freecell.solver.engine import KEPT_NODES, MOST_NODES, Stage
from freecell.solver.kernel.layout import Weights

_QUICK_NODES = 16_000
PAR_WIDTH = 280
# A first win of more moves is seldom near the best, so a beam that cannot beat it has gone astray.
LONG_FIRST_WIN = 30
_DEEP_WIDTH = 1500
_MOST_EXPANSIONS = 52_000
# A beam stores about three nodes for each place in its pool, and a narrow one more.
_STORED_PER_PLACE = 4
_POOL_PER_WIDTH = 3
_CROWDING = 190
# Leaves room for a beam's queue too.
_MOST_BEAM_NODES = 650_000
_RELAXED_STATES = 40_000
# Leaves room for the relaxed states.
_LARGE_GUIDED_NODES = 690_000


class Tuning(NamedTuple):
    """A game's weights. `second` and `third` are tuned on the deals that defeat those before.

    `short` is tuned for a narrow beam, and `wide` for one that is kept varied.
    """

    first: Weights
    second: Weights
    third: Weights
    short: Weights
    wide: Weights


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


def small_proof(tuning: Tuning) -> Stage:
    """Most lost positions have few successors."""
    return Stage(tuning.third, KEPT_NODES)


def long_runs(tuning: Tuning) -> tuple[Stage, ...]:
    """Compound moves reach a distant win in far fewer nodes than the proof would."""
    at_any_length = tuning.short._replace(move=0)
    tries = tuning.second, tuning.short, at_any_length
    return tuple(Stage(weights, KEPT_NODES, compound=True) for weights in tries)


def large_proof(tuning: Tuning) -> Stage:
    return Stage(tuning.third, MOST_NODES)


def _guided(weights: Weights, nodes: int, crowding: int, *, compound: bool = False) -> Stage:
    return Stage(weights, nodes, compound=compound, relaxed=_RELAXED_STATES, crowding=crowding)


def guided_runs(tuning: Tuning) -> tuple[Stage, ...]:
    """A guided search skips what the relaxed game loses, and puts off more of the same state."""
    return (
        _guided(tuning.first, 20_000, 600, compound=True),
        _guided(tuning.second, 20_000, 600, compound=True),
    )


def small_guided_proof(tuning: Tuning) -> Stage:
    return _guided(tuning.third, KEPT_NODES, 600)


def quick_proof(tuning: Tuning, *, guided: bool) -> Stage:
    """The start of the small proof, so that the full search decides whatever this one does."""
    return (small_guided_proof if guided else small_proof)(tuning)._replace(nodes=_QUICK_NODES)


def large_guided_proof(tuning: Tuning) -> Stage:
    return _guided(tuning.first, _LARGE_GUIDED_NODES, 1000)


def large_guided_run(tuning: Tuning) -> Stage:
    return _guided(tuning.short, 250_000, 2000, compound=True)


def narrow_beam(tuning: Tuning, width: int, depths: int) -> Stage:
    """Quick, and by score alone. Levels are measured with it."""
    nodes = min(_MOST_BEAM_NODES, KEPT_NODES + 2 * _STORED_PER_PLACE * depths * width)
    return Stage(tuning.short, nodes, compound=True, width=width, pool=width)


def varied_beam(tuning: Tuning, width: int, depths: int, *, guided: bool) -> Stage:
    """For a line of about `depths` moves. It shares its width out among different ideas."""
    pool = _POOL_PER_WIDTH * width
    nodes = min(_MOST_BEAM_NODES, KEPT_NODES + _STORED_PER_PLACE * depths * pool)
    beam = Stage(tuning.wide, nodes, compound=True, width=width, pool=pool, crowding=_CROWDING)
    return beam._replace(relaxed=_RELAXED_STATES) if guided else beam


def more_varied(beam: Stage) -> Stage:
    """For the rare deal on which that beam finds nothing."""
    return beam._replace(nodes=_MOST_BEAM_NODES, pool=8 * beam.width, crowding=500)


def deep_width(depths: int) -> int:
    """The longer the line, the narrower the beam, so that no deal takes much longer than most."""
    return min(_DEEP_WIDTH, _MOST_EXPANSIONS // depths)
