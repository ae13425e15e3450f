"""The ways to write a board. Each `recognise` returns its readings of the text, or none."""

from freecell.formats.boards import columns, labelled, one_line, rows
from freecell.formats.boards.written_board import BoardText, WrittenBoard

_FORMATS = (rows.recognise, labelled.recognise, one_line.recognise, columns.recognise)


def read_boards(text: BoardText) -> list[WrittenBoard]:
    """The readings of the first format that knows the text, the likelier one first."""
    return next(boards for recognise in _FORMATS if (boards := recognise(text)))
