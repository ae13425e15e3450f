"""A pasted or attached text, read as a game."""

import re
from dataclasses import dataclass

from freecell.deals import deal
from freecell.formats.boards import read_board
from freecell.formats.errors import FormatError
from freecell.formats.layout import has_board, is_comment, lay_out, unflatten
from freecell.formats.solutions import EXPLICIT_MARK, Dialect, replay
from freecell.formats.text import Line, split_lines
from freecell.formats.titles import find_deal, named_variant
from freecell.game import Game
from freecell.variants import HALFCELL, Variant

_SOLVER_BANNER = "-=-=-=-=-=-=-=-=-=-=-=-"
_SOLVER_TALK = re.compile(
    _SOLVER_BANNER
    + r"|This game is solveable\.|I could not solve this game\.|Iterations count exceeded\."
    + r"|Total number of states checked is [0-9]+\.|This scan generated [0-9]+ states\.",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Imported:
    """`deal` is None for a board, and `dialect` is None where there were no moves."""

    game: Game
    deal: int | None
    dialect: Dialect | None


def read(text: str, variant: Variant, *, max_moves: int = 5000) -> Imported:
    """Read a board or a deal number, and any moves after it; raise FormatError.

    The game is `variant` unless the text names another.
    """
    lines = split_lines(text)
    marked = any(EXPLICIT_MARK in line.text.lower() for line in lines)
    explicit = marked or _SOLVER_BANNER in text
    lines = unflatten(_without_solver_talk(lines))
    comments = [line for line in lines if is_comment(line)]
    body = [line for line in lines if not is_comment(line)]
    number = None
    if has_board(body):
        title, headers, columns, moves = lay_out(body, expect_moves=explicit)
        if not headers and not columns:
            raise FormatError("no_game")
        if any(header.kind == "twins" for header in headers):
            variant = HALFCELL
        start = read_board(headers, columns, named_variant(title + comments) or variant)
    else:
        number, title, moves = find_deal(lines)
        start = deal(number, named_variant(title + comments) or variant)
        moves = [line for line in moves if not is_comment(line)]
    game, dialect = replay(start, moves, explicit=explicit, max_moves=max_moves)
    return Imported(game, number, dialect)


def _without_solver_talk(lines: list[Line]) -> list[Line]:
    return [
        Line(line.number, part.strip())
        for line in lines
        for part in _SOLVER_TALK.split(line.text)
        if part.strip() or not line.text
    ]
