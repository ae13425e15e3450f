"""Listing moves: the compiled counterpart of `freecell.rules.legal_moves`.

A function that takes `moves` writes after the `size` that it holds, and returns the new size.
"""

from freecell.solver.kernel.jit import compiled, inlined, lowest_of
from freecell.solver.kernel.layout import (
    CELLS,
    FIRST_COLUMN,
    FLOOR,
    HOME,
    NOWHERE,
    PLACES,
    Array,
    Node,
    Plan,
    Rules,
)
from freecell.solver.kernel.table import (
    KING,
    count_empty,
    empty_cells,
    first_empty,
    holds,
    open_cards,
    rank_of,
    wanted,
)

# The longest run onto a card; the longest into an empty column; `takeable_cards`; and the cards
# that a run built on them must not leave.
Reach = tuple[int, int, int, int]

_EVERY_CELL = (1 << CELLS) - 1


@compiled
def list_moves(rules: Rules, plan: Plan, node: Node, moves: Array) -> int:
    """The legal moves, less those that the plan leaves out.

    Unless the search is ordered, the first empty cell or column stands for the others, and moves
    that only swap two places are left out. While a column is being dug, only the moves that use
    its uncovered card are listed.
    """
    cells, columns = empty_cells(rules, node), count_empty(node, FIRST_COLUMN, PLACES)
    limit = (cells + 1) << (0 if rules.kings_only else columns)
    room = 0 if not columns else limit if rules.kings_only else limit >> 1
    fitting = wanted(rules, node, 0)
    reach = limit, room, takeable_cards(rules, node), ~fitting if plan.narrow else 0
    sources = _occupied(node) if node.dug == NOWHERE else 1 << node.dug
    # Of moves with the same result the first is kept, so the most natural ones come first.
    size = _to_foundations(node, moves, sources, fitting)
    if node.dug != NOWHERE:
        size = _onto_dug(rules, node, moves, size, reach)
    while sources:
        source = lowest_of(sources)
        sources &= sources - 1
        size = _to_columns(rules, node, moves, size, source, reach)
        if cells and not plan.compound and (source >= CELLS or rules.ordered):
            size = _into_empty(rules, node, moves, size, source, 1, 0, rules.cells)
    return size


@compiled
def list_forced_moves(rules: Rules, node: Node, moves: Array) -> int:
    """Each card that eager auto-play would send next, in some order of cells and of columns."""
    fitting = wanted(rules, node, 0)
    size = _to_foundations(node, moves, _EVERY_CELL, fitting)
    return size or _to_foundations(node, moves, ~_EVERY_CELL, fitting)


@inlined
def takeable_cards(rules: Rules, node: Node) -> int:
    """The cards that build on some column's open card."""
    cards = 0
    for column in range(FIRST_COLUMN, PLACES):
        cards |= rules.children[node.top[column]]
    return cards


@inlined
def parking_place(rules: Rules, node: Node, source: int) -> int:
    """Where a card that is in the way goes: a cell, or else an empty column."""
    cell = first_empty(node, 0, rules.cells)
    if cell != NOWHERE or (rules.kings_only and rank_of(node.top[source]) != KING):
        return cell
    return first_empty(node, FIRST_COLUMN, PLACES)


@inlined
def _occupied(node: Node) -> int:
    places = 0
    for place in range(PLACES):
        places |= (node.top[place] < FLOOR) << place
    return places


@inlined
def _to_foundations(node: Node, moves: Array, sources: int, fitting: int) -> int:
    size = 0
    if fitting & open_cards(node):
        for source in range(PLACES):
            if holds(sources, source) & holds(fitting, node.top[source]):
                size = _append(moves, size, source, HOME, 1)
    return size


@inlined
def _to_columns(
    rules: Rules, node: Node, moves: Array, size: int, source: int, reach: Reach
) -> int:
    limit, room, takeable, anchors = reach
    head = node.top[source]
    for count in range(1, limit + 1):
        base = node.under[head]
        in_run = holds(rules.children[base], head)
        if not in_run & holds(anchors, base):
            if holds(takeable, head):
                size = _onto_cards(rules, node, moves, size, source, count, head)
            if count <= room and _may_open(rules, source, head, base):
                size = _into_empty(rules, node, moves, size, source, count, FIRST_COLUMN, PLACES)
        if not in_run:
            break
        head = base
    return size


@inlined
def _may_open(rules: Rules, source: int, head: int, base: int) -> bool:
    """Whether a run may usefully go into an empty column."""
    swaps = source >= FIRST_COLUMN and base >= FLOOR
    return (rules.ordered or not swaps) and (not rules.kings_only or rank_of(head) == KING)


@inlined
def _onto_cards(
    rules: Rules, node: Node, moves: Array, size: int, source: int, count: int, head: int
) -> int:
    # Written for every column and kept for some, which is cheaper than a mispredicted branch.
    for target in range(FIRST_COLUMN, PLACES):
        _append(moves, size, source, target, count)
        size += holds(rules.children[node.top[target]], head)
    return size


@inlined
def _onto_dug(rules: Rules, node: Node, moves: Array, size: int, reach: Reach) -> int:
    limit, _, _, anchors = reach
    children = rules.children[node.top[node.dug]]
    sources = _occupied(node)
    while sources:
        source = lowest_of(sources)
        sources &= sources - 1
        head, count = node.top[source], 1
        while holds(rules.children[node.under[head]] & ~children, head):
            head, count = node.under[head], count + 1
        if holds(children, head) and count <= limit:
            base = node.under[head]
            if not holds(rules.children[base], head) & holds(anchors, base):
                size = _append(moves, size, source, node.dug, count)
    return size


@inlined
def _into_empty(
    rules: Rules,
    node: Node,
    moves: Array,
    size: int,
    source: int,
    count: int,
    start: int,
    stop: int,
) -> int:
    for target in range(start, stop):
        if node.top[target] >= FLOOR:
            size = _append(moves, size, source, target, count)
            if not rules.ordered:
                break
    return size


@inlined
def _append(moves: Array, size: int, source: int, target: int, count: int) -> int:
    move = moves[size]
    move.source, move.target, move.count = source, target, count
    return size + 1
