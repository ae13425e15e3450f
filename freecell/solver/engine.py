"""Running one search, in memory that the calling thread owns."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from freecell.moves import Move
from freecell.position import Position
from freecell.solver.encoding import MOVES_BY_CODE, encode_root, encode_rules
from freecell.solver.kernel import layout
from freecell.solver.kernel.entry import kernel
from freecell.solver.kernel.layout import Array, Weights
from freecell.solver.kernel.search import ROOT

# A search of this size takes 63 MiB.
MOST_NODES = 699_000
# A thread keeps its memory for searches up to this size; a larger one frees its own.
KEPT_NODES = 32_768
# One for the child that is over budget, and one for the working copy.
_SPARE_NODES = 2


class Stage(NamedTuple):
    """One search. `layout.PLAN` and `layout.RULES` explain the fields."""

    weights: Weights
    nodes: int
    compound: bool = False
    narrow: bool = False
    width: int = 0
    pool: int = 0
    to_beat: int = 0
    relaxed: int = 0
    crowding: int = 0
    ordered: bool = False
    any_order: bool = False
    by_hand: bool = False
    within: int = 0
    barred: int = 0


class Outcome(NamedTuple):
    """`line` is None unless the search won; `exhausted` says that it ran out of positions."""

    line: tuple[Move, ...] | None
    exhausted: bool
    nodes: int


def _slots_for(entries: int) -> int:
    return 1 << int(entries * layout.SLOTS_PER_NODE).bit_length()


def relaxed_table(stage: Stage) -> Array:
    return np.zeros(_slots_for(stage.relaxed), layout.RELAXED)


class Memory:
    """The arrays of one search at a time. Their pages cost nothing until they are touched."""

    def __init__(self, nodes: int, beam: bool) -> None:
        self.search = np.zeros(1, layout.SEARCH)
        self._size = self.search["size"]
        self.nodes = np.empty(nodes + _SPARE_NODES, layout.NODE)
        self.slots = np.empty(_slots_for(nodes), np.int32)
        self.queue = np.empty(layout.SCORES * (layout.BEAM_DEPTHS if beam else 1), np.int32)
        self.moves = np.empty(layout.MOST_MOVES * layout.LONGEST_EXACT, layout.MOVE)
        self.line = np.empty(layout.LONGEST_LINE, np.int16)

    def run(self, position: Position, eager: bool, stage: Stage) -> Outcome:
        self.nodes[ROOT] = encode_root(position, stage.ordered)
        length = kernel.run(
            encode_rules(position.variant, eager, stage.ordered, stage.any_order, stage.by_hand),
            _encode_plan(stage),
            self.search,
            self.nodes,
            self.slots,
            self.queue,
            self.moves,
            relaxed_table(stage),
            self.line,
        )
        line = None
        if length >= 0:
            line = tuple(map(MOVES_BY_CODE.__getitem__, self.line[:length].tolist()))
        return Outcome(line, length == layout.EXHAUSTED, self._size.item())


class _Kept(threading.local):
    def __init__(self) -> None:
        self.memory = Memory(KEPT_NODES, beam=False)


_kept = _Kept()


def search(position: Position, eager: bool, stage: Stage) -> Outcome:
    """Search under eager or else safe auto-play. The kernel must have been prepared."""
    if stage.nodes <= KEPT_NODES and not stage.width:
        return _kept.memory.run(position, eager, stage)
    return Memory(stage.nodes, beam=stage.width > 0).run(position, eager, stage)


def nodes_of(position: Position, eager: bool, stage: Stage) -> Array:
    """The positions that a small best-first search stores. The thread's next search reuses them."""
    return _kept.memory.nodes[: _kept.memory.run(position, eager, stage).nodes]


@lru_cache(maxsize=256)
def _encode_plan(stage: Stage) -> Array:
    flags = stage.compound, stage.narrow
    sizes = stage.nodes, stage.width, stage.relaxed, stage.crowding, stage.pool, stage.to_beat
    return np.array([(*stage.weights, *sizes, stage.within, stage.barred, *flags)], layout.PLAN)
