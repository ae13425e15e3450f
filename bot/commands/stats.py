"""A player's record."""

from collections.abc import Callable

from bot.commands.arguments import PLAYER
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.session import Audience
from bot.service.stats import Stats, stats_of
from bot.settings import PRIVATE
from bot.views.reply import Reply
from bot.views.stats import show_badges, show_stats
from bot.views.viewer import Viewer


@command("stats", Section.TOGETHER, Audience.CHANNEL, at_table=True).taking(PLAYER)
async def stats(request: Request, other: int | None) -> Reply:
    return await _shown(request, other, show_stats, "stats")


@command("badges", Section.TOGETHER, Audience.CHANNEL, at_table=True).taking(PLAYER)
async def badges(request: Request, other: int | None) -> Reply:
    return await _shown(request, other, show_badges, "badges")


async def _shown(
    request: Request, other: int | None, show: Callable[[Viewer, Stats], Reply], name: str
) -> Reply:
    player = request.player
    whose = other or player.id
    reply = show(request.viewer, await stats_of(player, whose))
    reply.confidential, reply.reopen = whose == player.id and player.preferences[PRIVATE], name
    return reply
