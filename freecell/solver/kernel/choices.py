"""Listing moves: the compiled counterpart of `freecell.rules.legal_moves`.

Each function writes into `moves`, after the `size` that it holds already, and returns the new size.
"""

from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    CELLS,
    FIRST_COLUMN,
    FLOOR,
    HOME,
    NOWHERE,
    PLACES,
    Array,
    Node,
    Rules,
)
from freecell.solver.kernel.table import KING, count_empty, first_empty, holds, rank_of, wanted


@compiled
def list_moves(rules: Rules, node: Node, moves: Array, dug: int, to_cells: bool) -> int:
    """The legal moves; or, if a column was `dug`, those that use the card it uncovered.

    Unless the search is ordered, the first empty cell or column stands for the others, and moves
    that only swap two places are left out.
    """
    cells, columns = count_empty(node, 0, CELLS), count_empty(node, FIRST_COLUMN, PLACES)
    limit = (cells + 1) << (0 if rules.kings_only else columns)
    fitting, takeable = wanted(rules, node, 0), takeable_cards(rules, node)
    size = 0
    for source in range(PLACES):
        card = node.top[source]
        if card >= FLOOR:
            continue
        if dug != NOWHERE and dug != source:
            size = _onto_cards(rules, node, moves, size, source, limit, dug, takeable)
            continue
        if to_cells and cells:
            size = _into_cells(rules, node, moves, size, source)
        if columns:
            room = limit if rules.kings_only else limit >> 1
            size = _into_columns(rules, node, moves, size, source, room)
        size = _onto_cards(rules, node, moves, size, source, limit, NOWHERE, takeable)
        if holds(fitting, card):
            size = _append(moves, size, source, HOME, 1)
    return size


@compiled
def list_forced_moves(rules: Rules, node: Node, moves: Array) -> int:
    """Each card that eager auto-play would send next, in some order of cells and of columns."""
    fitting = wanted(rules, node, 0)
    size = 0
    for source in range(PLACES):
        if source == FIRST_COLUMN and size:
            break
        if holds(fitting, node.top[source]):
            size = _append(moves, size, source, HOME, 1)
    return size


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
    cell = first_empty(node, 0, CELLS)
    if cell != NOWHERE or (rules.kings_only and rank_of(node.top[source]) != KING):
        return cell
    return first_empty(node, FIRST_COLUMN, PLACES)


@inlined
def _onto_cards(
    rules: Rules,
    node: Node,
    moves: Array,
    size: int,
    source: int,
    limit: int,
    only: int,
    takeable: int,
) -> int:
    if only != NOWHERE:
        takeable = rules.children[node.top[only]]
    head = node.top[source]
    for count in range(1, limit + 1):
        if holds(takeable, head):
            for target in range(FIRST_COLUMN, PLACES):
                if holds(rules.children[node.top[target]], head) and only in (NOWHERE, target):
                    size = _append(moves, size, source, target, count)
        base = node.under[head]
        if not holds(rules.children[base], head):
            break
        head = base
    return size


@inlined
def _into_columns(
    rules: Rules, node: Node, moves: Array, size: int, source: int, limit: int
) -> int:
    head = node.top[source]
    for count in range(1, limit + 1):
        base = node.under[head]
        swaps = source >= FIRST_COLUMN and base >= FLOOR
        if (rules.ordered or not swaps) and (not rules.kings_only or rank_of(head) == KING):
            size = _into_empty(rules, node, moves, size, source, count, FIRST_COLUMN, PLACES)
        if not holds(rules.children[base], head):
            break
        head = base
    return size


@inlined
def _into_cells(rules: Rules, node: Node, moves: Array, size: int, source: int) -> int:
    if source < CELLS and not rules.ordered:
        return size
    return _into_empty(rules, node, moves, size, source, 1, 0, CELLS)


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
