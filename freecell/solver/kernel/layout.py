"""The kernel's data: NumPy records, which compiled code passes by pointer.

A card is its index in `freecell.cards.DECK`, 4 x (rank - 1) + suit, and a set of cards is a bit
mask. A place is its index in `freecell.moves.SOURCES`: the cells, then the columns.
A game with fewer cells leaves the last ones empty.

A pile is a linked list: `top[place]` is its open card and `under[card]` is what that card lies on.
The list ends in a floor, a number from FLOOR up, which is also the `top` of an empty place. So
`under` and `home` state a position exactly. If all cells share one floor and all columns another,
reordering them changes nothing in `under`; an ordered search gives each place its own floor.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

CARDS = 52
SUITS = 4
CELLS = 4
COLUMNS = 8
PLACES = CELLS + COLUMNS
FIRST_COLUMN = CELLS
HOME = PLACES
NOWHERE = -1

# What `under` holds besides cards.
FLOOR = CARDS
AT_HOME = FLOOR + PLACES
MISSING = AT_HOME + 1

NO_NODE = -1
EVERY_COLUMN = 0xFF
# How many of each foundation's next cards the estimate looks at.
LOOKAHEAD = 3
TALLEST_FOUNDATION = 26
# Scores are clamped to this range, each with a bucket in the queue.
SCORES = 4096
BEAM_DEPTHS = 160
SCORED_NODES = 8192
CROWDS = 8192
# At least; the set of known positions is then rounded up to a power of two.
SLOTS_PER_NODE = 1.5
# No card has more than one move to each place.
MOST_MOVES = CARDS * (PLACES + 1)
# A search gives up well before `depth` overflows.
DEEPEST = 30_000
LONGEST_LINE = 2**15
LONGEST_EXACT = 12

# What a search returns in place of the index of a won node.
EXHAUSTED = -1
OUT_OF_NODES = -2

MOVE = np.dtype([("source", "i1"), ("target", "i1"), ("count", "i1")])

NODE = np.dtype(
    [
        ("digest", "i4"),  # of `under`; it finds candidates, and never decides equality
        ("parent", "i4"),
        ("next", "i4"),  # in the same bucket of the queue
        ("depth", "i2"),  # the player's moves from the root
        ("under", "i1", CARDS),
        ("home", "i1", SUITS),  # the foundations' heights
        ("top", "i1", PLACES),
        ("changed", "u1"),  # a bit for each column whose score may differ from the parent's
        # The way from the parent: `parked` cards leave column `dug`, and then comes the move,
        # unless its count is 0.
        ("dug", "i1"),
        ("parked", "i1"),
        ("source", "i1"),
        ("target", "i1"),
        ("count", "i1"),
    ],
    align=True,
)

RULES = np.dtype(
    [
        ("children", "i8", AT_HOME),  # the cards that build on a card; none on a floor
        ("wants", "i8", (SUITS, TALLEST_FOUNDATION + LOOKAHEAD)),  # by foundation and height
        ("higher", "i8", CARDS),  # the cards of higher rank
        ("later", "i8", CARDS),  # those of them that follow it on its foundation
        # By foundation: the height at which it takes each card, or NOWHERE; and the cards that it
        # takes below each height.
        ("place_at_home", "i1", (SUITS, CARDS)),
        ("wanted_before", "i8", (SUITS, TALLEST_FOUNDATION + 1)),
        ("salt", "i8", CARDS),
        ("cells", "i8"),
        ("twin_foundations", "?"),
        ("builds_in_suit", "?"),
        ("kings_only", "?"),
        ("eager", "?"),  # otherwise safe
        ("ordered", "?"),  # reordered cells or columns make another position
        # A game more generous than eager play in any order of the places: the player makes the
        # automatic moves, before any other, and chooses their order.
        ("any_order", "?"),
        ("by_hand", "?"),  # no auto-play at all
    ],
    align=True,
)


class Weights(NamedTuple):
    """What each feature adds to a position's score. The search takes the lowest score first."""

    move: int  # made so far
    card_out: int
    spread: int  # between the tallest and the shortest foundation
    head: int  # a card that lies on another, but not on a legal parent
    blocker: int  # a card above one of lower rank
    blocking_head: int
    own_blocker: int  # a card above one that must reach its foundation first
    own_blocking_head: int
    parent_blocker: int  # a head above a card that it could be put on
    cover_next: int  # a card above one that a foundation wants now
    cover_second: int
    cover_third: int
    cover_head: int  # a head above any of those three
    low_base: int  # each rank that a column's buried card is short of a King
    column_used: int
    no_column: int  # none is empty
    cell_used: int
    cell_rank: int
    one_space: int  # among cells and columns together
    no_space: int
    unplayable: int  # an open card that no column's open card takes
    digging: int  # how long a position's compound moves wait after its plain ones


PLAN = np.dtype(
    [
        *[(name, "i8") for name in Weights._fields],
        ("nodes", "i8"),  # the budget
        ("width", "i8"),  # of the beam; 0 for a best-first search
        ("relaxed", "i8"),  # the budget in states of the relaxed game; 0 not to consult it
        # Added to the score each time that the nodes like it double. In a best-first search those
        # share its relaxed state, and in a beam its depth and its anchors.
        ("crowding", "i8"),
        ("pool", "i8"),  # how many nodes a beam keeps at each depth, to choose its width from
        ("to_beat", "i8"),  # a beam looks only for a line of fewer moves; 0 for any
        ("within", "i8"),  # for the exact search, the most moves; 0 for the others
        ("barred", "i8"),  # a first move that the exact search leaves out; 0 for none
        ("compound", "?"),  # park cards only on the way to a move that needs it
        ("narrow", "?"),  # take cards off a legal parent only if that can then go home
    ],
    align=True,
)

# A state of the relaxed game (see `relaxed`), with its verdict and how many nodes have had it.
RELAXED = np.dtype([("anchors", "i8"), ("out", "i8"), ("lost", "?"), ("met", "i4")], align=True)
# A state on the way that the relaxed search is trying.
RELAXED_STEP = np.dtype([(name, "i8") for name in ("anchors", "loose", "out", "untried")])

SEARCH = np.dtype(
    [
        ("size", "i8"),  # nodes stored
        ("slot_mask", "i8"),
        ("cursor", "i8"),  # no bucket before this one holds a node
        ("buckets", "i8"),
        ("beam_depth", "i8"),
        ("beam_taken", "i8"),  # nodes expanded at that depth
        ("crowds", "i2", CROWDS),  # how many of them have each hash of the anchors
        # Of a beam, by depth: how many nodes wait, and the first bucket that is too poor.
        ("waiting", "i8", BEAM_DEPTHS),
        ("cutoff", "i8", BEAM_DEPTHS),
        # A row for each of the first nodes; later ones share two rows and are scored again.
        ("column_scores", "i2", (SCORED_NODES + 2, COLUMNS)),
        ("parent_row", "i8"),
        ("untried", "i8", LONGEST_EXACT),  # of the exact search, by the number of moves made
        ("relaxed_size", "i8"),
        ("path", RELAXED_STEP, 2 * CARDS),  # each card is lifted once and sent home once
    ],
    align=True,
)

# Records have no static type: their fields are the ones above.
Node: TypeAlias = Any
Rules: TypeAlias = Any
Plan: TypeAlias = Any
Search: TypeAlias = Any
Array: TypeAlias = Any
