"""Shirl Hart's solver: `20|58|9D-8S|TS|2C-4C;4H` is the number, move, cards, target, cards sent."""

import re

from freecell.cards import Card
from freecell.formats.solutions.named_cards import CARD
from freecell.formats.solutions.standard import PLACES
from freecell.formats.solutions.written_moves import Convention, Dialect, MoveNotation, WrittenMove
from freecell.notation import Intent

_RANGE = rf"{CARD}(?:-{CARD})?"
_MOVE = re.compile(
    rf"(?<!\S)[0-9]+\|[1-8a-d]([1-8a-dh])\|({CARD})(?:-{CARD})?\|\w+\|((?:{_RANGE};?)*)(?!\S)",
    re.IGNORECASE,
)


def _meaning(line: int, match: re.Match[str]) -> WrittenMove:
    sends = set()
    for cards in filter(None, match[3].split(";")):
        ends = [Card.parse(card) for card in cards.split("-")]
        sends |= {Card(rank, ends[0].suit) for rank in range(ends[0].rank, ends[-1].rank + 1)}
    intent = Intent(Card.parse(match[2]), PLACES[match[1].lower()])
    return WrittenMove(line, match[0], intent, frozenset(sends))


NOTATION = MoveNotation(_MOVE, _meaning, (Convention(Dialect.CARDS),), by_suit=True)
