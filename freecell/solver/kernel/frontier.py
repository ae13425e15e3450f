"""The positions met so far, and the order in which they are expanded.

`slots` is an open-addressed set of indices into `nodes`. `queue` has a bucket for each score, a
stack linked through `node.next`. A beam has a row of such buckets for each depth. A
bucket holds tickets: a node's index, with the REVISIT bit set on its second time in the queue.
"""

from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    BEAM_DEPTHS,
    CARDS,
    CROWDS,
    NO_NODE,
    SCORES,
    SLOTS_PER_NODE,
    SUITS,
    Array,
    Node,
    Plan,
    Search,
)

REVISIT = 1 << 30

# Weights are finer than buckets, so that small ones can be tuned.
_SCORE_SHIFT = 3
# Leaves room below for weights that are negative.
_ZERO_BUCKET = 512
_SCATTER = 0x2545F4914F6CDD1D


@compiled
def reset(search: Search, plan: Plan, slots: Array, queue: Array) -> None:
    """Clear only as much as the budget can use: most searches are tiny."""
    capacity = 1
    while capacity < plan.nodes * SLOTS_PER_NODE:
        capacity *= 2
    search.slot_mask = capacity - 1
    search.buckets = SCORES * (rows_of(plan) if plan.width else 1)
    search.cursor = search.buckets
    search.size = search.parent_row = search.beam_depth = search.beam_taken = 0
    search.relaxed_size = 0
    _forget_crowds(search, plan)
    for slot in range(capacity):
        slots[slot] = NO_NODE
    for bucket in range(search.buckets):
        queue[bucket] = NO_NODE
    for depth in range(BEAM_DEPTHS):
        search.waiting[depth], search.cutoff[depth] = 0, (depth + 1) * SCORES


@inlined
def rows_of(plan: Plan) -> int:
    """A beam has a row of the queue for each depth, and stores no node that is deeper."""
    rows: int = min(plan.to_beat or BEAM_DEPTHS, BEAM_DEPTHS)
    return rows


@inlined
def find_slot(search: Search, nodes: Array, slots: Array, node: Node) -> int:
    """The slot that holds the same position, or the empty one where it belongs."""
    slot: int = (node.digest * _SCATTER >> 32) & search.slot_mask
    while slots[slot] != NO_NODE and not _same(nodes[slots[slot]], node):
        slot = (slot + 1) & search.slot_mask
    return slot


@inlined
def _same(one: Node, other: Node) -> bool:
    if one.digest != other.digest:
        return False
    difference = 0
    for card in range(CARDS):
        difference |= one.under[card] ^ other.under[card]
    for pile in range(SUITS):
        difference |= one.home[pile] ^ other.home[pile]
    return difference == 0


@inlined
def bucket_for(plan: Plan, depth: int, score: int, won: bool) -> int:
    row = depth * SCORES if plan.width else 0
    if won:
        return row
    bucket: int = _ZERO_BUCKET + ((score + plan.move * depth) >> _SCORE_SHIFT)
    return row + max(1, min(bucket, SCORES - 1))


@inlined
def push(search: Search, nodes: Array, queue: Array, ticket: int, bucket: int) -> None:
    nodes[ticket & ~REVISIT].next = queue[bucket]
    queue[bucket] = ticket
    search.cursor = min(search.cursor, bucket)


@inlined
def is_cut_off(search: Search, bucket: int) -> bool:
    """Whether a beam already has its pool of nodes that are at least as good."""
    too_poor: bool = bucket >= search.cutoff[bucket // SCORES]
    return too_poor


@compiled
def trim(search: Search, plan: Plan, nodes: Array, queue: Array, depth: int) -> None:
    """Count the node just pushed, and drop the depth's worst if that is one too many."""
    if search.waiting[depth] < plan.pool:
        search.waiting[depth] += 1
        return
    worst = min(search.cutoff[depth], (depth + 1) * SCORES - 1)
    while queue[worst] == NO_NODE:
        worst -= 1
    queue[worst] = nodes[queue[worst]].next
    # The first bucket is for wins, which are never refused.
    search.cutoff[depth] = max(worst, depth * SCORES + 1)


@inlined
def revisit(search: Search, nodes: Array, queue: Array, index: int, penalty: int) -> None:
    """Queue the node that was just taken once more, further back in its row."""
    last = (search.beam_depth + 1) * SCORES - 1
    bucket = min(search.cursor + (max(penalty, 0) >> _SCORE_SHIFT), last)
    push(search, nodes, queue, index | REVISIT, bucket)


@inlined
def join_crowd(search: Search, anchors: int) -> int:
    """Count a node of the beam's present depth; return how many before it had these anchors."""
    crowd = (anchors * _SCATTER >> 40) & (CROWDS - 1)
    before: int = search.crowds[crowd]
    search.crowds[crowd] += 1
    return before


@inlined
def _forget_crowds(search: Search, plan: Plan) -> None:
    for crowd in range(CROWDS if plan.width and plan.crowding else 0):
        search.crowds[crowd] = 0


@compiled
def pop(search: Search, plan: Plan, nodes: Array, queue: Array) -> int:
    """The best ticket, or NO_NODE. A beam takes at most `width` nodes from each depth."""
    bucket = search.cursor
    if plan.width and search.beam_taken >= plan.width:
        bucket = max(bucket, (search.beam_depth + 1) * SCORES)
    while bucket < search.buckets and queue[bucket] == NO_NODE:
        bucket += 1
    search.cursor = bucket
    if bucket >= search.buckets:
        return NO_NODE
    ticket: int = queue[bucket]
    queue[bucket] = nodes[ticket & ~REVISIT].next
    if bucket // SCORES != search.beam_depth:
        search.beam_depth, search.beam_taken = bucket // SCORES, 0
        _forget_crowds(search, plan)
    return ticket
