"""Standard notation: `3a 32 5h`, with Freecell Solver's counts, as in `26v4`."""

import re

from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    IntoEmpty,
    MoveNotation,
    WrittenMove,
    WrittenSolution,
)
from freecell.formats.text import Line, is_card
from freecell.moves import CELLS, COLUMNS, HOME, Area, Place
from freecell.notation import Intent
from freecell.variants import AutoPlay

PLACES = dict(zip("12345678abcdh", (*COLUMNS, *CELLS, HOME), strict=True))
CATALOGUE = Convention(Dialect.CATALOGUE, AutoPlay.SAFE, IntoEmpty.CELLS_PLUS_ONE)
EXPLICIT = Convention(Dialect.EXPLICIT)

_TARGETS: dict[str, Place | Area] = {**PLACES, "f": HOME, "r": Area.CELL}
# Only a column gives a count, and only a column takes `r`: "cave" and "Dr" are words.
_MOVE = re.compile(
    r"""(?![a-d](?:r|.v))
        ([1-8a-d]) (?:->?|[>→])? ([1-8a-dhfr]) (?:v([0-9a-f]{1,2}))? \.? (?![^\s,;|"'\]])""",
    re.IGNORECASE | re.VERBOSE,
)
_PACKED = re.compile(r"[1-8][1-8a-dhr](?:[1-8a-d][1-8a-dhr])+", re.IGNORECASE)
_MISTYPED = re.compile(
    r"[0-9]\w?|[a-z][0-9]|[1-8a-d][1-8a-dh]v[0-9]*|[1-8][a-dhr]\S+(?<!3rd)|[1-8]{2}[1-8a-dhr]{6}\S*",
    re.IGNORECASE,
)


def is_move(word: str) -> bool:
    return _MOVE.fullmatch(word) is not None


def is_packed(word: str) -> bool:
    """Whether the word is several moves with no spaces between them."""
    return _PACKED.fullmatch(word) is not None


def is_only_move(word: str) -> bool:
    """`5c` and `ah` are cards as well."""
    return (is_move(word) or is_packed(word)) and not is_card(word)


def count_only_cards(line: Line) -> int:
    return sum(is_card(word) and not is_move(word) for word in line.words)


def resembles_move(word: str) -> bool:
    """Whether to refuse the word if it is no move, where a name would be passed over."""
    initials = word.isalpha() and word.lower().endswith("f")
    return (is_move(word) and not initials) or _MISTYPED.fullmatch(word) is not None


def meaning(line: int, match: re.Match[str]) -> WrittenMove:
    count = int(match[3], 16) if match[3] else None
    return WrittenMove(
        line, match[0], Intent(PLACES[match[1].lower()], _TARGETS[match[2].lower()], count)
    )


NOTATION = MoveNotation(_MOVE, meaning, (CATALOGUE, EXPLICIT))


def recognise(lines: list[Line], *, explicit: bool) -> WrittenSolution:
    """The last notation to be asked, so it takes any text."""
    solution = NOTATION.read(lines)
    if explicit:
        return solution._replace(conventions=(EXPLICIT,))
    if any(move.intent and move.intent.count for move in solution.moves):
        return solution._replace(conventions=(EXPLICIT, CATALOGUE))
    return solution
