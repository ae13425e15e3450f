"""A whole deal on one line with nothing between its columns, as a slash command sends it."""

from freecell.cards import DECK
from freecell.formats.boards.readings import FORECELL_CARDS, Reading, dealt_across, dealt_down
from freecell.formats.boards.written_board import BoardText, WrittenBoard
from freecell.formats.errors import FormatError
from freecell.formats.text import Line, Word

# A King dealt last, with every lower card built on it.
_LONGEST_COLUMN = 19


def recognise(text: BoardText) -> list[WrittenBoard]:
    if len(text.filled) != 1:
        return []
    (line,) = text.filled
    words = [Word(line.number, word) for word in Line(0, line.text.removeprefix(":")).words]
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
