"""Where a board begins and ends in a text, and what each of its lines is.

Words such as `5c` and `ah` are both cards and moves, and a slash command's option has lost its
line breaks, so neither a word nor a line can be judged alone.
"""

import re
from typing import NamedTuple

from freecell.cards import DECK
from freecell.formats.boards.columns import LABEL
from freecell.formats.boards.headers import (
    HEADER,
    Header,
    marks_empty,
    read_header,
    refuse_unknown_header,
)
from freecell.formats.boards.rows import ROW_LABEL
from freecell.formats.boards.written_board import BoardText
from freecell.formats.errors import FormatError, quote
from freecell.formats.solutions.standard import count_only_cards, is_move, is_only_move
from freecell.formats.text import (
    WORD,
    Line,
    Word,
    cut_around,
    cut_before,
    is_card,
    is_prose,
    is_underline,
    split_at,
)
from freecell.formats.titles import SAYS_ROWS, find_deal, is_comment, states_only_rules
from freecell.moves import CELLS, COLUMNS

# More stray cards than a title or a few mistyped moves would hold.
_CARDS_THAT_MAKE_A_BOARD = 5

_GAP = r"[\s,;|\[\]()]+"
_COLUMN_NUMBERS = re.compile(
    "|".join(
        r"(?<![^\s|])"
        + _GAP.join(rf"[\[(]?(?:0|c|col(?:umn)? ?)?{n}" for n in numbers)
        + r"[\])]?(?![^\s|])"
        for numbers in ("12345678", "01234567")
    ),
    re.IGNORECASE,
)
_LETTERS_AND_SIGNS = re.compile(
    r"(?<![^\s|])(?:[\[(]?[a-dhs♣♦♥♠♧♢♡♤][\])]?(?:[\s,;|]+|$)){4,}", re.IGNORECASE
)
# A line that only numbers the cells or names the foundations' suits.
_SHORT_RULER = re.compile(r"0?1 +0?2 +0?3 +0?4|(?:([CDHS])\1 *){4}")
_COLON = re.compile(r"(?<!\S):(?! *[a-z]{3})", re.IGNORECASE)
_HEADING = re.compile(r"(?<!\S)(?:tableau|cascades|columns|stacks|piles):", re.IGNORECASE)
_MARK = re.compile(rf":|{LABEL.pattern}|{ROW_LABEL.pattern.replace(' ', '[ ]')}", LABEL.flags)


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
    lines, ruled = _without_decoration(lines)
    above, rest = _split_title(_with_columns_apart(lines))
    ruled = ruled or any(SAYS_ROWS.search(line.raw) for line in above)
    _refuse_boards_of_one_game(rest)
    headers: list[Header] = []
    body: list[Line] = []
    for line in _with_headers_apart(rest):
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
        if not _MARK.match(line.text):
            refuse_unknown_header(line)
    above += filter(is_comment, body)
    body = [line for line in body if not is_comment(line)]
    board = BoardText(tuple(headers), [line for line in body if not _is_remark(line)], ruled)
    if not headers and not board.filled:
        return None
    return Extent(above, board, list(filter(_is_remark, body)), below)


def _refuse_boards_of_one_game(lines: list[Line]) -> None:
    """A second board that differs from the first in a column or two is no second game."""
    piles = [line for line in lines if count_only_cards(line) and not _is_header(line)]
    first, second = piles[: len(COLUMNS)], piles[len(COLUMNS) : 2 * len(COLUMNS) + 1]
    alike = [line for line in second if line.words in [each.words for each in first]]
    if len(COLUMNS) // 2 < len(alike) < len(COLUMNS):
        raise FormatError("unknown_format", line=second[0].number, text=quote(second[0].text))


def _is_text(line: Line) -> bool:
    return bool(line.text) and not is_comment(line)


def _is_header(line: Line) -> bool:
    return HEADER.match(line.text) is not None


def _is_remark(line: Line) -> bool:
    marked = _MARK.match(line.text)
    return (
        not marked and is_prose(line.text) and 2 * sum(map(is_card, line.words)) <= len(line.words)
    )


def _cards_of(line: Line) -> list[re.Match[str]]:
    """The words that stand where cards do."""
    mark = _MARK.match(line.raw, len(line.raw) - len(line.raw.lstrip()))
    words = WORD.finditer(line.raw, mark.end() if mark else 0)
    return [word for word in words if not marks_empty(word[0])]


def _is_marked_column(line: Line) -> bool:
    """Whether a colon or a label begins a column. A number before moves is not a label."""
    mark = _MARK.match(line.text)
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


def _without_decoration(lines: list[Line]) -> tuple[list[Line], bool]:
    """The lines but for rulers, underlines and headings, and whether one numbered the columns."""
    lines = cut_around(cut_around(cut_around(lines, _COLUMN_NUMBERS), _LETTERS_AND_SIGNS), _HEADING)
    ruled = any(_COLUMN_NUMBERS.fullmatch(line.text) for line in lines)
    return [line for line in lines if not _is_decoration(line)], ruled


def _is_decoration(line: Line) -> bool:
    patterns = (_COLUMN_NUMBERS, _LETTERS_AND_SIGNS, _SHORT_RULER, _HEADING)
    return is_underline(line.text) or any(pattern.fullmatch(line.text) for pattern in patterns)


def _with_columns_apart(lines: list[Line]) -> list[Line]:
    """Restore the line breaks before colons and labels. One label in a line may be a title's."""
    parts = []
    for line in (part for whole in cut_before(lines, _COLON) for part in _divided(whole)):
        several = count_only_cards(line) and len(_MARK.findall(line.raw)) > 1
        parts += cut_before(cut_before([line], LABEL), ROW_LABEL) if several else [line]
    return parts


def _divided(line: Line) -> list[Line]:
    """Split a board on one line at the sign, such as `/`, that stands for its line breaks."""
    if count_only_cards(line) > 2 * len(COLUMNS):
        for sign in ("/", ";", "|", "],"):
            parts = line.raw.split(sign)
            if abs(len(parts) - len(COLUMNS)) <= 1:
                return [Line(line.number, part.strip()) for part in parts]
    return [line]


def _with_headers_apart(lines: list[Line]) -> list[Line]:
    """Part a header from the moves or the whole deal that follow it on its line."""
    parts: list[Line] = []
    for line in lines:
        header = HEADER.match(line.text)
        words = list(WORD.finditer(line.raw, line.raw.find(":") + 1)) if header else []
        cards = [word for word in words if is_card(word[0])]
        # `C-3` is a foundation here, and no move.
        move = next((w for w in words if is_only_move(w[0]) and "-" not in w[0]), None)
        if move and sum(card.start() < move.start() for card in cards) <= len(CELLS):
            parts += (line.part(0, move.start()), line.part(move.start()))
        elif not header or header["twins"] or len(cards) <= len(COLUMNS):
            parts.append(line)
        elif len(cards) >= len(DECK) and not is_card(words[0][0]):
            parts += (line.part(0, cards[0].start()), line.part(cards[0].start()))
        else:
            raise FormatError("needs_colons", line=line.number)
    return parts
