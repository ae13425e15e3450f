"""Which searches to run, and what their outcomes prove."""

import time

from freecell.game import play
from freecell.moves import Move
from freecell.position import Position
from freecell.solver.engine import MOST_NODES, Stage, search
from freecell.solver.solution import Solution, Verdict
from freecell.solver.weights import START
from freecell.variants import AutoPlay

_GUARD_SECONDS = 5.0
_QUICK_NODES = 60_000


def decide(position: Position, autoplay: AutoPlay, *, short: bool, quick: bool) -> Solution:
    if position.won:
        return Solution(Verdict.WINNABLE)
    eager = autoplay is AutoPlay.EAGER
    deadline = time.monotonic() + _GUARD_SECONDS
    nodes = _QUICK_NODES if quick else MOST_NODES
    for stage in (
        Stage(START, 30_000, compound=True),
        Stage(START, nodes, any_order=eager),
        Stage(START, nodes),
        Stage(START, nodes, ordered=True),
    ):
        outcome = search(position, eager, stage)
        if (line := outcome.line) is not None and not stage.any_order:
            if short and not quick:
                beam = search(position, eager, Stage(START, nodes, compound=True, width=300))
                line = min(line, beam.line or line, key=len)
            return Solution(Verdict.WINNABLE, _replayed(position, autoplay, line))
        if (
            outcome.exhausted
            and not stage.compound
            and (stage.ordered or stage.any_order or not eager)
        ):
            return Solution(Verdict.LOST)
        if time.monotonic() > deadline:
            break
    return Solution(Verdict.UNKNOWN)


def _replayed(position: Position, autoplay: AutoPlay, line: tuple[Move, ...]) -> tuple[Move, ...]:
    moves: list[Move] = []
    for move in line:
        step = play(position, move, AutoPlay.SAFE if autoplay is AutoPlay.OFF else autoplay)
        moves += step.all_moves if autoplay is AutoPlay.OFF else [move]
        position = step.position
    if not position.won:
        raise AssertionError("the solver's line does not win")
    return tuple(moves)
