"""From bytes as people save them to numbered lines."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import CARDS_BY_NAME, SUIT_LETTERS, SUIT_SYMBOLS
from freecell.formats.errors import FormatError
from freecell.moves import COLUMNS
from freecell.notation import plain

# Only files with a board for every move need more than `_MAX_PASTED`, which bounds the work.
MAX_BYTES = 256 * 1024
_MAX_PASTED = 64 * 1024
_MAX_LINES = 12_000
# Tables and lists put these between cards.
WORD = re.compile(r"""[^\s,;|"'\[\]]+""")

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Programs for the terminal colour their cards.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_FENCE_OR_QUOTE = re.compile(r"^\s*(?:`+|(?:>+|•)(?!\S))")
# As in `♥-4`, where the letter of the suit is usual.
_FOUNDATION_SYMBOL = re.compile(rf"(?<!\w)([{SUIT_SYMBOLS}])(?=-\w)")
_PROSE = re.compile(r"[^\W\d_]{3}")
_UNDERLINE = re.compile(r"(?!:)[-=_*~+|:\[\]\s\u2013\u2014\u2500-\u257f]+")
# What `decode` leaves of an accent, a curly apostrophe or a no-break space in an old encoding.
_UNREADABLE = "\ufffd"
_DOS_END_OF_FILE = "\x1a"


class Word(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class Line:
    """A line, or a part of one. `raw` keeps the spaces that align cards in rows."""

    number: int
    raw: str

    @cached_property
    def text(self) -> str:
        return self.raw.strip()

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(self.raw)

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.raw[start:end])


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32. A byte that is not valid there becomes U+FFFD."""
    return data.decode(json.detect_encoding(data), "replace")


def split_lines(text: str) -> list[Line]:
    """The lines without a terminal's colours, or Discord's code fences and quote marks.

    Blank ones stay, since they may be columns. A spreadsheet writes them as commas.
    Raises FormatError if the text is too large, or came from a binary file.
    """
    size = len(text.encode(errors="replace"))
    text = _COLOUR_CODE.sub("", text).rstrip(_DOS_END_OF_FILE).replace(_UNREADABLE, " ")
    if _CONTROL.search(text):
        raise FormatError("not_text")
    # Normalising can turn one character into eighteen, so the result is measured too.
    if size > MAX_BYTES or len(text := plain(text)) > MAX_BYTES:
        raise FormatError("too_large", limit=MAX_BYTES)
    text = _FOUNDATION_SYMBOL.sub(lambda top: SUIT_LETTERS[SUIT_SYMBOLS.index(top[1])], text)
    rows = [row if row.strip(" \t,;") else "" for row in _LINE_BREAK.split(text)]
    if not rows[-1].strip():
        rows.pop()
    return _counted(
        Line(number, bare)
        for number, row in enumerate(rows, 1)
        if (bare := _FENCE_OR_QUOTE.sub("", row).replace("`", " ")).strip()
        or ("`" not in row and not _in_long_gap(rows, number - 1))
    )


def _counted(lines: Iterable[Line]) -> list[Line]:
    """Each line costs far more time than a byte does, so lines have a limit of their own."""
    kept, filled = [], 0
    for line in lines:
        kept.append(line)
        filled += bool(line.text)
        if filled > _MAX_LINES:
            raise FormatError("too_many_lines", limit=_MAX_LINES)
    return kept


def _in_long_gap(rows: list[str], index: int) -> bool:
    """More blank lines than there are columns mean nothing, and would only cost time."""
    return index >= len(COLUMNS) and not "".join(rows[index - len(COLUMNS) : index]).strip()


def check_pasted_size(lines: list[Line]) -> None:
    if sum(len(line.raw) + 1 for line in lines) > _MAX_PASTED + 1:
        raise FormatError("too_large", limit=_MAX_PASTED)


def blanked(pattern: re.Pattern[str], text: str, filler: str = " ") -> str:
    """The text with each match overwritten, so that offsets stay the same."""
    return pattern.sub(lambda match: filler * len(match[0]), text)


def split_at(lines: list[Line], index: int, offset: int) -> tuple[list[Line], list[Line]]:
    """All that lies before a point in one of the lines, and all from there on."""
    line = lines[index]
    return [*lines[:index], line.part(0, offset)], [line.part(offset), *lines[index + 1 :]]


def cut_before(lines: list[Line], pattern: re.Pattern[str]) -> list[Line]:
    """Start a line at each match, which restores the breaks that a slash command loses."""
    return _counted(
        part
        for line in lines
        for part in _cut(line, map(re.Match.start, pattern.finditer(line.raw)))
    )


def cut_around(lines: list[Line], pattern: re.Pattern[str]) -> list[Line]:
    """Give each match a line of its own."""
    return _counted(
        part
        for line in lines
        for part in _cut(
            line, (end for match in pattern.finditer(line.raw) for end in match.span())
        )
    )


def _cut(line: Line, offsets: Iterable[int]) -> list[Line]:
    inner = [offset for offset in offsets if offset]
    if not inner:
        return [line]
    parts = (line.part(start, end) for start, end in pairwise([0, *inner, len(line.raw)]))
    return [part for part in parts if part.text]


def is_card(word: str) -> bool:
    return word.upper() in CARDS_BY_NAME


def is_prose(text: str) -> bool:
    return _PROSE.search(text) is not None


def is_underline(text: str) -> bool:
    return _UNDERLINE.fullmatch(text) is not None
