"""The fewest moves from a position to others that are near it. The kernel must be prepared."""

from collections.abc import Sequence

import numpy as np

from freecell.goals import Goal
from freecell.moves import Move
from freecell.position import Position
from freecell.solver.encoding import MOVES_BY_CODE, encode_root, encode_rules
from freecell.solver.engine import KEPT_NODES, Stage, nodes_of
from freecell.solver.kernel.layout import FIRST_COLUMN, FLOOR, NODE, Array, Weights
from freecell.solver.kernel.search import ROOT, move_code
from freecell.variants import AutoPlay

_NODES = 24_000
# From a full board with two cells, each further move about doubles the positions.
_NODES_FOR_ONE_MOVE = 40
# With no other weight, a best-first search goes breadth first. Each move is a bucket further back.
_BY_DEPTH = Weights(*[0] * len(Weights._fields))._replace(move=8)


def ways_to(
    position: Position, mode: AutoPlay, goals: Sequence[Position]
) -> dict[int, tuple[Move, ...]]:
    """By index, for the goals that it reaches, with their cells and columns in any order."""
    eager = mode is AutoPlay.EAGER
    nodes = _breadth_first(position, mode, _NODES)
    wanted = np.array([encode_root(goal, ordered=False) for goal in goals], NODE)
    salt = encode_rules(position.variant, eager, False, False)[0]["salt"]
    # As the kernel works a node's digest out, from how its cards differ from the root's.
    digests = ((wanted["under"].astype(int) - nodes["under"][ROOT]) @ salt).astype(np.int32)
    return {
        int(goal): _way_to(nodes, index)
        for index in np.flatnonzero(np.isin(nodes["digest"], digests)).tolist()
        for goal in np.flatnonzero(digests == nodes["digest"][index])
        if all((wanted[part][goal] == nodes[part][index]).all() for part in ("under", "home"))
    }


def shortest_ways(position: Position, goal: Goal, most: int) -> list[tuple[Move, ...]]:
    """Under eager auto-play: one to each position that reaches the goal in the fewest moves.

    There are none if that takes more than `most`, or if the search cannot try every line so long.
    """
    budget = min(_NODES_FOR_ONE_MOVE << most, KEPT_NODES)
    nodes = _breadth_first(position, AutoPlay.EAGER, budget)
    if goal is Goal.ACES:
        reached = nodes["home"][:, : len(position.foundations)].all(axis=1)
    else:
        reached = (nodes["top"][:, FIRST_COLUMN:] >= FLOOR).any(axis=1)
    depths = nodes["depth"]
    fewest = depths[reached].min(initial=most + 1)
    if fewest > most or (len(nodes) >= budget and fewest >= depths[-1]):
        return []
    return [
        _way_to(nodes, index) for index in np.flatnonzero(reached & (depths == fewest)).tolist()
    ]


def _breadth_first(position: Position, mode: AutoPlay, budget: int) -> Array:
    stage = Stage(_BY_DEPTH, budget, by_hand=mode is AutoPlay.OFF)
    return nodes_of(position, mode is AutoPlay.EAGER, stage)


def _way_to(nodes: Array, index: int) -> tuple[Move, ...]:
    moves = []
    while index != ROOT:
        node = nodes[index]
        code = move_code(int(node["source"]), int(node["target"]), int(node["count"]))
        moves.append(MOVES_BY_CODE[code])
        index = node["parent"]
    return tuple(reversed(moves))
