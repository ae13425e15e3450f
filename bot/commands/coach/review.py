"""The review of a game, its pages, and trying a moment again."""

from functools import partial

from bot.commands.arguments import keyword, number
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.coach import review as reviews
from bot.service.coach.review import MOST_MOMENTS
from bot.service.errors import RefusedError
from bot.views.coach.review import best_drawing, show_best, show_review
from bot.views.reply import Reply
from data.records import Save

_PAGE = number("moment", 1, least=1, most=MOST_MOMENTS)
_ACTION = keyword("then", "try", "best")
_NUMBER = number(None, 0)


@command("review", Section.COACH, at_table=True).taking(_PAGE).taking(_ACTION)
async def review(request: Request, page: int, action: str | None) -> Reply:
    return await _answer(request, await reviews.open_current(request.player), page, action)


@(
    command("moment", None, at_table=True)
    .taking(_NUMBER)
    .taking(_NUMBER)
    .taking(_PAGE)
    .taking(_ACTION)
)
async def moment(request: Request, game: int, stamp: int, page: int, action: str | None) -> Reply:
    """A review's button, which works whatever game is current."""
    return await _answer(request, await reviews.reopen(request.player, game, stamp), page, action)


async def _answer(request: Request, save: Save, page: int, action: str | None) -> Reply:
    player, viewer = request.player, request.viewer
    game = player.see(save)
    working = partial(request.caller.show_progress, request.words("review.working"), game.private)
    if action != "try":
        player.end_turn()
    found = await reviews.review_of(player, save, working)
    if action == "best":
        best = await reviews.best_game(player, save, found)
        return show_best(viewer, game, best, await player.animate(best_drawing(viewer, game, best)))
    if not 1 <= page <= max(len(found.moments), action is None):
        raise RefusedError("no_such_moment", count=len(found.moments))
    if action is None:
        return show_review(viewer, game, found, page)
    chosen, words = found.moments[page - 1], request.words
    await reviews.practise(player, save, chosen)
    return await request.board(
        words("review.practice", number=chosen.first, moves=len(chosen.better)),
        await request.way_back(),
    )
