"""The journey's map, and its stages."""

from bot.commands.arguments import GAME, keyword, number
from bot.commands.declaration import Section, command
from bot.commands.play.games import show_again
from bot.commands.request import Request
from bot.service.progress.journey import enter, journey_of
from bot.service.session import Audience
from bot.settings import PRIVATE
from bot.views.journey import show_map
from bot.views.play.captions import captions_of
from bot.views.reply import Reply
from freecell.variants import Variant


@(
    command("journey", Section.GAMES, Audience.CHANNEL, at_table=True)
    .taking(GAME)
    .taking(number("stage", None, least=1))
    .taking(keyword("onward", "next"))
)
async def journey(
    request: Request, game: Variant | None, stage: int | None, onward: str | None
) -> Reply:
    player = request.player
    found = await journey_of(player, game)
    if stage is None and onward is None:
        reply = show_map(request.viewer, found)
        reply.confidential, reply.reopen = (
            player.preferences[PRIVATE],
            f"journey {found.variant.key}",
        )
        return reply
    await enter(player, found, stage)
    if player.game().started:
        return await show_again(request)
    idea = captions_of(request.viewer, await request.front.view()).introduction()
    heading = "" if request.caller.at_table else request.heading
    return await request.board(heading, idea, await request.introduction())


@journey.meant_when
async def _journey_is_meant(request: Request, *asked: object) -> bool | None:
    """The word alone may be talk."""
    return True if set(asked) != {None} else None
