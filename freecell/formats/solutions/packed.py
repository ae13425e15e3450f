"""Standard notation with no spaces, as in `617:4r462r27`, where `r` is the first empty cell."""

import re

from freecell.cards import DECK
from freecell.formats.solutions import standard
from freecell.formats.solutions.written_moves import Convention, Dialect, IntoEmpty, WrittenSolution
from freecell.formats.text import WORD, Line
from freecell.moves import HOME, Area, Place
from freecell.variants import AutoPlay

# The number and its moves: alone on a line, in a link, or too long or lettered to be a time.
NUMBERED = re.compile(
    r"(?:^\s*#?|(?<!\S)\S*[?&]deal=|(?<!\S)#?(?=[0-9]+:(?:[0-9]{6}|[0-9]*[a-dhr](?!m\b))))"
    r"([0-9]+):([1-8][0-9a-z]+)(?![:0-9a-z])",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r"(?:[1-8a-d][1-8a-dhr]){2}\w*", re.IGNORECASE)
_PAIR = re.compile(r"..?")
_FIRST_CELL = re.compile(r"[1-8]r", re.IGNORECASE)


def recognise(lines: list[Line]) -> WrittenSolution | None:
    words = (word for line in lines for word in line.words)
    if not any(map(_is_own, words)):
        return None
    solution = standard.NOTATION.read(
        [Line(line.number, WORD.sub(_spaced, line.raw)) for line in lines]
    )
    targets = [move.intent.target for move in solution.moves if move.intent]
    if any(isinstance(target, Place) and target.area is Area.CELL for target in targets):
        # Whoever names the cell that a card enters has only left out the spaces.
        return solution
    conventions = tuple(
        Convention(Dialect.PACKED, mode, IntoEmpty.ALL_THAT_CAN, at_deal, cells_close_up=True)
        for at_deal in (True, False)
        for mode in _likely_modes(targets.count(HOME))
        if at_deal or mode is AutoPlay.SAFE
    )
    return solution._replace(conventions=conventions + solution.conventions, by_suit=True)


def _is_own(word: str) -> bool:
    return bool(
        _FIRST_CELL.fullmatch(word) or (word[0].isdigit() and _RUN_TOGETHER.fullmatch(word))
    )


def _spaced(word: re.Match[str]) -> str:
    return " ".join(_PAIR.findall(word[0])) if _RUN_TOGETHER.fullmatch(word[0]) else word[0]


def _likely_modes(sent_home: int) -> tuple[AutoPlay, ...]:
    """Eager play leaves no card to be sent by hand, and with none every card is."""
    if not sent_home:
        return AutoPlay.EAGER, AutoPlay.SAFE, AutoPlay.OFF
    if sent_home < len(DECK):
        return AutoPlay.SAFE, AutoPlay.OFF, AutoPlay.EAGER
    return AutoPlay.OFF, AutoPlay.SAFE, AutoPlay.EAGER
