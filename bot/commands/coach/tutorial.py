"""The tutorial, and what typed commands do while a player is in it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.commands.arguments import GAME, Option, Text
from bot.commands.coach import runs
from bot.commands.declaration import Command, Section, command
from bot.commands.parser import Call, TypedMoves, Wording, read_moves
from bot.commands.play import games, moves
from bot.commands.request import Request
from bot.service.coach import tutorial
from bot.service.coach.tutorial import COURSES, Progress
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.session import Audience
from bot.views.coach.tutorial import show_lesson
from bot.views.refusals import explain
from bot.views.reply import Button, Reply, Style, Tap
from freecell.errors import IllegalMoveError
from freecell.finishing import moves_home
from freecell.variants import FREECELL, VARIANTS, AutoPlay, Variant

_COURSE = replace(
    GAME, option=Option("game", choices=lambda: {key: VARIANTS[key].name for key in COURSES})
)


@command("tutorial", Section.LEARN, Audience.CHANNEL).taking(_COURSE)
async def begin(request: Request, game: Variant | None) -> Reply:
    game = game or FREECELL
    if game.key in COURSES:
        return await _show(request, Progress.at(game.key))
    remark = request.words("tutorial.shared", game=game, key=game.key)
    return await _show(request, Progress.at(FREECELL.key), remark)


@command("tutor", None, Audience.CHANNEL).taking(Text(str.strip))
async def tapped(request: Request, text: str) -> Reply:
    """`COURSE:PATH ACTION`, where the action is `show`, `hint` or a move."""
    place, _, action = text.partition(" ")
    course, _, path = place.partition(":")
    if course not in COURSES:
        raise RefusedError("old_button")
    progress, remark = Progress.at(course, path), ""
    if action not in {"show", "hint"}:
        try:
            progress = tutorial.after_typing(progress, read_moves(action).phrases)
        except (IllegalMoveError, RefusedError) as error:
            remark = f"⚠️ {explain(request.words, error)}"
    return await _show(request, progress, remark, hinted=action == "hint")


async def _show(
    request: Request, progress: Progress, remark: str = "", *, hinted: bool = False
) -> Reply:
    await tutorial.keep(request.player, progress)
    return show_lesson(request.viewer, progress, remark, hinted=hinted)


async def show_current_lesson(request: Request, remark: str = "") -> Reply:
    return await _show(request, tutorial.progress_of(request.player), remark)


def _unfinished(request: Request) -> Progress:
    progress = tutorial.progress_of(request.player)
    if progress.lesson is None:
        raise RefusedError("tutorial_over")
    return progress


async def _move(request: Request, typed: TypedMoves) -> Reply:
    if moves.says_only_home(typed):
        return await _home(request)
    return await _show(request, tutorial.after_typing(_unfinished(request), typed.phrases))


async def _home(request: Request) -> Reply:
    progress = _unfinished(request)
    fitting = next(moves_home(progress.position), None)
    if fitting is None:
        raise RefusedError("nothing_fits_home")
    return await _show(request, progress.after(fitting))


async def _undo(request: Request, count: int, everything: str | None) -> Reply:
    progress = tutorial.progress_of(request.player)
    if count < 1 or not progress.path:
        raise RefusedError("nothing_to_undo" if count else "count_zero")
    return await _show(
        request, Progress.at(progress.course, "" if everything else progress.path[:-count])
    )


async def _restart(request: Request) -> Reply:
    return await _show(request, Progress.at(tutorial.progress_of(request.player).course))


async def _hint(request: Request, *_: object) -> Reply:
    return await _show(request, _unfinished(request), hinted=True)


async def _board(request: Request) -> Reply:
    player = request.player
    progress = tutorial.progress_of(player)
    if player.current_game and not (progress.lesson and tutorial.is_learning_here(player)):
        return await games.board.run(request)
    return await _show(request, progress)


@command("leave", None)
async def leave(request: Request) -> Reply:
    """Back to the game that the lesson came from, whether or not that is finished."""
    await tutorial.leave(request.player)
    if request.player.current_game:
        return await games.show_again(request)
    reply = request.viewer.note("tutorial.left")
    reply.buttons = [[Button(request.words("button.new"), Tap("new"), Style.GOOD)]]
    return reply


async def _limit(request: Request, cells: int | None, columns: int | None) -> Reply:
    if cells is None and columns is None:
        position = tutorial.progress_of(request.player).position
        cells, columns = len(position.empty_cells), len(position.empty_columns)
    return await runs.limit.run(request, cells, columns)


async def _steps(request: Request, _: TypedMoves | None) -> Reply:
    return await runs.lesson.run(request, 0)


# Every command that reads or moves the cards in front of the player, by name.
_STAND_INS: dict[str, Callable[..., Awaitable[Reply]]] = {
    "move": _move,
    "home": _home,
    "undo": _undo,
    "restart": _restart,
    "board": _board,
    "resign": leave.run,
    "limit": _limit,
    "steps": _steps,
    **dict.fromkeys(("hint", "check", "rescue", "redo"), _hint),
}


def redirected(call: Call, player: Player) -> Call:
    """A typed command as the tutorial takes it, if the player is in the tutorial."""
    run = _STAND_INS.get(call.command.name)
    if run is None or not tutorial.is_in(player):
        return call
    stand_in = Command(replace(call.command.signature, audience=Audience.CHANNEL), run)
    stand_in.meant_when(partial(_is_meant, call.wording))
    return replace(call, command=stand_in)


async def _is_meant(wording: Wording, request: Request, *values: object) -> bool | None:
    """As in a game: without its `m`, only a legal move counts."""
    here = tutorial.is_learning_here(request.player)
    match values:
        case [TypedMoves(after_m=True)]:
            return True
        case [TypedMoves() as typed]:
            position = tutorial.progress_of(request.player).position
            return here and moves.is_plainly_a_move(typed, position, AutoPlay.OFF)
    return True if here and wording is not Wording.TALK else None
