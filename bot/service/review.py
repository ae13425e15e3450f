"""After a game: the move that lost it, or the one that cost the most."""

from dataclasses import dataclass

from bot.service import coach
from bot.service.analysis import Loss, find_detour, find_loss
from bot.service.errors import RefusedError
from bot.service.limits import REVIEW_COST
from bot.service.player import Player
from data.records import Save, Status
from freecell.game import Game
from freecell.moves import Move
from freecell.position import Position
from freecell.rules import is_stuck
from freecell.solver import Verdict


@dataclass(frozen=True, slots=True)
class Mistake:
    """`saved` is None where the move lost the game."""

    number: int
    position: Position
    played: Move
    better: Move
    saved: int | None


@dataclass(frozen=True, slots=True)
class Review:
    """`verdict` is that of the last position of a game that was not won."""

    verdict: Verdict | None = None
    loss: Loss | None = None
    mistake: Mistake | None = None


async def review(player: Player) -> Review:
    save = coach.require_coaching(player, player.save())
    if save.status is Status.PLAYING and not is_stuck(save.position):
        raise RefusedError("review_too_soon")
    player.charge(REVIEW_COST)
    game = await player.history(save)
    if save.status is not Status.WON:
        await coach.note_help(player, save)
    player.release()
    if save.status is not Status.WON:
        return await _review_loss(player, save, game)
    detour = await find_detour(player, game, save.autoplay)
    if detour is None:
        return Review()
    return Review(mistake=_mistake(game, detour.number, detour.better, detour.saved))


async def _review_loss(player: Player, save: Save, game: Game) -> Review:
    verdict = (await player.solve(save.position, save.autoplay)).verdict
    if verdict is not Verdict.LOST:
        return Review(verdict)
    loss = await find_loss(player, game, save.autoplay)
    if loss.last_winnable is None:
        return Review(verdict, loss)
    position = game.steps[loss.last_winnable].position
    better = (await player.solve(position, save.autoplay, short=True)).moves[0]
    return Review(verdict, loss, _mistake(game, loss.last_winnable, better, None))


def _mistake(game: Game, after: int, better: Move, saved: int | None) -> Mistake:
    played = game.steps[after + 1].move
    assert played is not None
    return Mistake(after + 1, game.steps[after].position, played, better, saved)
