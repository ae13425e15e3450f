"""Which searches to run, and what their outcomes prove.

By score alone a beam fills with one idea in many arrangements of the loose cards, and on a hard
deal it dies in that idea's dead end. So nodes that have dug the columns equally far are put back
behind the others.

The longer searches and those beams are guided by a *relaxed game*, which forgets where the freely
movable cards lie and so has only thousands of states. They drop any position that even this game
loses. HalfCell and Baker's Game have no relaxed game, and are searched unguided.

Under `safe` and `off`, reordered cells or columns count as one position, since safe auto-play loses
nothing in any order. Under `eager` the order matters, so the search lets the player choose which
card goes home first. If even that game is lost, so is the real one. If it is won but no real win
turns up, a last search keeps every order apart.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from freecell.game import play, settle, wins
from freecell.position import Position
from freecell.solver import stages
from freecell.solver.engine import Outcome, Stage, search
from freecell.solver.solution import Effort, Solution, Verdict
from freecell.solver.tidy import Line, with_first_empty_places, without_detours, without_round_trips
from freecell.solver.weights import tuning_for
from freecell.variants import AutoPlay

# No search starts after this much CPU time. The budgets add up to less, except on a slow machine.
_GUARD_SECONDS = 5.0

_NOT_RUN = Outcome(line=None, exhausted=False, nodes=0)
_USUAL = Effort()
_LOST = Solution(Verdict.LOST)
_UNKNOWN = Solution(Verdict.UNKNOWN)


def decide(position: Position, autoplay: AutoPlay, effort: Effort, *, replay: bool) -> Solution:
    """Search, then replay the line through the readable rules."""
    if autoplay is AutoPlay.OFF:
        return _by_hand(position, lambda settled: find(settled, False, effort))
    found = find(position, autoplay is AutoPlay.EAGER, effort)
    if replay and found.verdict is Verdict.WINNABLE and not wins(position, found.moves, autoplay):
        raise AssertionError("the solver's line does not win")
    return found


def beam_win(position: Position, autoplay: AutoPlay, width: int, to_beat: int) -> Solution:
    """One varied beam, for a win in fewer moves than `to_beat`. It proves no loss."""
    if autoplay is not AutoPlay.OFF:
        return _Attempt(position, autoplay is AutoPlay.EAGER).beat(width, to_beat)
    found = _by_hand(position, lambda settled: _Attempt(settled, False).beat(width, to_beat))
    return found if len(found.moves) < to_beat else replace(_UNKNOWN, nodes=found.nodes)


def _by_hand(position: Position, under_safe: Callable[[Position], Solution]) -> Solution:
    """Safe auto-play never loses a game, so `off` is solved as `safe` with its moves spelt out."""
    step = settle(position, AutoPlay.SAFE)
    found = under_safe(step.position)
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


def is_won_at_once(position: Position, eager: bool) -> bool:
    """Whether one of the short searches wins."""
    sprints = stages.sprints(tuning_for(position.variant))
    return any(search(position, eager, stage).line is not None for stage in sprints)


class _Attempt:
    """The searches of one position, under one deadline."""

    def __init__(self, position: Position, eager: bool) -> None:
        self._position = position
        self._eager = eager
        self._tuning = tuning_for(position.variant)
        # The others have no relaxed game.
        self._guided = not (position.variant.twin_foundations or position.variant.builds_in_suit)
        self._deadline = time.thread_time() + _GUARD_SECONDS
        self.nodes = 0

    def judge(self, effort: Effort) -> Solution:
        tuning, guided = self._tuning, self._guided
        if found := self._hunt(stages.sprints(tuning)):
            return found
        if effort.quick:
            return self._prove(stages.quick_proof(tuning, guided=guided), ordered=False) or _UNKNOWN
        if not guided:
            return self._unguided() or _UNKNOWN
        found = self._hunt(stages.guided_runs(tuning))
        found = found or self._prove(stages.small_guided_proof(tuning), ordered=False)
        return found or self._large_guided() or _UNKNOWN

    def _unguided(self) -> Solution | None:
        found = self._prove(stages.small_proof(self._tuning), ordered=False)
        found = found or self._hunt(stages.long_runs(self._tuning))
        return found or self._prove(stages.large_proof(self._tuning), ordered=True)

    def _large_guided(self) -> Solution | None:
        found = self._prove(stages.large_guided_proof(self._tuning), ordered=True)
        return found or self._hunt((stages.large_guided_run(self._tuning),))

    def shorten(self, line: Line, effort: Effort) -> Solution:
        tuning, astray = self._tuning, False
        if effort.width:
            found = self._run(stages.narrow_beam(tuning, effort.width, len(line))).line
        else:
            beam = self._varied(stages.PAR_WIDTH, len(line))
            found = self._run(beam).line or self._run(stages.more_varied(beam)).line
            astray = stages.LONG_FIRST_WIN < len(line) <= len(found or line)
        line = self._tidied(min(found or line, line, key=len))
        if effort.deep or astray:
            line = self.beat(stages.deep_width(len(line)), len(line)).moves or line
        return Solution(Verdict.WINNABLE, line)

    def beat(self, width: int, moves: int) -> Solution:
        if self._position.won:
            return Solution(Verdict.WINNABLE)
        beam = self._varied(width, moves)._replace(to_beat=moves)
        line = self._run(beam).line
        found = Solution(Verdict.WINNABLE, self._tidied(line)) if line else _UNKNOWN
        return replace(found, nodes=self.nodes)

    def _varied(self, width: int, depths: int) -> Stage:
        return stages.varied_beam(self._tuning, width, depths, guided=self._guided)

    def _tidied(self, line: Line) -> Line:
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
