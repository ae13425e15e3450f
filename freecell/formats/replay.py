"""Written moves, played under each convention that their writer may have had."""

from typing import NamedTuple

from freecell.cards import DECK, Card
from freecell.errors import IllegalMoveError
from freecell.formats.errors import FormatError, quote
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    IntoEmpty,
    WrittenMove,
    WrittenSolution,
)
from freecell.game import Game, Sent, Step, opening, play, settle
from freecell.intents import resolve
from freecell.moves import HOME, Area, Move, Place
from freecell.notation import Intent
from freecell.position import Position
from freecell.rules import apply_move, legal_moves, moves_from, run_length
from freecell.variants import AutoPlay

# How many moves the search for unwritten counts may play.
_SEARCH_BUDGET = 4000


class Replay(NamedTuple):
    """`played` counts the written moves that were made before the win, the `failure` or the end."""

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
    # Automatic moves do not count towards the limit, and each card makes at most one.
    moves = solution.moves[: max_moves + len(DECK) + 1]
    attempts = []
    # Moves in this program's own notation were probably made with the default auto-play.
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
    if best.game.moves > max_moves and best.dialect is Dialect.EXPLICIT:
        best = best._replace(game=_with_automatic_moves_joined(best.game))
    if best.game.moves > max_moves:
        failure = FormatError("too_many_moves", line=moves[max_moves].line, limit=max_moves)
        return best._replace(failure=failure)
    return best


def _attempt(start: Position, moves: tuple[WrittenMove, ...], convention: Convention) -> Replay:
    steps = [_opening_step(start, convention)]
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
            steps += _steps_for(position, written, number, convention, waiting)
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
    pending = [(0, _opening_step(start, convention))]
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


def _opening_step(start: Position, convention: Convention) -> Step:
    return settle(start, convention.autoplay if convention.autoplay_at_deal else AutoPlay.OFF)


def _steps_for(
    position: Position,
    written: WrittenMove,
    number: int,
    convention: Convention,
    waiting: list[Card],
) -> list[Step]:
    """The step that one written move makes, or none for a board that repeats the last one."""
    facts = {"line": written.line, "number": number, "text": quote(written.text)}
    if not written.readable:
        raise FormatError("bad_move", **facts)
    step = None
    try:
        if written.intent:
            move = _meaning(position, written.intent, convention, waiting)
            step = _sending_cards(play(position, move, convention.autoplay), written.sends)
    except IllegalMoveError as reason:
        raise FormatError("illegal_move", **facts, reason=reason) from None
    if written.after is None:
        assert step
        return [step]
    goal = written.after.position(position.variant)
    if step and step.position == goal:
        return [step]
    if (
        step is None
        and _unordered(position) == _unordered(goal)
        and position.columns == goal.columns
    ):
        return []
    if found := _step_to(position, goal, step.move if step else None):
        return [found]
    raise FormatError("board_mismatch", line=written.line)


def _meaning(
    position: Position, intent: Intent, convention: Convention, waiting: list[Card]
) -> Move:
    source, target, count = intent.source, intent.target, intent.count
    if convention.cells_close_up and isinstance(source, Place) and source.area is Area.CELL:
        if source.slot >= len(waiting):
            raise IllegalMoveError("empty_source", place=source)
        source = waiting[source.slot]
    if target is Area.COLUMN:
        if not position.empty_columns:
            raise IllegalMoveError("nowhere_to_go", card=source)
        target = position.empty_columns[0]
    if count is not None and isinstance(source, Place) and isinstance(target, Place):
        return Move(source, target, count)
    if isinstance(source, Place) and target in position.empty_columns:
        run = run_length(position.variant, position.cards_at(source))
        count = {
            IntoEmpty.ONE: 1,
            IntoEmpty.CELLS_PLUS_ONE: min(run, len(position.empty_cells) + 1) or 1,
            IntoEmpty.ALL_THAT_CAN: None,
        }[convention.into_empty]
    return resolve(position, Intent(source, target, count))


def _sending_cards(step: Step, cards: frozenset[Card]) -> Step:
    """The step, followed by sending home each of these cards that can go."""
    position, sent = step.position, list(step.automatic)
    while cards and (source := _source_to_send(position, cards)):
        sent.append(Sent(source, position.cards_at(source)[-1]))
        position = apply_move(position, Move(source, HOME))
    return Step(step.move, step.cards, tuple(sent), position)


def _source_to_send(position: Position, cards: frozenset[Card]) -> Place | None:
    ready = cards & position.fitting_cards
    return next((at for at in position.sources if ready & {*position.cards_at(at)[-1:]}), None)


def _step_to(position: Position, goal: Position, announced: Move | None) -> Step | None:
    """The move that leads to the board, even if that shows its cells or columns reordered."""
    moves = legal_moves(position)
    if announced:
        moves = [m for m in moves if (m.source, m.target) == (announced.source, announced.target)]
    else:
        # Only for speed: the move is nearly always between the two places that changed.
        changed = {at for at in position.sources if position.cards_at(at) != goal.cards_at(at)}
        moves.sort(key=lambda move: not {move.source, move.target} <= {*changed, HOME})
    steps = []
    for move in moves:
        steps.append(play(position, move, AutoPlay.OFF))
        if steps[-1].position == goal:
            return steps[-1]
    home = frozenset(card for pile in goal.foundations for card in pile)
    steps += [_sending_cards(step, home) for step in steps]
    matching = (step for step in steps if _unordered(step.position) == _unordered(goal))
    return max(matching, key=lambda step: step.position.columns == goal.columns, default=None)


def _unordered(position: Position) -> tuple[object, ...]:
    return sorted(position.columns), sorted(filter(None, position.cells)), position.foundations
