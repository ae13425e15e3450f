"""Finding the move that lost a game, also among those that were taken back."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from bot.service.player import Player
from data import undone
from data.records import Save
from freecell import solver
from freecell.autoplay import next_automatic
from freecell.game import Game, play
from freecell.moves import Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.variants import AutoPlay

_MOST_STRETCHES = 200
_MOST_EXAMINED = 4


@dataclass(frozen=True, slots=True)
class Loss:
    """`last_winnable` is a move number, or None if no position was found winnable.

    `exact` is false if a later position could be neither won nor proved lost.
    """

    last_winnable: int | None
    exact: bool


async def find_loss(player: Player, game: Game, mode: AutoPlay) -> Loss:
    """The game's last position must be lost."""

    async def verdict(number: int) -> Verdict:
        return (await player.solve(game.steps[number].position, mode)).verdict

    exact = True
    stretches = _stretches(game, mode)
    for first, end in reversed(stretches[-_MOST_STRETCHES:]):
        winnable, after, after_verdict = first - 1, end, Verdict.LOST
        while after - winnable > 1:
            middle = (winnable + after) // 2
            found = await verdict(middle)
            if found is Verdict.WINNABLE:
                winnable = middle
            else:
                after, after_verdict = middle, found
        exact = exact and after_verdict is Verdict.LOST
        if winnable >= first:
            return Loss(winnable, exact)
    return Loss(None, exact and len(stretches) <= _MOST_STRETCHES)


def _stretches(game: Game, mode: AutoPlay) -> list[tuple[int, int]]:
    """Ranges of moves in which a lost position stays lost, so that bisection is sound.

    Eager play can lose from a position that a move made in another mode then saved.
    """
    starts = [0]
    if mode is AutoPlay.EAGER:
        for number, (before, step) in enumerate(pairwise(game.steps), 1):
            if step.move and step.automatic:
                as_eager = play(before.position, step.move, mode).position == step.position
            else:
                as_eager = next_automatic(step.position, mode) is None
            if not as_eager:
                starts.append(number)
    return list(pairwise([*starts, len(game.steps)]))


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
