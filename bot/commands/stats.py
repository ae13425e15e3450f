"""A player's record."""

from bot.commands.declaration import Audience, Section, command
from bot.commands.request import Request
from bot.service import dailies
from bot.service.stats import records
from bot.settings import PRIVATE
from bot.views.reply import Reply
from bot.views.stats import show_stats


@command("stats", Section.TOGETHER, Audience.CHANNEL)
async def stats(request: Request) -> Reply:
    player = request.player
    reply = show_stats(
        request.viewer, await records(player), player.rules, await dailies.streak(player)
    )
    reply.secret, reply.reopen = player.preferences[PRIVATE], "stats"
    return reply
