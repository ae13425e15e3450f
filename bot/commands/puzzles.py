"""Puzzles, and their answers."""

from bot.commands.arguments import GAME, keyword, number
from bot.commands.daily import DATE
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.errors import RefusedError
from bot.service.puzzles import daily, runs, solving
from bot.service.puzzles.solving import PuzzleAnswer
from bot.service.session import Audience
from bot.views.play.captions import captions_of
from bot.views.puzzles import answer_drawing, show_answer
from bot.views.reply import Reply
from freecell.solver.puzzles import LENGTHS
from freecell.variants import Variant

_LENGTH = number("length", None, least=LENGTHS[0], most=LENGTHS[-1], unit="moves")
_WHICH = keyword("which", "daily", "opening", "run", "retry", "answer")


@command("puzzle", Section.GAMES, at_table=True).taking(GAME).taking(_LENGTH).taking(_WHICH)
async def puzzle(
    request: Request, game: Variant | None, length: int | None, which: str | None
) -> Reply:
    player = request.player
    if which not in {None, "opening"} and length is not None:
        raise RefusedError("usage", command="puzzle")
    if which == "answer":
        reply = await _answer(request, await solving.reveal(player), onwards=True)
        reply.reopen = "puzzle answer"
        return reply
    if which == "daily":
        await daily.enter(player, game)
    elif which == "opening":
        await solving.deal_opening(player, game, length)
    elif which == "run":
        await runs.go_on(player, game)
    elif which == "retry":
        await solving.retry(player)
    else:
        await solving.deal_puzzle(player, game or player.variant, length)
    return await show_puzzle(request)


@puzzle.meant_when
async def _puzzle_is_meant(request: Request, *asked: object) -> bool | None:
    """The word alone may be talk."""
    return True if set(asked) != {None} else None


@command("solve", None).taking(GAME).taking(DATE)
async def solve(request: Request, game: Variant | None, day: str | None) -> Reply:
    """The puzzle of a post, which may have closed since."""
    await daily.enter(request.player, game, day)
    return await show_puzzle(request)


async def show_puzzle(request: Request) -> Reply:
    game = request.player.game()
    task = captions_of(request.viewer, await request.front.view()).introduction()
    reply = await request.board(task if game.playing else "")
    if game.origin.day:
        reply.reopen = f"solve {game.variant.key} {game.origin.day}"
    return reply


@command("answer", None, Audience.ASKER).taking(GAME).taking(DATE)
async def answer(request: Request, game: Variant | None, day: str | None) -> Reply:
    """The answer to a day's puzzle that has closed."""
    player = request.player
    played = await daily.past_answer(player, day or player.today, game or player.variant)
    return await _answer(request, PuzzleAnswer(played), onwards=False)


async def _answer(request: Request, played: PuzzleAnswer, *, onwards: bool) -> Reply:
    if request.caller.at_table:
        return request.screen(played)
    animation = await request.player.animate(answer_drawing(request.viewer, played))
    return show_answer(request.viewer, played, animation, onwards=onwards)
