"""Notations whose moves cannot be mistaken for a title or a board, and finding where they begin."""

import re

from freecell.cards import Card
from freecell.formats.solutions.standard import EXPLICIT, PLACES
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    IntoEmpty,
    MoveNotation,
    WrittenMove,
)
from freecell.formats.text import Line
from freecell.moves import CELLS, COLUMNS, HOME, PLACES_BY_NAME, Area, Place
from freecell.notation import Intent
from freecell.variants import AutoPlay

_SOLVER_PLACES: dict[str, Place] = {
    **{f"stack {place.slot}": place for place in COLUMNS},
    **{f"freecell {place.slot}": place for place in CELLS},
    "the foundations": HOME,
}
_SOLVER_PLACE = r"((?:stack|freecell) [0-9]{1,2}|the foundations)\b"
# Freecell Solver's moves in words, which count stacks and cells from 0.
_SENTENCE_MOVE = re.compile(
    rf"move (?:a card|([0-9]{{1,2}}) cards?) from {_SOLVER_PLACE} to {_SOLVER_PLACE}\.?",
    re.IGNORECASE,
)


def _read_sentence_move(line: int, match: re.Match[str]) -> WrittenMove:
    source, target = _SOLVER_PLACES.get(match[2].lower()), _SOLVER_PLACES.get(match[3].lower())
    intent = Intent(source, target, int(match[1] or 1)) if source and target else None
    return WrittenMove(line, match[0], intent)


SENTENCES = MoveNotation(_SENTENCE_MOVE, _read_sentence_move, (EXPLICIT,), by_suit=True)


_CARD = r"(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤]"
# Moves that name their card, as Patsolve writes them: `2S to temp`, `5C to 6D`, `AC out`.
_NAMED_CARD_MOVE = re.compile(
    rf"""(?<!\w)(?:move[ ])?(?P<card>{_CARD})[ ]
        (?:out | (?:to|onto|on|->|→)[ ](?:the[ ]|an?[ ])?
            (?: (?P<parent>{_CARD})
              | (?P<cell>temp|(?:free[ ]?)?cell)
              | (?P<empty>empty[ ](?:pile|column|cascade|stack))
              | foundations? | home))
        (?!\w)\.?""",
    re.IGNORECASE | re.VERBOSE,
)


def _read_named_card_move(line: int, match: re.Match[str]) -> WrittenMove:
    target: Place | Card | Area = HOME
    if match["parent"]:
        target = Card.parse(match["parent"])
    elif match["cell"] or match["empty"]:
        target = Area.CELL if match["cell"] else Area.COLUMN
    return WrittenMove(line, match[0], Intent(Card.parse(match["card"]), target))


_NAMED_CARDS = MoveNotation(
    _NAMED_CARD_MOVE,
    _read_named_card_move,
    (Convention(Dialect.CARDS), Convention(Dialect.CARDS, AutoPlay.SAFE)),
)


_RANGE = rf"{_CARD}(?:-{_CARD})?"
# Shirl Hart's solver: `20|58|9D-8S|TS|2C-4C;4H` is the number, move, cards, target, cards sent.
_TABLE_MOVE = re.compile(
    rf"(?<!\S)[0-9]+\|[1-8a-d]([1-8a-dh])\|({_CARD})(?:-{_CARD})?\|\w+\|((?:{_RANGE};?)*)(?!\S)",
    re.IGNORECASE,
)


def _read_table_move(line: int, match: re.Match[str]) -> WrittenMove:
    sends = set()
    for cards in filter(None, match[3].split(";")):
        ends = [Card.parse(card) for card in cards.split("-")]
        sends |= {Card(rank, ends[0].suit) for rank in range(ends[0].rank, ends[-1].rank + 1)}
    intent = Intent(Card.parse(match[2]), PLACES[match[1].lower()])
    return WrittenMove(line, match[0], intent, frozenset(sends))


_TABLE = MoveNotation(_TABLE_MOVE, _read_table_move, (Convention(Dialect.CARDS),), by_suit=True)


# This program's own moves, as `solve` prints them: `m 3 c1, 3 2, 2 6 x2, 8 f`.
_TYPED_MOVE = re.compile(
    r"(?:(?<!\S)m +|(?<=, ))([1-8]|c[1-4]) ([1-8]|c[1-4]|f)(?: x([0-9]{1,2}))?(?=\s*(?:,|$|m ))",
    re.IGNORECASE,
)


def _read_typed_move(line: int, match: re.Match[str]) -> WrittenMove:
    source, target = (PLACES_BY_NAME[name.lower()] for name in match.group(1, 2))
    return WrittenMove(line, match[0], Intent(source, target, int(match[3]) if match[3] else None))


_TYPED = MoveNotation(
    _TYPED_MOVE,
    _read_typed_move,
    tuple(
        Convention(Dialect.TYPED, mode, IntoEmpty.ALL_THAT_CAN, mode is AutoPlay.EAGER)
        for mode in AutoPlay
    ),
)


_DISTINCT = (SENTENCES, _TABLE, _NAMED_CARDS, _TYPED)
# What may stand between the first two moves of a list, such as `, ` or ` 2. `.
_BETWEEN = " \t,;=2.):"


def split_off_distinct(lines: list[Line]) -> tuple[list[Line], list[Line], MoveNotation | None]:
    """The lines before the first move in a distinct notation, the rest, and that notation."""
    for index, line in enumerate(lines):
        for notation in _DISTINCT:
            match = notation.pattern.search(line.raw)
            if match is None:
                continue
            before = line.part(0, match.start())
            numbering = before.text in {"", "1.", "1)", "1:"}
            # One move in the midst of a sentence is part of a title.
            ends_text = not line.part(match.end()).text and index == len(lines) - 1
            following = notation.pattern.search(line.raw, match.end())
            in_a_list = following and not line.raw[match.end() : following.start()].strip(_BETWEEN)
            if numbering or ends_text or in_a_list:
                head = lines[:index] if numbering else [*lines[:index], before]
                return head, [line.part(match.start()), *lines[index + 1 :]], notation
    return lines, [], None
