"""The kernel's nodes, read back and compared with what the readable rules do."""

import pytest

from freecell import AutoPlay, Move, deal, legal_moves
from freecell.cards import DECK
from freecell.game import play
from freecell.moves import HOME, SOURCES
from freecell.solver import engine, stages
from freecell.solver.engine import Memory, Stage
from freecell.solver.kernel import layout
from freecell.solver.weights import TUNINGS
from tests.solver.games import endgame, every_game
from tests.tables import random_game

WEIGHTS = TUNINGS["freecell"].first
PLACES = (*SOURCES, HOME)

both_modes = pytest.mark.parametrize("mode", [AutoPlay.SAFE, AutoPlay.EAGER])


def positions(variant, mode, count):
    """Mid-games, mid-games with automatic moves pending, and endgames with room for long runs."""
    for seed in range(1, count + 1):
        yield random_game(seed, variant, mode, moves=seed).position
        yield random_game(seed, variant, AutoPlay.OFF, moves=seed % 9).position
        yield endgame(seed, variant, left=8 + seed, columns=3 + seed % 6, cells=seed % 5)


def stored_nodes(position, mode, stage):
    memory = Memory(stage.nodes, beam=False)
    return memory.nodes[: memory.run(position, mode is AutoPlay.EAGER, stage).nodes]


def layout_of_node(node):
    under, piles = node["under"].tolist(), []
    for card in node["top"].tolist():
        pile = ()
        while card < layout.FLOOR:
            pile, card = (DECK[card], *pile), under[card]
        piles.append(pile)
    return tuple(piles), tuple(node["home"].tolist())


def layout_of(position):
    heights = (*map(len, position.foundations), 0, 0)[:4]
    return tuple(map(position.cards_at, SOURCES)), heights


def unordered(table):
    piles, heights = table
    return tuple(sorted(piles[:4])), tuple(sorted(piles[4:])), heights


def move_of(node):
    return Move(PLACES[node["source"]], PLACES[node["target"]], int(node["count"]))


@every_game
@both_modes
def test_an_ordered_search_has_the_same_successors(variant, mode):
    for position in positions(variant, mode, 24):
        nodes = stored_nodes(position, mode, Stage(WEIGHTS, 400, ordered=True))
        expected = {layout_of(play(position, m, mode).position) for m in legal_moves(position)}
        children = [layout_of_node(node) for node in nodes[nodes["parent"] == 0]]
        assert sorted(children) == sorted(expected)


@every_game
@both_modes
def test_each_stored_node_follows_from_its_parent(variant, mode):
    for position in positions(variant, mode, 10):
        known = [position]
        for node in stored_nodes(position, mode, Stage(WEIGHTS, 120))[1:]:
            known.append(play(known[node["parent"]], move_of(node), mode).position)
            assert layout_of_node(node) == layout_of(known[-1])
        assert len({unordered(layout_of(each)) for each in known}) == len(known)


@every_game
def test_an_unordered_search_leaves_out_only_reorderings(variant):
    """With `any_order` the kernel makes no automatic move, so its first moves are bare ones."""
    for position in positions(variant, AutoPlay.SAFE, 24):
        nodes = stored_nodes(position, AutoPlay.EAGER, Stage(WEIGHTS, 400, any_order=True))
        afters = [play(position, move, AutoPlay.OFF).position for move in legal_moves(position)]
        expected = {unordered(layout_of(after)) for after in [position, *afters]}
        assert {unordered(layout_of_node(node)) for node in nodes[nodes["parent"] <= 0]} == expected


def test_equal_digests_do_not_merge_positions(monkeypatch):
    stage, position = Stage(WEIGHTS, 1500), deal(11982)
    expected = stored_nodes(position, AutoPlay.SAFE, stage)
    saltless = engine.encode_rules(position.variant, False, False, False).copy()
    saltless["salt"] = 0
    monkeypatch.setattr(engine, "encode_rules", lambda *_: saltless)
    nodes = stored_nodes(position, AutoPlay.SAFE, stage)
    assert not nodes["digest"].any()
    assert nodes["under"].tolist() == expected["under"].tolist()


def test_the_largest_search_fits_in_64_mib():
    tuning = TUNINGS["freecell"]
    largest = stages.large_proof, stages.large_guided_proof
    for stage in (
        stages.varied_beam(tuning, 9999, 99, guided=True),
        *(each(tuning) for each in largest),
    ):
        memory = Memory(stage.nodes, beam=stage.width > 0)
        arrays = *vars(memory).values(), engine.relaxed_table(stage)
        assert sum(array.nbytes for array in arrays) <= 64 * 2**20
