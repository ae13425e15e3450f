"""A board's lines for the foundations and the cells."""

import re
from typing import NamedTuple

from freecell.cards import CARDS_BY_NAME, RANK_LETTERS, SUIT_LETTERS, Card, Suit
from freecell.formats.errors import FormatError, quote
from freecell.formats.text import Line
from freecell.moves import CELLS
from freecell.position import Pile, Position, foundation_wants

# "FreeCell: #617" and "FreeCell: a hard one" are titles, not cells.
HEADER = re.compile(
    r"""\b(?:(?P<twins>halfcell[ ]foundations)
          | (?P<suits>foundations?|founds?|decks?)
          | (?P<cells>free[ ]?cells|fc|freecell(?!:[ ]*(?:\#|(?:a[ ])?[a-z]{3}|[0-9]+\b)))
        )[ \t]?:""",
    re.IGNORECASE | re.VERBOSE,
)
_EMPTY = {"-", "*"}
_PILE_DIVIDER = "/"
_SUIT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)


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


def _cells(line: Line) -> tuple[Pile, ...]:
    cells = [() if word in _EMPTY else (Card.parse(word),) for word in line.words]
    if any(cells[len(CELLS) :]):
        raise ValueError("too many cells")
    return tuple(cells + [()] * len(CELLS))[: len(CELLS)]


def _suit_piles(line: Line) -> tuple[Pile, ...]:
    heights: dict[Suit, int] = {}
    for word in line.words:
        letter, rank = word.split("-")
        suit = Card.parse("A" + letter).suit
        if suit in heights:
            raise ValueError("a suit twice")
        heights[suit] = 0 if rank == "0" else Card.parse(rank + letter).rank
    return tuple(
        tuple(Card(rank + 1, suit) for rank in range(heights.get(suit, 0))) for suit in Suit
    )


def _twin_piles(line: Line) -> tuple[Pile, ...]:
    red, black = (
        tuple(Card.parse(word) for word in Line(line.number, part).words if word not in _EMPTY)
        for part in line.text.split(_PILE_DIVIDER)
    )
    for index, pile in enumerate((red, black)):
        for height, card in enumerate(pile):
            wanted = foundation_wants(True, index, height)
            if wanted is None or not wanted.matches(card):
                raise ValueError("out of order")
    return red, black


def is_card(word: str) -> bool:
    return word.upper() in CARDS_BY_NAME


def header_lines(position: Position) -> list[str]:
    cells = "Freecells: " + " ".join(str(card or "-") for card in position.cells)
    if position.variant.twin_foundations:
        piles = (" ".join(map(str, pile)) or "-" for pile in position.foundations)
        return ["HalfCell foundations: " + f" {_PILE_DIVIDER} ".join(piles), cells]
    tops = (
        f"{SUIT_LETTERS[suit]}-{('0' + RANK_LETTERS)[len(position.foundations[suit])]}"
        for suit in _SUIT_ORDER
    )
    return ["Foundations: " + " ".join(tops), cells]
