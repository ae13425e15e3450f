"""Races."""

from bot.commands.arguments import GAME, keyword, number
from bot.commands.declaration import Section, command
from bot.commands.play.games import show_again
from bot.commands.request import Request
from bot.service.contests import races
from bot.service.errors import RefusedError
from bot.service.session import Audience
from bot.views.contests.races import show_race
from bot.views.reply import Reply
from data.races import RaceStage
from freecell.variants import Variant

_LOBBY_ACTIONS = {"join": races.join, "start": races.start, "leave": races.leave}
_ACTION = keyword("action", *_LOBBY_ACTIONS, "board", offered=list(_LOBBY_ACTIONS))


@(
    command("race", Section.TOGETHER, Audience.CHANNEL)
    .taking(GAME)
    .taking(_ACTION)
    .taking(number(None, None))
)
async def race(
    request: Request, game: Variant | None, action: str | None, race_id: int | None
) -> Reply:
    player = request.player
    found = await races.find(player, race_id)
    if found is None:
        if action or race_id:
            raise RefusedError("no_race_here")
        variant, language = game or player.variant, request.words.language
        return show_race(await races.open_lobby(player, variant, language))
    if action == "board":
        await races.enter(player, found)
        reply = await show_again(request)
        # It answers a tap on the race's message, which the player's board must not replace.
        reply.private = True
        return reply
    if game and game != found.variant:
        raise RefusedError("other_race", game=found.variant)
    if action or found.stage is RaceStage.LOBBY:
        found = await _LOBBY_ACTIONS[action or "join"](player, found.id)
    return show_race(found)


@race.meant_when
async def _race_is_meant(
    request: Request, game: Variant | None, action: str | None, race_id: int | None
) -> bool | None:
    """Anyone may join the race that is open here."""
    return True if await races.find(request.player) else None
