"""Hints, verdicts, and the way back from a lost position."""

from functools import partial

from bot.commands.arguments import keyword
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.coach import hints
from bot.service.errors import RefusedError
from bot.views.coach.hints import advice_json, advice_lines
from bot.views.play.board import Focus
from bot.views.play.controls import confirming_rows
from bot.views.reply import Reply
from freecell.solver import Verdict


@command("hint", Section.COACH)
async def hint(request: Request) -> Reply:
    return await _show(request, await hints.hint(request.player))


@command("check", Section.COACH)
async def check(request: Request) -> Reply:
    return await _show(request, await hints.check(request.player))


async def _show(request: Request, advice: hints.Advice) -> Reply:
    game, move = request.player.game(), advice.line[0] if advice.line else None
    reply = await request.board(
        *advice_lines(request.viewer, game, advice),
        focus=Focus(hint=move),
        verdict=None if move else advice.verdict,
    )
    reply.facts["hint"] = advice_json(request.words, game, advice)
    return reply


@command("rescue", Section.COACH, moves_cards=True)
async def rescue(request: Request) -> Reply:
    before, words = request.player.game(), request.words
    advice = await hints.rescue(request.player)
    if advice.loss is None or advice.loss.last_winnable is None:
        reason = " ".join(advice_lines(request.viewer, before, advice)).strip()
        raise RefusedError("rescue_impossible", reason=reason)
    key = "coach.rescued" if advice.loss.exact else "coach.rescued_roughly"
    said = words(key, count=before.moves - advice.loss.last_winnable)
    return await request.board(said, verdict=Verdict.WINNABLE)


@command("confirm", None).taking(keyword("help", "hint", "check", "rescue", "review", offered=()))
async def confirm(request: Request, wanted: str | None) -> Reply:
    """A tap is easily made by mistake, so one that would cost a daily's rank asks first."""
    panel = partial(confirming_rows, wanted=wanted or "hint")
    return await request.board(request.words("daily.confirm_help"), focus=Focus(panel=panel))
