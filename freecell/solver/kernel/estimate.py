"""How far from a win a position looks. `layout.Weights` describes the features."""

from freecell.solver.kernel.choices import takeable_cards
from freecell.solver.kernel.jit import compiled, inlined, lowest_of, size_of
from freecell.solver.kernel.layout import (
    CARDS,
    CELLS,
    COLUMNS,
    EVERY_COLUMN,
    FIRST_COLUMN,
    FLOOR,
    PLACES,
    SCORED_NODES,
    SUITS,
    Array,
    Node,
    Plan,
    Rules,
    Search,
)
from freecell.solver.kernel.table import (
    KING,
    cards_home,
    count_empty,
    empty_cells,
    holds,
    open_cards,
    rank_of,
    wanted,
)


@compiled
def recall_columns(rules: Rules, plan: Plan, search: Search, node: Node, index: int) -> None:
    """Have the node's column scores at hand for its children."""
    search.parent_row = index
    if index >= SCORED_NODES:
        search.parent_row = SCORED_NODES + 1
        _score_columns(rules, plan, node, EVERY_COLUMN, search.column_scores[search.parent_row])


@compiled
def estimate(rules: Rules, plan: Plan, search: Search, node: Node, index: int) -> int:
    """The position's score. Only the columns that have changed are scored afresh."""
    scores = search.column_scores[min(index, SCORED_NODES)]
    for column in range(COLUMNS):
        scores[column] = search.column_scores[search.parent_row, column]
    _score_columns(rules, plan, node, node.changed & EVERY_COLUMN, scores)
    score: int = _foundations_score(rules, plan, node) + _space_score(rules, plan, node)
    score += plan.unplayable * size_of(open_cards(node) & ~takeable_cards(rules, node))
    for column in range(COLUMNS):
        score += scores[column]
    return int(score)


@inlined
def _score_columns(rules: Rules, plan: Plan, node: Node, columns: int, scores: Array) -> None:
    upcoming = wanted(rules, node, 0), wanted(rules, node, 1), wanted(rules, node, 2)
    while columns:
        column = lowest_of(columns)
        scores[column] = _column_score(rules, plan, node, column, upcoming)
        columns &= columns - 1


@inlined
def _foundations_score(rules: Rules, plan: Plan, node: Node) -> int:
    tallest = shortest = node.home[0]
    for pile in range(1, 2 if rules.twin_foundations else SUITS):
        tallest, shortest = max(tallest, node.home[pile]), min(shortest, node.home[pile])
    score: int = plan.card_out * (CARDS - cards_home(node)) + plan.spread * (tallest - shortest)
    return score


@inlined
def _space_score(rules: Rules, plan: Plan, node: Node) -> int:
    cells, columns = empty_cells(rules, node), count_empty(node, FIRST_COLUMN, PLACES)
    ranks = 0
    for cell in range(CELLS):
        ranks += rank_of(node.top[cell]) * (node.top[cell] < FLOOR)
    score: int = (
        plan.cell_used * (rules.cells - cells)
        + plan.cell_rank * ranks
        + plan.no_column * (columns == 0)
        + plan.one_space * (cells + columns == 1)
        + plan.no_space * (cells + columns == 0)
    )
    return score


@inlined
def _column_score(
    rules: Rules, plan: Plan, node: Node, column: int, upcoming: tuple[int, int, int]
) -> int:
    """One pass from the open card down, gathering sets of the cards passed."""
    card = node.top[FIRST_COLUMN + column]
    if card >= FLOOR:
        return 0
    first, second, third = upcoming
    above = heads = blockers = own_blockers = parent_blockers = 0
    score: int = plan.column_used
    while True:
        blockers |= above & rules.higher[card]
        own_blockers |= above & rules.later[card]
        parent_blockers |= heads & rules.children[card]
        score += size_of(above) * (
            plan.cover_next * holds(first, card)
            + plan.cover_second * holds(second, card)
            + plan.cover_third * holds(third, card)
        )
        score += plan.cover_head * size_of(heads) * holds(first | second | third, card)
        base = node.under[card]
        if base >= FLOOR:
            break
        above |= 1 << card
        heads |= (1 << card) & ~rules.children[base]
        card = base
    score += (
        plan.low_base * (KING - rank_of(card))
        + plan.head * size_of(heads)
        + plan.blocker * size_of(blockers)
        + plan.blocking_head * size_of(blockers & heads)
        + plan.own_blocker * size_of(own_blockers)
        + plan.own_blocking_head * size_of(own_blockers & heads)
        + plan.parent_blocker * size_of(parent_blockers)
    )
    return int(score)
