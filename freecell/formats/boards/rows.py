"""Rows across, as the cards lie on the table: most sites, books and people."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from freecell.cards import DECK, Card
from freecell.formats.boards import columns
from freecell.formats.boards.columns import LABEL
from freecell.formats.boards.headers import marks_empty, read_header
from freecell.formats.boards.readings import Reading
from freecell.formats.boards.written_board import BoardText, WrittenBoard
from freecell.formats.errors import FormatError
from freecell.formats.text import WORD, Line, Word, is_card
from freecell.moves import CELLS, COLUMNS

ROW_LABEL = re.compile(r"(?<!\S)row ?[0-9]{1,2} ?:", re.IGNORECASE)
_WIDTH = len(COLUMNS)
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
# Of a deal's six full rows, one may have lost or gained a card.
_FULL_ROWS_OF_A_DEAL = 5
_COLUMN_MARK = re.compile(rf"^(?::|{LABEL.pattern})", LABEL.flags)
_DIVIDER = re.compile(r"[\t,;|]")

# The words of a row by their column.
_Row = dict[int, Word]


def recognise(text: BoardText) -> list[WrittenBoard]:
    lines = [Line(line.number, ROW_LABEL.sub("", line.raw)) for line in text.filled]
    if not lines or (len(lines) == 1 and len(lines[0].words) > _WIDTH):
        return []
    if any(_COLUMN_MARK.match(line.text) for line in lines):
        # A colon or a label marks a column, unless the lines are as long as a deal's rows.
        lines = [Line(line.number, _COLUMN_MARK.sub("", line.text)) for line in lines]
        if [len(line.words) for line in lines] != _DEALT_ROWS:
            return []
    rows = _aligned(lines)
    if with_top := _with_top_row(text, rows):
        return [with_top]
    board = _board(text, rows)
    full = sum(len(row) == _WIDTH for row in rows)
    if lines != text.filled or (len(rows) <= len(_DEALT_ROWS) and full >= _FULL_ROWS_OF_A_DEAL):
        return [board]
    if board.fault:
        return []
    gaps = any(map(_has_gap, rows))
    fits_columns = len(columns.without_padding(text.lines)) == _WIDTH
    if gaps:
        return [board] if board.columns[-1] or text.ruled or not fits_columns else []
    if not full:
        return [board] if text.ruled and len(rows) != _WIDTH else []
    if fits_columns:
        both = [replace(columns.recognise_plain(text)[0], reading=Reading.COLUMNS), board]
        return both[::-1] if text.ruled else both
    in_play = len(rows) > _WIDTH or any(header.cards for header in text.headers)
    return [board] if in_play or text.ruled else []


def _board(text: BoardText, rows: list[_Row]) -> WrittenBoard:
    """A card beyond column 8 is put in column 8, so that a doubled card is reported first."""
    piles: list[list[Word]] = [[] for _ in COLUMNS]
    fault = None
    for level, row in enumerate(rows):
        for slot, word in row.items():
            pile = piles[min(slot, _WIDTH - 1)]
            if fault is None and (slot >= _WIDTH or len(pile) != level):
                fault = FormatError("uneven_row", line=word.line, text=word.text)
            pile.append(word)
    return WrittenBoard(text.headers, tuple(map(tuple, piles)), Reading.ROWS, fault)


def _with_top_row(text: BoardText, rows: list[_Row]) -> WrittenBoard | None:
    """The board whose first row is four cells and four foundations, if that makes a whole deck."""
    top = rows[0]
    if text.headers or not top or max(top) >= _WIDTH:
        return None
    number = text.filled[0].number
    words = [top[slot].text if slot in top else "-" for slot in range(_WIDTH)]
    try:
        cells = read_header(Line(number, " ".join(["Freecells:", *words[: len(CELLS)]])))
        home = read_header(Line(number, " ".join(["Foundations:", *words[len(CELLS) :]])))
    except FormatError:
        return None
    assert cells
    assert home
    board = _board(BoardText((cells, home), text.lines), rows[1:])
    written = [word.text for pile in board.columns for word in pile]
    if board.fault or not all(map(is_card, written)):
        return None
    if sorted([*cells.cards, *home.cards, *map(Card.parse, written)]) != sorted(DECK):
        return None
    # With only Aces at home, the deck is also whole if the top row is an ordinary one. It is
    # then taken for cells and foundations only if it has a gap that no ordinary row could have.
    plain = len(top) + len(written) == len(DECK) and not (
        _has_gap(top) and _board(text, rows).fault
    )
    return None if plain else board


def _has_gap(row: _Row) -> bool:
    return max(row, default=-1) >= len(row)


def _aligned(lines: list[Line]) -> list[_Row]:
    divider = _DIVIDER.search(lines[0].text.strip("|"))
    rows = _by_fields(lines, divider[0]) if divider else _by_spacing(lines)
    # An indent that all rows share is empty columns, as far as the rows leave room for them.
    slots = [slot for row in rows for slot in row] or [0]
    indent = min(slots)
    flush = [{slot - indent: word for slot, word in row.items()} for row in rows]
    if not any(map(_has_gap, flush)):
        return flush
    excess = min(indent, max(max(slots) - _WIDTH + 1, 0))
    return [{slot - excess: word for slot, word in row.items()} for row in rows]


def _by_spacing(lines: list[Line]) -> list[_Row]:
    spans = [list(WORD.finditer(line.raw.expandtabs().replace(">", " "))) for line in lines]
    # Twice the middle of each word, which is the same for `10H` aligned to either side.
    middles = [[sum(match.span()) for match in row] for row in spans]
    steps = [right - left for row in middles for left, right in pairwise(row)]
    pitch = median_low(sorted(steps)[: len(steps) // 2 + 1]) if steps else 1
    left_edge = min((row[0] for row in middles if row), default=0)
    indent = (left_edge - len("KS")) // pitch if steps else 0
    rows = []
    for line, matches, row in zip(lines, spans, middles, strict=True):
        slot, last, cards = indent - 1, left_edge - pitch, {}
        for place, (match, middle) in enumerate(zip(matches, row, strict=True)):
            slot, last = slot + max(1, int((middle - last) / pitch + 0.4)), middle
            # A full row has no gaps, even if it was typed after the command's name.
            slot = indent + place if len(row) == _WIDTH else slot
            if not marks_empty(match[0]):
                cards[slot] = Word(line.number, match[0])
        rows.append(cards)
    return rows


def _by_fields(lines: list[Line], divider: str) -> list[_Row]:
    """A table's empty fields are gaps."""
    rows = []
    for line in lines:
        raw = line.text.removeprefix("|") if divider == "|" else line.raw
        words = [word for field in raw.split(divider) for word in WORD.findall(field) or ["-"]]
        rows.append(
            {
                slot: Word(line.number, word)
                for slot, word in enumerate(words)
                if not marks_empty(word)
            }
        )
    return rows
