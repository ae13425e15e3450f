"""Hints, verdicts, and the way back from a lost position."""

from functools import partial

from bot.commands.arguments import keyword
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.boards import acting
from bot.service.boards.advice import Advice
from bot.service.errors import RefusedError
from bot.views.coach.hints import advice_json, advice_lines
from bot.views.play.board import Focus
from bot.views.play.controls import confirming_rows
from bot.views.reply import Reply
from freecell.solver import Verdict


@command("hint", Section.COACH, on_board=True)
async def hint(request: Request) -> Reply:
    return await _show(request, await acting.hint(request.front))


@command("check", Section.COACH, on_board=True)
async def check(request: Request) -> Reply:
    return await _show(request, await acting.check(request.front))


def _in_words(request: Request, advice: Advice) -> list[str]:
    game = request.player.current_game
    hidden = game is not None and game.open
    return advice_lines(request.viewer, request.front.cards, advice, hidden=hidden)


async def _show(request: Request, advice: Advice) -> Reply:
    move = advice.line[0] if advice.line else None
    reply = await request.board(
        *_in_words(request, advice),
        focus=Focus(hint=move),
        verdict=None if move else advice.verdict,
    )
    reply.facts["hint"] = advice_json(request.words, request.front.cards, advice)
    return reply


@command("rescue", Section.COACH, moves_cards=True)
async def rescue(request: Request) -> Reply:
    before, advice = request.front.cards.moves, await acting.rescue(request.front)
    if advice.loss is None or advice.loss.last_winnable is None:
        raise RefusedError("rescue_impossible", reason=" ".join(_in_words(request, advice)).strip())
    key = "coach.rescued" if advice.loss.exact else "coach.rescued_roughly"
    said = request.words(key, count=before - advice.loss.last_winnable)
    return await request.board(said, verdict=Verdict.WINNABLE)


@command("confirm", None).taking(keyword("help", "hint", "check", "rescue", "review", offered=()))
async def confirm(request: Request, wanted: str | None) -> Reply:
    """A tap is easily made by mistake, so one that would cost a daily's rank asks first."""
    panel = partial(confirming_rows, wanted=wanted or "hint")
    return await request.board(request.words("daily.confirm_help"), focus=Focus(panel=panel))
