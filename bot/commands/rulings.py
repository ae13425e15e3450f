"""A manager's rulings on members' dailies."""

from dataclasses import replace

from bot.commands.arguments import GAME, PLAYER, Option, OptionType
from bot.commands.daily import DATE, DAY, day_meant
from bot.commands.request import Request
from bot.commands.server import subcommand
from bot.service import servers
from bot.service.daily import rulings
from bot.service.daily.rulings import Case
from bot.service.errors import RefusedError
from bot.views.daily.rulings import show_case, show_overview, show_watched, watched_replay
from bot.views.reply import Reply
from freecell.variants import Variant

_MEMBER = replace(PLAYER, option=Option("player", OptionType.USER, required=True))


def _named(request: Request, member: int | None) -> int:
    servers.managed_by(request.player)
    if member is None:
        raise RefusedError("which_member")
    return member


def _day(request: Request, word: str | None, named: str | None) -> str | None:
    return day_meant(request, word, named) if word or named else None


def _for_manager(reply: Reply, reopen: str) -> Reply:
    """Not by DM, where its controls would not know which server they are about."""
    return replace(reply, confidential=True, stays_in_server=True, reopen=f"server {reopen}")


def _show(request: Request, case: Case, done: str = "") -> Reply:
    again = f"member <@{case.player}> {case.day}"
    return _for_manager(show_case(request.viewer, case, done), again)


@subcommand("results")
async def results(request: Request) -> Reply:
    overview = await rulings.overview(request.player)
    return _for_manager(show_overview(request.viewer, overview), "results")


@replace(subcommand("member"), section=None, slash=False).taking(_MEMBER).taking(DATE)
async def show_member(request: Request, member: int | None, day: str | None) -> Reply:
    return _show(request, await rulings.case_of(request.player, _named(request, member), day))


@subcommand("watch").taking(_MEMBER).taking(DAY).taking(DATE).taking(GAME)
async def watch(
    request: Request, member: int | None, word: str | None, named: str | None, game: Variant | None
) -> Reply:
    day = day_meant(request, word or "yesterday", named)
    win, origin, played = await rulings.watch(request.player, _named(request, member), day, game)
    animation = await request.player.animate(watched_replay(request.viewer, win, origin, played))
    again = f"watch <@{win.player}> {win.day} {win.variant}"
    return _for_manager(show_watched(request.words, win, animation), again)


@subcommand("void").taking(_MEMBER).taking(DAY).taking(DATE).taking(GAME)
async def void(
    request: Request, member: int | None, word: str | None, named: str | None, game: Variant | None
) -> Reply:
    day = _day(request, word, named)
    case = await rulings.void(request.player, _named(request, member), day, game)
    return _show(request, case, "voided")


@subcommand("exclude").taking(_MEMBER)
async def exclude(request: Request, member: int | None) -> Reply:
    case = await rulings.exclude(request.player, _named(request, member))
    return _show(request, case, "excluded")


@subcommand("include").taking(_MEMBER).taking(DAY).taking(DATE)
async def include(
    request: Request, member: int | None, word: str | None, named: str | None
) -> Reply:
    day = _day(request, word, named)
    member = _named(request, member)
    if day is None and (await rulings.case_of(request.player, member)).excluded:
        return _show(request, await rulings.include(request.player, member), "included")
    return _show(request, await rulings.unvoid(request.player, member, day), "unvoided")
