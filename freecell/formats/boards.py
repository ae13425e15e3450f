"""Boards as Freecell Solver and PySolFC write them."""

from freecell.cards import DECK, Card
from freecell.formats.errors import FormatError, quote
from freecell.formats.headers import Header, bad_header, header_lines, is_card
from freecell.formats.text import Line
from freecell.moves import CELLS, COLUMNS
from freecell.position import Pile, Position, empty_foundations
from freecell.variants import Variant


def write_board(position: Position) -> str:
    """The game's name goes last: `fc-solve` takes no title, but stops after eight columns."""
    return "\n".join([*board_lines(position), f"# {position.variant.name}"]) + "\n"


def board_lines(position: Position) -> list[str]:
    columns = (" ".join([":", *map(str, pile)]) for pile in position.columns)
    return [*header_lines(position), *columns]


def column_words(line: Line) -> list[str]:
    return Line(line.number, line.text.removeprefix(":")).words


def read_board(headers: list[Header], rows: list[Line], variant: Variant) -> Position:
    """The position with these headers and columns, which must hold each card once."""
    cells, foundations = _cells_and_foundations(headers, variant)
    rows = _without_padding(rows)
    columns = tuple(map(_column, rows))
    if len(columns) != len(COLUMNS):
        last = (rows or [header.line for header in headers])[-1]
        raise FormatError("wrong_columns", line=last.number, count=len(columns))
    _check_deck(
        [(header.line, card) for header in headers for card in header.cards]
        + [(row, card) for row, pile in zip(rows, columns, strict=True) for card in pile]
    )
    return Position(variant, columns, cells, foundations)


def _cells_and_foundations(
    headers: list[Header], variant: Variant
) -> tuple[tuple[Card | None, ...], tuple[Pile, ...]]:
    cells: tuple[Card | None, ...] = (None,) * len(CELLS)
    foundations = empty_foundations(variant)
    seen = set()
    for header in headers:
        of_cells = header.kind == "cells"
        if of_cells in seen or (header.kind == "twins" and not variant.twin_foundations):
            raise bad_header(header.line)
        seen.add(of_cells)
        if of_cells:
            cells = tuple(pile[0] if pile else None for pile in header.piles)
        elif len(header.piles) == len(foundations):
            foundations = header.piles
        elif header.cards:
            raise FormatError("suit_foundations", line=header.line.number)
    return cells, foundations


def _without_padding(rows: list[Line]) -> list[Line]:
    """Blank lines are empty columns, but only as many as it takes to make eight."""
    filled = [index for index, row in enumerate(rows) if row.text]
    if len(filled) >= len(COLUMNS):
        return [rows[index] for index in filled]
    end = filled[-1] + 1 if filled else 0
    start = min(filled[0], max(end - len(COLUMNS), 0)) if filled else 0
    return rows[start : max(end, start + len(COLUMNS))]


def _column(row: Line) -> Pile:
    words = column_words(row)
    for word in words:
        if not is_card(word):
            raise FormatError("bad_card", line=row.number, text=quote(word))
    return tuple(map(Card.parse, words))


def _check_deck(cards: list[tuple[Line, Card]]) -> None:
    lines: dict[Card, int] = {}
    for line, card in cards:
        if card in lines:
            raise FormatError("doubled_card", line=line.number, card=card, first_line=lines[card])
        lines[card] = line.number
    if missing := tuple(card for card in DECK if card not in lines):
        raise FormatError("missing_cards", cards=missing)
