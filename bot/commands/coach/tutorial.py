"""Beginning the tutorial, and leaving it."""

from dataclasses import replace

from bot.commands.arguments import GAME, Option
from bot.commands.declaration import Section, command
from bot.commands.play import games
from bot.commands.request import Request
from bot.service.coach import tutorial
from bot.service.coach.tutorial import COURSES, Progress
from bot.service.kinds.lesson import LessonBoard
from bot.service.session import Audience
from bot.views.coach import tutorial as _captions  # noqa: F401
from bot.views.reply import Button, Reply, Style, Tap
from freecell.variants import FREECELL, VARIANTS, Variant

_COURSE = replace(
    GAME, option=Option("game", choices=lambda: {key: VARIANTS[key].name for key in COURSES})
)


@command("tutorial", Section.LEARN, Audience.CHANNEL, at_table=True).taking(_COURSE)
async def begin(request: Request, game: Variant | None) -> Reply:
    game = game or FREECELL
    first = Progress.at(game.key if game.key in COURSES else FREECELL.key)
    reply = await Request(request.player, LessonBoard(request.player, first)).board()
    if game.key not in COURSES:
        reply.text += f"\n{request.words('tutorial.shared', game=game, key=game.key)}"
    return reply


@command("leave", None)
async def leave(request: Request) -> Reply:
    """Back to the game that the lesson came from, whether or not that is finished."""
    await tutorial.leave(request.player)
    if request.player.current_game:
        return await games.show_again(request)
    reply = request.viewer.note("tutorial.left")
    reply.buttons = [[Button(request.words("button.new"), Tap("new"), Style.GOOD)]]
    return reply
