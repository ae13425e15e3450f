"""Moving cards, and auto-play: the compiled counterpart of `freecell.game.play`."""

from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    AT_HOME,
    CARDS,
    CELLS,
    EVERY_COLUMN,
    FIRST_COLUMN,
    FLOOR,
    HOME,
    NOWHERE,
    PLACES,
    SUITS,
    Node,
    Rules,
)

ACE, TWO, KING = 1, 2, 13
# Flipping both bits of a suit keeps its colour; flipping one changes it.
TWIN_BITS = 3
_DECK = (1 << CARDS) - 1


@inlined
def rank_of(card: int) -> int:
    return (card >> 2) + 1


@inlined
def holds(cards: int, card: int) -> int:
    """1 if the set holds the card, else 0."""
    return (cards >> card) & 1


@inlined
def cards_home(node: Node) -> int:
    total: int = node.home[0] + node.home[1] + node.home[2] + node.home[3]
    return total


@inlined
def is_won(node: Node) -> bool:
    return cards_home(node) == CARDS


@inlined
def wanted(rules: Rules, node: Node, ahead: int) -> int:
    """The cards that the foundations take once each has grown by `ahead`."""
    cards = 0
    for pile in range(SUITS):
        cards |= rules.wants[pile, node.home[pile] + ahead]
    return cards


@inlined
def open_cards(node: Node) -> int:
    cards = 0
    for place in range(PLACES):
        cards |= 1 << node.top[place]
    return cards & _DECK


@inlined
def first_empty(node: Node, start: int, stop: int) -> int:
    for place in range(start, stop):
        if node.top[place] >= FLOOR:
            return place
    return NOWHERE


@inlined
def count_empty(node: Node, start: int, stop: int) -> int:
    count = 0
    for place in range(start, stop):
        count += node.top[place] >= FLOOR
    return count


@inlined
def empty_cells(rules: Rules, node: Node) -> int:
    absent: int = CELLS - rules.cells
    return count_empty(node, 0, CELLS) - absent


@compiled
def play(rules: Rules, node: Node, source: int, target: int, count: int) -> None:
    """Make a legal move in place, and then the automatic ones."""
    if target == HOME:
        _send_home(rules, node, source)
    else:
        _shift(rules, node, source, target, count)
    while not (rules.any_order or rules.by_hand):
        place = _next_automatic(rules, node)
        if place == NOWHERE:
            return
        _send_home(rules, node, place)


@inlined
def _shift(rules: Rules, node: Node, source: int, target: int, count: int) -> None:
    last = head = node.top[source]
    for _ in range(count - 1):
        head = node.under[head]
    parent = node.top[target]
    _set_top(node, source, node.under[head])
    _set_top(node, target, last)
    _lay(rules, node, head, parent)


@compiled
def _send_home(rules: Rules, node: Node, source: int) -> None:
    card = node.top[source]
    node.home[_foundation_for(rules, node, card)] += 1
    _set_top(node, source, node.under[card])
    _lay(rules, node, card, AT_HOME)
    node.changed = EVERY_COLUMN


@inlined
def _set_top(node: Node, place: int, card: int) -> None:
    node.top[place] = card
    node.changed |= (1 << place) >> FIRST_COLUMN


@inlined
def _lay(rules: Rules, node: Node, card: int, base: int) -> None:
    node.digest += rules.salt[card] * (base - node.under[card])
    node.under[card] = base


@inlined
def _foundation_for(rules: Rules, node: Node, card: int) -> int:
    if not rules.twin_foundations:
        return card % SUITS
    if _both_want(rules, node, card):
        return 0 if node.home[0] < node.home[1] else 1
    return 0 if holds(rules.wants[0, node.home[0]], card) else 1


@inlined
def _both_want(rules: Rules, node: Node, card: int) -> bool:
    return holds(rules.wants[0, node.home[0]] & rules.wants[1, node.home[1]], card) == 1


@inlined
def _next_automatic(rules: Rules, node: Node) -> int:
    fitting = wanted(rules, node, 0) & open_cards(node)
    if fitting:
        for place in range(PLACES):
            card = node.top[place]
            if holds(fitting, card) and (rules.eager or _is_safe(rules, node, card)):
                return place
    return NOWHERE


@inlined
def _is_safe(rules: Rules, node: Node, card: int) -> bool:
    rank = rank_of(card)
    if rules.twin_foundations:
        twin, base = card ^ TWIN_BITS, node.under[card]
        if node.under[twin] == AT_HOME or _both_want(rules, node, card):
            return not rules.builds_in_suit or rank == ACE or node.under[card - SUITS] == AT_HOME
        if rank != ACE or rules.builds_in_suit or rules.kings_only:
            return False
        return base >= FLOOR or holds(rules.children[base], card) == 1
    if rules.builds_in_suit or rank <= TWO:
        return True
    suit = card % SUITS
    lowest: int = min(node.home[suit ^ 1], node.home[suit ^ 2])
    return lowest >= rank - 1
