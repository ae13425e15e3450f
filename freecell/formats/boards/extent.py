"""Where a board begins and ends in a text, and what each of its lines is.

Words such as `5c` and `ah` are both cards and moves, and a slash command's option has lost its
line breaks, so neither a word nor a line can be judged alone.
"""

import re
from typing import NamedTuple

from freecell.cards import DECK
from freecell.formats.boards.headers import (
    HEADER,
    Header,
    marks_empty,
    read_header,
    refuse_unknown_header,
)
from freecell.formats.boards.labelled import LABEL
from freecell.formats.boards.line_breaks import (
    MARK,
    with_columns_apart,
    with_headers_apart,
    without_decoration,
)
from freecell.formats.boards.written_board import BoardText
from freecell.formats.errors import FormatError
from freecell.formats.solutions.standard import count_only_cards, is_move, is_only_move
from freecell.formats.text import (
    WORD,
    Line,
    Word,
    cut_before,
    is_card,
    is_prose,
    split_at,
)
from freecell.formats.titles import SAYS_ROWS, find_deal, is_comment, states_only_rules

# More stray cards than a title or a few mistyped moves would hold.
_CARDS_THAT_MAKE_A_BOARD = 5


class Extent(NamedTuple):
    """Every line of the text is in one of these, unless it is blank or decoration."""

    above: list[Line]
    board: BoardText
    # Sentences between the lines of the board.
    remarks: list[Line]
    below: list[Line]


def find_board(lines: list[Line], *, expect_moves: bool) -> Extent | None:
    """None if the text holds no board."""
    plain_cards = sum(count_only_cards(line) for line in lines if not is_comment(line))
    lines = cut_before(lines, HEADER)
    if plain_cards < _CARDS_THAT_MAKE_A_BOARD and not any(map(_is_header, lines)):
        return None
    lines, ruled = without_decoration(lines)
    above, rest = _split_title(with_columns_apart(lines))
    ruled = ruled or any(SAYS_ROWS.search(line.raw) for line in above)
    headers: list[Header] = []
    body: list[Line] = []
    for line in with_headers_apart(rest):
        if header := read_header(line):
            if any(other.kind == header.kind for other in headers) and any(
                map(count_only_cards, body)
            ):
                raise FormatError("several_games", line=line.number)
            # Blank lines above a header are not columns.
            body = body if any(map(_is_text, body)) else [each for each in body if each.text]
            headers.append(header)
        else:
            body.append(line)
    cards_out = len(DECK) - sum(len(header.cards) for header in headers)
    body, below = _split_moves(body, cards_out, expect_moves=expect_moves)
    for line in above + body:
        if not MARK.match(line.text):
            refuse_unknown_header(line)
    above += filter(is_comment, body)
    body = [line for line in body if not is_comment(line)]
    board = BoardText(tuple(headers), [line for line in body if not _is_remark(line)], ruled)
    if not headers and not board.filled:
        return None
    return Extent(above, board, list(filter(_is_remark, body)), below)


def _is_text(line: Line) -> bool:
    return bool(line.text) and not is_comment(line)


def _is_header(line: Line) -> bool:
    return HEADER.match(line.text) is not None


def _is_remark(line: Line) -> bool:
    marked = MARK.match(line.text)
    return (
        not marked and is_prose(line.text) and 2 * sum(map(is_card, line.words)) <= len(line.words)
    )


def _cards_of(line: Line) -> list[re.Match[str]]:
    """The words that stand where cards do."""
    mark = MARK.match(line.raw, len(line.raw) - len(line.raw.lstrip()))
    words = WORD.finditer(line.raw, mark.end() if mark else 0)
    return [word for word in words if not marks_empty(word[0])]


def _is_marked_column(line: Line) -> bool:
    """A number before moves is no label: it is the deal's, or it counts the moves."""
    mark = MARK.match(line.text)
    if mark is None or not mark["bare"]:
        return mark is not None
    words = [word[0] for word in _cards_of(line)]
    return bool(count_only_cards(line)) or (
        all(map(is_card, words)) and not "".join(words).islower()
    )


def _is_lone_number(line: Line, below: list[Line]) -> bool:
    """`1.` numbers a puzzle, unless it labels an empty column above other labelled ones."""
    label = LABEL.fullmatch(line.text)
    return bool(label and label["bare"]) and not any(LABEL.match(each.text) for each in below)


def _is_title_of_cards(title: Line, rest: Line) -> bool:
    """Whether a board's first line begins with its game or its deal, as in `Game 1: JD 2D`."""
    if not title.words or not all(map(is_card, rest.words)):
        return False
    numbered = len(rest.words) >= _CARDS_THAT_MAKE_A_BOARD and not title.text.isdigit()
    return states_only_rules(title) or (numbered and find_deal([title]) is not None)


def _split_title(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    for index, line in enumerate(lines):
        if is_comment(line) or _is_lone_number(line, lines[index + 1 : index + 3]):
            continue
        cards = [match for match in WORD.finditer(line.raw) if is_card(match[0])]
        marked = _is_header(line) or _is_marked_column(line)
        start = cards[0].start() if cards else 0
        title_first = not marked and _is_title_of_cards(line.part(0, start), line.part(start))
        if title_first or (len(cards) > len(DECK) // 2 and not _is_header(line)):
            return split_at(lines, index, start)
        if marked or (cards and not _is_remark(line)):
            # Under a title a blank line is a gap; with none it is an empty first column.
            titled = any(map(_is_text, lines[:index]))
            return (lines[:index], lines[index:]) if titled else ([], lines)
    return lines, []


def _split_moves(
    lines: list[Line], cards_out: int, *, expect_moves: bool
) -> tuple[list[Line], list[Line]]:
    """The moves begin where the deck is complete, or with a line that can be nothing else."""
    spans = [[] if is_comment(line) or _is_remark(line) else _cards_of(line) for line in lines]
    words = [Word(line.number, m[0]) for line, own in zip(lines, spans, strict=True) for m in own]
    board, beyond = words[: max(cards_out, 0)], words[max(cards_out, 0) :]
    if sum(is_card(word.text) and not is_move(word.text) for word in beyond) > len(DECK) // 2:
        raise FormatError("several_games", line=beyond[0].line)
    # What lies beyond the deck may be doubled cards, which must not pass for moves.
    moves_follow = (
        expect_moves
        or any(is_only_move(word.text) for word in beyond)
        or (_joined(beyond).islower() and _joined(board).isupper())
    )
    flat = len({line.number for line in lines if line.text}) == 1
    marked = [index for index, line in enumerate(lines) if _is_marked_column(line)]
    last_mark = max(marked, default=-1)
    for index, (line, own) in enumerate(zip(lines, spans, strict=True)):
        if line.text and index > last_mark:
            plainly_moves = sum(is_only_move(match[0]) for match in own) > max(
                1, count_only_cards(line)
            )
            if (cards_out <= 0 and (moves_follow or not beyond)) or (plainly_moves and not flat):
                return lines[:index], lines[index:]
        deck_ends_here = flat and index >= last_mark and 0 <= cards_out < len(own)
        if deck_ends_here and (moves_follow or is_prose(own[cards_out][0])):
            return split_at(lines, index, own[cards_out].start())
        cards_out -= len(own)
    return lines, []


def _joined(words: list[Word]) -> str:
    return "".join(word.text for word in words)
