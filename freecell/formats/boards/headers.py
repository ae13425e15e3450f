"""A board's lines for the foundations and the cells."""

import re
from typing import NamedTuple

from freecell.cards import Card, Suit
from freecell.formats.errors import FormatError, quote
from freecell.formats.text import Line, is_card
from freecell.position import Pile, foundation_wants

# After a common word such as "Home:", only this makes a header.
_PILES_FOLLOW = r"(?=:[ ]*(?:$|[-*\[]|[a-z]+:|[cdhs]-|(?:10|\w)[cdhs♣♦♥♠](?!\w)|\(?empty))"
# "FreeCell: #617" and "FreeCell: a hard one" are titles, and "Free cells: 2" is a count.
HEADER = re.compile(
    rf"""\b(?:(?P<twins>halfcell[ ]foundations)
          | (?P<suits>foundations?|founds?|decks?|home(?:[ ]?cells)?{_PILES_FOLLOW})
          | (?P<cells>(?:free[ ]?cells|fc)(?![ \t]?:[ ]*[0-9](?!\S))
                    | (?:cells|reserves?){_PILES_FOLLOW}
                    | freecell(?!:[ ]*(?:\#|(?:a[ ])?[a-z]{{3}}|[0-9]+\b)))
        )[ \t]?:""",
    re.IGNORECASE | re.VERBOSE,
)
PILE_DIVIDER = "/"
_EMPTY = re.compile(r"[-*._]{1,3}|\(?(?:empty|none)\)?", re.IGNORECASE)
_UNKNOWN_HEADER = re.compile(r"[^\W\d][^:]{0,20}:\s*(\S+)")
_PILE_TOP = re.compile(r"\w-\w{1,2}|[-*]")


class Header(NamedTuple):
    """`kind` is a group of `HEADER`. A cell is a pile of one card or none."""

    kind: str
    line: Line
    piles: tuple[Pile, ...]

    @property
    def cards(self) -> list[Card]:
        return [card for pile in self.piles for card in pile]


def read_header(line: Line) -> Header | None:
    """None if the line is no header; raise FormatError if it is one that cannot be read."""
    match = HEADER.match(line.text)
    if match is None:
        return None
    kind, rest = str(match.lastgroup), Line(line.number, line.text[match.end() :].upper())
    try:
        piles = {"twins": _twin_piles, "suits": _suit_piles, "cells": _cells}[kind](rest)
    except ValueError:
        raise bad_header(line) from None
    return Header(kind, line, piles)


def bad_header(line: Line) -> FormatError:
    return FormatError("bad_header", line=line.number, text=quote(line.text))


def refuse_unknown_header(line: Line) -> None:
    """A misspelt header must not pass for a title, which would leave its cards out."""
    match = _UNKNOWN_HEADER.match(line.text)
    if match and (is_card(match[1]) or _PILE_TOP.fullmatch(match[1])):
        raise bad_header(line)


def marks_empty(word: str) -> bool:
    return _EMPTY.fullmatch(word) is not None


def _cells(line: Line) -> tuple[Pile, ...]:
    return tuple(() if marks_empty(word) else (Card.parse(word),) for word in line.words)


def _suit_piles(line: Line) -> tuple[Pile, ...]:
    heights: dict[Suit, int] = {}
    for word in line.words:
        if marks_empty(word):
            continue
        suit, height = _top(word)
        if suit in heights:
            raise ValueError("a suit twice")
        heights[suit] = height
    return tuple(
        tuple(Card(rank + 1, suit) for rank in range(heights.get(suit, 0))) for suit in Suit
    )


def _top(word: str) -> tuple[Suit, int]:
    """`H-4`, `H-0`, or the top card itself."""
    if is_card(word):
        card = Card.parse(word)
        return card.suit, card.rank
    letter, rank = word.split("-")
    return Card.parse("A" + letter).suit, 0 if rank == "0" else Card.parse(rank + letter).rank


def _twin_piles(line: Line) -> tuple[Pile, ...]:
    red, black = (
        tuple(Card.parse(word) for word in Line(line.number, part).words if not marks_empty(word))
        for part in line.text.split(PILE_DIVIDER)
    )
    for index, pile in enumerate((red, black)):
        for height, card in enumerate(pile):
            wanted = foundation_wants(True, index, height)
            if wanted is None or not wanted.matches(card):
                raise ValueError("out of order")
    return red, black
