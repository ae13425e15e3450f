"""What a format finds in a text."""

from dataclasses import dataclass, field

from freecell.formats.boards.written_board import WrittenBoard
from freecell.formats.solutions.written_moves import WrittenSolution
from freecell.formats.text import Line
from freecell.variants import Variant


@dataclass(slots=True)
class Contents:
    """Every line that is not blank or decoration is the title's, read, or set aside.

    Where the text can be taken in more than one way, `boards` and `solutions` list the ways,
    the likeliest first. With no board, the game starts from `deal`.
    """

    title: list[Line] = field(default_factory=list)
    deal: int | None = None
    # The number stands in a sentence, so only moves that win show that it is the deal.
    deal_in_doubt: bool = False
    boards: list[WrittenBoard] = field(default_factory=list)
    solutions: list[WrittenSolution] = field(default_factory=lambda: [WrittenSolution()])
    set_aside: list[Line] = field(default_factory=list)
    further_games: list[Line] = field(default_factory=list)
    # Moves that a saved game holds only so that they can be redone.
    taken_back: int = 0
    # What the format itself says of the rules. A title says it in words.
    variant: Variant | None = None
    cells: int | None = None
