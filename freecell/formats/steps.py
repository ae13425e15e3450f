"""What one written move does in a position."""

from collections.abc import Callable

from freecell.autoplay import next_automatic
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.formats.errors import FormatError, quote
from freecell.formats.solutions.written_moves import (
    Convention,
    IntoEmpty,
    WrittenMove,
)
from freecell.game import Sent, Step, opening, play
from freecell.intents import resolve
from freecell.moves import HOME, Area, Move, Place
from freecell.notation import Intent
from freecell.position import Position
from freecell.rules import apply_move, legal_moves, run_length
from freecell.variants import AutoPlay


def opening_step(start: Position, convention: Convention) -> Step:
    mode = convention.autoplay if convention.autoplay_at_deal else AutoPlay.OFF
    return _sending(opening(start, AutoPlay.OFF), lambda position: next_automatic(position, mode))


def steps_for(
    position: Position,
    written: WrittenMove,
    number: int,
    convention: Convention,
    waiting: list[Card],
) -> list[Step]:
    """The move's step, or none for a board that repeats the last one."""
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


def _sending(step: Step, next_source: Callable[[Position], Place | None]) -> Step:
    position, sent = step.position, list(step.automatic)
    while source := next_source(position):
        sent.append(Sent(source, position.cards_at(source)[-1]))
        position = apply_move(position, Move(source, HOME))
    return Step(step.move, step.cards, tuple(sent), position)


def _sending_cards(step: Step, cards: frozenset[Card]) -> Step:
    def next_source(position: Position) -> Place | None:
        ready = cards & position.fitting_cards
        return next((at for at in position.sources if ready & {*position.cards_at(at)[-1:]}), None)

    return _sending(step, next_source) if cards else step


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
