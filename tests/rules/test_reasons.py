import pytest

from freecell import solver
from freecell.deals import deal
from freecell.game import Game
from freecell.moves import COLUMNS, Area, Move
from freecell.reasons import Aim, reasons
from freecell.solver.tidy import without_round_trips
from freecell.variants import VARIANTS, AutoPlay
from tests.tables import table


def check(reason, line, tables):
    """`tables[0]` is before the move, so `tables[later + 1]` is when the reason says it happens."""
    before, after, (eve, then) = *tables[:2], tables[reason.later : reason.later + 2]
    card, *other = reason.cards or [None]
    move, awaited = line[0], line[reason.later]
    left = after.cards_at(move.source)
    if reason.aim.startswith("uncovers"):
        assert left[-1] == card != before.cards_at(move.source)[-1]
        assert all(table.cards_at(move.source) == left for table in tables[1 : reason.later + 1])
    if reason.aim.startswith("out"):
        assert after.cards_at(move.target) == (card,)
        assert all(card in table.cells for table in tables[1 : reason.later + 1])
    match reason.aim:
        case Aim.WINS:
            assert after.won
        case Aim.SENDS:
            assert all(after.is_home(each) and not before.is_home(each) for each in reason.cards)
        case Aim.EMPTIES | Aim.FREES:
            assert (reason.place, left) == (move.source, ())
            assert (reason.place.area is Area.CELL) == (reason.aim is Aim.FREES)
        case Aim.UNCOVERS_FOR_HOME | Aim.OUT_HOME | Aim.DIGS:
            assert (eve.is_home(card), then.is_home(card)) == (False, True)
            assert reason.aim is not Aim.DIGS or card in left[:-1]
        case Aim.UNCOVERS_A_BASE:
            assert awaited.target == move.source
            assert [eve.cards_at(awaited.source)[-awaited.count]] == other
        case Aim.UNCOVERS_TO_MOVE:
            assert then.locate(card)[0] != move.source
        case Aim.OUT_ONTO:
            assert any(column[-2:] == (*other, card) for column in then.columns)
        case Aim.OUT_TO_EMPTY:
            assert (card,) in then.columns


@pytest.mark.usefixtures("compiled")
def test_every_reason_is_what_then_happens():
    met = set()
    for variant in VARIANTS.values():
        for number, mode in enumerate([*AutoPlay, *AutoPlay], 2):
            game = Game.begin(deal(number, variant), mode)
            line = solver.solve(game.position, mode, short=True, width=20).moves
            for move in line:
                game = game.play(move, mode)
            tables = [step.position for step in game.steps]
            for made, move in enumerate(line):
                found = reasons(tables[made], line[made:], mode)
                assert found
                parks = move.target.area is Area.CELL and tables[made + 1].cards_at(move.target)
                assert found[-1].aim.startswith("out") == bool(parks)
                for reason in found:
                    check(reason, line[made:], tables[made:])
                    met.add(reason.aim)
    assert met == set(Aim)


def test_a_card_is_not_said_to_be_uncovered_for_the_one_that_covered_it():
    position = table("KC QH", "KS", "KD KH QS JH", home=(12, 12, 10, 11))
    away, back = Move(COLUMNS[0], COLUMNS[1]), Move(COLUMNS[1], COLUMNS[0])
    line = (away, back, *solver.solve(position, AutoPlay.OFF).moves)
    assert reasons(position, line, AutoPlay.OFF) == []
    assert without_round_trips(position, AutoPlay.OFF, line) == line[2:]
