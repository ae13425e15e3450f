"""How many moves a game would need after moves that the player tries out."""

from dataclasses import dataclass

from bot.service.coach.known_wins import Line
from freecell import solver
from freecell.game import played_from, wins
from freecell.likeness import translated
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import AutoPlay

_WIDTH = 450


@dataclass(frozen=True, slots=True)
class Tried:
    """`needed` is the length of the shortest win found, and `line` is that win or its start."""

    verdict: Verdict
    needed: int | None = None
    line: Line = ()


def figure_after(
    start: Position, best: Line, moves: Line, mode: AutoPlay, *, closely: bool
) -> Tried:
    """`best` is the shortest known win from `start`. Raises IllegalMoveError."""
    position = played_from(start, moves, mode).position
    if position.won:
        return Tried(Verdict.WINNABLE, 0)
    line = _rejoining(position, start, best, mode)
    if line is None:
        found = solver.solve(position, mode, quick=not closely)
        if found.verdict is not Verdict.WINNABLE:
            return Tried(found.verdict)
        line = found.moves
    # The analysis has searched `start` harder than this could, so as good as its line is enough.
    if not best or len(moves) + len(line) > len(best):
        line = solver.shorter_win(position, mode, _WIDTH, len(line)).moves or line
    if closely and len(moves) + len(line) > len(best):
        line = min(line, solver.solve(position, mode, deep=True).moves or line, key=len)
    if not wins(position, line, mode):
        raise AssertionError("the solver's line does not win")
    return Tried(Verdict.WINNABLE, len(line), line)


def _rejoining(position: Position, start: Position, best: Line, mode: AutoPlay) -> Line | None:
    """The shortest win that gets back on the best line, as the same moves in another order do."""
    if not best:
        return None
    passed = [step.position for step in played_from(start, best, mode).steps]
    lines = (
        way + translated(best[done:], passed[done], played_from(position, way, mode).position)
        for done, way in solver.ways_to(position, mode, passed).items()
    )
    return next((line for line in sorted(lines, key=len) if wins(position, line, mode)), None)
