"""A search too plain to be wrong: every legal move, by the readable rules, on whole positions."""

import heapq

from freecell import AutoPlay
from freecell.game import play
from freecell.rules import legal_moves
from freecell.solver import Verdict


def brute_force(position, mode, limit):
    """The verdict, or UNKNOWN past `limit` positions."""
    seen, waiting = {_identity(position, mode)}, [(0, 0, position)]
    while waiting and len(seen) <= limit:
        _, _, current = heapq.heappop(waiting)
        if current.won:
            return Verdict.WINNABLE
        for move in legal_moves(current):
            after = play(current, move, mode).position
            if (identity := _identity(after, mode)) not in seen:
                seen.add(identity)
                promise = after.cards_home + after.cells.count(None)
                heapq.heappush(waiting, (-promise, -len(seen), after))
    return Verdict.UNKNOWN if waiting else Verdict.LOST


def _identity(position, mode):
    if mode is AutoPlay.EAGER:
        return position
    return frozenset(position.columns), frozenset(position.cells), position.foundations


def wins(position, mode, moves):
    """Whether the moves win, and not before the last of them."""
    for move in moves:
        if position.won:
            return False
        position = play(position, move, mode).position
    return position.won
