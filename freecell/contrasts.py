"""What a better line does that the moves played did not, read from the two side by side."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from freecell.cards import DECK, Card
from freecell.game import Game, Step
from freecell.moves import HOME, Area
from freecell.position import Position

# As many moves of each line as a player takes in, and as many as may be needed to see the point.
FEWEST_SHOWN, MOST_SHOWN = 4, 8


class Gain(StrEnum):
    """`played` and `better` are a contrast's two counts."""

    # The moves played came back to the cards that they started from.
    DETOUR = auto()
    # The better line reaches the very position that they did, in fewer moves.
    SHORTCUT = auto()
    # It wins within the moves shown, and they leave `played` cards out.
    WINS = auto()
    # They move `card` several times, and it gets the card to the same place in one move.
    DIRECT = auto()
    # They move `card`, which in the better line goes home without being touched.
    UNTOUCHED = auto()
    # It gets more cards home, `card` being the first that they leave out.
    MORE_HOME = auto()
    # It leaves more columns empty, or more cells.
    COLUMNS = auto()
    CELLS = auto()
    # It leaves fewer cards directly on lower ones.
    ORDER = auto()
    # They put `card` in a cell, where it still is, and it leaves the card where it lay.
    PARKED = auto()
    # Nothing shows so soon.
    FURTHER_ON = auto()


@dataclass(frozen=True, slots=True)
class Contrast:
    """It is true of the first `shown` moves of the line played and of the better one."""

    gain: Gain
    shown: tuple[int, int]
    card: Card | None = None
    played: int = 0
    better: int = 0


_Lines = tuple[Sequence[Step], Sequence[Step]]
# What was found, as the rest of a `Contrast`.
_Found = tuple[Card | None, int, int] | None


def contrast(played: Game, better: Game, blamed: int) -> Contrast:
    """Both games start from one position, and the first `blamed` moves played are at issue."""
    lengths = range(min(max(blamed, FEWEST_SHOWN), MOST_SHOWN), MOST_SHOWN + 1)
    # The points that name a wasted move teach the most, and so are worth a longer look.
    for finders in (_TELLING, _GENERAL):
        for length in lengths:
            lines = played.steps[: length + 1], better.steps[: length + 1]
            for gain, finder in finders.items():
                if found := finder(lines, blamed):
                    return Contrast(gain, _lengths(lines), *found)
    lines = played.steps[: lengths[0] + 1], better.steps[: lengths[0] + 1]
    return Contrast(Gain.FURTHER_ON, _lengths(lines))


def _lengths(lines: _Lines) -> tuple[int, int]:
    return len(lines[0]) - 1, len(lines[1]) - 1


def _leads(steps: Sequence[Step]) -> list[Card]:
    """The card that each move picks up."""
    return [step.cards[0] for step in steps[1:]]


def _wins(lines: _Lines, blamed: int) -> _Found:
    played, better = (len(DECK) - steps[-1].position.cards_home for steps in lines)
    return (None, played, _lengths(lines)[1]) if played and not better else None


def _direct(lines: _Lines, blamed: int) -> _Found:
    played, better = (Counter(_leads(steps)) for steps in lines)
    for card in _leads(lines[0])[:blamed]:
        ends = {_resting_place(steps[-1].position, card) for steps in lines}
        if played[card] > better[card] == 1 and len(ends) == 1:
            return card, played[card], 1
    return None


def _resting_place(position: Position, card: Card) -> Card | Area:
    """The card that it lies on, or else the kind of place that it is in."""
    place, count = position.locate(card)
    beneath = () if place == HOME else position.cards_at(place)[:-count]
    return beneath[-1] if beneath else place.area


def _untouched(lines: _Lines, blamed: int) -> _Found:
    touched = {card for step in lines[1][1:] for card in step.cards}
    end = lines[1][-1].position
    spared = (card for card in _leads(lines[0])[:blamed] if card not in touched)
    return next(((card, 0, 0) for card in spared if end.is_home(card)), None)


def _more_home(lines: _Lines, blamed: int) -> _Found:
    played, better = (steps[-1].position for steps in lines)
    before = lines[0][0].position.cards_home
    if better.cards_home < played.cards_home + 2:
        return None
    first = next(card for card in _sent_home(lines[1]) if not played.is_home(card))
    return first, played.cards_home - before, better.cards_home - before


def _sent_home(steps: Sequence[Step]) -> Iterator[Card]:
    for step in steps[1:]:
        yield from step.cards if step.move and step.move.target == HOME else ()
        yield from (sent.card for sent in step.automatic)


def _more_of(count: Callable[[Position], int]) -> Callable[[_Lines, int], _Found]:
    def finder(lines: _Lines, blamed: int) -> _Found:
        played, better = (count(steps[-1].position) for steps in lines)
        return (None, played, better) if better > played else None

    return finder


def _order(lines: _Lines, blamed: int) -> _Found:
    played, better = (_blockers(steps[-1].position) for steps in lines)
    return (None, played, better) if better < played else None


def _blockers(position: Position) -> int:
    """The cards that lie directly on a lower one."""
    return sum(
        upper.rank > lower.rank for pile in position.columns for lower, upper in pairwise(pile)
    )


def _parked(lines: _Lines, blamed: int) -> _Found:
    start, end = lines[0][0].position, lines[0][-1].position
    touched = {card for step in lines[1][1:] for card in step.cards}
    for card in _leads(lines[0])[:blamed]:
        left_alone = card not in touched and not lines[1][-1].position.is_home(card)
        if left_alone and card in end.cells and card not in start.cells:
            return card, 0, 0
    return None


_TELLING = {Gain.WINS: _wins, Gain.DIRECT: _direct, Gain.UNTOUCHED: _untouched}
_GENERAL = {
    Gain.MORE_HOME: _more_home,
    Gain.COLUMNS: _more_of(lambda position: len(position.empty_columns)),
    Gain.PARKED: _parked,
    Gain.CELLS: _more_of(lambda position: len(position.empty_cells)),
    Gain.ORDER: _order,
}
