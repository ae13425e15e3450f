"""The positions met so far, and the order in which they are expanded.

`slots` is an open-addressed set of indices into `nodes`. `queue` has a bucket for each score, a
stack linked through `node.next`. A beam has a row of such buckets for each depth.
"""

from freecell.solver.kernel.jit import compiled, inlined
from freecell.solver.kernel.layout import (
    BEAM_DEPTHS,
    CARDS,
    NO_NODE,
    SCORES,
    SUITS,
    Array,
    Node,
    Plan,
    Search,
)

# Weights are finer than buckets, so that small ones can be tuned.
_SCORE_SHIFT = 2
# Leaves room below for weights that are negative.
_ZERO_BUCKET = 256
_SCATTER = 0x2545F4914F6CDD1D


@compiled
def reset(search: Search, plan: Plan, slots: Array, queue: Array) -> None:
    """Clear only as much as the budget can use: most searches are tiny."""
    capacity = 1
    while capacity < 2 * plan.nodes:
        capacity *= 2
    search.slot_mask = capacity - 1
    search.buckets = SCORES * (BEAM_DEPTHS if plan.width else 1)
    search.cursor = search.buckets
    search.size = search.beam_depth = search.beam_taken = 0
    for slot in range(capacity):
        slots[slot] = NO_NODE
    for bucket in range(search.buckets):
        queue[bucket] = NO_NODE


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
    row = min(depth, BEAM_DEPTHS - 1) * SCORES if plan.width else 0
    if won:
        return row
    bucket: int = _ZERO_BUCKET + ((score + plan.move * depth) >> _SCORE_SHIFT)
    return row + max(1, min(bucket, SCORES - 1))


@inlined
def push(search: Search, nodes: Array, queue: Array, index: int, bucket: int) -> None:
    nodes[index].next = queue[bucket]
    queue[bucket] = index
    search.cursor = min(search.cursor, bucket)


@compiled
def pop(search: Search, plan: Plan, nodes: Array, queue: Array) -> int:
    """The best node, or NO_NODE. A beam leaves a depth once it has taken `width` nodes from it."""
    bucket = search.cursor
    if plan.width and search.beam_taken >= plan.width:
        bucket = max(bucket, (search.beam_depth + 1) * SCORES)
    while bucket < search.buckets and queue[bucket] == NO_NODE:
        bucket += 1
    search.cursor = bucket
    if bucket >= search.buckets:
        return NO_NODE
    index: int = queue[bucket]
    queue[bucket] = nodes[index].next
    if bucket // SCORES != search.beam_depth:
        search.beam_depth, search.beam_taken = bucket // SCORES, 0
    search.beam_taken += 1
    return index
