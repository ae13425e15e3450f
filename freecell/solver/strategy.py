"""Which searches to run, and what their outcomes prove."""

import time

from freecell.autoplay import next_automatic
from freecell.moves import HOME, SOURCES, Move
from freecell.position import Position
from freecell.rules import apply_move
from freecell.solver import stages
from freecell.solver.engine import Outcome, Stage, search
from freecell.solver.solution import Effort, Solution, Verdict
from freecell.solver.tidy import Line, with_first_empty_places, without_detours
from freecell.solver.weights import tuning_for
from freecell.variants import AutoPlay

# No search starts after this much CPU time. The budgets add up to less, except on a slow machine.
_GUARD_SECONDS = 5.0
_SENDING = {source: Move(source, HOME) for source in SOURCES}

_NOT_RUN = Outcome(line=None, exhausted=False, nodes=0)
_USUAL = Effort()
_LOST = Solution(Verdict.LOST)
_UNKNOWN = Solution(Verdict.UNKNOWN)


def decide(position: Position, autoplay: AutoPlay, effort: Effort, *, replay: bool) -> Solution:
    """Search, then replay the line through the readable rules.

    Safe auto-play never loses a game, so `off` is solved as `safe` with its moves made by hand.
    """
    by_hand = autoplay is AutoPlay.OFF
    mode = AutoPlay.SAFE if by_hand else autoplay
    every_move: list[Move] = []
    if by_hand:
        position = _settled(position, mode, every_move)
    found = find(position, mode is AutoPlay.EAGER, effort)
    if found.verdict is not Verdict.WINNABLE or not (replay or by_hand):
        return found
    for move in found.moves:
        every_move.append(move)
        position = _settled(apply_move(position, move), mode, every_move)
    if not position.won:
        raise AssertionError("the solver's line does not win")
    return Solution(Verdict.WINNABLE, tuple(every_move)) if by_hand else found


def _settled(position: Position, mode: AutoPlay, moves: list[Move]) -> Position:
    """The position after auto-play, whose moves are appended. `play` costs a fifth more."""
    while (source := next_automatic(position, mode)) is not None:
        moves.append(_SENDING[source])
        position = apply_move(position, moves[-1])
    return position


def find(position: Position, eager: bool, effort: Effort = _USUAL) -> Solution:
    """The searches alone, under eager or else safe auto-play."""
    if position.won:
        return Solution(Verdict.WINNABLE)
    attempt = _Attempt(position, eager)
    found = attempt.judge(effort.quick)
    if (effort.short or effort.deep) and not effort.quick and found.moves:
        return attempt.shorten(found.moves, effort)
    return found


class _Attempt:
    """The searches of one position, under one deadline."""

    def __init__(self, position: Position, eager: bool) -> None:
        self._position = position
        self._eager = eager
        self._tuning = tuning_for(position.variant)
        self._deadline = time.thread_time() + _GUARD_SECONDS

    def judge(self, quick: bool) -> Solution:
        tuning = self._tuning
        found = self._hunt(stages.sprints(tuning))
        found = found or self._prove(stages.small_proof(tuning, quick), ordered=False)
        if not quick:
            found = found or self._hunt(stages.long_runs(tuning))
            found = found or self._prove(stages.large_proof(tuning), ordered=True)
        return found or _UNKNOWN

    def shorten(self, line: Line, effort: Effort) -> Solution:
        tuning = self._tuning
        if effort.width is None:
            line = self._shorter(line, stages.beam(tuning))
        else:
            line = self._shorter(line, stages.trimmed_beam(tuning, effort.width, len(line)))
        if effort.deep:
            line = self._shorter(line, stages.deep_beam(tuning, len(line)))
        return Solution(Verdict.WINNABLE, line)

    def _shorter(self, line: Line, beam: Stage) -> Line:
        line = min(self._run(beam).line or line, line, key=len)
        mode = AutoPlay.EAGER if self._eager else AutoPlay.SAFE
        return without_detours(self._position, mode, line)

    def _hunt(self, tries: tuple[Stage, ...]) -> Solution | None:
        """Look for a win with searches that leave moves out, and so can prove no loss."""
        for stage in tries:
            line, exhausted, _ = self._run(stage)
            if line:
                return Solution(Verdict.WINNABLE, line)
            if exhausted:
                break
        return None

    def _prove(self, stage: Stage, ordered: bool) -> Solution | None:
        """Search with every move. `ordered` allows the last resort under eager auto-play."""
        if not self._eager:
            return self._search_all(stage)
        # Eager play depends on the order of the places. Lost in any order is lost in this one.
        generous = self._run(stage._replace(any_order=True))
        if generous.line is None:
            return _LOST if generous.exhausted else None
        # Taking reordered positions for the same may miss a win, but a win found is real.
        found = self._hunt((stage,))
        if found is None and ordered:
            return self._search_all(stage._replace(ordered=True))
        return found

    def _search_all(self, stage: Stage) -> Solution | None:
        line, exhausted, _ = self._run(stage)
        if line:
            line = with_first_empty_places(self._position, line) if stage.ordered else line
            return Solution(Verdict.WINNABLE, line)
        return _LOST if exhausted else None

    def _run(self, stage: Stage) -> Outcome:
        if time.thread_time() > self._deadline:
            return _NOT_RUN
        return search(self._position, self._eager, stage)
