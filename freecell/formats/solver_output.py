"""Freecell Solver's output with a board after every move, drawn or (with `-p`) in columns."""

import re
from itertools import groupby, zip_longest

from freecell.formats import pasted
from freecell.formats.boards import read_boards
from freecell.formats.boards.extent import find_board
from freecell.formats.boards.headers import HEADER
from freecell.formats.boards.written_board import WrittenBoard
from freecell.formats.contents import Contents
from freecell.formats.errors import FormatError
from freecell.formats.solutions import standard
from freecell.formats.solutions.distinct import SENTENCES
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    WrittenMove,
    WrittenSolution,
)
from freecell.formats.text import (
    Line,
    check_pasted_size,
    cut_around,
    cut_before,
    is_card,
    is_underline,
)
from freecell.moves import COLUMNS

_DIVIDER = "=" * 20
_BREAK = re.compile(f"{_DIVIDER}|{pasted.SOLVER_TALK.pattern}", re.IGNORECASE)
_HOMES = r"H-\w\w? C-\w\w? D-\w\w? S-\w\w?"
_LISTED_TOP = re.compile(rf"Foundations: {_HOMES}")
_DRAWN_TOP = re.compile(rf"[\w ]{{0,40}}{_HOMES}\s*")
_CELLS_LABEL = "Freecells:"
# The width of a cell or a column.
_FIELD = 4


def recognise(lines: list[Line]) -> Contents | None:
    lines = cut_before(cut_around(lines, _BREAK), _LISTED_TOP)
    banner = next((i + 1 for i, line in enumerate(lines) if line.text == pasted.SOLVER_BANNER), 0)
    tops = [index for index in range(banner, len(lines)) if _is_top(lines[index])]
    if not tops:
        return None
    divided = any(line.text == _DIVIDER for line in lines[tops[0] : tops[-1]])
    if not divided and _LISTED_TOP.match(lines[tops[0]].text):
        return None
    contents = _read_head(lines[: tops[0]])
    blocks = groupby(lines[tops[0] :], key=lambda line: _BREAK.fullmatch(line.text) is None)
    moves = []
    for block in (list(block) for between, block in blocks if between):
        check_pasted_size(block)
        top = next((index for index, line in enumerate(block) if _is_top(line)), len(block))
        if top == len(block):
            contents.set_aside += [line for line in block if line.text]
            continue
        board, cells = _read_board(block[top:], contents.set_aside)
        if block[top] is not lines[tops[0]]:
            moves.append(_move(block[:top], block[top], board))
        elif contents.boards:
            moves.append(WrittenMove(block[top].number, block[top].text, after=board))
        else:
            contents.boards = [board]
        if contents.cells is None:
            contents.cells = cells
    contents.solutions = [
        WrittenSolution(tuple(moves), (Convention(Dialect.BOARDS),), by_suit=True)
    ]
    return contents


def _is_top(line: Line) -> bool:
    return bool(_LISTED_TOP.match(line.text) or _DRAWN_TOP.fullmatch(line.raw))


def _read_head(lines: list[Line]) -> Contents:
    """The text above the output, where `-s -i` lists every position that was searched."""
    search = next(
        (i for i, line in enumerate(lines) if line.text.startswith("Iteration:")), len(lines)
    )
    contents = pasted.recognise(lines[:search])
    contents.set_aside += [line for line in lines[search:] if line.text]
    contents.set_aside += (Line(move.line, move.text) for move in contents.solutions[0].moves)
    if contents.deal_in_doubt:
        contents.deal, contents.deal_in_doubt = None, False
    return contents


def _move(lines: list[Line], top: Line, board: WrittenBoard) -> WrittenMove:
    """The move that the lines announce, if they announce one, with the board that it leads to."""
    in_words = any(SENTENCES.pattern.search(line.raw) for line in lines)
    written = (SENTENCES if in_words else standard.NOTATION).read(lines).moves
    if not written:
        return WrittenMove(top.number, top.text, after=board)
    if len(written) > 1 or not written[0].readable:
        return WrittenMove(written[0].line, " ".join(move.text for move in written))
    return written[0]._replace(after=board)


def _read_board(lines: list[Line], set_aside: list[Line]) -> tuple[WrittenBoard, int | None]:
    """The board, and the number of cells where the output shows it."""
    listed, cells = _listed(lines) if _LISTED_TOP.match(lines[0].text) else _drawn(lines)
    extent = find_board(listed, expect_moves=False)
    assert extent
    set_aside += [line for line in extent.above + extent.remarks + extent.below if line.text]
    return read_boards(extent.board)[0], cells


def _listed(lines: list[Line]) -> tuple[list[Line], int | None]:
    """Empty cells are only spaces, so they can be counted only where no spaces were trimmed."""
    lines = cut_before(lines, HEADER)
    for index, line in enumerate(lines):
        if line.raw.startswith(_CELLS_LABEL) and line.number != lines[0].number:
            fields = _fields(line.raw.removeprefix(_CELLS_LABEL))
            if all(field == "-" or is_card(field) for field in fields):
                lines[index] = Line(line.number, " ".join([_CELLS_LABEL, *fields]))
                return lines, len(fields) if lines[0].raw.endswith(" ") else None
    return lines, None


def _drawn(lines: list[Line]) -> tuple[list[Line], int | None]:
    """The same board with headers and a line for each column."""
    top, *rest = lines
    homes = top.raw.index("H-")
    cells = sum(line.words.count("---") for line in rest)
    rows = [line for line in rest if line.text and not is_underline(line.text)]
    if any(row.number == top.number for row in rest):
        raise FormatError("needs_colons", line=top.number)
    piles = zip_longest(*(_fields(row.raw.rstrip()) for row in rows), fillvalue="-")
    columns = [": " + " ".join(pile).rstrip(" -") for pile in piles]
    columns += [":"] * (len(COLUMNS) - len(columns))
    held = " ".join([_CELLS_LABEL, *_fields(top.raw[:homes].rstrip())])
    listed = ["Foundations: " + top.raw[homes:], held, *columns]
    return [Line(top.number, text) for text in listed], cells


def _fields(text: str) -> list[str]:
    return [text[at : at + _FIELD].strip() or "-" for at in range(0, len(text), _FIELD)]
