"""The search loop. One loop serves best-first and beam search, with plain or compound moves."""

from freecell.solver.kernel.bound import fewest_moves
from freecell.solver.kernel.choices import list_forced_moves, list_moves, parking_place
from freecell.solver.kernel.estimate import estimate, recall_columns
from freecell.solver.kernel.frontier import (
    REVISIT,
    bucket_for,
    find_slot,
    is_cut_off,
    join_crowd,
    pop,
    push,
    reset,
    revisit,
    rows_of,
    trim,
)
from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    DEEPEST,
    EXHAUSTED,
    FIRST_COLUMN,
    FLOOR,
    NO_NODE,
    NOWHERE,
    OUT_OF_NODES,
    PLACES,
    SCORES,
    Array,
    Node,
    Plan,
    Rules,
    Search,
)
from freecell.solver.kernel.relaxed import anchors_of, times_met
from freecell.solver.kernel.table import cards_home, is_won, play

ROOT = 0
# The last node of the array is a working copy, which is never queued.
_WORK = -1

# Nodes, slots, queue, moves and the states of the relaxed game.
Memory = tuple[Array, Array, Array, Array, Array]


@inlined
def explore(rules: Rules, plan: Plan, search: Search, memory: Memory) -> int:
    """Search from `nodes[ROOT]`; return a won node's index, EXHAUSTED or OUT_OF_NODES.

    With plain moves and no beam, EXHAUSTED means that every reachable position was expanded,
    or else is lost even in the relaxed game.
    """
    nodes, slots, queue, _, _ = memory
    reset(search, plan, slots, queue)
    _keep(rules, plan, search, memory)
    while True:
        ticket = pop(search, plan, nodes, queue)
        if ticket == NO_NODE:
            return EXHAUSTED
        index = ticket & ~REVISIT
        if is_won(nodes[index]):
            return index
        again = ticket != index
        if plan.width:
            if not again and not _is_worth_a_place(rules, plan, search, memory, index):
                continue
            search.beam_taken += 1
        _expand(rules, plan, search, memory, index, again and not plan.width)
        if search.size >= plan.nodes or nodes[index].depth > DEEPEST:
            return OUT_OF_NODES


@inlined
def _is_worth_a_place(rules: Rules, plan: Plan, search: Search, memory: Memory, index: int) -> bool:
    """Whether the beam expands the node now. One that is like others before it waits its turn.

    By score alone, a beam fills with one promising idea in many arrangements of the loose cards.
    On a hard deal that idea is often a dead end, and the whole beam dies with it.
    """
    nodes, _, queue, _, relaxed = memory
    node = nodes[index]
    if plan.to_beat and node.depth + max(fewest_moves(rules, node), 1) >= plan.to_beat:
        return False
    if plan.relaxed and times_met(rules, plan, search, node, relaxed) < 0:
        return False
    alike = join_crowd(search, anchors_of(rules, node)) if plan.crowding else 0
    if alike:
        revisit(search, nodes, queue, index, _penalty(plan, alike))
    return not alike


@inlined
def _penalty(plan: Plan, alike: int) -> int:
    penalty = 0
    while alike:
        penalty += plan.crowding
        alike >>= 1
    return penalty


@inlined
def _expand(
    rules: Rules, plan: Plan, search: Search, memory: Memory, index: int, again: bool
) -> None:
    nodes, _, queue, _, _ = memory
    recall_columns(rules, plan, search, nodes[index], index)
    if not again:
        # A plain move is often good enough, so a best-first search puts the digging off.
        if plan.compound and not plan.width:
            revisit(search, nodes, queue, index, plan.digging)
        _start_from(nodes, index, NOWHERE)
        _try_moves(rules, plan, search, memory)
    if plan.compound and (again or plan.width):
        for column in range(FIRST_COLUMN, PLACES):
            _start_from(nodes, index, column)
            _dig(rules, plan, search, memory)


