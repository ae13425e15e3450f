"""Which searches to run, and what their outcomes prove."""

import time
from dataclasses import replace

from freecell.game import play, settle, wins
from freecell.position import Position
from freecell.solver import stages
from freecell.solver.engine import Outcome, Stage, search
from freecell.solver.solution import Effort, Solution, Verdict
from freecell.solver.tidy import Line, with_first_empty_places, without_detours, without_round_trips
from freecell.solver.weights import tuning_for
from freecell.variants import MOST_CELLS, AutoPlay

# No search starts after this much CPU time. The budgets add up to less, except on a slow machine.
_GUARD_SECONDS = 5.0

_NOT_RUN = Outcome(line=None, exhausted=False, nodes=0)
_USUAL = Effort()
_LOST = Solution(Verdict.LOST)
_UNKNOWN = Solution(Verdict.UNKNOWN)


def decide(position: Position, autoplay: AutoPlay, effort: Effort, *, replay: bool) -> Solution:
    """Search, then replay the line through the readable rules."""
    if autoplay is AutoPlay.OFF:
        return _decide_by_hand(position, effort)
    found = find(position, autoplay is AutoPlay.EAGER, effort)
    if replay and found.verdict is Verdict.WINNABLE and not wins(position, found.moves, autoplay):
        raise AssertionError("the solver's line does not win")
    return found


def _decide_by_hand(position: Position, effort: Effort) -> Solution:
    """Safe auto-play never loses a game, so `off` is solved as `safe` with its moves spelt out."""
    step = settle(position, AutoPlay.SAFE)
    found = find(step.position, False, effort)
    if found.verdict is not Verdict.WINNABLE:
        return found
    moves = step.all_moves
    for move in found.moves:
        step = play(step.position, move, AutoPlay.SAFE)
        moves += step.all_moves
    if not step.position.won:
        raise AssertionError("the solver's line does not win")
    return replace(found, moves=tuple(moves))


def find(position: Position, eager: bool, effort: Effort = _USUAL) -> Solution:
    """The searches alone, under eager or else safe auto-play."""
    if position.won:
        return Solution(Verdict.WINNABLE)
    attempt = _Attempt(position, eager)
    found = attempt.judge(effort)
    if (effort.short or effort.deep) and not effort.quick and found.moves:
        found = attempt.shorten(found.moves, effort)
    return replace(found, nodes=attempt.nodes)


def has_cheap_par(position: Position, eager: bool) -> bool:
    """False if `short` may need a large search although a quick solve wins."""
    if position.variant.cells < MOST_CELLS:
        return True
    sprints = stages.sprints(tuning_for(position.variant))
    return any(search(position, eager, stage).line is not None for stage in sprints)


class _Attempt:
    """The searches of one position, under one deadline."""

    def __init__(self, position: Position, eager: bool) -> None:
        self._position = position
        self._eager = eager
        self._tuning = tuning_for(position.variant)
        self._deadline = time.thread_time() + _GUARD_SECONDS
        self.nodes = 0

    def judge(self, effort: Effort) -> Solution:
        tuning, variant = self._tuning, self._position.variant
        if found := self._hunt(stages.sprints(tuning)):
            return found
        # The others have no relaxed game.
        guided = not (variant.twin_foundations or variant.builds_in_suit)
        if effort.quick:
            return self._prove(stages.quick_proof(tuning, guided=guided), ordered=False) or _UNKNOWN
        if not guided:
            return self._unguided() or _UNKNOWN
        found = self._hunt(stages.guided_runs(tuning))
        found = found or self._prove(stages.small_guided_proof(tuning), ordered=False)
        # Where the beam does no better, par is the unguided line, and players' records rest on par.
        if effort.gives_par and variant.cells == MOST_CELLS and found != _LOST:
            return self._unguided() or found or self._large_guided() or _UNKNOWN
        return found or self._large_guided() or _UNKNOWN

    def _unguided(self) -> Solution | None:
        found = self._prove(stages.small_proof(self._tuning), ordered=False)
        found = found or self._hunt(stages.long_runs(self._tuning))
        return found or self._prove(stages.large_proof(self._tuning), ordered=True)

    def _large_guided(self) -> Solution | None:
        found = self._prove(stages.large_guided_proof(self._tuning), ordered=True)
        return found or self._hunt((stages.large_guided_run(self._tuning),))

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
        line = without_detours(self._position, mode, line)
        return without_round_trips(self._position, mode, line)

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
        outcome = search(self._position, self._eager, stage)
        self.nodes += outcome.nodes
        return outcome
