"""Whether a position can be won, and how. Internal.

Importing this loads neither Numba nor NumPy.
"""

from collections.abc import Sequence

from freecell.moves import Move
from freecell.position import Position
from freecell.solver.loading import is_ready, prepare
from freecell.solver.solution import Effort, Solution, Verdict
from freecell.variants import AutoPlay

__all__ = ["Solution", "Verdict", "is_ready", "prepare", "shorter_win", "solve", "ways_to"]


def solve(
    position: Position,
    autoplay: AutoPlay,
    *,
    short: bool = False,
    deep: bool = False,
    width: int | None = None,
    quick: bool = False,
    replay: bool = True,
) -> Solution:
    """Judge the position as it stands: pending automatic moves follow the player's next move.

    `short` spends a hint's budget on a shorter line; with `width`, a narrow beam in its
    place. `deep` spends up to a second on a line that is never longer than `short`'s. `quick` gives
    up early. The same question always gets the same answer, and several threads may ask at once.
    Turn `replay` off only if you play the line through the readable rules yourself.
    """
    prepare()
    from freecell.solver.strategy import decide

    return decide(position, autoplay, Effort(quick, short, deep, width), replay=replay)


def shorter_win(position: Position, autoplay: AutoPlay, width: int, to_beat: int) -> Solution:
    """What a beam of that width finds in fewer moves than `to_beat`. It is not replayed."""
    prepare()
    from freecell.solver.strategy import beam_win

    return beam_win(position, autoplay, width, to_beat)


def ways_to(
    position: Position, autoplay: AutoPlay, goals: Sequence[Position]
) -> dict[int, tuple[Move, ...]]:
    """The shortest way to each goal that is a few moves off, by its index."""
    prepare()
    from freecell.solver import nearby

    return nearby.ways_to(position, autoplay, tuple(goals))
