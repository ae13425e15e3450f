"""The games, each a small value that the rules and the solver read."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from freecell.errors import FreeCellError

MOST_CELLS = 4


class AutoPlay(StrEnum):
    """Which cards go to the foundations by themselves after a move."""

    OFF = "off"
    SAFE = "safe"
    EAGER = "eager"


@dataclass(frozen=True, slots=True)
class Variant:
    """The rules of a game. Its `key` and `name` stay the same with fewer cells."""

    key: str
    name: str
    default_autoplay: AutoPlay = AutoPlay.SAFE
    # Two foundations of 26 cards in alternating colours, in place of four by suit.
    twin_foundations: bool = False
    builds_in_suit: bool = False
    # Only a King enters an empty column, which therefore cannot help to move a run.
    kings_only: bool = False
    deals_to_cells: bool = False
    cells: int = MOST_CELLS
    # Other ways to type the name, in lower case.
    spellings: tuple[str, ...] = ()

    def with_cells(self, cells: int) -> Self:
        """The same game with that many cells; raise FreeCellError if it cannot have them."""
        if cells == self.cells:
            return self
        if self.deals_to_cells:
            raise FreeCellError("fixed_cells", game=self, cells=self.cells)
        if not 0 <= cells <= MOST_CELLS:
            raise FreeCellError("cells_range", most=MOST_CELLS)
        return replace(self, cells=cells)


FREECELL = Variant("freecell", "FreeCell", spellings=("free cell", "free-cell"))
HALFCELL = Variant(
    "halfcell",
    "HalfCell",
    AutoPlay.EAGER,
    twin_foundations=True,
    spellings=("half cell", "half-cell"),
)
FORECELL = Variant(
    "forecell",
    "ForeCell",
    kings_only=True,
    deals_to_cells=True,
    spellings=("fore cell", "fore-cell"),
)
BAKERS = Variant(
    "bakers",
    "Baker's Game",
    builds_in_suit=True,
    spellings=tuple(
        name + end
        for name in ("baker's", "bakers", "baker")
        for end in (" game", "_game", "game", "")
    ),
)

VARIANTS = {variant.key: variant for variant in (FREECELL, HALFCELL, FORECELL, BAKERS)}
