"""The actions that a browser makes by itself, and sends when it can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.service.errors import RefusedError
from bot.service.play import games, moves
from bot.service.player import Player, Queued
from bot.service.session import Action
from bot.service.visibility import GameVersion, has_fixed_autoplay
from bot.service.workers.limits import DEAL_IN_MOVES
from data import games as stored_games
from data.records import Save, Status
from freecell.game import Game, Step, play
from freecell.moves import Move, Place
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

# A move, and the places from which auto-play then sent a card home.
WrittenStep = tuple[Move, Sequence[Place]]


@dataclass(frozen=True, slots=True)
class MakeMoves:
    moves: Sequence[Move]


@dataclass(frozen=True, slots=True)
class GoTo:
    """Undo or redo, until that many moves are made."""

    number: int


@dataclass(frozen=True, slots=True)
class Deal:
    """Begin a deal that was fetched ahead."""

    variant: Variant
    number: int
    mode: AutoPlay


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep a line of play, from the deal on, that no longer fits the player's current game."""

    began_at: GameVersion
    steps: Sequence[WrittenStep]
    undos: int


Deed = MakeMoves | GoTo | Deal | Keep


def action_for(
    sign_in: int, number: int, seconds: float, deed: Deed, on: GameVersion
) -> Action[None]:
    """`number` rises with each action of the sign-in. One that is stored already is refused."""

    async def run(player: Player) -> None:
        player.queued = Queued(sign_in, number, seconds)
        match deed:
            case MakeMoves():
                await _make(player, deed.moves)
            case GoTo():
                await _go_to(player, deed.number)
            case Deal():
                await games.new(player, deed.variant, deed.number, deed.mode)
            case Keep():
                await _keep(player, deed)

    return Action(run, on if isinstance(deed, MakeMoves | GoTo) else None)


async def _make(player: Player, wanted: Sequence[Move]) -> None:
    save = player.save_in_play()
    steps = [save.step]
    for move in wanted:
        steps.append(play(steps[-1].position, move, save.autoplay))
    await moves.append(player, save, steps[1:])


async def _go_to(player: Player, number: int) -> None:
    made = player.save().moves
    if number > player.save().recorded:
        raise RefusedError("nothing_to_redo")
    await (moves.undo if number < made else moves.redo)(player, abs(number - made))


async def _keep(player: Player, deed: Keep) -> None:
    """In the game itself if nothing has changed it, and otherwise in another of its attempt.

    Stats count attempts, so the line cannot count twice. The current game stays current.
    """
    async with player.database.read() as tx:
        save = await stored_games.find(tx, deed.began_at.game)
    if save is None or save.owner != player.id:
        raise RefusedError("game_gone")
    player.charge()
    stored = await player.history(replace(save, moves=save.recorded))
    made = await player.run_slow(partial(_replayed, save, stored.steps[0], deed.steps))
    alike = [one == other for one, other in zip(made, stored.steps, strict=False)]
    shared = [*alike, False].index(False)
    if shared == len(made):
        return
    untouched = save.version == deed.began_at.version and save.status is Status.PLAYING
    if not (untouched and shared == save.moves + 1):
        player.charge_storage(DEAL_IN_MOVES + shared)
        start = Game(stored.start, tuple(made[:shared]))
        # It is in no list until the moves below are stored, so a failure leaves nothing to see.
        async with player.database.write() as tx:
            clock = save.began_at, save.active_seconds
            save = await stored_games.add(tx, save.attempt, start, save.autoplay, save.par, *clock)
    current = player.saved
    await moves.append(player, save, made[shared:], deed.undos, one_message=False)
    if not (isinstance(current, Save) and current.id == save.id):
        player.saved = current


def _replayed(save: Save, opening: Step, written: Sequence[WrittenStep]) -> list[Step]:
    """In most games the player may have changed the auto-play on the way."""
    modes = [save.autoplay, *([] if has_fixed_autoplay(save.origin) else AutoPlay)]
    steps = [opening]
    for move, automatic in written:
        steps.append(_step_sending(steps[-1].position, move, automatic, modes))
    return steps


def _step_sending(
    position: Position, move: Move, automatic: Sequence[Place], modes: Sequence[AutoPlay]
) -> Step:
    for mode in modes:
        step = play(position, move, mode)
        if [sent.source for sent in step.automatic] == list(automatic):
            return step
    raise RefusedError("not_a_line")
