"""Standard notation: `3a 32 5h`, with Freecell Solver's counts, as in `26v4`.

It may be packed, with no spaces, as in `617:4r462r27`, where `r` is the first empty cell.
"""

import re

from freecell.cards import DECK
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    IntoEmpty,
    MoveNotation,
    WrittenMove,
    WrittenSolution,
)
from freecell.formats.text import WORD, Line, is_card
from freecell.moves import CELLS, COLUMNS, HOME, Area, Place
from freecell.notation import Intent
from freecell.variants import AutoPlay

PLACES = dict(zip("12345678abcdh", (*COLUMNS, *CELLS, HOME), strict=True))
CATALOGUE = Convention(Dialect.CATALOGUE, AutoPlay.SAFE, IntoEmpty.CELLS_PLUS_ONE)
EXPLICIT = Convention(Dialect.EXPLICIT)

_TARGETS: dict[str, Place | Area] = {**PLACES, "f": HOME, "r": Area.CELL}
# A move from a cell has no count and no `r`, or the words "cave" and "Dr" would be moves.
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

# A deal's number and its packed moves: at the start of a line, in a link, or anywhere if they
# are too long or have too many letters to be a time of day.
PACKED_WITH_DEAL = re.compile(
    r"(?:^\s*#?|(?<!\S)\S*[?&]deal=|(?<!\S)#?(?=[0-9]+:(?:[0-9]{6}|[0-9]*[a-dhr](?!m\b))))"
    r"([0-9]+):([1-8][0-9a-z]+)(?![:0-9a-z])",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r"(?:[1-8a-d][1-8a-dhr]){2}\w*", re.IGNORECASE)
_PAIR = re.compile(r"..?")
_FIRST_CELL = re.compile(r"[1-8]r", re.IGNORECASE)


def is_move(word: str) -> bool:
    return _MOVE.fullmatch(word) is not None


def is_packed(word: str) -> bool:
    """Whether the word is several moves with no spaces between them."""
    return _PACKED.fullmatch(word) is not None


def is_only_move(word: str) -> bool:
    """Whether the word is a move and cannot be a card, as `5c` and `ah` can."""
    return (is_move(word) or is_packed(word)) and not is_card(word)


def count_only_cards(line: Line) -> int:
    """How many words are cards and cannot be moves."""
    return sum(is_card(word) and not is_move(word) for word in line.words)


def resembles_move(word: str) -> bool:
    """Whether the word is a move or a mistyped one, and so must not pass for part of a title."""
    initials = word.isalpha() and word.lower().endswith("f")
    return (is_move(word) and not initials) or _MISTYPED.fullmatch(word) is not None


def _meaning(line: int, match: re.Match[str]) -> WrittenMove:
    count = int(match[3], 16) if match[3] else None
    return WrittenMove(
        line, match[0], Intent(PLACES[match[1].lower()], _TARGETS[match[2].lower()], count)
    )


NOTATION = MoveNotation(_MOVE, _meaning, (CATALOGUE, EXPLICIT))


def read_standard(lines: list[Line], *, explicit: bool) -> WrittenSolution:
    """Takes any text, spaced or packed. `explicit`: the text says that every move is written."""
    if any(_is_packed_notation(word) for line in lines for word in line.words):
        return _read_packed(lines)
    solution = NOTATION.read(lines)
    if explicit:
        return solution._replace(conventions=(EXPLICIT,))
    if any(move.intent and move.intent.count for move in solution.moves):
        return solution._replace(conventions=(EXPLICIT, CATALOGUE))
    return solution


def _read_packed(lines: list[Line]) -> WrittenSolution:
    solution = NOTATION.read([Line(line.number, WORD.sub(_spaced, line.raw)) for line in lines])
    targets = [move.intent.target for move in solution.moves if move.intent]
    if any(isinstance(target, Place) and target.area is Area.CELL for target in targets):
        # Packed notation writes `r` for any cell. Moves that name a cell only lack spaces.
        return solution
    conventions = tuple(
        Convention(Dialect.PACKED, mode, IntoEmpty.ALL_THAT_CAN, at_deal, cells_close_up=True)
        for at_deal in (True, False)
        for mode in _likely_modes(targets.count(HOME))
        if at_deal or mode is AutoPlay.SAFE
    )
    return solution._replace(conventions=conventions + solution.conventions, by_suit=True)


def _is_packed_notation(word: str) -> bool:
    return bool(
        _FIRST_CELL.fullmatch(word) or (word[0].isdigit() and _RUN_TOGETHER.fullmatch(word))
    )


def _spaced(word: re.Match[str]) -> str:
    return " ".join(_PAIR.findall(word[0])) if _RUN_TOGETHER.fullmatch(word[0]) else word[0]


def _likely_modes(sent_home: int) -> tuple[AutoPlay, ...]:
    """The likeliest first. Written moves home number 0 with eager auto-play, and 52 with none."""
    if not sent_home:
        return AutoPlay.EAGER, AutoPlay.SAFE, AutoPlay.OFF
    if sent_home < len(DECK):
        return AutoPlay.SAFE, AutoPlay.OFF, AutoPlay.EAGER
    return AutoPlay.OFF, AutoPlay.SAFE, AutoPlay.EAGER
