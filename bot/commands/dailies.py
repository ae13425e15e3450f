"""The daily and its leaderboard."""

from bot.commands.arguments import GAME, number, one_of
from bot.commands.declaration import Audience, Section, command
from bot.commands.games import show_again
from bot.commands.request import Request
from bot.service import dailies, leaderboards
from bot.views.games import how_to_move, ways_back
from bot.views.leaderboards import show_leaderboard
from bot.views.reply import Reply
from freecell.variants import Variant

_PERIOD = one_of("period", {"today": "today", "all": "all"}, "today")


@command("daily", Section.TOGETHER).taking(GAME)
async def daily(request: Request, game: Variant | None) -> Reply:
    return await show_daily(request, game or request.player.variant)


async def show_daily(request: Request, variant: Variant) -> Reply:
    begun = await dailies.enter(request.player, variant)
    words, game = request.words, request.player.game()
    if game.started or not game.playing:
        return await show_again(request, ways_back(words, begun))
    opening = words("daily.begin", title=request.title)
    return await request.board(opening, how_to_move(request.viewer, game), ways_back(words, begun))


@(
    command("leaderboard", Section.TOGETHER, Audience.CHANNEL)
    .taking(GAME)
    .taking(_PERIOD)
    .taking(number("page", 1, least=1))
)
async def leaderboard(request: Request, game: Variant | None, period: str, page: int) -> Reply:
    player = request.player
    if period == "today":
        game = game or player.variant
        standings = await leaderboards.of_day(player, player.today, game)
    else:
        standings = await leaderboards.of_all_time(player, game)
    return show_leaderboard(request.words, standings, game, period, player.today, page)
