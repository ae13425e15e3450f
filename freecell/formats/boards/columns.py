"""A line for each column, with or without a colon: Freecell Solver, PySolFC, Patsolve."""

from freecell.formats.boards.headers import marks_empty
from freecell.formats.boards.written_board import BoardText, WrittenBoard
from freecell.formats.errors import FormatError, quote
from freecell.formats.text import Line, Word, is_card
from freecell.moves import COLUMNS


def recognise(text: BoardText) -> list[WrittenBoard]:
    """The last format to be asked, so it takes any text, or says what is wrong with it."""
    lines = without_padding(text.lines)
    if len(lines) != len(COLUMNS):
        # A stray word may be what kept the lines from being taken as rows.
        for word in (word for line in lines for word in _column(line)):
            if not is_card(word.text) and not marks_empty(word.text):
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
