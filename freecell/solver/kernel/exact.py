"""Whether a position can be won within a number of moves, by trying every line that could.

It cuts a line off by a lower bound: each run that holds a card which must go home after one beneath
it needs a move of its own. On twin foundations the order of the places decides what auto-play
sends, so there it tries every empty cell and column.
"""

from freecell.solver.kernel.bound import fewest_moves
from freecell.solver.kernel.choices import list_moves
from freecell.solver.kernel.frontier import find_slot, reset
from freecell.solver.kernel.jit import inlined
from freecell.solver.kernel.layout import (
    EXHAUSTED,
    FIRST_COLUMN,
    FLOOR,
    HOME,
    MOST_MOVES,
    NO_NODE,
    NOWHERE,
    OUT_OF_NODES,
    Array,
    Node,
    Plan,
    Rules,
    Search,
)
from freecell.solver.kernel.search import Memory, move_code
from freecell.solver.kernel.table import is_won, play

# What a first move's target is called in `first_move_code`, whichever empty place it is.
_ANY_CELL, _ANY_COLUMN = HOME + 1, HOME + 2


@inlined
def win_within(rules: Rules, plan: Plan, search: Search, memory: Memory, line: Array) -> int:
    """Depth first from `nodes[0]`; return the length of a win, EXHAUSTED or OUT_OF_NODES.

    `nodes[n]` is the position after n moves of the line being tried. The nodes after those are the
    positions tried already, each with the most moves that it was given as its `depth`.
    """
    nodes, slots, queue, moves, _ = memory
    reset(search, plan, slots, queue)
    search.size = plan.within + 1
    nodes[0].dug = NOWHERE
    untried, made = search.untried, 0
    untried[0] = _list(rules, plan, nodes[0], moves, 0)
    while made >= 0:
        if not untried[made]:
            made -= 1
            continue
        untried[made] -= 1
        move = moves[made * MOST_MOVES + untried[made]]
        source, target, count = move.source, move.target, move.count
        if made == 0:
            empty = target == HOME or nodes[0].top[target] >= FLOOR
            if first_move_code(source, target, count, empty) == plan.barred:
                continue
        nodes[made + 1] = nodes[made]
        child, left = nodes[made + 1], plan.within - made - 1
        play(rules, child, source, target, count)
        line[made] = move_code(source, target, count)
        if is_won(child):
            return made + 1
        if not left or fewest_moves(rules, child) > left:
            continue
        if not _is_new(search, nodes, slots, made + 1, left):
            continue
        if search.size >= plan.nodes:
            return OUT_OF_NODES
        made += 1
        untried[made] = _list(rules, plan, child, moves, made)
    return EXHAUSTED


@inlined
def first_move_code(source: int, target: int, count: int, empty: bool) -> int:
    """As `move_code`, but the same for every empty cell, and for every empty column."""
    if empty and target != HOME:
        target = _ANY_CELL if target < FIRST_COLUMN else _ANY_COLUMN
    return move_code(source, target, count)


@inlined
def _list(rules: Rules, plan: Plan, node: Node, moves: Array, made: int) -> int:
    """In reverse, since they are taken from the end and the first empty place should lead."""
    own = moves[made * MOST_MOVES :]
    size = list_moves(rules, plan, node, own)
    for low in range(size // 2):
        high = size - 1 - low
        own[size] = own[low]
        own[low] = own[high]
        own[high] = own[size]
    return size


@inlined
def _is_new(search: Search, nodes: Array, slots: Array, index: int, left: int) -> bool:
    """False if the position has been tried with as many moves. Otherwise it is noted as tried."""
    slot = find_slot(search, nodes, slots, nodes[index])
    if slots[slot] == NO_NODE:
        slots[slot] = search.size
        nodes[search.size] = nodes[index]
        search.size += 1
    elif nodes[slots[slot]].depth >= left:
        return False
    nodes[slots[slot]].depth = left
    return True
