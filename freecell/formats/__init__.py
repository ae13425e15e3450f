"""Boards and solutions in the formats of other FreeCell programs. Internal.

A refusal is a `FormatError` with one of these codes and its facts. `line` counts from 1, and
`text` is a short piece of the input, to be escaped before it is shown.

    too_large         limit                  more bytes than `MAX_BYTES`
    not_text                                 a picture, an archive or another binary file
    no_game                                  neither a board nor a deal number
    no_such_deal      line, last             a deal number outside 1 to `last`
    bad_header        line, text             a foundations or cells line that cannot be read
    suit_foundations  line                   foundations by suit, but the game is HalfCell
    bad_card          line, text             a word in a column that is not a card
    doubled_card      line, card, first_line
    missing_cards     cards                  a tuple of Cards
    wrong_columns     line, count            not 8 columns; `line` is the last of them
    bad_move          line, number, text     a word that is not in standard notation
    illegal_move      line, number, text, reason (the IllegalMoveError)
    too_many_moves    line, limit
"""

from freecell.formats.boards import write_board
from freecell.formats.errors import FormatError
from freecell.formats.reader import Imported, read
from freecell.formats.solutions import Dialect, write_moves
from freecell.formats.text import MAX_BYTES, decode

__all__ = [
    "MAX_BYTES",
    "Dialect",
    "FormatError",
    "Imported",
    "decode",
    "read",
    "write_board",
    "write_moves",
]
