"""Freecell Solver's moves in words, which count stacks and cells from 0."""

import re

from freecell.formats.solutions.standard import EXPLICIT
from freecell.formats.solutions.written_moves import MoveNotation, WrittenMove
from freecell.moves import CELLS, COLUMNS, HOME, Place
from freecell.notation import Intent

_PLACES: dict[str, Place] = {
    **{f"stack {place.slot}": place for place in COLUMNS},
    **{f"freecell {place.slot}": place for place in CELLS},
    "the foundations": HOME,
}
_PLACE = r"((?:stack|freecell) [0-9]{1,2}|the foundations)\b"
_MOVE = re.compile(
    rf"move (?:a card|([0-9]{{1,2}}) cards?) from {_PLACE} to {_PLACE}\.?", re.IGNORECASE
)


def _meaning(line: int, match: re.Match[str]) -> WrittenMove:
    source, target = _PLACES.get(match[2].lower()), _PLACES.get(match[3].lower())
    intent = Intent(source, target, int(match[1] or 1)) if source and target else None
    return WrittenMove(line, match[0], intent)


NOTATION = MoveNotation(_MOVE, _meaning, (EXPLICIT,), by_suit=True)
