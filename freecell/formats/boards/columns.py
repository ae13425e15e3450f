"""Boards that are written column by column."""

import re

from freecell.cards import DECK
from freecell.formats.boards.headers import marks_empty
from freecell.formats.boards.readings import FORECELL_CARDS, Reading, dealt_across, dealt_down
from freecell.formats.boards.written_board import BoardText, WrittenBoard, refuse_other_spelling
from freecell.formats.errors import FormatError, Note, quote
from freecell.formats.text import Line, Word, is_card
from freecell.moves import COLUMNS

LABEL = re.compile(
    r"""(?<!\S)(?:
        (?:cascade|column|col\.?|stack|pile|tableau(?=[ ]?[0-9])|spalte|columna)
        [ ]?\#?(?P<named>[0-9]{1,2})?[ ]?:
      | [ct]?(?P<bare>[0-9])[:.)](?!\S)
    )""",
    re.IGNORECASE | re.VERBOSE,
)

# A King dealt last, with every lower card built on it.
_LONGEST_COLUMN = 19


def recognise_labelled(text: BoardText) -> list[WrittenBoard]:
    """A label before each column: `cascade:`, `Column 3:` or `3.`."""
    lines = text.filled
    labels = [match for line in lines if (match := LABEL.match(line.text))]
    if not labels:
        return []
    if len(labels) < len(lines):
        bare = next(line for line in lines if not LABEL.match(line.text))
        raise FormatError("bad_label", line=bare.number, text=quote(bare.text))
    # Some programs leave out empty columns. Only a game in play can have any.
    in_play = any(header.cards for header in text.headers)
    if len(lines) > len(COLUMNS) or (len(lines) < len(COLUMNS) and not in_play):
        raise FormatError("wrong_columns", line=lines[-1].number, count=len(lines))
    numbers = [label["named"] or label["bare"] for label in labels]
    first = 0 if "0" in numbers else 1
    columns: dict[int, tuple[Word, ...]] = {}
    for index, (line, label, number) in enumerate(zip(lines, labels, numbers, strict=True)):
        slot = int(number) - first if number else index
        if slot in columns or not 0 <= slot < len(COLUMNS):
            raise FormatError("bad_label", line=line.number, text=quote(line.text))
        words = Line(line.number, line.text[label.end() :]).words
        columns[slot] = tuple(Word(line.number, word) for word in words if not marks_empty(word))
    added = len(COLUMNS) - len(columns)
    notes = (Note("columns_added", {"count": len(columns)}),) if added else ()
    piles = tuple(columns.get(slot, ()) for slot in range(len(COLUMNS)))
    return [WrittenBoard(text.headers, piles, notes=notes)]


def recognise_one_line(text: BoardText) -> list[WrittenBoard]:
    """A whole deal on one line with nothing between its columns, as a slash command sends it."""
    if len(text.filled) != 1:
        return []
    (line,) = text.filled
    words = _column(line)
    lost_breaks = any(header.line.number == line.number for header in text.headers)
    if len(words) <= _LONGEST_COLUMN and not lost_breaks:
        return []
    dealt = len(words) in {FORECELL_CARDS, len(DECK)}
    fault = None if dealt else FormatError("needs_colons", line=line.number)
    boards = [
        WrittenBoard(text.headers, dealt_down(words), Reading.ONE_LINE_COLUMNS, fault),
        WrittenBoard(text.headers, dealt_across(words), Reading.ONE_LINE_ROWS, fault),
    ]
    return boards[::-1] if text.ruled else boards


def recognise_plain(text: BoardText) -> list[WrittenBoard]:
    """A line for each column, with or without a colon: Freecell Solver, PySolFC, Patsolve.

    The last format to be asked, so it takes any text, or says what is wrong with it.
    """
    lines = without_padding(text.lines)
    if len(lines) != len(COLUMNS):
        # A stray word may be what kept the lines from being taken as rows.
        words = [word for line in lines for word in _column(line) if not marks_empty(word.text)]
        refuse_other_spelling(words)
        for word in words:
            if not is_card(word.text):
                raise FormatError("bad_card", line=word.line, text=quote(word.text))
        last = (lines or [header.line for header in text.headers])[-1]
        raise FormatError("wrong_columns", line=last.number, count=len(lines))
    return [WrittenBoard(text.headers, tuple(map(_column, lines)))]


def without_padding(lines: list[Line]) -> list[Line]:
    """Blank lines are empty columns, but only as many as it takes to make eight."""
    filled = [index for index, line in enumerate(lines) if line.text]
    if len(filled) >= len(COLUMNS):
        return [lines[index] for index in filled]
    end = filled[-1] + 1 if filled else 0
    start = min(filled[0], max(end - len(COLUMNS), 0)) if filled else 0
    return lines[start : max(end, start + len(COLUMNS))]


def _column(line: Line) -> tuple[Word, ...]:
    words = Line(line.number, line.text.removeprefix(":")).words
    return tuple(Word(line.number, word) for word in words)
