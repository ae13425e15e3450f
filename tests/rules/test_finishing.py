import pytest

from freecell.finishing import can_finish, shortest_finish, steps_home
from freecell.game import position_after, wins
from freecell.moves import HOME
from freecell.rules import legal_moves
from freecell.variants import VARIANTS, AutoPlay
from tests.tables import endgame, table


def fewest(position, mode, *, then_any=False):
    """By trying every order of moves home; None if no order wins."""
    if position.won:
        return 0
    if then_any and any(position_after(position, m, mode).won for m in legal_moves(position)):
        return 1
    moves = (move for move in legal_moves(position) if move.target == HOME)
    lengths = (
        fewest(position_after(position, move, mode), mode, then_any=then_any) for move in moves
    )
    return min((length + 1 for length in lengths if length is not None), default=None)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("mode", AutoPlay)
def test_it_agrees_with_trying_every_order(variant, mode):
    found = set()
    for seed in range(60):
        position = endgame(seed, variant, 7 if mode is AutoPlay.OFF else 11, columns=4, cells=1)
        line = shortest_finish(position, mode)
        assert (len(line) or None) == (
            fewest(position, mode) and fewest(position, mode, then_any=True)
        )
        assert can_finish(position, mode) == bool(line) == wins(position, line, mode)
        found.add(bool(line))
    assert found == {True, False}


def test_the_order_that_lets_auto_play_do_most_is_taken():
    position = table(
        "KH QH JH", "KD QD JD TD 9D", "KC QC JC TC 9C TS", "KS QS JS", home=(8, 8, 10, 9)
    )
    assert len(steps_home(position, AutoPlay.SAFE)) == 1


def test_one_move_aside_is_taken_where_two_home_would_do():
    columns = ("KS QH JC TH 9C", "TD 7H 9S", "KH QC JH TS 9H 8C", "8H", "KD", "TC 9D 8S", "")
    position = table(*columns, "KC QD JS", cells="JD QS", home=(7, 8, 6, 7))
    assert fewest(position, AutoPlay.SAFE) == 2
    assert len(shortest_finish(position, AutoPlay.SAFE)) == 1
