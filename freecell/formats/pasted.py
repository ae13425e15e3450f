"""What people paste: a title, then a board or a deal number, then any moves."""

import re
from contextlib import suppress

from freecell.formats.boards import read_boards
from freecell.formats.boards.extent import find_board
from freecell.formats.card_spellings import respelt
from freecell.formats.contents import Contents
from freecell.formats.errors import FormatError
from freecell.formats.solutions.distinct import split_off_distinct
from freecell.formats.solutions.standard import (
    PACKED_WITH_DEAL,
    is_move,
    is_packed,
    read_standard,
    resembles_move,
)
from freecell.formats.text import Line, check_pasted_size, cut_around, cut_before, is_card, is_prose
from freecell.formats.titles import (
    COMMENT,
    EXPLICIT_MARK,
    TitleEnd,
    find_deal,
    holds_play,
    is_comment,
    split_title_from_moves,
)
from freecell.variants import HALFCELL

SOLVER_BANNER = "-=-=-=-=-=-=-=-=-=-=-=-"
SOLVER_TALK = re.compile(
    SOLVER_BANNER
    + r"|This game is solveable\.|I could not solve this game\.|Iterations count exceeded\."
    + r"|Total number of states checked is [0-9]+\.|This scan generated [0-9]+ states\."
    + r"|Reading the board from the standard input\.|https?://fc-solve\.shlomifish\.org/docs/"
    + r"|Please refer to the documentation for more usage information:"
    + r"|To cancel this message set the FREECELL_SOLVER_QUIET environment variable\.",
    re.IGNORECASE,
)
_NEXT_GAME = re.compile(r"(?<!\S)(?:(?:game|deal|[a-z]{4}cell) )?#[0-9]", re.IGNORECASE)


def recognise(lines: list[Line]) -> Contents:
    """The last format to be asked, so it takes any text, or says what is wrong with it."""
    check_pasted_size(lines)
    lines = respelt(lines)
    explicit = any(EXPLICIT_MARK in line.raw.lower() or SOLVER_BANNER in line.raw for line in lines)
    lines = [
        line for line in cut_around(lines, SOLVER_TALK) if not SOLVER_TALK.fullmatch(line.text)
    ]
    lines = [Line(line.number, PACKED_WITH_DEAL.sub(r" #\1 \2", line.raw)) for line in lines]
    head, distinct, notation = split_off_distinct(cut_before(lines, COMMENT))
    contents, rest = _read_start(head, expect_moves=explicit and not notation)
    contents.title += rest.title
    if notation:
        contents.set_aside += rest.doubtful
        # Any moves above the first in this notation are read with it, and so are refused.
        contents.solutions = [notation.read(_only_moves(rest.moves + distinct, contents))]
        return contents
    moves = _only_moves(rest.moves, contents)
    solution = read_standard(moves, explicit=explicit)
    contents.solutions = [solution._replace(set_aside=(*rest.doubtful, *solution.set_aside))]
    if _may_end_in_a_move(rest):
        contents.solutions.insert(0, read_standard(rest.doubtful + moves, explicit=explicit))
    return contents


def _may_end_in_a_move(rest: TitleEnd) -> bool:
    """Whether the title's last word may be the first move."""
    words = [word for line in rest.title for word in line.words]
    return (
        len(rest.doubtful) == 1
        and words[-1:] == rest.doubtful[0].words
        and (is_move(words[-1]) or is_packed(words[-1]))
    )


def _read_start(lines: list[Line], *, expect_moves: bool) -> tuple[Contents, TitleEnd]:
    """The board or the deal, and what follows it."""
    if extent := find_board(lines, expect_moves=expect_moves):
        contents = Contents(extent.above + extent.remarks, boards=read_boards(extent.board))
        contents.set_aside += extent.remarks
        if any(header.kind == "twins" for header in extent.board.headers):
            contents.variant = HALFCELL
        if (number := find_deal(extent.above)) and number.sure:
            # The cards decide, so a number that is no deal does no harm.
            with suppress(FormatError):
                contents.deal = number.value(extent.above)
        return contents, split_title_from_moves(extent.below, continued=False)
    number = find_deal(lines)
    if number is None:
        rest = split_title_from_moves(lines, continued=False)
        if not any(resembles_move(word) for line in rest.moves for word in line.words):
            rest = TitleEnd(lines, [], [])
        return Contents(), rest
    line = lines[number.line_index]
    below = [line.part(number.end), *lines[number.line_index + 1 :]]
    rest = split_title_from_moves(below, continued=True)
    # Rejoin the line that was split at the number: in "617 1 freecell", the "1" counts cells
    # only because it follows a number.
    whole = Line(line.number, line.raw[: number.end] + rest.title[0].raw)
    contents = Contents(
        lines[: number.line_index], number.value(lines), deal_in_doubt=not number.sure
    )
    return contents, rest._replace(title=[whole, *rest.title[1:]])


def _only_moves(lines: list[Line], contents: Contents) -> list[Line]:
    """Hand the comments, the closing remarks and any further games to `contents`."""
    for index, line in enumerate(lines):
        if (match := _NEXT_GAME.search(line.raw)) and "(" not in line.raw[: match.start()]:
            contents.further_games = [line.part(match.start()), *lines[index + 1 :]]
            lines = [*lines[:index], line.part(0, match.start())]
            break
    contents.title += filter(is_comment, lines)
    lines = [line for line in lines if line.text and not is_comment(line)]
    end = len(lines)
    while end and _is_closing_remark(lines[end - 1]):
        end -= 1
    contents.set_aside += lines[end:]
    return lines[:end]


def _is_closing_remark(line: Line) -> bool:
    if not is_prose(line.text) or holds_play(line):
        return False
    first = line.words[0].lower()
    return not (first[0].isdigit() or first.startswith("move") or is_card(first) or is_move(first))
