"""How many moves a game still needed after each of its moves, and where it lost ground."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from bot.service.play.moves import rest_of_line
from bot.service.player import Player
from freecell import solver
from freecell.game import Game, position_after
from freecell.moves import Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import AutoPlay

Line = tuple[Move, ...]

_MOST_POINTS = 150
_NARROW, _WIDE = 20, 300
_MOST_WIDE_SEARCHES = 6
_STRETCHES_CHECKED = 3


@dataclass(frozen=True, slots=True)
class Stretch:
    """The moves after `before` up to `after`, which leave the win `cost` moves further off."""

    before: int
    after: int
    cost: int


class Timeline:
    """Of a game up to move `last`. A long one is judged at every so many moves.

    Each figure is the length of a real win: a line found there, or the moves played and then a
    line. So no move seems to gain, and the costs add up to the whole gap.
    """

    def __init__(self, game: Game, mode: AutoPlay, last: int) -> None:
        self._game, self._mode = game, mode
        self.stride = max(-(-last // _MOST_POINTS), 1)
        self.numbers = [*range(0, last, self.stride), last]
        # Winning lines, by the move after which they start.
        self.lines: dict[int, Line] = {}

    async def search(self, player: Player) -> None:
        """Each search is a job of its own, so that other players' get their turn in between."""
        for number in self.numbers:
            if number not in self.lines:
                await self._search(player, number, _NARROW)
        # A narrow search's long line would put a cost on a sound move, so those shown are checked.
        checked: set[int] = set()
        while len(checked) < _MOST_WIDE_SEARCHES:
            ends = (each.after for each in self.stretches()[:_STRETCHES_CHECKED])
            if (number := next((end for end in ends if end not in checked), None)) is None:
                break
            checked.add(number)
            await self._search(player, number, _WIDE)

    async def _search(self, player: Player, number: int, width: int) -> None:
        job = partial(_short_line, self._game.steps[number].position, self._mode, width)
        if line := await player.resources.solver_pool.run(player.id, job):
            self.add(number, line)

    def add(self, number: int, line: Line) -> None:
        """The line also serves for as long as the player followed it."""
        steps = self._game.steps
        while number not in self.lines or len(line) < len(self.lines[number]):
            self.lines[number] = line
            if number >= self.numbers[-1]:
                return
            before, step = steps[number].position, steps[number + 1]
            line = rest_of_line(line, before, step.move)
            # The move may have been made under another auto-play mode.
            if not (line and step.move) or (
                position_after(before, step.move, self._mode) != step.position
            ):
                return
            number += 1

    def needed(self) -> dict[int, int]:
        """By move, for those from which a win is known."""
        needed: dict[int, int] = {}
        total = None
        for number in reversed(self.numbers):
            if number in self.lines:
                own = number + len(self.lines[number])
                total = own if total is None else min(total, own)
            if total is not None:
                needed[number] = total - number
        return needed

    def stretches(self) -> list[Stretch]:
        """Each unbroken series of moves that lost ground, the costliest first."""
        needed = self.needed()
        parts = [
            Stretch(before, after, needed[after] + after - before - needed[before])
            for before, after in pairwise(sorted(needed))
        ]
        series = (list(run) for costly, run in groupby(parts, lambda p: p.cost > 0) if costly)
        joined = [Stretch(run[0].before, run[-1].after, sum(p.cost for p in run)) for run in series]
        return sorted(joined, key=lambda stretch: -stretch.cost)

    def best(self) -> tuple[int, Line] | None:
        """The shortest win from the deal: so many of the moves played, and then the line."""
        found = ((number, self.lines[number]) for number in self.numbers if number in self.lines)
        return min(found, key=lambda pair: pair[0] + len(pair[1]), default=None)


def _short_line(position: Position, mode: AutoPlay, width: int) -> Line:
    """The quick search comes first, since a hard position could otherwise take seconds."""
    if solver.solve(position, mode, quick=True, replay=False).verdict is not Verdict.WINNABLE:
        return ()
    return solver.solve(position, mode, short=True, width=width).moves
