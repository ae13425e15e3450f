"""What a table is given, so that it can play on by itself."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.service import clocks, dealing
from bot.service.boards import acting
from bot.service.boards.actions import USUAL, Offer
from bot.service.boards.board import AnyView
from bot.service.boards.own import USUAL_WAYS_ON, OwnView, new_deal, own_game
from bot.service.coach import reviewing
from bot.service.coach.reviewing import Trial as Trial
from bot.service.coach.trying import Tried
from bot.service.errors import RefusedError
from bot.service.kinds import finding
from bot.service.player import Player
from bot.service.session import Action
from bot.service.visibility import OWN, Address
from bot.service.workers.limits import POST_COST
from bot.settings import LEVEL, Preferences
from data import attempts, games, keys, players
from data.records import Kind, Origin, Status, Terms
from freecell.deals import deal
from freecell.game import opening
from freecell.moves import Move
from freecell.position import Position
from freecell.solver.difficulty import levels_for
from freecell.variants import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class Playable:
    """The current game with the player's own moves, as far as redo goes."""

    view: OwnView
    opening: Position
    steps: Sequence[str]
    key: str
    attempt_key: str
    dealt_at: float
    started_at: float | None
    # The clock's reading, and when the player last chose or played a game.
    seconds: float | None
    chosen_at: float
    # What New deal deals from here.
    next_deal: Terms
    now: float


@dataclass(frozen=True, slots=True)
class Showing:
    preferences: Preferences
    game: Playable | None
    # Where Back leads from it.
    back: Playable | None
    # Another board, which is shown in its place.
    front: AnyView | None


@dataclass(frozen=True, slots=True)
class DealAhead:
    origin: Origin
    opening: Position
    par: int
    key: str
    terms: Terms
    actions: Sequence[Offer]
    ways_on: Sequence[Offer]


async def showing(player: Player, front: Address | None = None) -> Showing:
    """The player's own game is always part of it, so that the page can play on without a server."""
    other = None
    if front and front.store != OWN:
        with suppress(RefusedError):
            other = await (await finding.latest(player, front)).view()
    own = await _playable(player) if player.current_game else None
    back = await _way_back(player, own.view) if own else None
    return Showing(player.preferences, own, back, other)


def move_on(address: Address, move: Move) -> Action[AnyView]:
    async def make(player: Player) -> AnyView:
        board = await finding.at(player, address)
        await acting.move(board, move)
        return await board.view()

    return Action(make)


def try_moves(trial: Trial) -> Action[Tried]:
    return Action(partial(reviewing.try_moves, trial=trial))


async def _way_back(player: Player, view: OwnView) -> Playable | None:
    way_back = view.facts.way_back
    if not (way_back and way_back.game.playing):
        return None
    async with player.database.read() as tx:
        save = await games.fetch(tx, way_back.game.id)
    return await _playable(replace(player, saved=save))


async def _playable(player: Player) -> Playable:
    save = player.save()
    async with player.database.read() as tx:
        first, steps = await games.recorded_moves(tx, save)
        attempt = await attempts.key_and_times(tx, save.attempt)
        chosen_at = (await players.choice(tx, player.id)).at
    view = await own_game(player).view(with_menu=True)
    clock = clocks.stopped(save.clock, player.now, playing=save.status is Status.PLAYING)
    terms = _terms(player, player.own_rules, view.facts.level)
    return Playable(
        view, first, steps, save.key, *attempt, clock.seconds, chosen_at, terms, player.now
    )


def _terms(player: Player, variant: Variant, level: str | None) -> Terms:
    """With no level named it is the player's usual one, if there are such deals."""
    variant = variant if dealing.has_winnable_deals(variant) else VARIANTS[variant.key]
    mode, wanted = player.autoplay_for(variant), level or player.preferences[LEVEL]
    return Terms(variant, mode, wanted if wanted in levels_for(variant, mode) else None)


def deal_ahead(variant: Variant, level: str | None) -> Action[DealAhead]:
    """A deal as `new` would choose it. Nothing is stored until the browser begins it."""

    async def choose(player: Player) -> DealAhead:
        player.charge()
        player.end_turn()
        terms = _terms(player, variant, level)
        number, par = await dealing.deal_on(player, terms, dealing.CASUAL_DEALS)
        origin, mode = Origin(Kind.CASUAL, variant, number), terms.autoplay
        first = opening(deal(number, variant), mode).position
        actions = [offer for name, offer in USUAL.items() if name != "return"]
        ways_on = [new_deal(variant, level or ""), *USUAL_WAYS_ON]
        return DealAhead(origin, first, par, keys.new(), terms, actions, ways_on)

    return Action(choose)


async def _charge_for_a_post(player: Player) -> None:
    player.charge(POST_COST)


# Discord does not slow a browser down as it does a member, so posts from one have a price.
ASK_TO_POST = Action(_charge_for_a_post)
