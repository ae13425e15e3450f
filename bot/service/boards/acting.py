"""Moving, undoing and asking the coach, on a board of any kind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.boards.actions import Verb
from bot.service.boards.advice import Advice
from bot.service.boards.board import Board
from bot.service.errors import RefusedError
from freecell.game import Step, play, wins
from freecell.moves import Move
from freecell.phrases import Phrase
from freecell.position import Position
from freecell.reasons import reasons
from freecell.solver import Verdict


@dataclass(frozen=True, slots=True)
class Moved:
    """`before_last` is the position in which the last of the steps was made."""

    steps: Sequence[Step]
    before_last: Position


async def move(board: Board, wanted: Move | Sequence[Phrase]) -> Moved:
    """All of the moves or none."""
    board.require(Verb.MOVE)
    if isinstance(wanted, Move):
        return await _add(board, [play(board.cards.position, wanted, board.cards.autoplay)])
    return await _add(board, board.steps_for(wanted))


async def send_home(board: Board) -> Moved:
    board.require(Verb.MOVE)
    if steps := board.steps_home():
        return await _add(board, steps)
    raise RefusedError("nothing_fits_home")


async def _add(board: Board, steps: Sequence[Step]) -> Moved:
    before_last = steps[-2].position if len(steps) > 1 else board.cards.position
    await board.add_steps(steps)
    return Moved(steps, before_last)


async def undo(board: Board, count: int) -> int:
    """Return how many moves were taken back."""
    made = board.cards.moves
    count = _how_many(board, Verb.UNDO, count, min(made, board.most_undone or made))
    await board.go_to(made - count)
    return count


async def redo(board: Board, count: int) -> int:
    cards = board.cards
    count = _how_many(board, Verb.REDO, count, cards.recorded - cards.moves)
    await board.go_to(cards.moves + count)
    return count


def _how_many(board: Board, verb: Verb, wanted: int, possible: int) -> int:
    board.require(verb)
    if wanted < 1 or not possible:
        raise RefusedError("count_zero" if wanted < 1 else f"nothing_to_{verb}")
    return min(wanted, possible)


async def restart(board: Board) -> None:
    board.require(Verb.RESTART)
    await board.restart()


async def resign(board: Board) -> None:
    board.require(Verb.RESIGN)
    await board.resign()


async def hint(board: Board) -> Advice:
    board.require(Verb.HINT)
    cards, advice = board.cards, await board.advise(short=True)
    if advice.line:
        await board.note_hint(advice.line)
        planned = cards.position, advice.line, cards.autoplay
        # A lesson's hint is one move, without the line that would explain it.
        return replace(advice, reasons=tuple(reasons(*planned))) if wins(*planned) else advice
    if advice.verdict is Verdict.LOST:
        await board.note_verdict(advice.verdict)
    return advice


async def check(board: Board) -> Advice:
    board.require(Verb.CHECK)
    advice = await board.advise(short=False)
    await board.note_verdict(advice.verdict)
    return replace(advice, line=())


async def rescue(board: Board) -> Advice:
    """Undo to the advice's last winnable position, if it has one."""
    board.require(Verb.RESCUE)
    advice = await board.advise(short=False)
    if advice.loss and advice.loss.last_winnable is not None:
        await board.rescue_to(advice.loss.last_winnable)
        return advice
    # Even a refusal gives the verdict away, so it is help as `check` is.
    await board.note_verdict(advice.verdict)
    if advice.loss is None:
        raise RefusedError(f"rescue_{advice.verdict}")
    return advice
