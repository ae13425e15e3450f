"""Which part of a text is title, header, column or move.

Words such as `5c` and `ah` are both cards and moves, and a slash command's option has lost its
line breaks, so neither a word nor a line can be judged alone.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import DECK
from freecell.formats.boards import column_words
from freecell.formats.headers import HEADER, Header, bad_header, is_card, read_header
from freecell.formats.solutions import is_move
from freecell.formats.text import Line
from freecell.formats.titles import is_prose

_BREAK = re.compile(
    HEADER.pattern + r"| (?<!\S):(?![ ]*[a-z]{3}) | (?<!\S)\#(?![ ]?[0-9])", HEADER.flags
)
_COMMENT = re.compile(r"#(?! ?[0-9])")
_UNKNOWN_HEADER = re.compile(r"[^\W\d][^:]{0,20}:\s*(?:(\S+)|$)")
_PILE_TOP = re.compile(r"\w-\w{1,2}|[-*]")
_DEALT_COLUMN_STARTS = (0, 7, 14, 21, 28, 34, 40, 46)
# More stray cards than a title or a few mistyped moves would hold.
_CARDS_THAT_MAKE_A_BOARD = 5


class Layout(NamedTuple):
    title: list[Line]
    headers: list[Header]
    columns: list[Line]
    moves: list[Line]


def unflatten(lines: list[Line]) -> list[Line]:
    """Start a line at each header, colon and comment."""
    parts = []
    for line in lines:
        starts = sorted({0, *(match.start() for match in _BREAK.finditer(line.text))})
        parts += [
            Line(line.number, line.text[start:end].strip())
            for start, end in pairwise([*starts, len(line.text)])
        ]
    return parts


def is_comment(line: Line) -> bool:
    """A line after `#` that holds no moves and no board, so that leaving it out loses nothing."""
    if not _COMMENT.match(line.text):
        return False
    words = line.words
    return not is_move(words[-1]) and sum(map(is_card, words)) <= len(DECK) // 2


def has_board(lines: list[Line]) -> bool:
    cards = sum(is_card(word) and not is_move(word) for line in lines for word in line.words)
    return cards >= _CARDS_THAT_MAKE_A_BOARD or any(HEADER.match(line.text) for line in lines)


def lay_out(lines: list[Line], *, expect_moves: bool) -> Layout:
    """Divide a text that holds a board."""
    title, rest = _split_title(lines)
    headers: list[Header] = []
    rows: list[Line] = []
    for line in rest:
        if header := read_header(line):
            # Blank lines above a header are not columns.
            rows = rows if any(row.text for row in rows) else []
            headers.append(header)
        else:
            rows.append(line)
    for line in title + rows:
        _refuse_unknown_header(line)
    flat = len({row.number for row in rows if row.text}) == 1
    cards_out = len(DECK) - sum(len(header.cards) for header in headers)
    columns, moves = _split_moves(rows, cards_out, flat=flat, expect_moves=expect_moves)
    return Layout(title, headers, _dealt_if_on_one_line(columns), moves)


def _dealt_if_on_one_line(columns: list[Line]) -> list[Line]:
    filled = [row for row in columns if row.text]
    if len(filled) != 1 or len(words := column_words(filled[0])) <= _DEALT_COLUMN_STARTS[-1]:
        return columns
    return [
        Line(filled[0].number, " ".join(words[start:end]))
        for start, end in pairwise([*_DEALT_COLUMN_STARTS, len(words)])
    ]


def _split_title(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    for index, line in enumerate(lines):
        words = line.words
        cards = [place for place, word in enumerate(words) if is_card(word)]
        marked = line.text.startswith(":") or HEADER.match(line.text)
        if not marked and len(cards) > len(DECK) // 2:
            title = Line(line.number, " ".join(words[: cards[0]]))
            board = Line(line.number, " ".join(words[cards[0] :]))
            return [*lines[:index], title], [board, *lines[index + 1 :]]
        if marked or (cards and (not is_prose(line) or len(cards) > len(words) / 2)):
            # Under a title a blank line is a gap; with none it is an empty first column.
            titled = any(above.text for above in lines[:index])
            return (lines[:index], lines[index:]) if titled else ([], lines)
    return lines, []


def _refuse_unknown_header(line: Line) -> None:
    match = _UNKNOWN_HEADER.match(line.text)
    if match and match[1] and (is_card(match[1]) or _PILE_TOP.fullmatch(match[1])):
        raise bad_header(line)


def _split_moves(
    rows: list[Line], cards_out: int, *, flat: bool, expect_moves: bool
) -> tuple[list[Line], list[Line]]:
    """The moves begin where the deck is complete, or with a line that can be nothing else."""
    words = [word for row in rows for word in column_words(row)]
    board, beyond = words[: max(cards_out, 0)], words[max(cards_out, 0) :]
    # What lies beyond the deck may be doubled cards, which must not pass for moves.
    moves_follow = (
        expect_moves
        or any(is_move(word) and not is_card(word) for word in beyond)
        or ("".join(beyond).islower() and "".join(board).isupper())
    )
    last_colon = max((i for i, row in enumerate(rows) if row.text.startswith(":")), default=-1)
    for index, row in enumerate(rows):
        own = column_words(row)
        if own and index > last_colon:
            plainly_moves = sum(map(is_move, own)) - sum(map(is_card, own)) > 1
            if (moves_follow and cards_out <= 0) or (plainly_moves and not flat):
                return rows[:index], rows[index:]
        if flat and moves_follow and index >= last_colon and 0 <= cards_out < len(own):
            column = Line(row.number, " ".join([":", *own[:cards_out]]))
            moves = Line(row.number, " ".join(own[cards_out:]))
            return [*rows[:index], column], [moves, *rows[index + 1 :]]
        cards_out -= len(own)
    return rows, []
