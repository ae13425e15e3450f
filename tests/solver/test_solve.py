from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest

from freecell import VARIANTS, AutoPlay, Position, Variant, deal, format_move, parse_move
from freecell.cards import DECK
from freecell.game import opening, play, played_from
from freecell.likeness import likeness
from freecell.moves import CELLS, COLUMNS, HOME, Move
from freecell.position import empty_foundations
from freecell.rules import legal_moves
from freecell.solver import Solution, Verdict, shorter_win, solve, stages, strategy, ways_to
from freecell.solver.engine import Stage, search
from freecell.solver.tidy import with_first_empty_places, without_detours
from freecell.solver.weights import TUNINGS
from freecell.variants import FREECELL, HALFCELL
from tests.solver.brute import wins
from tests.tables import table

OFF, SAFE, EAGER = AutoPlay.OFF, AutoPlay.SAFE, AutoPlay.EAGER
WINNABLE, LOST, UNKNOWN = Verdict.WINNABLE, Verdict.LOST, Verdict.UNKNOWN


def start(number, variant=FREECELL, mode=SAFE):
    return opening(deal(number, variant), mode).position


@pytest.mark.parametrize(
    ("variant", "number", "mode", "verdict"),
    [
        *[(FREECELL, 11982, mode, LOST) for mode in AutoPlay],
        (FREECELL, 1941, SAFE, WINNABLE),
        (FREECELL, 1941, EAGER, LOST),
        (FREECELL, 98714, SAFE, WINNABLE),
        (FREECELL, 98714, EAGER, LOST),
        *[(HALFCELL, 140778, mode, LOST) for mode in AutoPlay],
        (HALFCELL, 306166, SAFE, WINNABLE),
        (HALFCELL, 306166, EAGER, LOST),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_known_deals(variant, number, mode, verdict):
    position = start(number, variant, mode)
    solution = solve(position, mode)
    assert solution.verdict is verdict
    assert wins(position, mode, solution.moves) if verdict is WINNABLE else not solution.moves


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("mode", AutoPlay)
def test_typing_the_hints_wins(variant, mode):
    position = start(2, variant, mode)
    line = solve(position, mode, short=True).moves
    assert len(line) < len(solve(position, mode).moves)
    for move in line:
        position = play(position, parse_move(position, format_move(position, move)), mode).position
    assert position.won


def test_short_lines_are_short():
    lengths = [len(solve(start(number), SAFE, short=True).moves) for number in range(1, 11)]
    assert 0 < min(lengths) <= sum(lengths) / len(lengths) <= 39


@pytest.mark.parametrize(("number", "best"), [(26576, 44), (19444, 33), (10692, 46), (31465, 50)])
def test_par_is_near_the_best_line_on_deals_that_are_full_of_dead_ends(number, best):
    assert best <= len(solve(start(number), SAFE, short=True).moves) <= 1.15 * best


@pytest.mark.parametrize(("number", "best"), [(360, 38), (282, 45), (513, 47)])
def test_par_is_near_the_best_line_where_the_usual_beam_dies(number, best):
    position = start(number, FREECELL.with_cells(1))
    assert best <= len(solve(position, SAFE, short=True).moves) <= 1.15 * best


def test_the_hardest_deal_has_a_par_that_a_person_could_play():
    assert 0 < len(solve(start(94717719), SAFE, short=True).moves) < 130


def test_a_beam_that_outlasts_its_rows_ends():
    beam = stages.varied_beam(TUNINGS["freecell"], 150, 160, guided=True)
    outcome = search(start(94717719), False, beam._replace(pool=2400, crowding=800, nodes=690_000))
    assert outcome.line is None or wins(start(94717719), SAFE, outcome.line)


@pytest.mark.parametrize("mode", AutoPlay)
def test_a_shorter_win_is_shorter_or_none(mode):
    position = start(2, mode=mode)
    longer = solve(position, mode).moves
    found = shorter_win(position, mode, 50, len(longer)).moves
    assert len(found) < len(longer)
    assert wins(position, mode, found)
    assert shorter_win(position, mode, 50, 10) == Solution(UNKNOWN)


@pytest.mark.parametrize("mode", AutoPlay)
@pytest.mark.parametrize("key", ["freecell", "halfcell"])
def test_the_ways_to_near_positions_are_the_shortest(key, mode):
    position = start(3, VARIANTS[key], mode)
    depths, level = {likeness(position): 0}, [position]
    goals = [position]
    for depth in (1, 2):
        reached = (play(each, move, mode).position for each in level for move in legal_moves(each))
        level = [each for each in reached if depths.setdefault(likeness(each), depth) == depth]
        goals += level[::9]
    ways = ways_to(position, mode, goals)
    assert [len(ways[n]) for n in range(len(goals))] == [depths[likeness(each)] for each in goals]
    for index, way in ways.items():
        assert likeness(played_from(position, way, mode).position) == likeness(goals[index])


def test_a_deep_line_matches_the_published_record():
    position = start(2, mode=EAGER)
    line = solve(position, EAGER, deep=True).moves
    assert wins(position, EAGER, line)
    assert len(line) == 21 <= len(solve(position, EAGER, short=True).moves)


@pytest.mark.parametrize("width", [1, 20])
def test_a_narrow_beam_shortens_the_line(width):
    positions = [start(number) for number in range(1, 11)]
    lines = [solve(position, SAFE, short=True, width=width).moves for position in positions]
    assert all(map(wins, positions, [SAFE] * 10, lines))
    assert sum(map(len, lines)) < sum(len(solve(position, SAFE).moves) for position in positions)


def test_a_detour_is_joined_into_one_move():
    position = table("QS KS", home=(13, 13, 13, 11))
    detour = Move(COLUMNS[0], CELLS[0]), Move(CELLS[0], COLUMNS[1])
    home = Move(COLUMNS[0], HOME), Move(COLUMNS[1], HOME)
    assert without_detours(position, OFF, detour + home) == (Move(COLUMNS[0], COLUMNS[1]), *home)


def uses_first_empty_places(position, mode, line):
    for move in line:
        if move.target in position.empty_cells[1:] + position.empty_columns[1:]:
            return False
        position = play(position, move, mode).position
    return position.won


@pytest.mark.parametrize("mode", AutoPlay)
def test_lines_use_the_first_empty_place(mode):
    for number in range(1, 11):
        position = start(number, mode=mode)
        assert uses_first_empty_places(position, mode, solve(position, mode).moves)


def test_an_ordered_search_is_tidied_to_use_them_too():
    position = start(2, mode=EAGER)
    line = search(position, True, Stage(TUNINGS["freecell"].third, 200_000, ordered=True)).line
    assert not uses_first_empty_places(position, EAGER, line)
    assert uses_first_empty_places(position, EAGER, with_first_empty_places(position, line))


@pytest.mark.parametrize("mode", AutoPlay)
def test_a_won_position_needs_no_move(mode):
    assert solve(table(home=(13, 13, 13, 13)), mode, short=True) == Solution(WINNABLE, ())


@pytest.mark.parametrize(("mode", "length"), [(OFF, 3), (SAFE, 1), (EAGER, 1)])
def test_pending_cards_wait_for_the_next_move(mode, length):
    position = table("KS QS", "KH", home=(13, 13, 12, 11))
    line = solve(position, mode, short=True).moves
    assert len(line) == length
    assert line[0].target == HOME
    assert wins(position, mode, line)


def test_a_column_may_hold_the_whole_deck():
    def stacked(cards):
        return Position(FREECELL, (cards, *[()] * 7), (None,) * 4, empty_foundations(FREECELL))

    assert len(solve(stacked(DECK[::-1]), SAFE, short=True).moves) == 1
    assert wins(stacked(DECK), SAFE, solve(stacked(DECK), SAFE).moves)


def test_quick_admits_what_it_cannot_tell():
    assert solve(start(1), SAFE, quick=True).verdict is WINNABLE
    assert solve(start(1941, mode=EAGER), EAGER, quick=True) == Solution(UNKNOWN)


def test_the_time_guard_gives_unknown(monkeypatch):
    monkeypatch.setattr(strategy, "_GUARD_SECONDS", -1)
    assert solve(start(1), SAFE) == Solution(UNKNOWN)


def test_a_line_that_does_not_win_is_never_returned(monkeypatch):
    cut_short = replace(solve(start(1), SAFE), moves=solve(start(1), SAFE).moves[:-1])
    monkeypatch.setattr(strategy, "find", lambda *_, **__: cut_short)
    with pytest.raises(AssertionError, match="does not win"):
        solve(start(1), SAFE)


def test_threads_get_the_same_answers():
    positions = [start(number) for number in (11982, *range(1, 150))]
    alone = [solve(position, SAFE) for position in positions]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda position: solve(position, SAFE), positions)) == alone


@pytest.mark.parametrize("flags", [*product([False, True], repeat=4)], ids=str)
def test_any_mix_of_rules_is_solved_without_weights_of_its_own(flags):
    variant = Variant("new", "New", SAFE, *flags)
    positions = (start(number, variant) for number in range(1, 40))
    position = next(each for each in positions if solve(each, SAFE, quick=True).moves)
    assert wins(position, SAFE, solve(position, SAFE).moves)
