"""Moves as a text gives them, before they meet a position."""

import re
from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from freecell.cards import Card
from freecell.formats.boards.written_board import WrittenBoard
from freecell.formats.text import WORD, Line, is_prose, is_underline
from freecell.notation import Intent
from freecell.variants import AutoPlay

_BETWEEN_MOVES = re.compile(r"(?:[\s,;|\"'\[\]]|(?:moves?|solution):)*", re.IGNORECASE)
_NUMBERING = re.compile(r"([0-9]{1,4})[.):]\s+(?=\S)")
_REMARK = re.compile(r"\([^()]*\)")


class Dialect(StrEnum):
    """What a player is told about how the moves were taken."""

    CATALOGUE = "catalogue"
    EXPLICIT = "explicit"
    PACKED = "packed"
    CARDS = "cards"
    BOARDS = "boards"
    TYPED = "typed"


class IntoEmpty(Enum):
    """How many cards a move with no count takes into an empty column."""

    ONE = auto()
    CELLS_PLUS_ONE = auto()
    ALL_THAT_CAN = auto()


class Convention(NamedTuple):
    """What a solution's writer took for granted."""

    dialect: Dialect
    autoplay: AutoPlay = AutoPlay.OFF
    into_empty: IntoEmpty = IntoEmpty.ONE
    autoplay_at_deal: bool = False
    # `a` is the card that has been in a cell longest, `b` the next, and so on.
    cells_close_up: bool = False


class WrittenMove(NamedTuple):
    """With neither an intent nor the board `after` it, the text could not be read as a move.

    A target of `Area.COLUMN` is the first empty column. `sends` go home with the move.
    """

    line: int
    text: str
    intent: Intent | None = None
    sends: frozenset[Card] = frozenset()
    after: WrittenBoard | None = None

    @property
    def readable(self) -> bool:
        return self.intent is not None or self.after is not None


class WrittenSolution(NamedTuple):
    """`by_suit`: the program that wrote it knows only games with foundations by suit."""

    moves: tuple[WrittenMove, ...] = ()
    conventions: tuple[Convention, ...] = ()
    set_aside: tuple[Line, ...] = ()
    by_suit: bool = False


class MoveNotation(NamedTuple):
    """`pattern` matches one move, and `meaning` reads the match, which is in the given line."""

    pattern: re.Pattern[str]
    meaning: Callable[[int, re.Match[str]], WrittenMove]
    conventions: tuple[Convention, ...]
    by_suit: bool = False

    def read(self, lines: list[Line]) -> WrittenSolution:
        """Each word becomes part of a move, an unreadable move, or a remark that is set aside."""
        moves: list[WrittenMove] = []
        remarks = []
        for line in lines:
            text, at = line.text, 0
            while (gap := _BETWEEN_MOVES.match(text, at)) and (at := gap.end()) < len(text):
                if (match := _NUMBERING.match(text, at)) and int(match[1]) == len(moves) + 1:
                    pass
                elif match := self.pattern.match(text, at):
                    moves.append(self.meaning(line.number, match))
                elif (match := _REMARK.match(text, at)) and is_prose(match[0]):
                    remarks.append(Line(line.number, match[0]))
                elif (match := WORD.match(text, at)) and not is_underline(match[0]):
                    moves.append(WrittenMove(line.number, match[0]))
                assert match
                at = match.end()
        return WrittenSolution(tuple(moves), self.conventions, tuple(remarks), self.by_suit)
