"""The moves that lost a game, including those that were taken back."""

from dataclasses import dataclass
from functools import partial

from bot.service.analysis import Loss, find_loss
from bot.service.player import Player
from data import undone
from data.records import Save
from freecell import solver
from freecell.game import Game
from freecell.moves import Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import AutoPlay

_MOST_EXAMINED = 4


@dataclass(frozen=True, slots=True)
class Mistake:
    """Move `number` lost, and the game went on for `lost_moves`, that one included."""

    number: int
    position: Position
    played: Move
    better: tuple[Move, ...]
    lost_moves: int
    exact: bool


async def mistake_of(
    player: Player, game: Game, mode: AutoPlay, loss: Loss, base: int = 0
) -> Mistake | None:
    """`base` is how many moves came before the game's first."""
    after = loss.last_winnable
    if after is None:
        return None
    position, played = game.steps[after].position, game.steps[after + 1].move
    assert played is not None
    better = (await player.solve(position, mode, short=True)).moves
    if not better:
        return None
    return Mistake(base + after + 1, position, played, better, game.moves - after, loss.exact)


async def taken_back(player: Player, save: Save) -> list[tuple[int, Mistake]]:
    """The latest first, each with the move of the game as it stands at which it branched off."""
    async with player.database.read(slow=True) as tx:
        branches = await undone.branches(tx, save.id)
    found, fork, examined = [], save.moves, 0
    for branch in branches:
        fork = min(fork, branch.base)
        judge = partial(_suspect, save, branch)
        tip = await player.resources.solver_pool.run(player.id, judge)
        if tip is None:
            continue
        if (await player.solve(tip, save.autoplay)).verdict is Verdict.LOST:
            mistake = await _examine(player, save, branch)
            found += [(fork, mistake)] if mistake else []
        examined += 1
        if examined == _MOST_EXAMINED:
            break
    return found


def _suspect(save: Save, branch: undone.Branch) -> Position | None:
    """The branch's last position, unless a quick search shows that the branch lost nothing."""
    first, last = (step.position for step in undone.decode(save, branch.ends).steps)
    judge = partial(solver.solve, autoplay=save.autoplay, quick=True, replay=False)
    harmless = judge(last).verdict is Verdict.WINNABLE or judge(first).verdict is Verdict.LOST
    return None if harmless else last


async def _examine(player: Player, save: Save, branch: undone.Branch) -> Mistake | None:
    async with player.database.read(slow=True) as tx:
        stored = tuple(await undone.stored_steps(tx, save.id, branch))
    # The player may have redone the moves meanwhile.
    if len(stored) < 2 or (stored[0], stored[-1]) != branch.ends:
        return None
    game = await player.run_slow(partial(undone.decode, save, stored))
    loss = await find_loss(player, game, save.autoplay)
    return await mistake_of(player, game, save.autoplay, loss, branch.base)
