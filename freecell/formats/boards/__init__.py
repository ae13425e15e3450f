"""The ways to write a board. Each `recognise` returns its readings of the text, or none."""

from freecell.formats.boards import columns, rows
from freecell.formats.boards.written_board import BoardText, WrittenBoard

_FORMATS = (
    rows.recognise,
    columns.recognise_labelled,
    columns.recognise_one_line,
    columns.recognise_plain,
)


def read_boards(text: BoardText) -> list[WrittenBoard]:
    """The readings of the first format that knows the text, the likelier one first."""
    return next(boards for recognise in _FORMATS if (boards := recognise(text)))
