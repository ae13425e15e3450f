"""Which card, if any, goes home by itself."""

from freecell.cards import ACE, RED_SUITS, Card, Suit
from freecell.moves import SOURCES, Place
from freecell.position import Position
from freecell.rules import builds_on, piles_wanting
from freecell.variants import AutoPlay


def next_automatic(position: Position, mode: AutoPlay) -> Place | None:
    """The first place, cells before columns, whose card the mode sends home."""
    if mode is AutoPlay.OFF:
        return None
    for place in SOURCES:
        pile = position.cards_at(place)
        fits = pile and piles_wanting(position, pile[-1])
        if fits and (mode is AutoPlay.EAGER or _is_safe(position, pile)):
            return place
    return None


def _is_safe(position: Position, pile: tuple[Card, ...]) -> bool:
    """Whether sending the pile's last card, which fits a foundation, cannot lose the game."""
    card, variant = pile[-1], position.variant
    if variant.twin_foundations:
        if position.is_home(card.twin) or len(piles_wanting(position, card)) == 2:
            return True
        # The twin Ace can take the place that this one leaves.
        return card.rank == ACE and (len(pile) == 1 or builds_on(variant, card, pile[-2]))
    if variant.builds_in_suit or card.rank <= 2:
        return True
    return all(
        len(position.foundations[suit]) >= card.rank - 1
        for suit in Suit
        if (suit in RED_SUITS) != card.red
    )
