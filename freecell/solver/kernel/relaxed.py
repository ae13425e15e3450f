"""A game more generous than the real one, and far smaller: lost here is lost there.

It serves four foundations by suit with columns in alternating colours. A column's *anchor* is the
card nearest its open end that could not have been put there. The cards on an anchor, in a column
without one or in a cell are *loose*. The relaxed game forgets where the loose cards lie: they may
take any arrangement that fits on the anchors, in the columns without one and in the cells. What
is left are the moves that cannot be taken back, lifting an anchor and sending a card home, so the
game has no cycles and one depth-first search settles it.

A set of *kinds* has a bit for each rank and colour: the club's for black, the diamond's for red.
"""

from freecell.solver.kernel.jit import compiled, inlined, lowest_of, size_of
from freecell.solver.kernel.layout import (
    AT_HOME,
    CARDS,
    COLUMNS,
    FIRST_COLUMN,
    FLOOR,
    PLACES,
    SUITS,
    Array,
    Node,
    Plan,
    Rules,
    Search,
)
from freecell.solver.kernel.table import KING, holds, rank_of

_CLUBS = sum(1 << card for card in range(0, CARDS, SUITS))
_DIAMONDS = _CLUBS << 1
_KINGS = 0xF << CARDS - SUITS
_ACES_AND_TWOS = 0xFF
_SCATTER = 0x2545F4914F6CDD1D

# The anchors, the loose cards, and the cards that are not home.
State = tuple[int, int, int]
_IMPOSSIBLE = (0, 0, -1)


@compiled
def times_met(rules: Rules, plan: Plan, search: Search, node: Node, known: Array) -> int:
    """How many nodes before this one had its relaxed state; negative if that state is lost."""
    state = _settled(rules, node, _state_of(rules, node))
    if not _may_win(rules, plan, search, node, known, state):
        return -1
    entry = known[_slot_of(known, state[0], state[2])]
    if not entry.anchors:
        return 0
    met: int = entry.met
    entry.met += 1
    return met


@inlined
def anchors_of(rules: Rules, node: Node) -> int:
    """They say how far each column has been dug, in any game."""
    anchors = 0
    for column in range(FIRST_COLUMN, PLACES):
        anchors |= _open_end(rules, node, node.top[column])[0]
    return anchors


@inlined
def _may_win(
    rules: Rules, plan: Plan, search: Search, node: Node, known: Array, state: State
) -> bool:
    """False only if the state is lost. `known` keeps the verdicts, until the budget is spent."""
    path, depth = search.path, 0
    while True:
        anchors, loose, out = state
        entry = known[_slot_of(known, anchors, out)]
        if not anchors or (entry.anchors and not entry.lost):
            return True
        if not entry.anchors:
            if search.relaxed_size >= plan.relaxed:
                return True
            # Taken for won unless every move fails, which marks the whole of a winning path.
            entry.anchors, entry.out = anchors, out
            search.relaxed_size += 1
            step = path[depth]
            step.anchors, step.loose, step.out = state
            step.untried = anchors | loose & _wanted(out)
            depth += 1
        while True:
            if not depth:
                return False
            step = path[depth - 1]
            card = _best_untried(rules, node, step)
            if card >= 0:
                break
            known[_slot_of(known, step.anchors, step.out)].lost = True
            depth -= 1
        state = _settled(
            rules, node, _after(rules, node, (step.anchors, step.loose, step.out), card)
        )


@compiled
def _best_untried(rules: Rules, node: Node, step: Array) -> int:
    """Take the possible move that leaves the fewest cards in cells; -1 if there is none."""
    best, least, untried = -1, rules.cells + 1, step.untried
    while untried:
        card = lowest_of(untried)
        untried &= untried - 1
        anchors, loose, out = _after(rules, node, (step.anchors, step.loose, step.out), card)
        in_cells = _in_cells(rules, loose, anchors, COLUMNS - size_of(anchors))
        if out < 0 or in_cells > rules.cells:
            step.untried &= ~(1 << card)
        elif in_cells < least:
            best, least = card, in_cells
    if best >= 0:
        step.untried &= ~(1 << best)
    return best


