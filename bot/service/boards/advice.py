"""What the solver has to say of a position: a winning line, or where the game was lost."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.service import dealing
from bot.service.boards.losses import Loss, find_loss
from bot.service.player import Player
from freecell.game import Game, play
from freecell.moves import Move
from freecell.position import Position
from freecell.reasons import Reason
from freecell.solver import Verdict
from freecell.variants import AutoPlay


class EagerBlame(StrEnum):
    """What eager auto-play lost, that `safe` would have won."""

    POSITION = auto()
    MOVE = auto()
    DEAL = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    verdict: Verdict
    # The winning line, where a hint was asked for.
    line: tuple[Move, ...] = ()
    reasons: tuple[Reason, ...] = ()
    loss: Loss | None = None
    blame: EagerBlame | None = None


async def by_solver(
    player: Player,
    position: Position,
    mode: AutoPlay,
    history: Callable[[], Awaitable[Game]],
    *,
    short: bool,
) -> Advice:
    player.charge()
    solution = await player.solve(position, mode, short=short)
    if solution.verdict is not Verdict.LOST:
        return Advice(solution.verdict, solution.moves)
    game = await history()
    loss = await find_loss(player, game, mode)
    return Advice(Verdict.LOST, loss=loss, blame=await _blame(player, game, mode, loss))


async def _blame(player: Player, game: Game, mode: AutoPlay, loss: Loss) -> EagerBlame | None:
    if await dealing.only_eager_loses(player, game.position, mode):
        return EagerBlame.POSITION
    if loss.last_winnable is None:
        position, blame = game.start, EagerBlame.DEAL
    else:
        # The losing move may have been sound, and only the cards sent after it fatal.
        before, losing = game.steps[loss.last_winnable : loss.last_winnable + 2]
        assert losing.move is not None
        position, blame = play(before.position, losing.move, AutoPlay.OFF).position, EagerBlame.MOVE
    return blame if await dealing.only_eager_loses(player, position, mode) else None
