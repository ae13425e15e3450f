"""What others may see of a game, and letting them play the same cards."""

from contextlib import suppress
from dataclasses import dataclass

from bot.service import dealing
from bot.service.boards.actions import Verb
from bot.service.boards.endings import Ending
from bot.service.boards.own import own_game
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import VisibleGame, is_open, public_origin
from bot.service.workers.limits import REPLAY_COST, THREAD_COST
from data import games
from data.errors import StoreError
from data.records import Origin, Save, Status
from freecell.game import Game, Step
from freecell.position import Position
from freecell.variants import AutoPlay


@dataclass(frozen=True, slots=True)
class Cards:
    start: Position
    step: Step


@dataclass(frozen=True, slots=True)
class Shared:
    """A game as anyone may see it: `cards` is None while it is open."""

    id: int
    owner: int
    origin: Origin
    autoplay: AutoPlay
    won: bool
    moves: int
    par: int | None
    move_limit: int | None
    cards_home: int
    hints: int
    undos: int
    helped: bool
    seconds: float | None
    cards: Cards | None
    ending: Ending


@dataclass(frozen=True, slots=True)
class Offer:
    """Someone's deal, for another to play. `start` is set only where no number stands for it."""

    id: int
    origin: Origin
    open: bool
    start: Position | None
    par: int | None
    autoplay: AutoPlay


async def share(player: Player) -> Shared:
    save, board = player.save(), own_game(player)
    board.require(Verb.SHARE)
    start, par, won = await player.start_of(save), save.par, save.status is Status.WON
    spelt_out = await board.spelt_out_moves()
    if par is None or spelt_out:
        player.charge()
        par = await dealing.find_par(player, start, save.autoplay)
    ending = Ending()
    if won:
        with suppress(StoreError):
            ending = await board.ending()
    # In a contest only the first win counts, so that is the one to show.
    counted = save.result if won and save.result and board.is_contest else save
    return Shared(
        id=save.id,
        owner=save.owner,
        autoplay=save.autoplay,
        origin=public_origin(save.origin, player.now),
        won=won,
        moves=counted.moves - spelt_out,
        par=par,
        move_limit=board.move_limit,
        cards_home=save.position.cards_home,
        hints=counted.hints,
        undos=counted.undos,
        helped=counted.helped,
        seconds=counted.seconds if won else None,
        cards=None if is_open(save.origin, player.now) else Cards(start, save.step),
        ending=ending,
    )


def game_for_thread(player: Player) -> VisibleGame:
    """The current game, if the player may start a thread for it here."""
    player.server()
    if player.caller.parent_channel is not None:
        raise RefusedError("already_thread")
    if not player.caller.may_start_threads:
        raise RefusedError("threads_forbidden")
    game = player.game()
    player.charge(THREAD_COST)
    return game


def require_closed(player: Player) -> Save:
    """The current game, if its cards may leave the bot."""
    save = player.save()
    if is_open(save.origin, player.now):
        raise RefusedError("secret")
    return save


async def replay(player: Player) -> Game:
    own_game(player).require(Verb.REPLAY)
    save = player.save()
    if not save.moves:
        raise RefusedError("nothing_to_replay")
    player.charge(REPLAY_COST)
    game = await player.history(save)
    player.end_turn()
    return game


async def offer(player: Player, game_id: int) -> Offer:
    async with player.database.read() as tx:
        save = await games.find(tx, game_id)
    if save is None:
        raise RefusedError("game_gone")
    still_open = is_open(save.origin, player.now)
    if still_open and not (save.origin.day or save.origin.event):
        raise RefusedError("race_board")
    start = await player.start_of(save) if save.origin.deal is None else None
    origin = public_origin(save.origin, player.now)
    return Offer(save.id, origin, still_open, start, save.par, save.autoplay)
