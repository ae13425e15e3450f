"""Looking back over a lost game for the last position that could be won."""

from dataclasses import dataclass
from itertools import pairwise

from bot.service.player import Player
from freecell.autoplay import next_automatic
from freecell.game import Game, play
from freecell.solver import Verdict
from freecell.variants import AutoPlay

_MOST_STRETCHES = 200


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
