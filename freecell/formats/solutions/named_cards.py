"""Moves that name their card, as Patsolve writes them: `2S to temp`, `5C to 6D`, `AC out`."""

import re

from freecell.cards import Card
from freecell.formats.solutions.written_moves import Convention, Dialect, MoveNotation, WrittenMove
from freecell.moves import HOME, Area, Place
from freecell.notation import Intent
from freecell.variants import AutoPlay

CARD = r"(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤]"
_MOVE = re.compile(
    rf"""(?<!\w)(?:move[ ])?(?P<card>{CARD})[ ]
        (?:out | (?:to|onto|on|->|→)[ ](?:the[ ]|an?[ ])?
            (?: (?P<parent>{CARD})
              | (?P<cell>temp|(?:free[ ]?)?cell)
              | (?P<empty>empty[ ](?:pile|column|cascade|stack))
              | foundations? | home))
        (?!\w)\.?""",
    re.IGNORECASE | re.VERBOSE,
)


def _meaning(line: int, match: re.Match[str]) -> WrittenMove:
    target: Place | Card | Area = HOME
    if match["parent"]:
        target = Card.parse(match["parent"])
    elif match["cell"] or match["empty"]:
        target = Area.CELL if match["cell"] else Area.COLUMN
    return WrittenMove(line, match[0], Intent(Card.parse(match["card"]), target))


NOTATION = MoveNotation(
    _MOVE, _meaning, (Convention(Dialect.CARDS), Convention(Dialect.CARDS, AutoPlay.SAFE))
)
