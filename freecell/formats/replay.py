"""Written moves, played under each convention that their writer may have had."""

from typing import NamedTuple

from freecell.cards import DECK, Card
from freecell.formats.errors import FormatError
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    WrittenMove,
    WrittenSolution,
)
from freecell.formats.steps import opening_step, steps_for
from freecell.game import Game, Step, opening, play
from freecell.moves import Place
from freecell.position import Position
from freecell.rules import moves_from
from freecell.variants import AutoPlay

# How many moves the search for unwritten counts may play.
_SEARCH_BUDGET = 4000


class Replay(NamedTuple):
    """`played` of the written moves were read. The rest follow the win, or the `failure`."""

    game: Game
    dialect: Dialect | None = None
    played: int = 0
    failure: FormatError | None = None

    @property
    def merit(self) -> tuple[bool, int]:
        return self.game.position.won and not self.failure, self.played


def replay(start: Position, solution: WrittenSolution, max_moves: int) -> Replay:
    """The convention that wins, or else the one that gets furthest."""
    if not solution.moves:
        return Replay(Game.begin(start, AutoPlay.OFF))
    # No more than one move for each card can turn out to be an automatic one.
    moves = solution.moves[: max_moves + len(DECK) + 1]
    attempts = []
    # This program's own moves were likeliest made under the game's usual auto-play.
    usual = start.variant.default_autoplay
    for convention in sorted(
        solution.conventions,
        key=lambda each: each.dialect is Dialect.TYPED and each.autoplay is not usual,
    ):
        attempts.append(_attempt(start, moves, convention))
        if attempts[-1].merit == (True, len(moves)):
            break
    best = max(attempts, key=lambda attempt: attempt.merit)
    if not best.game.position.won and len(moves) < _SEARCH_BUDGET // 4:
        searched = (_search_counts(start, moves, each) for each in solution.conventions)
        best = next(filter(None, searched), best)
    if best.game.moves > max_moves:
        game = (
            _with_automatic_moves_joined(best.game)
            if best.dialect is Dialect.EXPLICIT
            else best.game
        )
        if game.moves > max_moves:
            failure = FormatError("too_many_moves", line=moves[max_moves].line, limit=max_moves)
            return best._replace(failure=failure)
        return best._replace(game=game)
    return best


def _attempt(start: Position, moves: tuple[WrittenMove, ...], convention: Convention) -> Replay:
    steps = [opening_step(start, convention)]
    waiting: list[Card] = []
    failure = None
    for number, written in enumerate(moves, 1):
        position = steps[-1].position
        if position.won and not written.after:
            break
        if convention.cells_close_up:
            waiting = [
                card
                for card in dict.fromkeys([*waiting, *position.cells])
                if card and card in position.cells
            ]
        try:
            steps += steps_for(position, written, number, convention, waiting)
        except FormatError as error:
            failure = error
            break
    else:
        number = len(moves) + 1
    return Replay(Game(start, tuple(steps)), convention.dialect, number - 1, failure)


def _search_counts(
    start: Position, moves: tuple[WrittenMove, ...], convention: Convention
) -> Replay | None:
    """A win with some choice of how many cards enter each empty column.

    `fc-solve -sn` does not write that count, and people's programs differ on it.
    """
    if convention.dialect not in {Dialect.CATALOGUE, Dialect.EXPLICIT}:
        return None
    steps: list[Step] = []
    pending = [(0, opening_step(start, convention))]
    for _ in range(_SEARCH_BUDGET):
        if not pending:
            break
        played, step = pending.pop()
        steps[played:] = [step]
        position = step.position
        if position.won:
            return Replay(Game(start, tuple(steps)), convention.dialect, played)
        intent = moves[played].intent if played < len(moves) else None
        if intent and isinstance(intent.source, Place):
            pending += (
                (played + 1, play(position, move, convention.autoplay))
                for move in moves_from(position, intent.source)
                if move.target == intent.target and intent.count in {None, move.count}
            )
    return None


def _with_automatic_moves_joined(game: Game) -> Game:
    """The game with each run of moves that auto-play would have made joined to the step before.

    An export writes those as moves, which can take a legal game past the limit.
    """
    steps, index = [], 0
    while index < len(game.steps):
        step = game.steps[index]
        for mode in (AutoPlay.EAGER, AutoPlay.SAFE):
            joined = (
                play(game.steps[index - 1].position, step.move, mode)
                if step.move
                else opening(game.start, mode)
            )
            following = game.steps[index : index + 1 + len(joined.automatic)]
            if joined.all_moves == [each.move for each in following if each.move]:
                step = joined
                break
        steps.append(step)
        index += 1 + len(step.automatic)
    return Game(game.start, tuple(steps))
