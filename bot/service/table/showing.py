"""What a table is given, so that it can play on by itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.service import dealing, together
from bot.service.play import boards
from bot.service.play.boards import Board
from bot.service.player import Player
from bot.service.session import Action
from bot.service.table.company import Company, Watched, watched
from bot.service.table.queued import WrittenStep
from bot.service.together import Together
from bot.service.workers.limits import POST_COST
from bot.settings import LEVEL, Preferences
from data import games
from data.records import Kind, Origin
from freecell.deals import deal
from freecell.game import opening
from freecell.position import Position
from freecell.solver.difficulty import levels_for
from freecell.variants import AutoPlay, Variant


@dataclass(frozen=True, slots=True)
class Playable:
    """The current game with the player's own moves, as far as redo goes."""

    board: Board
    opening: Position
    steps: Sequence[WrittenStep]


@dataclass(frozen=True, slots=True)
class Showing:
    preferences: Preferences
    game: Playable | None
    together: Together | None
    watched: Watched | None


@dataclass(frozen=True, slots=True)
class DealAhead:
    origin: Origin
    autoplay: AutoPlay
    opening: Position
    par: int


async def showing(
    player: Player,
    shared_board: int | None = None,
    company: Company | None = None,
    watching: int | None = None,
) -> Showing:
    """The player's own game is always part of it, so that the page can play on without a server."""
    wanted = shared_board and player.caller.in_server
    shared = await together.here(player, shared_board) if wanted else None
    other = await watched(player, company, watching) if company else None
    if player.current_game is None:
        return Showing(player.preferences, None, shared, other)
    async with player.database.read() as tx:
        first, steps = await games.recorded_moves(tx, player.save())
    return Showing(
        player.preferences, Playable(await boards.current(player), first, steps), shared, other
    )


def deal_ahead(variant: Variant) -> Action[DealAhead]:
    """A deal as `new` would choose it. Nothing is stored until the browser begins it."""

    async def choose(player: Player) -> DealAhead:
        player.charge()
        player.end_turn()
        mode, wanted = player.autoplay_for(variant), player.preferences[LEVEL]
        level = next((each for each in levels_for(variant, mode) if each == wanted), None)
        number, par = await dealing.random_deal(player, variant, mode, level)
        first = opening(deal(number, variant), mode).position
        return DealAhead(Origin(Kind.CASUAL, variant, number), mode, first, par)

    return Action(choose)


async def _charge_for_a_post(player: Player) -> None:
    player.charge(POST_COST)


# Discord does not slow a browser down as it does a member, so posts from one have a price.
ASK_TO_POST = Action(_charge_for_a_post)
