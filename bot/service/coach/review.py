"""The review of a game, as both fronts show it: its analysis, read together with its moves."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from bot.service.coach.known_wins import Line, turns_of
from bot.service.visibility import VisibleGame
from data import codec
from data.analyses import Analysis, LosingMove, Shortcut, Slip
from freecell.contrasts import FEWEST_SHOWN, MOST_SHOWN, Contrast, Gain, contrast
from freecell.game import Game, Sent, Step, played_from, wins
from freecell.likeness import translated
from freecell.moves import Move
from freecell.position import Position
from freecell.solver import Verdict

# In points of the graph, so that a long wander does not squeeze out the rest.
_WIDEST_LOST_STRETCH = 30
_MOST_POINTS = 150
_FEWEST_TO_PRAISE = 4


class Harm(StrEnum):
    LOST = auto()
    # It lost the game, and was taken back.
    RESCUED = auto()
    SLOW = auto()


@dataclass(frozen=True, slots=True)
class Moment:
    """Moves `first` to `last`. `better` is a whole win from the position before them.

    `played` and `instead` are as much of the two lines as shows the `contrast`.
    """

    harm: Harm
    first: int
    last: int
    better: Line
    played: Game
    instead: Game
    # Its place in the review's graph.
    point: int
    # Both are None for a move that lost the game.
    cost: int | None = None
    contrast: Contrast | None = None
    exact: bool = True

    @property
    def position(self) -> Position:
        return self.played.start


class Point(NamedTuple):
    """Of the graph. Moves that were taken back have the number of the move that they followed."""

    number: int
    needed: int | None
    proved_lost: bool = False


@dataclass(frozen=True)
class Review:
    game: VisibleGame
    history: Game
    analysis: Analysis
    # The moment that was asked for, counted from 1; 0 for none.
    page: int = 0

    @property
    def needed(self) -> tuple[int | None, ...]:
        return self.analysis.needed

    @property
    def is_lost(self) -> bool:
        return self.analysis.verdict is Verdict.LOST

    @cached_property
    def turns(self) -> list[int]:
        """The moves after which the player chose, up to the last position that could be won."""
        return turns_of(self.history, self.game.autoplay, self.analysis.last_winnable or 0)

    @property
    def chosen(self) -> int:
        return len(self.turns) - 1

    @cached_property
    def costs(self) -> dict[int, int]:
        """By the number of each move that the player chose, where both of its figures are known."""
        figures = (
            (before + 1, self.needed[before], self.needed[after])
            for before, after in pairwise(self.turns)
        )
        return {
            number: max(after + 1 - before, 0)
            for number, before, after in figures
            if before is not None and after is not None
        }

    @property
    def gap(self) -> int:
        """How many moves longer than the best line the win was, or could last have been."""
        first, last = self.needed[0], self.needed[self.turns[-1]]
        return 0 if first is None or last is None else max(self.chosen + last - first, 0)

    @property
    def best_run(self) -> list[int]:
        """The numbers of the most moves in a row that cost nothing, if those are worth a word."""
        numbers = [turn + 1 for turn in self.turns[:-1]]
        runs = groupby(numbers, key=lambda number: self.costs.get(number) == 0)
        longest = max((list(run) for sound, run in runs if sound), key=len, default=[])
        return longest if len(longest) >= _FEWEST_TO_PRAISE else []

    def line_after(self, number: int) -> Line:
        """The shortest known win from the position after that move; empty if there is none."""
        steps, lines, turns = self.history.steps, self.analysis.lines, self.turns
        followed: list[Move] = []
        for turn in turns[bisect_left(turns, number) :]:
            if turn in lines or turn == turns[-1]:
                line = (*followed, *lines.get(turn, ()))
                # A move may have been made in another mode, or spell out what is now pending.
                return line if wins(steps[number].position, line, self.game.autoplay) else ()
            followed += filter(None, [steps[turn + 1].move])
        return ()

    @cached_property
    def best(self) -> Game | None:
        """The best line from the deal."""
        start = self.turns[0]
        if line := self.line_after(start):
            rest = played_from(self.history.steps[start].position, line, self.game.autoplay)
            return Game(self.history.start, self.history.steps[: start + 1] + rest.steps[1:])
        return None

    def shortcut_line(self, shortcut: Shortcut) -> Game:
        start = self.history.steps[shortcut.first - 1].position
        return played_from(start, shortcut.moves, self.game.autoplay)

    @cached_property
    def graph(self) -> list[Point]:
        """With a stretch for each loss, where it branched off."""
        last = self.turns[-1]
        stride = max(-(-last // _MOST_POINTS), 1)
        graph = [Point(number, self.needed[number]) for number in (*range(0, last, stride), last)]
        for each in self.analysis.losing:
            width = min(-(-each.lost_moves // stride), _WIDEST_LOST_STRETCH)
            lost = [last + each.lost_moves * n // width for n in range(1, width + 1)]
            numbers = lost if each.fork is None else [each.fork] * width
            place = bisect_right(graph, numbers[0], key=attrgetter("number"))
            graph[place:place] = [
                Point(number, None, each.exact or n == width) for n, number in enumerate(numbers, 1)
            ]
        return graph

    @cached_property
    def moments(self) -> list[Moment]:
        """The moves that lost the game, and then the costliest."""
        slow = filter(None, map(self._slow_moment, self.analysis.slips))
        return [*map(self._losing_moment, self.analysis.losing), *slow]

    def _losing_moment(self, move: LosingMove) -> Moment:
        position, mode = codec.decode_position(move.position, self.game.variant), self.game.autoplay
        lines = (
            played_from(position, line, mode) for line in (move.played, move.better[:FEWEST_SHOWN])
        )
        harm, number = (Harm.LOST, move.number) if move.fork is None else (Harm.RESCUED, move.fork)
        lost = (
            n for n, each in enumerate(self.graph) if each.number >= number and each.needed is None
        )
        point = next(lost)
        return Moment(
            harm,
            move.number,
            move.number,
            move.better,
            next(lines),
            next(lines),
            point,
            exact=move.exact,
        )

    def _slow_moment(self, slip: Slip) -> Moment | None:
        first, last, cost = slip
        position, mode = self.history.steps[first - 1].position, self.game.autoplay
        moves = bisect_right(self.turns, last) - bisect_right(self.turns, first - 1)
        played = self._chosen_moves(first - 1)
        if shortcut := self._by_shortcut(slip, moves):
            way, better = shortcut
            shown = min(moves, MOST_SHOWN), way or min(len(better), FEWEST_SHOWN)
            found = Contrast(Gain.SHORTCUT if way else Gain.DETOUR, shown, None, moves, way)
            instead = played_from(position, better[: shown[1]], mode)
        elif better := self.line_after(first - 1):
            instead = played_from(position, better[:MOST_SHOWN], mode)
            found = contrast(played, instead, moves)
        else:
            return None
        lines = played.between(0, found.shown[0]), instead.between(0, found.shown[1])
        point = bisect_left(self.graph, first, key=attrgetter("number"))
        return Moment(Harm.SLOW, first, last, better, *lines, point, cost, found)

    def _chosen_moves(self, turn: int) -> Game:
        """The next few, each in one step with any that only spell out its auto-play."""
        steps, turns = self.history.steps, self.turns[bisect_left(self.turns, turn) :]
        joined = [
            replace(
                steps[before + 1],
                automatic=tuple(_sent_home(steps[before + 1 : after + 1])),
                position=steps[after].position,
            )
            for before, after in pairwise(turns[: MOST_SHOWN + 1])
        ]
        start = self.history.between(turn, turn)
        return Game(start.start, (*start.steps, *joined))

    def _by_shortcut(self, slip: Slip, moves: int) -> tuple[int, Line] | None:
        """If a shortcut saves all that the slip cost: its length, and the whole win through it."""
        for each in self.analysis.shortcuts:
            if each[:2] == slip[:2] and moves - len(each.moves) == slip.cost:
                way, end = self.shortcut_line(each), self.history.steps[slip.last].position
                line = each.moves + translated(self.line_after(slip.last), end, way.position)
                return (way.moves, line) if wins(way.start, line, self.game.autoplay) else None
        return None


def _sent_home(steps: Sequence[Step]) -> Iterator[Sent]:
    """By all of those steps but the first one's move."""
    for index, step in enumerate(steps):
        if index and step.move:
            yield Sent(step.move.source, step.cards[0])
        yield from step.automatic
