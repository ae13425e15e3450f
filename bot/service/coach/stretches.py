"""Choosing the few stretches of a game that between them lost the most moves."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

LONGEST = 8
_MOST_ON_AVERAGE = 6
# What one move's length takes off a stretch's worth. Sound moves are taken in only to join slips.
_PER_MOVE = 0.25
# So that one stretch is not told as two.
_PER_STRETCH = 0.6
_MOST_CANDIDATES = 400


class Stretch(NamedTuple):
    """From one turn of the game to a later one. `bonus` favours it over others as costly."""

    before: int
    after: int
    moves: int
    cost: int
    bonus: float = 0


def costliest(candidates: Sequence[Stretch], most: int) -> list[Stretch]:
    """None of them overlap, and on average they are short enough to learn from."""
    per_move = _PER_MOVE
    while True:
        chosen = _worthiest(candidates, most, per_move)
        if sum(map(_length, chosen)) <= _MOST_ON_AVERAGE * len(chosen):
            return chosen
        per_move += _PER_MOVE / 2


def _length(stretch: Stretch) -> int:
    """A detour of any length is one thing to learn."""
    return min(stretch.moves, _MOST_ON_AVERAGE) if stretch.moves > LONGEST else stretch.moves


def _worthiest(candidates: Sequence[Stretch], most: int, per_move: float) -> list[Stretch]:
    def worth(stretch: Stretch) -> float:
        return stretch.cost + stretch.bonus - _PER_STRETCH - per_move * (_length(stretch) - 1)

    ranked = sorted(candidates, key=worth, reverse=True)[:_MOST_CANDIDATES]
    ordered = sorted(ranked, key=lambda stretch: stretch.after)
    ends = [stretch.after for stretch in ordered]
    # The best choice among the first n of `ordered`, by n. Each round allows one stretch more.
    best: list[tuple[float, list[Stretch]]] = [(0, [])] * (len(ordered) + 1)
    for _ in range(most):
        fewer, best = best, [best[0]]
        for stretch in ordered:
            total, chosen = fewer[bisect_right(ends, stretch.before)]
            taken = total + worth(stretch), [*chosen, stretch]
            best.append(taken if taken[0] > best[-1][0] else best[-1])
    return best[-1][1]
