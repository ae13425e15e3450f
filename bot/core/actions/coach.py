"""Hints, verdicts, and the way back from a lost position."""

from bot.core.actions.moves import seek
from bot.core.analysis import Loss, find_loss
from bot.core.turn import Turn
from bot.core.views.board import Marks, show_board
from bot.core.views.phrases import move_in_words
from bot.service.errors import RefusedError
from bot.views.reply import Reply
from data import changes, saves
from data.records import Kind, Save
from freecell.game import play, wins
from freecell.notation import format_move
from freecell.position import Position
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay


def require_coaching_allowed(save: Save) -> Save:
    if save.race_running:
        raise RefusedError("no_help_in_race")
    return save


async def hint(turn: Turn) -> Reply:
    save = require_coaching_allowed(turn.game_in_play())
    solution = await _solve(turn, save, short=True)
    words, verdict = turn.words, solution.verdict
    move = solution.moves[0] if solution.moves else None
    command = move and format_move(save.position, move)
    if move:
        in_words = move_in_words(words, save.position, move)
        lines = [words("coach.hint", move=in_words, command=command)]
    elif verdict is Verdict.LOST:
        lines = await _explain_loss(turn, save, await _find_loss(turn, save))
    else:
        lines = [words("coach.unknown")]
    if verdict is not Verdict.UNKNOWN:
        save = await changes.note_hint(turn.database, save, solution.moves)
    marks = Marks(hint=move, verdict=None if move else verdict)
    reply = await show_board(turn, save, *lines, marks=marks)
    reply.facts["hint"] = {"verdict": verdict.value, "command": command}
    return reply


async def check(turn: Turn) -> Reply:
    save = require_coaching_allowed(turn.game_in_play())
    verdict = (await _solve(turn, save, short=False)).verdict
    if verdict is Verdict.LOST:
        lines = await _explain_loss(turn, save, await _find_loss(turn, save))
    else:
        lines = [turn.words(f"coach.{verdict}")]
    await changes.note_help(turn.database, save)
    reply = await show_board(turn, save, *lines, marks=Marks(verdict=verdict))
    reply.facts["hint"] = {"verdict": verdict.value, "command": None}
    return reply


async def rescue(turn: Turn) -> Reply:
    save = require_coaching_allowed(turn.game_in_play())
    verdict = (await _solve(turn, save, short=False)).verdict
    # Even the refusals below give the verdict away.
    await changes.note_help(turn.database, save)
    if verdict is not Verdict.LOST:
        raise RefusedError(f"rescue_{verdict}")
    loss = await _find_loss(turn, save)
    if loss.last_winnable is None:
        reason = " ".join(await _explain_loss(turn, save, loss))
        raise RefusedError("rescue_impossible", reason=reason)
    count = save.moves - loss.last_winnable
    save = await seek(turn, save, loss.last_winnable)
    said = turn.words("coach.rescued" if loss.exact else "coach.rescued_roughly", count=count)
    return await show_board(turn, save, said, marks=Marks(verdict=Verdict.WINNABLE))


async def _solve(turn: Turn, save: Save, *, short: bool) -> Solution:
    """Keep to the hinted line while it wins: solving afresh each move can go in circles."""
    if wins(save.position, save.line, save.autoplay):
        return Solution(Verdict.WINNABLE, save.line)
    turn.charge()
    return await turn.solver_pool.solve(save.position, save.autoplay, short=short)


async def _find_loss(turn: Turn, save: Save) -> Loss:
    return await find_loss(
        turn.solver_pool, await saves.history(turn.database, save), save.autoplay
    )


async def _explain_loss(turn: Turn, save: Save, loss: Loss) -> list[str]:
    words = turn.words
    if loss.last_winnable is None:
        since = words("coach.lost_at_deal" if loss.exact else "coach.lost_early")
    else:
        key = "coach.lost_since" if loss.exact else "coach.lost_within"
        since = words(key, count=save.moves - loss.last_winnable)
    fixed_mode = save.origin.kind in {Kind.DAILY, Kind.RACE}
    key = "coach.only_eager_fixed" if fixed_mode else "coach.only_eager"
    only_eager = await eager_note(turn, save.position, save.autoplay, key)
    if not only_eager and save.autoplay is AutoPlay.EAGER:
        only_eager = await _eager_step_note(turn, save, loss)
    return [f"{words('coach.lost')} {since}", only_eager]


async def _eager_step_note(turn: Turn, save: Save, loss: Loss) -> str:
    """The losing move may have been sound, and only the cards sent after it fatal."""
    if loss.last_winnable is None:
        start = await saves.start(turn.database, save)
        return await eager_note(turn, start, save.autoplay, "game.only_eager")
    before = await saves.step(turn.database, save, loss.last_winnable)
    losing = await saves.step(turn.database, save, loss.last_winnable + 1)
    if losing.move is None:
        return ""
    unaided = play(before.position, losing.move, AutoPlay.OFF).position
    return await eager_note(turn, unaided, save.autoplay, "coach.eager_lost_it")


async def eager_note(turn: Turn, lost: Position, mode: AutoPlay, key: str) -> str:
    """The message, if a position that eager auto-play loses could be won under `safe`."""
    if mode is not AutoPlay.EAGER:
        return ""
    solution = await turn.solver_pool.solve(lost, AutoPlay.SAFE)
    return turn.words(key) if solution.verdict is Verdict.WINNABLE else ""