@inlined
def _start_from(nodes: Array, index: int, dug: int) -> None:
    nodes[_WORK] = nodes[index]
    work = nodes[_WORK]
    work.parent, work.dug, work.parked, work.count = index, dug, 0, 0
    work.changed = 0


@inlined
def _dig(rules: Rules, plan: Plan, search: Search, memory: Memory) -> None:
    """Park one card of a column after another, and keep only what that makes possible."""
    nodes = memory[0]
    work = nodes[_WORK]
    column, home = work.dug, cards_home(work)
    while work.top[column] < FLOOR and park(rules, work, column) != NOWHERE:
        work.parked += 1
        work.depth += 1
        if cards_home(work) > home or work.top[column] >= FLOOR:
            nodes[search.size] = work
            _keep(rules, plan, search, memory)
            return
        _try_moves(rules, plan, search, memory)


@compiled
def park(rules: Rules, node: Node, column: int) -> int:
    """Move the column's open card out of the way; return where to, or NOWHERE."""
    target = parking_place(rules, node, column)
    if target != NOWHERE:
        play(rules, node, column, target, 1)
    return target


@compiled
def _try_moves(rules: Rules, plan: Plan, search: Search, memory: Memory) -> None:
    nodes, _, _, moves, _ = memory
    work = nodes[_WORK]
    # At the root, automatic moves wait for the player's.
    size = list_forced_moves(rules, work, moves) if rules.any_order and work.depth else 0
    if not size:
        size = list_moves(rules, plan, work, moves)
    for choice in range(size):
        move = moves[choice]
        nodes[search.size] = work
        child = nodes[search.size]
        child.source, child.target, child.count = move.source, move.target, move.count
        child.depth += 1
        play(rules, child, move.source, move.target, move.count)
        _keep(rules, plan, search, memory)


@compiled
def _keep(rules: Rules, plan: Plan, search: Search, memory: Memory) -> None:
    """Store and queue the node just past the stored ones, unless it is known or unwanted."""
    nodes, slots, queue, _, relaxed = memory
    index = search.size
    if index >= plan.nodes:
        return
    node = nodes[index]
    if plan.width and node.depth >= rows_of(plan):
        return
    bucket = 0
    if plan.width:
        # A beam drops most nodes by their score, which is cheaper to work out than to look one up.
        score = estimate(rules, plan, search, node, index)
        bucket = bucket_for(plan, node.depth, score, is_won(node))
        if is_cut_off(search, bucket):
            return
    slot = find_slot(search, nodes, slots, node)
    known = slots[slot]
    # Only a beam cares that it has found a shorter way to a known position.
    if known != NO_NODE and (not plan.width or nodes[known].depth <= node.depth):
        return
    if not plan.width:
        met = times_met(rules, plan, search, node, relaxed) if plan.relaxed else 0
        if met < 0:
            return
        score = estimate(rules, plan, search, node, index) + _penalty(plan, met)
        bucket = bucket_for(plan, node.depth, score, is_won(node))
    slots[slot] = index
    search.size += 1
    push(search, nodes, queue, index, bucket)
    if plan.width:
        trim(search, plan, nodes, queue, bucket // SCORES)


@inlined
def trace(rules: Rules, nodes: Array, goal: int, line: Array) -> int:
    """Write the player's moves from the root to the goal into `line`; return how many."""
    index = goal
    while index != ROOT:
        node = nodes[index]
        nodes[_WORK] = nodes[node.parent]
        work = nodes[_WORK]
        for step in range(work.depth, work.depth + node.parked):
            line[step] = move_code(node.dug, park(rules, work, node.dug), 1)
        if node.count:
            line[node.depth - 1] = move_code(node.source, node.target, node.count)
        index = node.parent
    length: int = nodes[goal].depth
    return length


@inlined
def move_code(source: int, target: int, count: int) -> int:
    """Four bits for each part."""
    return source << 8 | target << 4 | count
