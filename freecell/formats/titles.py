"""What the words around a game say: its variant, its deal number, the moves beside them."""

import re
from collections.abc import Iterable

from freecell.deals import LAST_DEAL
from freecell.formats.errors import FormatError
from freecell.formats.solutions import resembles_move
from freecell.formats.text import Line
from freecell.variants import VARIANTS, Variant

# Each group is named after a variant's key.
_GAME = re.compile(
    r"""\b(?:(?P<freecell>free[ -]?cell(?![ -](?:solver|bot)))
          | (?P<halfcell>half[ -]?cell)
          | (?P<forecell>fore[ -]?cell)
          | (?P<bakers>baker['’]?s(?:[ _]?game)?))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?!\w|[./-][0-9])[:.]?"
# The surest first: a title may hold a year or a count as well.
_DEAL_PATTERNS = (
    re.compile(r"#\s?" + _NUMBER),
    re.compile(r"(?:game|deal|cell|baker['’]?s|\bno\.?|number):?\s+" + _NUMBER, re.IGNORECASE),
    re.compile("^" + _NUMBER),
)
_UNDERLINES = "-=_*~"
_PROSE = re.compile(r"[^\W\d_]{3}")


def named_variant(lines: Iterable[Line]) -> Variant | None:
    """The first game that the lines name."""
    for line in lines:
        if match := _GAME.search(line.text):
            return VARIANTS[str(match.lastgroup)]
    return None


def is_prose(line: Line) -> bool:
    return _PROSE.search(line.text) is not None


def find_deal(lines: list[Line]) -> tuple[int, list[Line], list[Line]]:
    """The deal number, the lines of the title that holds it, and the lines of moves."""
    for pattern in _DEAL_PATTERNS:
        for index, line in enumerate(lines):
            if match := pattern.search(line.text):
                beside = _moves_beside(Line(line.number, line.text[match.end() :]))
                below = lines[index + 1 :]
                end = 0 if beside else _title_length(below)
                title = [*lines[: index + 1], *below[:end]]
                return _deal_number(match[1], line), title, beside + below[end:]
            if _holds_moves(line) and not is_prose(line):
                break
    raise FormatError("no_game")


def _deal_number(digits: str, line: Line) -> int:
    digits = digits.replace(",", "").lstrip("0")
    if not digits or len(digits) > len(str(LAST_DEAL)) or int(digits) > LAST_DEAL:
        raise FormatError("no_such_deal", line=line.number, last=LAST_DEAL)
    return int(digits)


def _moves_beside(rest: Line) -> list[Line]:
    """The moves after the number and the solver's name, if the title's line has any."""
    if not _holds_moves(rest):
        return []
    words = rest.words
    first = next(index for index, word in enumerate(words) if resembles_move(word))
    return [Line(rest.number, " ".join(words[first:]))]


def _holds_moves(line: Line) -> bool:
    """One lookalike in the midst of a sentence, as in "won in 45 moves", is not a move."""
    likeness = [resembles_move(word) for word in line.words]
    return any(likeness) and (sum(likeness) > 1 or likeness[0] or likeness[-1])


def _title_length(lines: list[Line]) -> int:
    for index, line in enumerate(lines):
        if line.text.strip(_UNDERLINES) and (_holds_moves(line) or not is_prose(line)):
            return index
    return len(lines)
