"""The rules of FreeCell and its kin. What `__all__` lists is public; the rest is internal."""

from freecell.cards import Card, Suit
from freecell.deals import deal
from freecell.errors import FreeCellError, IllegalMoveError, UnreadableMoveError
from freecell.game import Game, Sent, Step
from freecell.intents import parse_move
from freecell.moves import Area, Move, Place
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.variants import VARIANTS, AutoPlay, Variant

__all__ = [
    "VARIANTS",
    "Area",
    "AutoPlay",
    "Card",
    "FreeCellError",
    "Game",
    "IllegalMoveError",
    "Move",
    "Place",
    "Position",
    "Sent",
    "Step",
    "Suit",
    "UnreadableMoveError",
    "Variant",
    "deal",
    "format_move",
    "legal_moves",
    "parse_move",
]
