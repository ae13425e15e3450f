"""Boards and solutions in the formats of other FreeCell programs. Internal.

A refusal is a `FormatError` with one of these codes and its facts. Most also have the `line`,
counted from 1. A text of one line has none, and `bad_card` then has the column as `place`.
`text` is a short piece of the input, to be escaped before it is shown.

    too_large         limit                more than `MAX_BYTES`, or than a pasted text may have
    too_many_lines    limit
    not_text                               a picture, an archive or another binary file
    no_game                                neither a board nor a deal number
    no_start                               moves, but neither a board nor a deal number
    several_games                          a second board or deal, and the first is not won
    unknown_format    text                 a way of writing games that is not read here
    other_game        text                 another solitaire's saved game or deal
    broken_file                            a saved game that is cut short or damaged
    no_such_deal      last                 a deal number outside 1 to `last`
    bad_cells         cells, reason        a number of cells that the game cannot have
    bad_header        text                 a foundations or cells line that cannot be read
    cells_overfull    cells                cards in more cells than the game has
    suit_foundations                       foundations by suit, but the game is HalfCell
    bad_card          text                 a word in a column that is not a card
    bad_label         text                 a column whose label is missing or doubled
    doubled_card      card, first_line
    doubled_in_line   card, first, second  the two Places
    doubled_in_place  card, where
    missing_cards     cards                a tuple of Cards
    wrong_columns     count                not 8 columns; `line` is the last of them
    needs_colons                           a game in play on one line, with unmarked columns
    uneven_row        text                 a card in a row that lies under no card
    bad_move          number, text         a word that is no move
    illegal_move      number, text, reason
    board_mismatch                         a board that does not follow from the one before
    too_many_moves    limit

An import that succeeds has a `Note` for whatever it left out or supplied:

    set_aside         text                 words that are neither title, board nor moves
    set_aside_more    text, more           the same, in `more` further places
    past_win          count                moves after the game was won
    taken_back        count                moves that a saved game had undone
    looks_like        game, taken          the board is another game's deal, and no title says which
    further_games     text                 the next game's title
    other_deal        deal                 the title's deal is not the board
    more_cells        cells                the moves win, but not with the title's cells
    columns_added     count                only `count` columns were listed

A number in a sentence, such as "I won game 617 yesterday", is taken for the deal only if the moves
win it. So is one that could be the first move, as in `37 1a 2b`; write `#37`.

A slash command loses its line breaks, so a game in play needs a colon before each column there, and
52 cards alone could be columns or rows. The bot takes the reading that matches the title's deal or
the moves. Failing that, it reads columns, unless the text has column numbers or the word `rows`,
and offers a button for the other reading.
"""

from freecell.formats.boards.readings import Reading, other_reading
from freecell.formats.errors import FormatError, Note
from freecell.formats.reader import Imported, read
from freecell.formats.solutions.written_moves import Dialect
from freecell.formats.text import MAX_BYTES, decode
from freecell.formats.writer import write_board, write_moves

__all__ = [
    "MAX_BYTES",
    "Dialect",
    "FormatError",
    "Imported",
    "Note",
    "Reading",
    "decode",
    "other_reading",
    "read",
    "write_board",
    "write_moves",
]
