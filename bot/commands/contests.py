"""Races, and challenges between two players who need not be online together."""

from bot.commands.arguments import GAME, PLAYER, keyword, number
from bot.commands.declaration import Section, command
from bot.commands.play.games import CELLS, LEVEL, MODE, fits, show_again, terms_from
from bot.commands.request import Request
from bot.service.contests import challenges, races
from bot.service.errors import RefusedError
from bot.service.session import Audience
from bot.views.contests.challenges import needs_playing, show_list, show_offer
from bot.views.contests.races import show_race
from bot.views.descriptions import terms_in_words
from bot.views.reply import Reply
from data.challenges import ChallengeStage
from data.races import RaceStage
from freecell.variants import AutoPlay, Variant

_LOBBY_ACTIONS = {"join": races.join, "start": races.start, "leave": races.leave}
_RACE_ACTION = keyword("action", *_LOBBY_ACTIONS, "board", offered=list(_LOBBY_ACTIONS))
_CHALLENGE_ACTION = keyword(
    "action",
    "play",
    "decline",
    "list",
    "again",
    "this",
    offered=("play", "decline", "list", "this"),
    described_as="challenge_action",
)


@(
    command("race", Section.TOGETHER, Audience.CHANNEL)
    .taking(GAME)
    .taking(_RACE_ACTION)
    .taking(MODE)
    .taking(CELLS)
    .taking(LEVEL)
    .taking(number(None, None))
)
async def race(
    request: Request,
    game: Variant | None,
    action: str | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
    race_id: int | None,
) -> Reply:
    player = request.player
    found = await races.find(player, race_id)
    if found is None:
        if action or race_id:
            raise RefusedError("no_race_here" if action else "contest_deal")
        terms = terms_from(game or player.variant, mode, cells, level)
        return show_race(await races.open_lobby(player, terms, request.words.language))
    if action == "board":
        await races.enter(player, found.id)
        reply = await show_again(request)
        # It answers a tap on the race's message, which the player's board must not replace.
        reply.prefer_ephemeral = True
        return reply
    if not fits(found.terms, game, mode, cells, level):
        raise RefusedError("other_race", game=terms_in_words(request.words, found.terms))
    if action or found.stage is RaceStage.LOBBY:
        found = await _LOBBY_ACTIONS[action or "join"](player, found.id)
    return show_race(found)


@race.meant_when
async def _race_is_meant(request: Request, *_: object) -> bool | None:
    """Anyone may join the race that is open here."""
    return True if await races.find(request.player) else None


@(
    command("challenge", Section.TOGETHER, Audience.CHANNEL)
    .taking(PLAYER)
    .taking(GAME)
    .taking(_CHALLENGE_ACTION)
    .taking(MODE)
    .taking(CELLS)
    .taking(LEVEL)
    .taking(number(None, None))
)
async def challenge(
    request: Request,
    rival: int | None,
    game: Variant | None,
    action: str | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
    which: int | None,
) -> Reply:
    player, language = request.player, request.words.language
    if action == "this":
        if {game, mode, cells, level, which} != {None}:
            raise RefusedError("usage", command="challenge")
        return show_offer(await challenges.offer(player, None, rival, language))
    if action == "again":
        return await _rematch(request, which or 0)
    if action == "list":
        return show_list(request.words, await challenges.open_to(player), player.id)
    if action or which:
        which = which or await _meant_challenge(request, rival, declining=action == "decline")
        return await (_decline if action == "decline" else _play)(request, which)
    terms = terms_from(game or player.variant, mode, cells, level)
    return show_offer(await challenges.offer(player, terms, rival, language))


@challenge.meant_when
async def _challenge_is_meant(
    request: Request, rival: int | None, game: Variant | None, action: str | None, *_: object
) -> bool | None:
    """Naming someone is plain enough, and so is answering a challenge that is waiting."""
    return True if rival or (action and await challenges.open_to(request.player)) else None


async def _meant_challenge(request: Request, rival: int | None, *, declining: bool) -> int:
    """The oldest that fits, of those that the player could play or decline."""
    me = request.player.id
    found = await challenges.open_to(request.player)
    if declining:
        # One that is taken up comes last, and is found only so that the refusal can say why.
        found.sort(key=lambda each: each.stage is not ChallengeStage.OFFERED)
    else:
        # One that the player has won or resigned comes last, and opens as they left it.
        found.sort(key=lambda each: not needs_playing(each, me))
    for each in found:
        parties = {each.invited, *(entrant.player for entrant in each.entrants)}
        if (me in parties or not declining) and rival in {None, *parties}:
            return each.id
    raise RefusedError("no_challenge")


async def _play(request: Request, which: int) -> Reply:
    await challenges.enter(request.player, which)
    game = request.player.game()
    if game.started or not game.playing:
        return await show_again(request)
    opening = request.words("challenge.begin", title=request.title)
    moving = await request.introduction()
    reply = await request.board(opening, moving, await request.way_back())
    reply.reopen = f"challenge play {which}"
    return reply


async def _decline(request: Request, which: int) -> Reply:
    dropped = await challenges.decline(request.player, which)
    reply = show_offer(dropped)
    if dropped.invited == request.player.id:
        reply.text += f" {reply.words('challenge.opt_out')}"
    return reply


async def _rematch(request: Request, which: int) -> Reply:
    """Whoever taps second takes up the rematch that the first has offered."""
    player = request.player
    earlier = await challenges.find(player.resources, which)
    players = {each.player for each in earlier.entrants} if earlier else set()
    if earlier is None or player.id not in players or len(players) < 2:
        raise RefusedError("challenge_not_yours")
    (rival,) = players - {player.id}
    found = await challenges.offer(player, earlier.terms, rival, request.words.language, which)
    return show_offer(found) if found.is_new else await _play(request, found.id)
