"""Looking back over a game: where it was lost, and where it was slow."""

from dataclasses import dataclass
from itertools import pairwise

from bot.service.player import Player
from freecell.autoplay import next_automatic
from freecell.game import Game, play
from freecell.moves import Move
from freecell.solver import Verdict
from freecell.variants import AutoPlay

_MOST_STRETCHES = 200
_SAMPLES = 64


@dataclass(frozen=True, slots=True)
class Loss:
    """`last_winnable` is a move number, or None if no position was found winnable.

    `exact` is false if a later position could be neither won nor proved lost.
    """

    last_winnable: int | None
    exact: bool


@dataclass(frozen=True, slots=True)
class Detour:
    """From the position after move `number`, `better` wins `saved` moves sooner."""

    number: int
    better: Move
    saved: int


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


async def find_detour(player: Player, game: Game, mode: AutoPlay) -> Detour | None:
    """The costliest move of a won game. A long game is sampled, then its worst part examined."""
    lines: dict[int, tuple[Move, ...] | None] = {game.moves: ()}
    first, last = 0, game.moves
    while last > first:
        stride = -(-(last - first) // _SAMPLES)
        numbers = [*range(first, last, stride), last]
        for number in numbers:
            if number not in lines:
                lines[number] = await _line_from(player, game, mode, number, lines.get(number - 1))
        saved, first, last = _worst_gap(game, numbers, lines)
        line = lines[first]
        if saved <= 0 or not line:
            return None
        if stride == 1:
            return Detour(first, line[0], saved)
    return None


async def _line_from(
    player: Player,
    game: Game,
    mode: AutoPlay,
    number: int,
    earlier: tuple[Move, ...] | None,
) -> tuple[Move, ...] | None:
    position = game.steps[number].position
    if earlier and play(game.steps[number - 1].position, earlier[0], mode).position == position:
        return earlier[1:]
    solution = await player.solve(position, mode, short=True)
    return solution.moves if solution.verdict is Verdict.WINNABLE else None


def _worst_gap(
    game: Game, numbers: list[int], lines: dict[int, tuple[Move, ...] | None]
) -> tuple[int, int, int]:
    """(moves lost, from, to) for the gap between samples in which the most were lost."""
    end = lines[numbers[-1]]
    remaining = game.moves - numbers[-1] if end is None else len(end)
    gaps = []
    for earlier, later in reversed(list(pairwise(numbers))):
        as_played = remaining + later - earlier
        line = lines[earlier]
        remaining = as_played if line is None else min(as_played, len(line))
        gaps.append((as_played - remaining, earlier, later))
    return max(gaps)
