"""Which card, if any, goes home by itself."""

from functools import lru_cache

from freecell.cards import ACE, Card, Suit
from freecell.moves import CELLS, COLUMNS, Place
from freecell.position import Pile, Position
from freecell.rules import builds_on, piles_wanting
from freecell.variants import AutoPlay

_OFF, _SAFE = AutoPlay.OFF, AutoPlay.SAFE


def next_automatic(position: Position, mode: AutoPlay) -> Place | None:
    """The first place, cells before columns, whose card the mode sends home."""
    if mode is _OFF:
        return None
    variant = position.variant
    check_twin = mode is _SAFE and variant.twin_foundations
    if mode is _SAFE and not (variant.twin_foundations or variant.builds_in_suit):
        clubs, diamonds, hearts, spades = position.foundations
        cards = _safe_cards(len(clubs), len(diamonds), len(hearts), len(spades))
    else:
        cards = position.fitting_cards
    for card in position.cells:
        if card and card in cards and (not check_twin or _is_safe_twin(position, (card,))):
            return CELLS[position.cells.index(card)]
    for pile in position.columns:
        if pile and pile[-1] in cards and (not check_twin or _is_safe_twin(position, pile)):
            return COLUMNS[position.columns.index(pile)]
    return None


def is_safe_home(position: Position, source: Place) -> bool:
    """Whether safe auto-play would send the open card of the source home."""
    pile, variant = position.cards_at(source), position.variant
    if not pile or pile[-1] not in position.fitting_cards:
        return False
    if variant.twin_foundations:
        return _is_safe_twin(position, pile)
    return variant.builds_in_suit or pile[-1] in _safe_cards(*map(len, position.foundations))


@lru_cache(maxsize=4096)
def _safe_cards(clubs: int, diamonds: int, hearts: int, spades: int) -> frozenset[Card]:
    """The cards that fit foundations of these heights, and that no card but an Ace could need."""
    red, black = min(diamonds, hearts), min(clubs, spades)
    piles = zip(Suit, (clubs, diamonds, hearts, spades), (red, black, black, red), strict=True)
    return frozenset(
        Card(height + 1, suit) for suit, height, other in piles if height <= max(ACE, other)
    )


def _is_safe_twin(position: Position, pile: Pile) -> bool:
    """Whether sending the pile's last card, which fits a twin foundation, cannot lose the game."""
    card, variant = pile[-1], position.variant
    if position.is_home(card.twin) or len(piles_wanting(position, card)) == 2:
        # Its children in the other colour are home, but the one in its suit may not be.
        child = Card(card.rank - 1, card.suit)
        return not variant.builds_in_suit or card.rank == ACE or position.is_home(child)
    if card.rank != ACE or variant.builds_in_suit or variant.kings_only:
        return False
    # The twin Ace can take the place that this one leaves.
    return len(pile) == 1 or builds_on(variant, card, pile[-2])
