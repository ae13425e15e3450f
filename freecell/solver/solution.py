"""What the solver is asked, and what it answers."""

from dataclasses import dataclass, field
from enum import StrEnum

from freecell.moves import Move


class Verdict(StrEnum):
    """`LOST` is proved by a complete search; a spent budget is `UNKNOWN`."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard to search; `solve` explains the fields."""

    quick: bool = False
    short: bool = False
    deep: bool = False
    width: int | None = None


@dataclass(frozen=True, slots=True)
class Solution:
    """`moves` are the player's under the auto-play mode asked about; empty unless winnable."""

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    # How many positions the searches stored: a measure of work that is the same on any machine.
    nodes: int = field(default=0, compare=False)
