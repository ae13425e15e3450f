"""The shortest win known from each position of a game.

Every figure is the length of a real line, and a position has one however often it comes up. A line
that is found from one position also serves those that it passes, and those that lead to it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import pairwise

from freecell.errors import IllegalMoveError
from freecell.game import Game, played_from, position_after, spelt_out, wins
from freecell.likeness import likeness, translated
from freecell.moves import HOME, Move
from freecell.position import Position
from freecell.variants import AutoPlay

Line = tuple[Move, ...]


def turns_of(game: Game, mode: AutoPlay, last: int) -> list[int]:
    """The moves up to `last` after which the player chose, and did not just spell out auto-play."""
    automatic = spelt_out(game, mode)
    return [n for n in range(last + 1) if n == last or n + 1 not in automatic]


class KnownWins:
    """Of a game up to move `last`."""

    def __init__(self, game: Game, mode: AutoPlay, last: int) -> None:
        self.mode = mode
        self.turns = turns_of(game, mode, last)
        self.positions = {n: game.steps[n].position for n in self.turns}
        # There the order of the cells and columns can decide which twin goes home.
        by_order = mode is AutoPlay.EAGER and game.start.variant.twin_foundations
        self._key: Callable[[Position], Hashable] = (lambda each: each) if by_order else likeness
        self.keys = {n: self._key(position) for n, position in self.positions.items()}
        # A position that stands for each key. Lines and links are written for that one.
        self._model = {key: self.positions[n] for n, key in reversed(self.keys.items())}
        self._lines: dict[Hashable, Line] = {}
        # For each position, the moves that are known to lead to it: from where, and how.
        self._links: defaultdict[Hashable, dict[Hashable, Line]] = defaultdict(dict)
        for before, after in pairwise(self.turns):
            if move := game.steps[before + 1].move:
                self.link(before, (move,), after)
                if move.target != HOME:
                    self.link(after, (Move(move.target, move.source, move.count),), before)
        if game.steps[last].position.won:
            self._improve(self.keys[last], ())

    def figure(self, turn: int) -> int | None:
        line = self._lines.get(self.keys[turn])
        return None if line is None else len(line)

    def needed(self) -> list[int | None]:
        """At the deal and after each move; None where no win is known."""
        figures: list[int | None] = []
        for turn in self.turns:
            figures += [self.figure(turn)] * (turn + 1 - len(figures))
        return figures

    def line_from(self, position: Position) -> Line:
        """Empty if none is known, as for a position that the game does not pass."""
        key = self._key(position)
        return translated(self._lines.get(key, ()), self._model.get(key, position), position)

    def add_line(self, position: Position, line: Line) -> None:
        steps = played_from(position, line, self.mode).steps
        if not steps[-1].position.won:
            raise AssertionError("the solver's line does not win")
        for done, step in enumerate(steps):
            if (key := self._key(step.position)) in self._model:
                self._improve(key, translated(line[done:], step.position, self._model[key]))

    def link(self, start: int, moves: Line, end: int) -> None:
        """Only if the moves lead there in this mode, since they may have been made in another."""
        position, key, goal = self.positions[start], self.keys[start], self.keys[end]
        with suppress(IllegalMoveError):
            if likeness(self._after(position, moves)) == likeness(self.positions[end]):
                way = translated(moves, position, self._model[key])
                self._links[goal][key] = min(self._links[goal].get(key, way), way, key=len)
                if goal in self._lines:
                    self._improve(key, self._through(key, goal))

    def _after(self, position: Position, moves: Line) -> Position:
        for move in moves:
            position = position_after(position, move, self.mode)
        return position

    def _through(self, start: Hashable, goal: Hashable) -> Line:
        way = self._links[goal][start]
        reached = self._after(self._model[start], way)
        return way + translated(self._lines[goal], self._model[goal], reached)

    def _is_shorter(self, key: Hashable, length: int) -> bool:
        return key not in self._lines or length < len(self._lines[key])

    def _improve(self, key: Hashable, line: Line) -> None:
        """Keep the line if it is the shortest yet, and pass it to the positions that lead here."""
        offers = [(key, line)]
        while offers:
            key, line = offers.pop()
            if not self._is_shorter(key, len(line)):
                continue
            # A link may end with the cells and columns in another order.
            if self.mode is AutoPlay.EAGER and not wins(self._model[key], line, self.mode):
                continue
            self._lines[key] = line
            offers += [
                (earlier, self._through(earlier, key))
                for earlier, way in self._links[key].items()
                if self._is_shorter(earlier, len(way) + len(line))
            ]
