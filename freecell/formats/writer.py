"""Boards and moves, written so that Freecell Solver and `read` both take them."""

from freecell.cards import RANK_LETTERS, SUIT_LETTERS, Suit
from freecell.deals import deal as deal_position
from freecell.formats.boards.headers import PILE_DIVIDER
from freecell.formats.solutions.standard import PLACES
from freecell.formats.titles import EXPLICIT_MARK
from freecell.game import Game
from freecell.position import Position
from freecell.rules import apply_move
from freecell.variants import MOST_CELLS, Variant

_LETTERS = {place: letter for letter, place in PLACES.items()}
_SUIT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_MOVES_PER_LINE = 10


def write_board(position: Position) -> str:
    """The game's name goes last: `fc-solve` takes no title, but stops after eight columns."""
    variant = position.variant
    return "\n".join([*_board_lines(position), f"# {variant.name}{_cells(variant)}"]) + "\n"


def write_moves(game: Game, deal: int | None) -> str:
    """Every move, automatic ones too, under the deal's number or else its board."""
    position, variant = game.start, game.start.variant
    if deal is not None and deal_position(deal, variant) == position:
        lines = [f"{variant.name} #{deal}{_cells(variant)} {EXPLICIT_MARK}"]
    else:
        lines = [f"{variant.name}{_cells(variant)} {EXPLICIT_MARK}", *_board_lines(position)]
    words = []
    for step in game.steps:
        for move in step.all_moves:
            counted = move.count > 1 and not position.cards_at(move.target)
            count = f"v{move.count:x}" if counted else ""
            words.append(_LETTERS[move.source] + _LETTERS[move.target] + count)
            position = apply_move(position, move)
    lines += (
        " ".join(words[first : first + _MOVES_PER_LINE])
        for first in range(0, len(words), _MOVES_PER_LINE)
    )
    return "\n".join(lines) + "\n"


def _cells(variant: Variant) -> str:
    if variant.cells == MOST_CELLS:
        return ""
    return f" ({variant.cells} cell{'' if variant.cells == 1 else 's'})"


def _board_lines(position: Position) -> list[str]:
    if position.variant.twin_foundations:
        piles = (" ".join(map(str, pile)) or "-" for pile in position.foundations)
        home = "HalfCell foundations: " + f" {PILE_DIVIDER} ".join(piles)
    else:
        home = "Foundations: " + " ".join(
            f"{SUIT_LETTERS[suit]}-{('0' + RANK_LETTERS)[len(position.foundations[suit])]}"
            for suit in _SUIT_ORDER
        )
    cells = " ".join(["Freecells:", *(str(card or "-") for card in position.cells)])
    return [home, cells, *(" ".join([":", *map(str, pile)]) for pile in position.columns)]
