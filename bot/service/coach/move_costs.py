"""The searches of an analysis: how many moves each position needed, and where the most were lost.

A weak search finds longer lines than a strong one, so the difference between two figures proves
nothing by itself. A stretch is blamed only once deep searches before and after it agree.

The searches go from the last position to the first, so each need only beat the next one's line plus
a move.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import pairwise

from bot.service.coach.known_wins import KnownWins, Line
from bot.service.coach.stretches import LONGEST, Stretch, costliest
from data.analyses import Shortcut, Slip
from freecell import solver
from freecell.solver import Solution, Verdict

Job = Callable[[], None]

_NARROW_WIDTH, _WIDE_WIDTH = 20, 130
_MOST_SEARCHED = 150
# In positions stored. The work is counted, not timed, so that a review is the same every time.
_WIDE_NODES, _DEEP_NODES = 3_000_000, 6_000_000
# The player's own plan teaches more than the solver's. It is for each move saved.
_SHORTCUT_BONUS = 0.7
# So that the choice settles on the positions that have had their deep search.
_SEARCHED_BONUS = 0.2


class MoveCosts:
    """Each search is a job of its own, so that other players' get their turn in between."""

    def __init__(self, known: KnownWins) -> None:
        self._known, self._turns = known, known.turns
        self._order = {turn: index for index, turn in enumerate(known.turns)}
        # Searches go backwards, so that each need only beat what the next move's has found.
        distinct = sorted({key: turn for turn, key in reversed(known.keys.items())}.values())
        spaced = distinct[:: -(-len(distinct) // _MOST_SEARCHED)]
        self._searched = [turn for turn in reversed(spaced) if not known.positions[turn].won]
        self._deep: dict[Hashable, int | None] = {}
        self._ways: dict[tuple[int, int], Line] = dict.fromkeys(self._detours(), ())
        self._nodes = 0
        self._chosen: list[Stretch] = []

    @property
    def deep_figure(self) -> int | None:
        """The deep search's own figure for the deal."""
        return self._deep.get(self._known.keys[self._turns[0]])

    def first_look(self) -> Iterator[Job]:
        return (partial(self._search, turn, _NARROW_WIDTH) for turn in self._searched)

    def closer_look(self) -> Iterator[Job]:
        limit = self._nodes + _WIDE_NODES
        for turn in self._searched:
            yield partial(self._find_shortcuts, turn)
            if self._nodes < limit:
                yield partial(self._search, turn, _WIDE_WIDTH)

    def blame(self, most: int) -> Iterator[Job]:
        """Choose stretches and search deeply at their ends, until the choice stands."""
        limit = self._nodes + _DEEP_NODES
        yield partial(self._search_deeply, self._turns[0])
        while True:
            yield partial(self._choose, most, only_proved=self._nodes >= limit)
            unproved = [each for each in self._chosen if not self._is_proved(each)]
            if not unproved:
                return
            worst = max(unproved, key=lambda stretch: stretch.cost)
            yield from (partial(self._search_deeply, turn) for turn in (worst.after, worst.before))

    def slips(self) -> tuple[Slip, ...]:
        """The costliest first."""
        found = (Slip(each.before + 1, each.after, each.cost) for each in self._chosen)
        return tuple(sorted(found, key=lambda slip: (-slip.cost, slip.first)))

    def shortcuts(self) -> tuple[Shortcut, ...]:
        """Those that are slips, and then as many of the others as do not overlap."""
        slips = {(each.before, each.after) for each in self._chosen}
        kept: list[tuple[int, int]] = []
        for before, after in sorted(
            self._ways,
            key=lambda ends: (ends not in slips, -self._saving(*ends), ends[1] - ends[0]),
        )[:_MOST_SEARCHED]:
            if all(after <= start or end <= before for start, end in kept):
                kept.append((before, after))
        return tuple(Shortcut(ends[0] + 1, ends[1], self._ways[ends]) for ends in sorted(kept))

    def lines(self) -> dict[int, Line]:
        """Where they do not merely follow the game. A long game keeps those of its slips."""
        known, last = self._known, self._turns[-1]
        wanted = {self._turns[0], last, *self._searched}
        wanted.update(turn for each in self._chosen for turn in (each.before, each.after))
        follows = {
            before
            for before, after in pairwise(self._turns)
            if after in wanted and self._cost(before, after, 1) == 0
        }
        found = {n: known.line_from(known.positions[n]) for n in sorted(wanted - follows)}
        return {turn: line for turn, line in found.items() if line}

    def _search(self, turn: int, width: int) -> None:
        known = self._known
        position = known.positions[turn]
        if known.figure(turn) is None:
            # Only a quick search, since a hard position could otherwise take seconds.
            self._take(turn, solver.solve(position, known.mode, quick=True, replay=False))
        if (figure := known.figure(turn)) and figure > 1:
            self._take(turn, solver.shorter_win(position, known.mode, width, figure))

    def _search_deeply(self, turn: int) -> None:
        known, key = self._known, self._known.keys[turn]
        if key not in self._deep:
            found = solver.solve(known.positions[turn], known.mode, deep=True, replay=False)
            self._deep[key] = len(found.moves) if found.verdict is Verdict.WINNABLE else None
            self._take(turn, found)

    def _take(self, turn: int, found: Solution) -> None:
        self._nodes += found.nodes
        figure = self._known.figure(turn)
        if found.moves and (figure is None or len(found.moves) < figure):
            self._known.add_line(self._known.positions[turn], found.moves)

    def _find_shortcuts(self, turn: int) -> None:
        known, start = self._known, self._order[turn]
        later = self._turns[start + 2 : start + LONGEST + 1]
        goals = [known.positions[each] for each in later]
        ways = solver.ways_to(known.positions[turn], known.mode, goals) if goals else {}
        for index, way in ways.items():
            if len(way) < index + 2:
                self._ways[turn, later[index]] = way
                known.link(turn, way, later[index])

    def _detours(self) -> Iterator[tuple[int, int]]:
        turns, keys = self._turns, self._known.keys
        last_visit = {keys[turn]: index for index, turn in enumerate(turns)}
        index = 0
        while index < len(turns):
            end = last_visit[keys[turns[index]]]
            if end > index:
                yield turns[index], turns[end]
            index = max(end, index + 1)

    def _moves(self, before: int, after: int) -> int:
        return self._order[after] - self._order[before]

    def _saving(self, before: int, after: int) -> int:
        return self._moves(before, after) - len(self._ways[before, after])

    def _cost(self, before: int, after: int, moves: int) -> int | None:
        start, end = self._known.figure(before), self._known.figure(after)
        return None if start is None or end is None else moves + end - start

    def _choose(self, most: int, *, only_proved: bool) -> None:
        fitting = [
            each
            for each in self._stretches()
            if self._is_proved(each) or not (only_proved or self._was_searched(each))
        ]
        self._chosen = costliest(fitting, most)

    def _stretches(self) -> Iterator[Stretch]:
        """Those that begin and end with a move that cost something, and those with a shortcut."""
        turns, keys = self._turns, self._known.keys
        costly = [n for n, ends in enumerate(pairwise(turns)) if self._cost(*ends, 1)]
        spans = {
            (turns[first], turns[last + 1]): last + 1 - first
            for index, first in enumerate(costly)
            for last in costly[index : index + LONGEST]
            if last < first + LONGEST
        }
        spans |= {ends: self._moves(*ends) for ends in self._ways}
        for ends, moves in spans.items():
            if (cost := self._cost(*ends, moves) or 0) > 0:
                is_shortcut = ends in self._ways and moves - len(self._ways[ends]) == cost
                searched = sum(keys[turn] in self._deep for turn in ends)
                bonus = _SHORTCUT_BONUS * cost * is_shortcut + _SEARCHED_BONUS * searched
                yield Stretch(*ends, moves, cost, bonus)

    def _was_searched(self, stretch: Stretch) -> bool:
        return all(self._known.keys[turn] in self._deep for turn in (stretch.before, stretch.after))

    def _is_proved(self, stretch: Stretch) -> bool:
        """Whether the deep search bears its cost out to within one. A detour needs no search."""
        keys = [self._known.keys[turn] for turn in (stretch.before, stretch.after)]
        start, end = map(self._deep.get, keys)
        if keys[0] == keys[1] or start is None or end is None:
            return keys[0] == keys[1]
        deep = stretch.moves + end - start
        return deep > 0 and abs(deep - stretch.cost) <= 1
