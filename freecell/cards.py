"""Cards, and the descriptions of cards that a pile will take."""

from enum import IntEnum
from typing import NamedTuple

ACE = 1
KING = 13
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
_HOLLOW_SYMBOLS = "♧♢♡♤"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


RED_SUITS = frozenset({Suit.DIAMONDS, Suit.HEARTS})


def rank_label(rank: int) -> str:
    """The rank as it is printed on a card, with ten as `10`."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


class Card(NamedTuple):
    """`str(card)` is the two-letter code of files and JSON, such as `TD`."""

    rank: int
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `TD`, `10d` or `10♦`; raise ValueError for anything else."""
        try:
            return CARDS_BY_NAME[text.upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a card") from None

    @property
    def red(self) -> bool:
        return self.suit in RED_SUITS

    @property
    def label(self) -> str:
        """The card as players read it, such as `10♦`."""
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]

    @property
    def twin(self) -> "Card":
        """The other card of this rank and colour."""
        return Card(self.rank, Suit(Suit.SPADES - self.suit))

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]


class Wanted(NamedTuple):
    """A rank in one colour, and in one suit where the suit matters."""

    rank: int
    red: bool
    suit: Suit | None = None

    def matches(self, card: Card) -> bool:
        if card.rank != self.rank:
            return False
        return card.red == self.red if self.suit is None else card.suit == self.suit


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
DECK_INDEX = {card: index for index, card in enumerate(DECK)}

CARDS_BY_NAME = {
    rank + suits[card.suit]: card
    for card in DECK
    for rank in (RANK_LETTERS[card.rank - 1], rank_label(card.rank))
    for suits in (SUIT_LETTERS, SUIT_SYMBOLS, _HOLLOW_SYMBOLS)
}
