"""A board as a text gives it, and the checks that make it a position."""

from dataclasses import dataclass
from typing import NamedTuple

from freecell.cards import DECK, Card
from freecell.formats.boards.headers import Header, bad_header
from freecell.formats.boards.readings import Reading
from freecell.formats.errors import FormatError, Note, quote
from freecell.formats.text import Line, Word, is_card
from freecell.moves import CELLS, COLUMNS, HOME, Place
from freecell.position import Pile, Position, empty_foundations
from freecell.variants import Variant

_MOST_SLIPS = 3


class BoardText(NamedTuple):
    """What each format of board is asked about. `ruled`: a ruler or a title suggests rows."""

    headers: tuple[Header, ...]
    lines: list[Line]
    ruled: bool = False

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.text]


@dataclass(frozen=True, slots=True)
class WrittenBoard:
    """`fault` is a flaw in the shape, which is the cause only if the cards are all right."""

    headers: tuple[Header, ...]
    columns: tuple[tuple[Word, ...], ...]
    reading: Reading | None = None
    fault: FormatError | None = None
    notes: tuple[Note, ...] = ()

    def position(self, variant: Variant) -> Position:
        """Raise FormatError unless the board holds each card once and suits the game."""
        cells, foundations = self._cells_and_foundations(variant)
        placed = [
            (header.line.number, CELLS[slot] if header.kind == "cells" else HOME, card)
            for header in self.headers
            for slot, pile in enumerate(header.piles)
            for card in pile
        ]
        refuse_other_spelling([word for words in self.columns for word in words])
        columns = []
        for place, words in zip(COLUMNS, self.columns, strict=True):
            columns.append(tuple(_card(word, place) for word in words))
            placed += (
                (word.line, place, card) for word, card in zip(words, columns[-1], strict=True)
            )
        _check_deck(placed)
        if self.fault:
            raise self.fault
        return Position(variant, tuple(columns), cells, foundations)

    def agreement(self, position: Position) -> int:
        """How many cards lie where the position has them."""
        return sum(
            is_card(word.text) and Card.parse(word.text) == card
            for words, pile in zip(self.columns, position.columns, strict=True)
            for word, card in zip(words, pile, strict=False)
        )

    def _cells_and_foundations(
        self, variant: Variant
    ) -> tuple[tuple[Card | None, ...], tuple[Pile, ...]]:
        cells: tuple[Card | None, ...] = (None,) * variant.cells
        foundations = empty_foundations(variant)
        seen = set()
        for header in self.headers:
            of_cells = header.kind == "cells"
            if of_cells in seen or (header.kind == "twins" and not variant.twin_foundations):
                raise bad_header(header.line)
            seen.add(of_cells)
            if of_cells:
                if any(header.piles[variant.cells :]):
                    raise FormatError(
                        "cells_overfull", line=header.line.number, cells=variant.cells
                    )
                cells = (*(pile[0] if pile else None for pile in header.piles), *cells)[
                    : len(cells)
                ]
            elif len(header.piles) == len(foundations):
                foundations = header.piles
            elif header.cards:
                raise FormatError("suit_foundations", line=header.line.number)
        return cells, foundations


def refuse_other_spelling(words: list[Word]) -> None:
    """A few words that are not cards are slips, but more are another program's way of writing."""
    strange = [word for word in words if not is_card(word.text)]
    if len({word.text for word in strange}) > _MOST_SLIPS:
        raise FormatError("unknown_format", line=strange[0].line, text=quote(strange[0].text))


def _card(word: Word, place: Place) -> Card:
    if not is_card(word.text):
        raise FormatError("bad_card", line=word.line, place=place, text=quote(word.text))
    return Card.parse(word.text)


def _check_deck(placed: list[tuple[int, Place, Card]]) -> None:
    seen: dict[Card, tuple[int, Place]] = {}
    for line, place, card in sorted(placed, key=lambda entry: entry[0]):
        if card in seen:
            first_line, first_place = seen[card]
            if (first_line, first_place) == (line, place):
                raise FormatError("doubled_in_place", line=line, card=card, where=place)
            if first_line == line:
                raise FormatError(
                    "doubled_in_line", line=line, card=card, first=first_place, second=place
                )
            raise FormatError("doubled_card", line=line, card=card, first_line=first_line)
        seen[card] = line, place
    if missing := tuple(card for card in DECK if card not in seen):
        raise FormatError("missing_cards", cards=missing)
