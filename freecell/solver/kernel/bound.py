"""How many moves a position needs at the least."""

from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    AT_HOME,
    CARDS,
    FIRST_COLUMN,
    FLOOR,
    PLACES,
    SUITS,
    Node,
    Rules,
)
from freecell.solver.kernel.table import TWIN_BITS, holds


@compiled
def fewest_moves(rules: Rules, node: Node) -> int:
    """A lower bound: the runs that hold a card which cannot go home before one beneath it.

    Each must be lifted off that card by a move of its own, since a move takes only one run.
    """
    runs = 0
    for column in range(FIRST_COLUMN, PLACES):
        beneath = _irreplaceable(rules, node, node.top[column])
        card, counted = node.top[column], False
        while card < FLOOR and beneath:
            beneath &= ~(1 << card)
            if not counted and _must_precede(rules, node, card) & beneath:
                runs, counted = runs + 1, True
            counted = counted and holds(rules.children[node.under[card]], card) == 1
            card = node.under[card]
    return runs


@inlined
def _irreplaceable(rules: Rules, node: Node, top: int) -> int:
    """The cards of a column for which no twin can stand in on a foundation."""
    cards, card = 0, top
    while card < FLOOR:
        if not rules.twin_foundations or node.under[card ^ TWIN_BITS] == AT_HOME:
            cards |= 1 << card
        card = node.under[card]
    return cards


@inlined
def _must_precede(rules: Rules, node: Node, card: int) -> int:
    """The cards that are wanted before this one by every foundation that can still take it."""
    cards = (1 << CARDS) - 1
    for pile in range(SUITS):
        height, place = node.home[pile], rules.place_at_home[pile, card]
        if place >= height:
            cards &= rules.wanted_before[pile, place] & ~rules.wanted_before[pile, height]
    return cards
