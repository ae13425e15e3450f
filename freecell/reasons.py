"""Why a line of play starts as it does, read from what the line goes on to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from freecell.cards import Card
from freecell.game import Step, play
from freecell.moves import HOME, Area, Move, Place
from freecell.position import Pile, Position
from freecell.variants import AutoPlay

# Further off than this, a card's going home does not explain a move.
_HORIZON = 6


class Aim(StrEnum):
    WINS = auto()
    # Auto-play sends `cards` home straight after the move.
    SENDS = auto()
    # The move leaves `place` empty.
    EMPTIES = auto()
    FREES = auto()
    # The move uncovers the first of `cards`, which goes home `later`,
    UNCOVERS_FOR_HOME = auto()
    # or takes the second,
    UNCOVERS_A_BASE = auto()
    # or is moved.
    UNCOVERS_TO_MOVE = auto()
    # The card lies deeper in the column that the move came from, and goes home `later`.
    DIGS = auto()
    # The card that the move parks leaves its cell `later`: for home,
    OUT_HOME = auto()
    # onto the second of `cards`,
    OUT_ONTO = auto()
    # or for an empty column.
    OUT_TO_EMPTY = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    """`later` counts the line's moves after its first."""

    aim: Aim
    cards: Pile = ()
    later: int = 0
    place: Place | None = None


def reasons(position: Position, line: Sequence[Move], mode: AutoPlay) -> list[Reason]:
    """What the first move of a winning line is for, and then how a card that it parks gets out."""
    steps: list[Step] = []
    for move in line:
        steps.append(play(steps[-1].position if steps else position, move, mode))
    first, move = steps[0], line[0]
    if first.position.won:
        return [Reason(Aim.WINS)]
    found = []
    if first.automatic:
        found.append(Reason(Aim.SENDS, tuple(sent.card for sent in first.automatic)))
    left = first.position.cards_at(move.source)
    if not left:
        aim = Aim.FREES if move.source.area is Area.CELL else Aim.EMPTIES
        found.append(Reason(aim, place=move.source))
    elif not found and (uncovering := _uncovering(steps, move.source, left)):
        found.append(uncovering)
    if move.target.area is Area.CELL and first.position.cards_at(move.target):
        found.append(_way_out(steps, first.cards[0]))
    return found


def _uncovering(steps: Sequence[Step], source: Place, left: Pile) -> Reason | None:
    """None if all that the card is uncovered for is the return of the one that covered it."""
    top = left[-1]
    later = next(n for n, step in enumerate(steps) if step.position.cards_at(source) != left)
    step = steps[later]
    assert step.move is not None
    if step.move.target == source:
        returns = step.cards[0] == steps[0].cards[0]
        return None if returns else Reason(Aim.UNCOVERS_A_BASE, (top, step.cards[0]), later)
    if step.position.is_home(top):
        return Reason(Aim.UNCOVERS_FOR_HOME, (top,), later)
    for soon, each in enumerate(steps[: _HORIZON + 1]):
        dug = next((card for card in _sent_from(each, source) if card in left[:-1]), None)
        if dug:
            return Reason(Aim.DIGS, (dug,), soon)
    return Reason(Aim.UNCOVERS_TO_MOVE, (top,), later)


def _sent_from(step: Step, source: Place) -> list[Card]:
    by_hand = step.cards if step.move == Move(source, HOME) else ()
    return [*by_hand, *(sent.card for sent in step.automatic if sent.source == source)]


def _way_out(steps: Sequence[Step], card: Card) -> Reason:
    later = next(n for n, step in enumerate(steps) if card not in step.position.cells)
    after = steps[later].position
    if after.is_home(card):
        return Reason(Aim.OUT_HOME, (card,), later)
    under = after.cards_at(after.locate(card)[0])[-2:-1]
    return Reason(Aim.OUT_ONTO if under else Aim.OUT_TO_EMPTY, (card, *under), later)
