"""Telling a title's counts and remarks from the moves beside it."""

import re
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import DECK
from freecell.formats.solutions.standard import is_move, is_packed, resembles_move
from freecell.formats.text import WORD, Line, blanked, is_card, is_prose, is_underline, split_at
from freecell.formats.titles.stated_rules import CELL_COUNT

COMMENT = re.compile(r"(?<!\S)#(?! ?[0-9])")

_UNITS = r"tr(?:y|ies)|attempts?|moves?|cards?|times?|steps?|sec(?:ond)?s?|min(?:ute)?s?|states?"
# Numbers that a title gives for something else than a deal or a move.
FIGURES = re.compile(
    rf"""\b(?:attempts?|att\.?|try|tries|score|time|level|par|version)
         [ ]?(?:[:=\#][ ]?|(?![1-8]{{2}}\b))[0-9]+(?::[0-9]+)*\b
       | \bmoves[ ]?[:=][ ]?[0-9]+\s*$
       | (?<![\w\#])[0-9]+[ -](?:{_UNITS})\b
       | \b[0-9]+(?:[-/.][0-9]+){{2}}\b""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(r"\((?=[^()]{0,80}[^\W\d_]{3})[^()]{0,160}\)")
_MOVE_IN_WORDS = re.compile(
    r"""\b(?:move|put)\b.{1,40}\b(?:on|to|onto|into)\b
      | (?<!solution[ ])\b(?:to|onto|into)[ ](?:an?[ ]|the[ ])?(?:cell|column|stack|foundation|home)
      | \b[1-8a-d][ ]?(?:to|->|→)[ ]?[1-8a-dh]\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_comment(line: Line) -> bool:
    """A line after `#` that does not end in a move or hold a board."""
    if not COMMENT.match(line.text):
        return False
    return not is_move(line.words[-1]) and sum(map(is_card, line.words)) <= len(DECK) // 2


def holds_play(line: Line) -> bool:
    """Whether the line has what could be part of a board or a solution."""
    words = Line(0, blanked(FIGURES, line.raw.replace("(", " ").replace(")", " "), "x")).words
    likeness = [is_move(word) or is_card(word) for word in words]
    return (
        likeness == [True]
        or _MOVE_IN_WORDS.search(line.raw) is not None
        or any(map(all, pairwise(likeness)))
        or any(is_packed(word) and not word.isdigit() for word in words)
    )


class TitleEnd(NamedTuple):
    """`doubtful` are the title's words that could be moves, but stand alone among its others."""

    title: list[Line]
    doubtful: list[Line]
    moves: list[Line]


def split_title_from_moves(lines: list[Line], *, continued: bool) -> TitleEnd:
    """`continued`: the first line is the rest of the one that gave the deal."""
    doubtful: list[Line] = []
    with_moves = [i for i, line in enumerate(lines) if any(map(resembles_move, line.words))]
    for index, line in enumerate(lines):
        if not line.text or is_underline(line.text) or is_comment(line):
            continue
        text = line.raw
        for phrases in (CELL_COUNT, FIGURES, _REMARK):
            text = blanked(phrases, text, "x")
        if not (is_prose(text) or COMMENT.match(line.text) or (continued and not index)):
            return TitleEnd(lines[:index], doubtful, lines[index:])
        words = list(WORD.finditer(text))
        moves_below = bool(with_moves) and index < with_moves[-1]
        for place, word in enumerate(words):
            following = words[place + 1][0] if place + 1 < len(words) else ""
            if _starts_moves(word[0], following, first=not place, moves_below=moves_below):
                title, moves = split_at(lines, index, word.start())
                return TitleEnd(title, doubtful, moves)
            if is_packed(word[0]) or (resembles_move(word[0]) and not _is_count(word[0])):
                doubtful.append(Line(line.number, word[0]))
    return TitleEnd(lines, doubtful, [])


def _is_count(word: str) -> bool:
    return word.isdigit() and not is_move(word)


def _starts_moves(word: str, following: str, *, first: bool, moves_below: bool) -> bool:
    """A lookalike with a word of the title on each side, or at its end, is the title's own."""
    if not resembles_move(word):
        return False
    if len(word) > len("26v4"):
        return True
    if following.isalpha() and not (resembles_move(following) or is_card(following)):
        return first and not word.isdigit()
    if first:
        return True
    if _is_count(word):
        return len(word) > 1 and bool(following)
    return bool(following) or not moves_below
