"""Where every card lies."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain
from typing import Self

from freecell.cards import DECK, DECK_INDEX, KING, RED_SUITS, Card, Suit, Wanted
from freecell.errors import FreeCellError
from freecell.moves import CELLS, COLUMNS, HOME, Area, Place
from freecell.variants import Variant

Pile = tuple[Card, ...]
TWIN_PILE_SIZE = 2 * KING


@dataclass(frozen=True, slots=True)
class Position:
    """An immutable table. Piles list the buried card first.

    The foundations are clubs, diamonds, hearts and spades; in HalfCell they are the red Ace's
    pile and then the black Ace's.
    """

    variant: Variant
    columns: tuple[Pile, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[Pile, ...]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a byte for each card, which is several times faster than an object for each."""
        columns, homes = (tuple(map(_packed, piles)) for piles in (self.columns, self.foundations))
        return _unpacked, (self.variant, columns, self.cells, homes)

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def cell_places(self) -> tuple[Place, ...]:
        return CELLS[: len(self.cells)]

    @property
    def sources(self) -> tuple[Place, ...]:
        """The cells and then the columns, in the order that auto-play looks at them."""
        return self.cell_places + COLUMNS

    @property
    def empty_cells(self) -> list[Place]:
        return [CELLS[slot] for slot, card in enumerate(self.cells) if card is None]

    @property
    def empty_columns(self) -> list[Place]:
        return [place for place, pile in zip(COLUMNS, self.columns, strict=True) if not pile]

    @property
    def fitting_cards(self) -> frozenset[Card]:
        """Every card that some foundation would take next."""
        return _fitting_cards(self.variant.twin_foundations, *map(len, self.foundations))

    def with_cells(self, cells: int) -> Self:
        """The same cards with that many cells; raise FreeCellError if they cannot have them.

        Cards in cells keep their places, unless one is in a cell that goes: then all close up.
        """
        variant = self.variant.with_cells(cells)
        held = self.cells
        if any(held[cells:]):
            held = tuple(filter(None, held))
            if len(held) > cells:
                raise FreeCellError("cells_in_use", held=len(held), cells=cells)
        return replace(self, variant=variant, cells=(*held, *[None] * cells)[:cells])

    def cards_at(self, place: Place) -> Pile:
        """The cards of a column or a cell; the foundations and an absent cell offer none."""
        if place.area is Area.COLUMN:
            return self.columns[place.slot]
        present = place.area is Area.CELL and place.slot < len(self.cells)
        card = self.cells[place.slot] if present else None
        return () if card is None else (card,)

    def locate(self, card: Card) -> tuple[Place, int]:
        """The card's place, and how many cards would move with it, itself included."""
        for place, pile in zip(COLUMNS, self.columns, strict=True):
            if card in pile:
                return place, len(pile) - pile.index(card)
        if card in self.cells:
            return CELLS[self.cells.index(card)], 1
        return HOME, 1

    def is_home(self, card: Card) -> bool:
        return any(card in pile for pile in self.foundations)

    def wanted(self, pile: int) -> Wanted | None:
        """What a foundation takes next, or None once it is complete."""
        return foundation_wants(self.variant.twin_foundations, pile, len(self.foundations[pile]))


@cache
def foundation_wants(twin_foundations: bool, pile: int, height: int) -> Wanted | None:
    if not twin_foundations:
        return Wanted(height + 1, pile in RED_SUITS, Suit(pile)) if height < KING else None
    if height == TWIN_PILE_SIZE:
        return None
    return Wanted(height % KING + 1, red=(pile + height) % 2 == 0)


@lru_cache(maxsize=4096)
def _fitting_cards(twin_foundations: bool, *heights: int) -> frozenset[Card]:
    wants = (foundation_wants(twin_foundations, *pile) for pile in enumerate(heights))
    return frozenset(chain.from_iterable(map(_cards_matching, filter(None, wants))))


@cache
def _cards_matching(wanted: Wanted) -> Pile:
    return tuple(filter(wanted.matches, DECK))


def _packed(pile: Pile) -> bytes:
    return bytes(map(DECK_INDEX.__getitem__, pile))


def _unpacked(
    variant: Variant,
    columns: tuple[bytes, ...],
    cells: tuple[Card | None, ...],
    homes: tuple[bytes, ...],
) -> Position:
    def piles(packed: tuple[bytes, ...]) -> tuple[Pile, ...]:
        return tuple([tuple(map(DECK.__getitem__, pile)) for pile in packed])

    return Position(variant, piles(columns), cells, piles(homes))


def empty_foundations(variant: Variant) -> tuple[Pile, ...]:
    return ((),) * (2 if variant.twin_foundations else len(Suit))