@compiled
def _after(rules: Rules, node: Node, state: State, card: int) -> State:
    """Send the loose card home, or lift the anchor."""
    anchors, loose, out = state
    bit = 1 << card
    if loose & bit:
        return anchors, loose ^ bit, out ^ bit
    # Until the anchor has landed, its column takes no card.
    others, spare = anchors ^ bit, COLUMNS - size_of(anchors)
    if _in_cells(rules, loose, others, spare) > rules.cells:
        return _IMPOSSIBLE
    anchor, freed = _open_end(rules, node, node.under[card])
    if _in_cells(rules, loose | bit, others, spare) <= rules.cells:
        return others | anchor, loose | freed | bit, out
    if _wanted(out) & bit:
        return others | anchor, loose | freed, out ^ bit
    return _IMPOSSIBLE


@compiled
def _in_cells(rules: Rules, loose: int, anchors: int, spare: int) -> int:
    """The fewest loose cards that find no place on the anchors or in `spare` empty columns."""
    once, twice = _kinds(loose)
    anchored_once, anchored_twice = _kinds(anchors)
    # Of each kind, whether one card and whether both cards have a parent.
    one = both = 0
    while True:
        more = once & _children(anchored_once | one)
        more_both = twice & _children(anchored_twice | both | anchored_once & one)
        if more == one and more_both == both:
            break
        one, both = more, more_both
    left = once & ~one | twice & ~both
    left_twice = twice & ~one
    # The cards left form runs, and the empty columns take the longest.
    allowed = _KINGS if rules.kings_only else -1
    heads = left & ~_children(left) & allowed
    second_heads = left_twice & ~_children(left_twice) & allowed
    count = size_of(left) + size_of(left_twice)
    while spare and heads | second_heads:
        count -= min(spare, size_of(heads) + size_of(second_heads))
        heads, second_heads = _children(heads) & left, _children(second_heads) & left_twice
    return count


@compiled
def _settled(rules: Rules, node: Node, state: State) -> State:
    """After safe auto-play. Nothing but an Ace can lie on a safe card that is not buried."""
    anchors, loose, out = state
    while True:
        parents = _kinds(out)[0] << SUITS
        needed = (parents & _CLUBS) * 0b0110 | (parents >> 1 & _CLUBS) * 0b1001
        safe = _wanted(out) & (anchors | loose) & (~needed | _ACES_AND_TWOS)
        if not safe:
            return anchors, loose, out
        card = lowest_of(safe)
        if holds(anchors, card):
            anchor, freed = _open_end(rules, node, node.under[card])
            anchors, loose = anchors | anchor, loose | freed
        kept = ~(1 << card)
        anchors, loose, out = anchors & kept, loose & kept, out & kept


@inlined
def _state_of(rules: Rules, node: Node) -> State:
    anchors = loose = out = 0
    for card in range(CARDS):
        out |= (node.under[card] < AT_HOME) << card
    for cell in range(FIRST_COLUMN):
        loose |= 1 << node.top[cell] & out
    for column in range(FIRST_COLUMN, PLACES):
        anchor, freed = _open_end(rules, node, node.top[column])
        anchors, loose = anchors | anchor, loose | freed
    return anchors, loose, out


@compiled
def _open_end(rules: Rules, node: Node, card: int) -> tuple[int, int]:
    """The anchor and the loose cards of a column whose open card this is, each as a set."""
    loose = 0
    while card < FLOOR:
        base = node.under[card]
        opens = base >= FLOOR and (not rules.kings_only or rank_of(card) == KING)
        if not (opens or holds(rules.children[base], card)):
            return 1 << card, loose
        loose |= 1 << card
        card = base
    return 0, loose


@inlined
def _wanted(out: int) -> int:
    return out & ~(out << SUITS)


@inlined
def _kinds(cards: int) -> tuple[int, int]:
    """The kinds that the set holds at least once, and those that it holds twice."""
    first = cards & (_CLUBS | _DIAMONDS)
    second = cards >> 3 & _CLUBS | cards >> 1 & _DIAMONDS
    return first | second, first & second


@inlined
def _children(kinds: int) -> int:
    return (kinds & _CLUBS) >> 3 | (kinds & _DIAMONDS) >> 5


@inlined
def _slot_of(known: Array, anchors: int, out: int) -> int:
    """The slot that holds the state, or the empty one where it belongs."""
    mask = len(known) - 1
    mixed = anchors * _SCATTER + out
    slot: int = ((mixed ^ mixed >> 29) * _SCATTER >> 36) & mask
    while known[slot].anchors and (known[slot].anchors != anchors or known[slot].out != out):
        slot = (slot + 1) & mask
    return slot
