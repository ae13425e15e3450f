"""A board's text put in order: lost line breaks restored, and rulers taken out."""

import re

from freecell.cards import DECK
from freecell.formats.boards.headers import HEADER
from freecell.formats.boards.labelled import LABEL
from freecell.formats.boards.rows import ROW_LABEL
from freecell.formats.errors import FormatError
from freecell.formats.solutions.standard import count_only_cards, is_only_move
from freecell.formats.text import WORD, Line, cut_around, cut_before, is_card, is_underline
from freecell.moves import CELLS, COLUMNS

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
# Of the cells and the foundations, on a line of their own.
_SHORT_RULER = re.compile(r"0?1 +0?2 +0?3 +0?4|(?:([CDHS])\1 *){4}")
_COLON = re.compile(r"(?<!\S):(?! *[a-z]{3})", re.IGNORECASE)
_HEADING = re.compile(r"(?<!\S)(?:tableau|cascades|columns|stacks|piles):", re.IGNORECASE)
MARK = re.compile(rf":|{LABEL.pattern}|{ROW_LABEL.pattern.replace(' ', '[ ]')}", LABEL.flags)


def without_decoration(lines: list[Line]) -> tuple[list[Line], bool]:
    """The lines but for rulers, underlines and headings, and whether one numbered the columns."""
    lines = cut_around(cut_around(cut_around(lines, _COLUMN_NUMBERS), _LETTERS_AND_SIGNS), _HEADING)
    ruled = any(_COLUMN_NUMBERS.fullmatch(line.text) for line in lines)
    return [line for line in lines if not _is_decoration(line)], ruled


def _is_decoration(line: Line) -> bool:
    patterns = (_COLUMN_NUMBERS, _LETTERS_AND_SIGNS, _SHORT_RULER, _HEADING)
    return is_underline(line.text) or any(pattern.fullmatch(line.text) for pattern in patterns)


def with_columns_apart(lines: list[Line]) -> list[Line]:
    """Restore the line breaks before colons and labels. One label in a line may be a title's."""
    parts = []
    for line in (part for whole in cut_before(lines, _COLON) for part in _divided(whole)):
        several = count_only_cards(line) and len(MARK.findall(line.raw)) > 1
        parts += cut_before(cut_before([line], LABEL), ROW_LABEL) if several else [line]
    return parts


def _divided(line: Line) -> list[Line]:
    """A whole board on one line may have a sign wherever a line ended."""
    if count_only_cards(line) > 2 * len(COLUMNS):
        for sign in ("/", ";", "|", "],"):
            parts = line.raw.split(sign)
            if abs(len(parts) - len(COLUMNS)) <= 1:
                return [Line(line.number, part.strip()) for part in parts]
    return [line]


def with_headers_apart(lines: list[Line]) -> list[Line]:
    """On one line, a header runs on into what follows. Moves and a whole deal can be told apart."""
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
