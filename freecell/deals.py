"""Microsoft's numbered deals, with FreeCell Pro's extension."""

from collections.abc import Iterator

from freecell.cards import DECK, Card
from freecell.errors import FreeCellError
from freecell.moves import COLUMNS
from freecell.position import Position, empty_foundations
from freecell.variants import FREECELL, Variant

LAST_DEAL = 2**33 - 1


def deal(number: int, variant: Variant = FREECELL) -> Position:
    """The untouched deal, before any auto-play. Every variant has the same shuffle."""
    if not 1 <= number <= LAST_DEAL:
        raise FreeCellError("no_such_deal", last=LAST_DEAL)
    cards = list(_shuffled(number))
    cells: tuple[Card | None, ...] = (None,) * variant.cells
    if variant.deals_to_cells:
        in_columns = len(cards) - variant.cells
        cards, cells = cards[:in_columns], tuple(cards[in_columns:])
    columns = tuple(tuple(cards[slot :: len(COLUMNS)]) for slot in range(len(COLUMNS)))
    return Position(variant, columns, cells, empty_foundations(variant))


def _shuffled(number: int) -> Iterator[Card]:
    deck = list(DECK)
    state = number % 2**32
    while deck:
        state = (state * 214013 + 2531011) % 2**32
        high = state >> 16
        if number < 2**31:
            value = high & 0x7FFF
        elif number < 2**32:
            value = high | 0x8000
        else:
            value = high + 1
        drawn = value % len(deck)
        deck[drawn], deck[-1] = deck[-1], deck[drawn]
        yield deck.pop()
