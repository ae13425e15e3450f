"""A player's record."""

from bot.commands.arguments import PLAYER
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.session import Audience
from bot.service.stats import stats_of
from bot.settings import PRIVATE
from bot.views.reply import Reply
from bot.views.stats import show_stats


@command("stats", Section.TOGETHER, Audience.CHANNEL, at_table=True).taking(PLAYER)
async def stats(request: Request, other: int | None) -> Reply:
    player = request.player
    whose = other or player.id
    reply = show_stats(request.viewer, await stats_of(player, whose))
    reply.confidential, reply.reopen = whose == player.id and player.preferences[PRIVATE], "stats"
    return reply
