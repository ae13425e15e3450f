"""How many moves a game still needed after each of its moves, and which moves cost the most.

Every figure is the length of a real winning line, and a position has one figure however often it
comes up. A weak search finds longer lines than a strong one, so the difference between two figures
proves nothing by itself. A move is blamed only once deep searches before and after it agree.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from freecell import solver
from freecell.errors import IllegalMoveError
from freecell.game import Game, position_after, spelt_out, wins
from freecell.moves import HOME, Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import AutoPlay

Line = tuple[Move, ...]
# Runs a search, or other slow work, off the event loop.
Run = Callable[[Callable[[], object]], Awaitable[object]]

# The beam's width at each strength of search. The last is the deep search.
_WIDTHS = (20, 200, None)
_NARROW, _WIDE, _DEEP = range(len(_WIDTHS))
_MOST_NARROW_SEARCHES = 150
# A review's work, about five seconds. It is counted, not timed, so that it is the same every time.
_MOST_NODES = 1_900_000
# The deep search does about the same work on any position that needs this many moves or more.
_FULL_DEPTH = 10
# A weak search can be far out on a hard position, so it lowers a suspicion by no more than this.
_MOST_DOUBT = 2


@dataclass(frozen=True, slots=True)
class Slip:
    """Moves `first` to `last`, which left the win `cost` moves further off than it need have been.

    It is one move, or a detour that came back to the position that it started from.
    """

    first: int
    last: int
    cost: int


class MoveCosts:
    """Of a game up to move `last`. Moves that only spell out auto-play count for nothing."""

    def __init__(self, game: Game, mode: AutoPlay, last: int) -> None:
        self._mode = mode
        automatic = spelt_out(game, mode)
        # The numbers of the moves after which the player had a choice to make.
        self._turns = [n for n in range(last + 1) if n == last or n + 1 not in automatic]
        self._positions = {n: game.steps[n].position for n in self._turns}
        self._keys = {n: _key(position) for n, position in self._positions.items()}
        # A position that stands for each key. Lines and links are written for that one.
        self._model = {key: self._positions[n] for n, key in reversed(self._keys.items())}
        self._lines: dict[Hashable, Line] = {}
        # For each position, the moves that are known to lead to it: from where, and how.
        self._links: defaultdict[Hashable, dict[Hashable, Move]] = defaultdict(dict)
        self._found: list[dict[Hashable, int | None]] = [{} for _ in _WIDTHS]
        for before, after in pairwise(self._turns):
            if move := game.steps[before + 1].move:
                self._link(before, move, after)
                if move.target != HOME:
                    self._link(after, Move(move.target, move.source, move.count), before)
        # The work so far, and that of the largest search.
        self._nodes = self._largest = 0
        self._detours = list(self._find_detours())

    @property
    def moves(self) -> int:
        """How many the player chose."""
        return len(self._turns) - 1

    @property
    def deep_figure(self) -> int | None:
        """The deep search's own figure for the deal."""
        return self._found[_DEEP].get(self._keys[self._turns[0]])

    def needed(self) -> list[int | None]:
        """At the deal and after each move; None where no win is known."""
        figures: list[int | None] = []
        for turn in self._turns:
            figures += [self._figure(turn)] * (turn + 1 - len(figures))
        return figures

    def line_after(self, number: int) -> Line:
        """The shortest known win from the position after that move."""
        return self.line_from(self._positions[number])

    def line_from(self, position: Position) -> Line:
        """Empty if none is known, as for a position that the game does not pass."""
        key = _key(position)
        return _translated(self._lines.get(key, ()), self._model.get(key, position), position)

    def best_line(self) -> tuple[int, Line]:
        """After how many moves that only spell out auto-play it starts, and its moves."""
        return self._turns[0], self.line_after(self._turns[0])

    def add_line(self, position: Position, line: Line) -> None:
        """A win from that position, which also serves every position of the game that it passes."""
        for done in range(len(line) + 1):
            if (key := _key(position)) in self._model:
                self._improve(key, _translated(line[done:], position, self._model[key]))
            if done < len(line):
                position = position_after(position, line[done], self._mode)

    async def search(self, run: Run, most_slips: int) -> None:
        """Each search is a job of its own, so that other players' get their turn in between."""
        keys = list(self._model)
        await run(partial(self._search, self._keys[self._turns[0]], _DEEP))
        for key in keys[:: -(-len(keys) // _MOST_NARROW_SEARCHES)]:
            await run(partial(self._search, key, _NARROW))
        while wanted := self._next_searches(most_slips):
            for key, strength in wanted:
                await run(partial(self._search, key, strength))
        while key := self._doubtful_peak():
            await run(partial(self._search, key, _WIDE))

    def slips(self) -> list[Slip]:
        """The costliest first."""
        blamed = [
            Slip(before + 1, before + 1, self._cost(before, after))
            for before, after in self._suspects()
            if self._is_borne_out(before, after)
        ]
        return sorted([*self._detours, *blamed], key=lambda slip: (-slip.cost, slip.first))

    def _next_searches(self, most_slips: int) -> list[tuple[Hashable, int]]:
        """A stronger look at the costliest move that could still be among those shown."""
        settled = [slip.cost for slip in self.slips()[:most_slips]]
        to_beat = settled[-1] if len(settled) == most_slips else 0
        # Of equal suspects the later comes first, since searches there are quicker and surer.
        ranked = sorted(self._suspects(), key=lambda pair: (self._estimate(*pair), pair))
        for before, after in reversed(ranked):
            keys = (self._keys[before], self._keys[after])
            strength = max(self._common_strength(before, after), _NARROW) + 1
            if strength > _DEEP or self._estimate(before, after) <= to_beat:
                continue
            # A closer look is wasted unless the deep searches can follow it.
            affordable = self._nodes + sum(map(self._deep_nodes_to_come, keys)) <= _MOST_NODES
            # However hard the deal, one move gets its deep searches once the wide ones suspect it.
            if affordable or (strength == _DEEP and len(self._found[_DEEP]) == 1):
                return [(key, strength) for key in keys if key not in self._found[strength]]
        return []

    def _doubtful_peak(self) -> Hashable | None:
        """After a move that the graph makes worse than any blamed, and that was searched weakly."""
        if self._nodes + self._largest // 4 > _MOST_NODES:
            return None
        worst = max((slip.cost for slip in self.slips()), default=0)
        for before, after in sorted(self._suspects(), key=lambda pair: -self._cost(*pair)):
            key = self._keys[after]
            if self._cost(before, after) > worst and not any(
                key in found for found in self._found[_WIDE:]
            ):
                return key
        return None

    def _suspects(self) -> list[tuple[int, int]]:
        """The turns around each move that seems to have cost something, detours aside."""
        inside = {n for each in self._detours for n in range(each.first, each.last + 1)}
        return [
            (before, after)
            for before, after in pairwise(self._turns)
            if before + 1 not in inside and self._cost(before, after) > 0
        ]

    def _figure(self, turn: int) -> int | None:
        line = self._lines.get(self._keys[turn])
        return None if line is None else len(line)

    def _cost(self, before: int, after: int) -> int:
        return _cost_between(self._figure(before), self._figure(after))

    def _cost_at(self, strength: int, before: int, after: int) -> int:
        found = self._found[strength]
        return _cost_between(found.get(self._keys[before]), found.get(self._keys[after]))

    def _common_strength(self, before: int, after: int) -> int:
        """Of the strongest search that was made on both sides, or -1."""
        keys = {self._keys[before], self._keys[after]}
        return max((n for n, found in enumerate(self._found) if keys <= found.keys()), default=-1)

    def _estimate(self, before: int, after: int) -> int:
        """The cost in the graph, lowered if equally strong searches make it less."""
        cost, strength = self._cost(before, after), self._common_strength(before, after)
        searched = cost if strength < _NARROW else self._cost_at(strength, before, after)
        return max(min(cost, searched), cost - _MOST_DOUBT)

    def _deep_nodes_to_come(self, key: Hashable) -> float:
        share = min(len(self._lines[key]) / _FULL_DEPTH, 1)
        return 0 if key in self._found[_DEEP] else share * self._largest

    def _is_borne_out(self, before: int, after: int) -> bool:
        deep = self._cost_at(_DEEP, before, after)
        return deep > 0 and abs(deep - self._cost(before, after)) <= 1

    def _find_detours(self) -> Iterator[Slip]:
        last_visit = {self._keys[turn]: index for index, turn in enumerate(self._turns)}
        index = 0
        while index < len(self._turns):
            end = last_visit[self._keys[self._turns[index]]]
            if end > index:
                yield Slip(self._turns[index] + 1, self._turns[end], end - index)
            index = end + 1

    def _link(self, start: int, move: Move, end: int) -> None:
        """Only if the move leads there in this mode, since it may have been made in another."""
        position, key = self._positions[start], self._keys[start]
        with suppress(IllegalMoveError):
            if _key(position_after(position, move, self._mode)) == self._keys[end]:
                (self._links[self._keys[end]][key],) = _translated(
                    (move,), position, self._model[key]
                )

    def _search(self, key: Hashable, strength: int) -> None:
        position, width = self._model[key], _WIDTHS[strength]
        solve = partial(solver.solve, position, self._mode)
        self._found[strength][key] = None
        # The quick search comes first, since a hard position could otherwise take seconds.
        solution = solve(quick=True, replay=False)
        self._nodes += solution.nodes
        if solution.verdict is Verdict.WINNABLE or key == self._keys[self._turns[0]]:
            solution = solve(short=True, width=width) if width else solve(deep=True)
            self._nodes += solution.nodes
            if solution.verdict is Verdict.WINNABLE:
                self._largest = max(self._largest, solution.nodes)
                self._found[strength][key] = len(solution.moves)
                self.add_line(position, solution.moves)

    def _improve(self, key: Hashable, line: Line) -> None:
        """Keep the line if it is the shortest yet, and pass it to the positions that lead here."""
        offers = [(key, line)]
        while offers:
            key, line = offers.pop()
            if key in self._lines and len(self._lines[key]) <= len(line):
                continue
            # Under eager auto-play, the order of the cells and columns can decide what goes home.
            if self._mode is AutoPlay.EAGER and not wins(self._model[key], line, self._mode):
                continue
            self._lines[key] = line
            for earlier, move in self._links[key].items():
                reached = position_after(self._model[earlier], move, self._mode)
                offers.append((earlier, (move, *_translated(line, self._model[key], reached))))


def _cost_between(before: int | None, after: int | None) -> int:
    return 0 if before is None or after is None else after + 1 - before


def _key(position: Position) -> Hashable:
    """The same for positions that differ only in the order of their cells or columns."""
    heights = tuple(map(len, position.foundations))
    return frozenset(position.columns), frozenset(position.cells), heights


def _translated(line: Line, written_for: Position, position: Position) -> Line:
    """The same moves in a position with the same key."""
    if position == written_for:
        return line
    unmatched, places = list(position.sources), {HOME: HOME}
    for place in written_for.sources:
        cards = written_for.cards_at(place)
        alike = (each for each in unmatched if each.area is place.area)
        places[place] = next(each for each in alike if position.cards_at(each) == cards)
        unmatched.remove(places[place])
    return tuple(
        replace(move, source=places[move.source], target=places[move.target]) for move in line
    )
