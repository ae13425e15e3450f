"""The games, each a small value that the rules and the solver read."""

from dataclasses import dataclass
from enum import StrEnum


class AutoPlay(StrEnum):
    """Which cards go to the foundations by themselves after a move."""

    OFF = "off"
    SAFE = "safe"
    EAGER = "eager"


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    default_autoplay: AutoPlay = AutoPlay.SAFE
    # Two foundations of 26 cards in alternating colours, in place of four by suit.
    twin_foundations: bool = False
    builds_in_suit: bool = False
    # Only a King enters an empty column, which therefore cannot help to move a run.
    kings_only: bool = False
    deals_to_cells: bool = False


FREECELL = Variant("freecell", "FreeCell")
HALFCELL = Variant("halfcell", "HalfCell", AutoPlay.EAGER, twin_foundations=True)
FORECELL = Variant("forecell", "ForeCell", kings_only=True, deals_to_cells=True)
BAKERS = Variant("bakers", "Baker's Game", builds_in_suit=True)

VARIANTS = {variant.key: variant for variant in (FREECELL, HALFCELL, FORECELL, BAKERS)}
