"""Between the readable rules' values and the kernel's records."""

import random
from collections.abc import Callable
from functools import cache

import numpy as np

from freecell.cards import DECK, DECK_INDEX, KING, Card
from freecell.moves import HOME, SOURCES, Move
from freecell.position import Position, empty_foundations, foundation_wants
from freecell.rules import builds_on
from freecell.solver.kernel import layout
from freecell.solver.kernel.layout import Array
from freecell.solver.kernel.search import move_code
from freecell.variants import Variant

MOVES_BY_CODE = {
    move_code(source_code, target_code, count): Move(source, target, count)
    for source_code, source in enumerate(SOURCES)
    for target_code, target in enumerate((*SOURCES, HOME))
    for count in range(1, KING + 1)
}

_OWN_FLOORS = [layout.FLOOR + place for place in range(layout.PLACES)]
_SHARED_FLOORS = [layout.FLOOR + place.area for place in SOURCES]


@cache
def encode_rules(
    variant: Variant, eager: bool, ordered: bool, any_order: bool, by_hand: bool = False
) -> Array:
    """The kernel's tables, derived from the readable rules."""
    array = np.zeros(1, layout.RULES)
    rules = array[0]
    chance = random.Random(0)
    for code, card in enumerate(DECK):
        rules["children"][code], rules["higher"][code], rules["later"][code] = _kin(variant, card)
        rules["salt"][code] = chance.getrandbits(32)
    rules["place_at_home"] = layout.NOWHERE
    for pile in range(len(empty_foundations(variant))):
        height = 0
        while wanted := foundation_wants(variant.twin_foundations, pile, height):
            cards = rules["wants"][pile, height] = _cards_where(wanted.matches)
            rules["place_at_home"][pile, list(map(wanted.matches, DECK))] = height
            rules["wanted_before"][pile, height + 1] = rules["wanted_before"][pile, height] | cards
            height += 1
    for rule in ("cells", "twin_foundations", "builds_in_suit", "kings_only"):
        rules[rule] = getattr(variant, rule)
    rules["eager"], rules["ordered"], rules["any_order"] = eager, ordered, any_order
    rules["by_hand"] = by_hand
    return array


def _kin(variant: Variant, card: Card) -> tuple[int, int, int]:
    """The card's children, the higher cards, and those of them that share its foundation."""

    def same_foundation(other: Card) -> bool:
        if variant.twin_foundations:
            return (other.rank + other.red) % 2 == (card.rank + card.red) % 2
        return other.suit == card.suit

    higher = _cards_where(lambda other: other.rank > card.rank)
    children = _cards_where(lambda other: builds_on(variant, other, card))
    return children, higher, higher & _cards_where(same_foundation)


def _cards_where(test: Callable[[Card], bool]) -> int:
    return sum(1 << code for code, card in enumerate(DECK) if test(card))


def encode_root(position: Position, ordered: bool) -> tuple[object, ...]:
    """The position as the fields of a `layout.NODE`."""
    under = [layout.MISSING] * layout.CARDS
    home = [0] * layout.SUITS
    for index, pile in enumerate(position.foundations):
        home[index] = len(pile)
        for card in pile:
            under[DECK_INDEX[card]] = layout.AT_HOME
    absent = [()] * (layout.CELLS - len(position.cells))
    piles = (*[(card,) if card else () for card in position.cells], *absent, *position.columns)
    top = []
    for pile, base in zip(piles, _OWN_FLOORS if ordered else _SHARED_FLOORS, strict=True):
        for card in pile:
            code = DECK_INDEX[card]
            under[code] = base
            base = code
        top.append(base)
    no_node = layout.NO_NODE
    return 0, no_node, no_node, 0, under, home, top, layout.EVERY_COLUMN, 0, 0, 0, 0, 0
