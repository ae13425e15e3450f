"""Opening, joining and starting a race."""

from bot.core.actions import dealing
from bot.core.actions.games import switch
from bot.core.turn import Turn
from bot.core.views.race import show_race
from bot.service.errors import RefusedError
from bot.service.limits import MAX_RACERS
from bot.service.resources import Resources
from bot.views.reply import Reply
from data import races
from data.races import Race, Stage
from data.records import Kind, Origin
from freecell.variants import Variant

IDLE_SECONDS = 15 * 60
LONGEST_SECONDS = 2 * 60 * 60
_FEWEST_RACERS = 2


async def race(
    turn: Turn, game: Variant | None = None, action: str | None = None, race: int | None = None
) -> Reply:
    server, channel = turn.server(), turn.caller.channel or 0
    await close_overdue(turn.resources)
    if race is None:
        found = await races.open_in(turn.database, channel)
    else:
        found = await races.find(turn.database, race)
    if found is None and action is None and race is None:
        return show_race(await _open(turn, server, channel, game or turn.variant))
    if found is None or found.channel != channel:
        raise RefusedError("no_race_here")
    if action == "board":
        return await _board(turn, found)
    if game and game != found.variant:
        raise RefusedError("other_race", game=found.variant)
    if found.stage is Stage.RUNNING and action == "leave":
        raise RefusedError("race_resign" if found.has(turn.caller.id) else "not_racing")
    if found.stage is Stage.RUNNING and action == "join" and not found.has(turn.caller.id):
        raise RefusedError("race_started")
    if found.stage is not Stage.LOBBY:
        return show_race(found)
    return show_race(await _in_lobby(turn, found, action))


async def close_overdue(resources: Resources) -> None:
    now = resources.clock()
    for overdue in await races.overdue(
        resources.database, now - IDLE_SECONDS, now - LONGEST_SECONDS
    ):
        await races.close(resources.database, overdue)


async def _open(turn: Turn, server: int, channel: int, variant: Variant) -> Race:
    caller = turn.caller
    if not caller.bot_can_post_in(channel):
        raise RefusedError("cannot_post", channel=f"<#{channel}>")
    turn.charge()
    numbers = dealing.random_numbers(dealing.SECRET_DEALS)
    mode = variant.default_autoplay
    number, par = await dealing.winnable_deal(turn.solver_pool, variant, mode, numbers)
    origin, host = Origin(Kind.RACE, variant, number), (caller.id, caller.name)
    language = turn.words.language
    return await races.create(
        turn.database, (server, channel), host, language, origin, par, turn.now
    )


async def _in_lobby(turn: Turn, lobby: Race, action: str | None) -> Race:
    caller = turn.caller
    if action in {None, "join"}:
        if len(lobby.racers) >= MAX_RACERS and not lobby.has(caller.id):
            raise RefusedError("race_full", limit=MAX_RACERS)
        return await races.join(turn.database, lobby.id, caller.id, caller.name, turn.now)
    if not lobby.has(caller.id):
        raise RefusedError("not_racing")
    if action == "leave":
        return await races.leave(turn.database, lobby.id, caller.id, turn.now)
    if len(lobby.racers) < _FEWEST_RACERS:
        raise RefusedError("race_alone")
    return await races.start(turn.database, lobby.id, turn.now)


async def _board(turn: Turn, running: Race) -> Reply:
    """Private, so that rivals cannot copy the moves."""
    if running.stage is Stage.LOBBY or not running.has(turn.caller.id):
        raise RefusedError("race_not_started" if running.stage is Stage.LOBBY else "not_racing")
    if await races.latest_of(turn.database, turn.caller.id) != running.id:
        raise RefusedError("not_racing")
    reply = await switch(turn, event="race")
    reply.secret = True
    return reply
