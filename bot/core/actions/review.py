"""After a game: the move that lost it, or the one that cost the most."""

from functools import partial

from bot.core.actions.coach import require_coaching_allowed
from bot.core.analysis import find_detour, find_loss
from bot.core.turn import Turn
from bot.core.views.board import title_of
from bot.core.views.phrases import move_in_words
from bot.core.views.pictures import position_picture
from bot.service.errors import RefusedError
from bot.service.limits import REVIEW_COST
from bot.views.reply import Reply
from data import changes, saves
from data.records import Save, Status
from freecell.game import Game
from freecell.moves import Move
from freecell.notation import format_move
from freecell.rules import is_stuck
from freecell.solver import Verdict
from render import Panel, Tone, draw_comparison


async def review(turn: Turn) -> Reply:
    save = require_coaching_allowed(turn.game())
    if save.status is Status.PLAYING and not is_stuck(save.position):
        raise RefusedError("review_too_soon")
    turn.charge(REVIEW_COST)
    game = await saves.history(turn.database, save)
    if save.status is not Status.WON:
        await changes.note_help(turn.database, save)
    turn.release()
    reply = await (_review_win if save.status is Status.WON else _review_loss)(turn, save, game)
    # It shows a winning move, which would spoil an open daily for those watching.
    reply.secret = turn.preferences.private or turn.is_secret(save)
    return reply


async def _review_win(turn: Turn, save: Save, game: Game) -> Reply:
    detour = await find_detour(turn.solver_pool, game, save.autoplay)
    if detour is None:
        return turn.note("review.flawless")
    return _compare(turn, save, game, detour.number, detour.better, detour.saved)


async def _review_loss(turn: Turn, save: Save, game: Game) -> Reply:
    solution = await turn.solver_pool.solve(save.position, save.autoplay)
    if solution.verdict is not Verdict.LOST:
        return turn.note(f"review.{solution.verdict}")
    loss = await find_loss(turn.solver_pool, game, save.autoplay)
    if loss.last_winnable is None:
        return turn.note("coach.lost_at_deal" if loss.exact else "coach.lost_early")
    position = game.steps[loss.last_winnable].position
    line = (await turn.solver_pool.solve(position, save.autoplay, short=True)).moves
    line = line or (await turn.solver_pool.solve(position, save.autoplay)).moves
    reply = _compare(turn, save, game, loss.last_winnable, line[0], None)
    if not loss.exact:
        reply.text += f" {turn.words('review.roughly')}"
    return reply


def _compare(
    turn: Turn, save: Save, game: Game, number: int, better: Move, saved: int | None
) -> Reply:
    """`saved` is None where the move after `number` lost the game."""
    words = turn.words
    position, played = game.steps[number].position, game.steps[number + 1].move
    assert played is not None
    key = "review.loss" if saved is None else "review.detour"
    reply = turn.note(
        key,
        number=number + 1,
        played=move_in_words(words, position, played),
        better=move_in_words(words, position, better),
        command=format_move(position, better),
        saved=saved,
    )
    first, second = (
        Panel(
            position,
            move,
            words(f"{key}_{side}", command=format_move(position, move), saved=saved),
            tone,
        )
        for move, side, tone in (
            (played, "played", Tone.BAD if saved is None else Tone.NEUTRAL),
            (better, "better", Tone.GOOD),
        )
    )
    title = words("review.title", title=title_of(turn, save), number=number + 1)
    draw = partial(draw_comparison, first, second, title=title, look=turn.look, labels=turn.labels)
    reply.picture = position_picture(words, title, position, draw)
    return reply
