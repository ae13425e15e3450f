"""From bytes as people save them to numbered lines."""

import codecs
import re
from typing import NamedTuple

from freecell.formats.errors import FormatError
from freecell.moves import COLUMNS
from freecell.notation import plain

MAX_BYTES = 64 * 1024

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_WORD = re.compile(r"[^\s,;]+")
_DOS_END_OF_FILE = "\x1a"


class Line(NamedTuple):
    """A line, or a part of one that stood on a line of its own before it was flattened."""

    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return _WORD.findall(self.text)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    if len(data) > MAX_BYTES:
        raise FormatError("too_large", limit=MAX_BYTES)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).rstrip(_DOS_END_OF_FILE)
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            return text
    raise FormatError("not_text")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    # In UTF-16 each ASCII character has a zero byte, and a game is mostly ASCII.
    if data[1::2].count(0) > len(data) // 4:
        return ("utf-16-le",)
    if data[::2].count(0) > len(data) // 4:
        return ("utf-16-be",)
    return ("utf-8-sig", "cp1252")


def split_lines(text: str) -> list[Line]:
    """Stripped lines without Discord's code fences. Blank ones stay: they may be columns."""
    # Normalising can turn one character into eighteen.
    if len(text) > MAX_BYTES or len(text := plain(text)) > MAX_BYTES:
        raise FormatError("too_large", limit=MAX_BYTES)
    rows = _LINE_BREAK.split(text)
    if not rows[-1].strip():
        rows.pop()
    return [
        Line(number, bare)
        for number, row in enumerate(rows, 1)
        if (bare := row.replace("`", " ").strip())
        or ("`" not in row and not _in_long_gap(rows, number - 1))
    ]


def _in_long_gap(rows: list[str], index: int) -> bool:
    """More blank lines than there are columns mean nothing, and would only cost time."""
    return index >= len(COLUMNS) and not any(rows[index - len(COLUMNS) : index])
