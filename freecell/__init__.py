"""The rules of FreeCell and its kin. What `__all__` lists is public; the rest is internal."""

from freecell.cards import Card, Suit
from freecell.deals import deal
from freecell.errors import FreeCellError, IllegalMoveError, UnreadableMoveError
from freecell.game import Game
from freecell.intents import parse_move
from freecell.moves import Move
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.variants import VARIANTS, AutoPlay

__all__ = [
    "VARIANTS",
    "AutoPlay",
    "Card",
    "FreeCellError",
    "Game",
    "IllegalMoveError",
    "Move",
    "Position",
    "Suit",
    "UnreadableMoveError",
    "deal",
    "format_move",
    "legal_moves",
    "parse_move",
]
