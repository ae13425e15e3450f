"""The review of a game, its pages, and trying a moment again."""

from functools import partial

from bot.commands.arguments import keyword, number
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.coach import reviewing
from bot.service.coach.analysing import MOST_MOMENTS
from bot.service.coach.review import Review
from bot.service.errors import RefusedError
from bot.views.coach.review import best_drawing, review_drawing, show_best, show_review
from bot.views.reply import Reply
from data.records import Save

_PAGE = number("moment", None, least=1, most=MOST_MOMENTS)
_ACTION = keyword("then", "try", "best")
_NUMBER = number(None, 0)


@command("review", Section.COACH, at_table=True).taking(_PAGE).taking(_ACTION)
async def review(request: Request, page: int | None, action: str | None) -> Reply:
    return await _answer(request, await reviewing.open_current(request.player), page, action)


@(
    command("moment", None, at_table=True)
    .taking(_NUMBER)
    .taking(_NUMBER)
    .taking(_PAGE)
    .taking(_ACTION)
)
async def moment(
    request: Request, game: int, stamp: int, page: int | None, action: str | None
) -> Reply:
    """A review's button or address, which works whatever game is current."""
    return await _answer(request, await reviewing.reopen(request.player, game, stamp), page, action)


async def _answer(request: Request, save: Save, page: int | None, action: str | None) -> Reply:
    player, words = request.player, request.words
    working = partial(
        request.caller.show_progress, words("review.working"), player.see(save).private
    )
    if action != "try":
        player.end_turn()
    if request.caller.at_table and action is None:
        return request.screen(await reviewing.review_of(player, save, page or 0, None))
    page = 1 if page is None else page
    found = await reviewing.review_of(player, save, page, working)
    if action == "best":
        best = await reviewing.best_line(player, save, found)
        if request.caller.at_table:
            return request.screen(best)
        return show_best(
            request.viewer, best, await player.animate(best_drawing(request.viewer, best))
        )
    if not 1 <= page <= max(len(found.moments), action is None):
        raise RefusedError("no_such_moment", count=len(found.moments))
    if action is None:
        return await _page(request, found)
    chosen = found.moments[page - 1]
    await reviewing.practise(player, save, chosen)
    return await request.board(
        words("review.practice", number=chosen.first, moves=len(chosen.better)),
        await request.way_back(),
    )


async def _page(request: Request, found: Review) -> Reply:
    player, viewer, animation = request.player, request.viewer, None
    if found.moments and not (viewer.words.spoken or request.caller.in_terminal):
        player.charge()
        animation = await player.animate(review_drawing(viewer, found, moving=True))
    return show_review(viewer, found, animation, has_table=player.has_table)
