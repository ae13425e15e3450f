"""The rules that the solver is tested under."""

from dataclasses import replace

import pytest

from freecell import VARIANTS, Variant
from freecell.variants import BAKERS, FREECELL, HALFCELL
from tests import tables

FEWER_CELLS = [
    *map(FREECELL.with_cells, (0, 1, 3)),
    HALFCELL.with_cells(2),
    BAKERS.with_cells(1),
]
MIXED = [
    Variant("twin_suit", "", twin_foundations=True, builds_in_suit=True),
    Variant("twin_kings", "", twin_foundations=True, kings_only=True, cells=2),
    Variant("suit_kings", "", builds_in_suit=True, kings_only=True, deals_to_cells=True, cells=3),
]


def _each(*variants):
    return pytest.mark.parametrize("variant", variants, ids=lambda game: f"{game.key}{game.cells}")


named_games = _each(*VARIANTS.values())
every_game = _each(*VARIANTS.values(), *FEWER_CELLS, *MIXED)


def endgame(seed, variant, left, columns, cells):
    """`tables.endgame`, with no more cells than the game has."""
    position = tables.endgame(seed, variant, left, columns, min(cells, variant.cells))
    return replace(position, cells=position.cells[: variant.cells])
