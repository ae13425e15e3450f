"""This program's own moves, as `solve` prints them: `m 3 c1, 3 2, 2 6 x2, 8 f`."""

import re

from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    IntoEmpty,
    MoveNotation,
    WrittenMove,
)
from freecell.moves import PLACES_BY_NAME
from freecell.notation import Intent
from freecell.variants import AutoPlay

_MOVE = re.compile(
    r"(?:(?<!\S)m +|(?<=, ))([1-8]|c[1-4]) ([1-8]|c[1-4]|f)(?: x([0-9]{1,2}))?(?=\s*(?:,|$|m ))",
    re.IGNORECASE,
)


def _meaning(line: int, match: re.Match[str]) -> WrittenMove:
    source, target = (PLACES_BY_NAME[name.lower()] for name in match.group(1, 2))
    return WrittenMove(line, match[0], Intent(source, target, int(match[3]) if match[3] else None))


NOTATION = MoveNotation(
    _MOVE,
    _meaning,
    tuple(
        Convention(Dialect.TYPED, mode, IntoEmpty.ALL_THAT_CAN, mode is AutoPlay.EAGER)
        for mode in AutoPlay
    ),
)
