"""Which card, if any, goes home by itself."""

from freecell.cards import ACE, Card
from freecell.moves import CELLS, COLUMNS, Place
from freecell.position import Pile, Position
from freecell.rules import builds_on, piles_wanting
from freecell.variants import AutoPlay


def next_automatic(position: Position, mode: AutoPlay) -> Place | None:
    """The first place, cells before columns, whose card the mode sends home."""
    if mode is AutoPlay.OFF:
        return None
    fitting, eager = position.fitting_cards, mode is AutoPlay.EAGER
    for slot, card in enumerate(position.cells):
        if card and card in fitting and (eager or _is_safe(position, (card,))):
            return CELLS[slot]
    for slot, pile in enumerate(position.columns):
        if pile and pile[-1] in fitting and (eager or _is_safe(position, pile)):
            return COLUMNS[slot]
    return None


def _is_safe(position: Position, pile: Pile) -> bool:
    """Whether sending the pile's last card, which fits a foundation, cannot lose the game."""
    card, variant = pile[-1], position.variant
    if variant.twin_foundations:
        if position.is_home(card.twin) or len(piles_wanting(position, card)) == 2:
            # Its children in the other colour are home, but the one in its suit may not be.
            child = Card(card.rank - 1, card.suit)
            return not variant.builds_in_suit or card.rank == ACE or position.is_home(child)
        if card.rank != ACE or variant.builds_in_suit or variant.kings_only:
            return False
        # The twin Ace can take the place that this one leaves.
        return len(pile) == 1 or builds_on(variant, card, pile[-2])
    if variant.builds_in_suit or card.rank <= 2:
        return True
    clubs, diamonds, hearts, spades = map(len, position.foundations)
    return (min(clubs, spades) if card.red else min(diamonds, hearts)) >= card.rank - 1
