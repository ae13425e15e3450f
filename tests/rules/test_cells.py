"""Games with fewer than four cells."""

import heapq

import pytest

from freecell import AutoPlay, FreeCellError, Move, Variant, deal, legal_moves
from freecell.cards import Card
from freecell.moves import CELLS, COLUMNS
from freecell.rules import apply_move, is_stuck, limit_onto
from freecell.variants import FORECELL, FREECELL
from tests.rules.playing import BLOCKED, after, refusal
from tests.tables import cards, table

fewer = pytest.mark.parametrize("cells", range(4))


@fewer
def test_the_deal_is_the_same_with_fewer_cells(cells):
    position = deal(617, FREECELL.with_cells(cells))
    assert (position.columns, position.cells) == (deal(617).columns, (None,) * cells)
    assert position == deal(617).with_cells(cells)


@fewer
def test_an_absent_cell_is_neither_offered_nor_taken(cells):
    position = deal(1, FREECELL.with_cells(cells))
    targets = {move.target for move in legal_moves(position)}
    assert targets & {*CELLS} == {*CELLS[:cells]}
    for text in f"1 c{cells + 1}", f"c{cells + 1} 1":
        assert refusal(position, text).code == "cell_absent"


def single_cards_reach(position, goal, movable):
    """Whether moving those cards, one at a time, leads to the goal."""
    seen, waiting = {position}, [(0, 0, position)]
    while waiting and goal not in seen:
        current = heapq.heappop(waiting)[-1]
        for move in legal_moves(current):
            single = move.count == 1 and current.cards_at(move.source)[-1] in movable
            if single and (result := apply_move(current, move)) not in seen:
                seen.add(result)
                heapq.heappush(waiting, (-len(result.columns[1]), len(seen), result))
    return goal in seen


@pytest.mark.parametrize(("cells", "spare", "limit"), [(0, 0, 1), (0, 1, 2), (1, 0, 2), (2, 0, 3)])
def test_the_run_limit_is_what_single_cards_can_do(cells, spare, limit):
    others = ["KC KD KH", "2C 2D 2H", "3C 3D KS", "4C 4D 2S", "5C 5D 4H", "6C 6D 4S"][spare:]
    for count in limit, limit + 1:
        run = " ".join(["JH", "TS", "9H", "8S", "7H"][:count])
        position = table(f"6H {run}", "6S QS", *others).with_cells(cells)
        goal = table("6H", f"6S QS {run}", *others).with_cells(cells)
        assert limit_onto(position, COLUMNS[1]) == limit
        allowed = Move(COLUMNS[0], COLUMNS[1], count) in legal_moves(position)
        assert allowed == single_cards_reach(position, goal, cards(run)) == (count == limit)


def test_without_cells_a_blocked_table_is_stuck():
    position = table("9C 9D", "JC JD", *BLOCKED)
    assert not is_stuck(position.with_cells(1))
    assert is_stuck(position.with_cells(0))


def test_cards_in_cells_move_only_if_their_cell_goes():
    position, card = after(deal(1), "3 c3"), Card.parse("2H")
    assert position.with_cells(3).cells == (None, None, card)
    assert position.with_cells(2).cells == (card, None)
    assert position.with_cells(1).with_cells(4).cells == (card, None, None, None)


@pytest.mark.parametrize(
    ("position", "cells", "code"),
    [
        (after(deal(1), "3 c3"), 0, "cells_in_use"),
        (deal(1), 5, "cells_range"),
        (deal(1), -1, "cells_range"),
        (deal(1, FORECELL), 3, "fixed_cells"),
    ],
)
def test_impossible_numbers_of_cells_are_refused(position, cells, code):
    with pytest.raises(FreeCellError) as caught:
        position.with_cells(cells)
    assert caught.value.code == code


@fewer
def test_dealing_to_fewer_cells_deals_every_card(cells):
    position = deal(1, Variant("new", "New", AutoPlay.SAFE, deals_to_cells=True, cells=cells))
    assert (len(position.cells), sum(map(len, position.columns))) == (cells, 52 - cells)
    assert all(position.cells)
