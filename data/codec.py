"""Positions, moves and steps as stored text. Released saves depend on every detail here.

A card is one letter: `A`-`Z` then `a`-`z`, by rank from the Ace and within a rank by suit.
A position is its 8 columns, its cells and foundations, joined by `/`. A move is `3>c1>1`.
A step is `move;cards moved;automatic moves;position`, an automatic move being `c1:A`.
"""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from freecell.cards import DECK, Card
from freecell.game import Sent, Step
from freecell.moves import COLUMNS, PLACES_BY_NAME, Move, Place
from freecell.position import Pile, Position, empty_foundations
from freecell.variants import Variant

_LETTERS = ascii_uppercase + ascii_lowercase
_CARD_OF = dict(zip(_LETTERS, DECK, strict=True))
_LETTER_OF = dict(zip(DECK, _LETTERS, strict=True))
_SORTED_LETTERS = sorted(_LETTERS)


def encode_position(position: Position) -> str:
    cells = (() if card is None else (card,) for card in position.cells)
    return "/".join(map(_encode_pile, (*position.columns, *cells, *position.foundations)))


def decode_position(text: str, variant: Variant) -> Position:
    piles = tuple(map(_decode_pile, text.split("/")))
    homes = len(COLUMNS) + variant.cells
    cells = piles[len(COLUMNS) : homes]
    if (
        sorted(text.replace("/", "")) != _SORTED_LETTERS
        or len(piles) != homes + len(empty_foundations(variant))
        or any(len(cell) > 1 for cell in cells)
    ):
        raise ValueError("not a whole deck on a table")
    held = tuple(cell[0] if cell else None for cell in cells)
    return Position(variant, piles[: len(COLUMNS)], held, piles[homes:])


def columns_in(text: str) -> list[Pile]:
    """The columns of a stored position or step, of any variant. Damaged cards are left out."""
    piles = text.rpartition(";")[2].split("/")[: len(COLUMNS)]
    return [tuple(_CARD_OF[letter] for letter in pile if letter in _CARD_OF) for pile in piles]


def encode_moves(moves: Iterable[Move]) -> str:
    return " ".join(f"{move.source}>{move.target}>{move.count}" for move in moves)


def decode_moves(text: str) -> tuple[Move, ...]:
    return tuple(
        Move(PLACES_BY_NAME[source], PLACES_BY_NAME[target], int(count))
        for source, target, count in (word.split(">") for word in text.split())
    )


def encode_step(step: Step) -> str:
    return ";".join(
        (
            encode_moves([step.move] if step.move else []),
            _encode_pile(step.cards),
            " ".join(f"{sent.source}:{_LETTER_OF[sent.card]}" for sent in step.automatic),
            encode_position(step.position),
        )
    )


def decode_step(text: str, variant: Variant) -> Step:
    move, cards, automatic, position = text.split(";")
    sent = tuple(
        Sent(PLACES_BY_NAME[source], _CARD_OF[letter])
        for source, letter in (word.split(":") for word in automatic.split())
    )
    first_move = decode_moves(move)[0] if move else None
    return Step(first_move, _decode_pile(cards), sent, decode_position(position, variant))


def step_word(text: str) -> str:
    """A stored step's move, and where the automatic ones came from: `3>c1>1+3+c2`."""
    move, _, automatic, _ = text.split(";")
    return "+".join([move, *(word[:-2] for word in automatic.split())]) if automatic else move


def moves_in_word(word: str) -> tuple[Move, list[Place]]:
    move, *sources = word.split("+")
    return decode_moves(move)[0], [PLACES_BY_NAME[source] for source in sources]


def _encode_pile(pile: Iterable[Card]) -> str:
    return "".join(map(_LETTER_OF.__getitem__, pile))


def _decode_pile(text: str) -> Pile:
    return tuple(map(_CARD_OF.__getitem__, text))
