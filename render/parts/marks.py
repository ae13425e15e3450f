"""Which cards and places are marked, and how."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from freecell.cards import Card
from freecell.game import Step
from freecell.moves import HOME, Move, Place
from freecell.position import Position
from freecell.rules import foundation_for
from render.parts.geometry import Spot, foundation_spot, spot_of
from render.parts.palette import Ink

_RIVAL_SHIFT = 18


class MarkStyle(IntEnum):
    """Each style has its own shape, so that colour-blind players can tell the marks apart."""

    MOVED = auto()  # tinted, with a dog-ear
    MOVING = auto()  # tinted, with a solid border
    TARGET = auto()  # a dashed border


class Mark(NamedTuple):
    style: MarkStyle
    ink: Ink


MOVED = Mark(MarkStyle.MOVED, Ink.GOLD)


class Arrow(NamedTuple):
    source: Spot
    target: Spot
    ink: Ink
    dashed: bool = False
    # How far its ends lie from the middle of their cards, so that two arrows can share a card.
    shift: int = 0


class Departure(NamedTuple):
    """A card that has just left a place. It went right (0), up (1), left (2) or down (3)."""

    card: Card
    quarter_turns: int


@dataclass(slots=True)
class CardMarks:
    """What to mark on one position. A later mark replaces an earlier one on the same card."""

    position: Position
    mark_next: bool = False
    cards: dict[Card, Mark] = field(default_factory=dict)
    targets: dict[Spot, Mark] = field(default_factory=dict)
    labels: dict[Place, Ink] = field(default_factory=dict)
    departures: dict[Place, Departure] = field(default_factory=dict)
    pulled: tuple[Place, int] | None = None
    arrows: list[Arrow] = field(default_factory=list)

    @property
    def wanted(self) -> frozenset[Card]:
        return self.position.fitting_cards if self.mark_next else frozenset()

    def add_last(self, step: Step | None) -> None:
        if step is None:
            return
        cards = (*step.cards, *(sent.card for sent in step.automatic))
        self.cards.update(dict.fromkeys(cards, MOVED))
        for source, card in step.automatic:
            self.departures.setdefault(source, _departure(card, Move(source, HOME)))
        if step.move is not None and step.cards:
            self.departures[step.move.source] = _departure(step.cards[0], step.move)

    def add_move(self, move: Move, ink: Ink, *, dashed: bool = False, shift: int = 0) -> None:
        card = self._add_moving(move.source, move.count, ink)
        target = self._add_target(move.target, card, ink)
        if card is not None and target is not None and move.source != move.target:
            self.arrows.append(Arrow(spot_of(move.source), target, ink, dashed, shift))

    def add_rival_moves(self, played: Move, better: Move) -> None:
        """Mark the move that was played in red, and a better move in green.

        The played move's arrow is dashed and on top, so that both arrows show on a shared path.
        Cards and places that belong to both moves are gold.
        """
        shared = {played.source, played.target} & {better.source, better.target}
        shift = _RIVAL_SHIFT if shared else 0
        self.add_move(better, Ink.GOOD, shift=shift)
        self.add_move(played, Ink.BAD, dashed=True, shift=-shift)
        if played.source == better.source:
            self._add_moving(played.source, min(played.count, better.count), Ink.GOLD)
        self.labels.update(dict.fromkeys(shared, Ink.GOLD))

    def add_choice(self, chosen: tuple[Place, int] | None, targets: Sequence[Place]) -> None:
        card = None if chosen is None else self._add_moving(*chosen, Ink.CHOSEN)
        # Chosen cards are pulled down out of their column, unless an arrow needs that room.
        self.pulled = None if card is None or self.arrows else chosen
        for place in targets:
            self._add_target(place, card, Ink.CHOSEN)

    def _add_moving(self, place: Place, count: int, ink: Ink) -> Card | None:
        cards = self.position.cards_at(place)[-count:] if count > 0 else ()
        if not cards:
            return None
        self.cards.update(dict.fromkeys(cards, Mark(MarkStyle.MOVING, ink)))
        self.labels[place] = ink
        return cards[-1]

    def _add_target(self, place: Place, card: Card | None, ink: Ink) -> Spot | None:
        self.labels[place] = ink
        if place != HOME:
            spot = spot_of(place)
        elif card is not None and (pile := foundation_for(self.position, card)) is not None:
            spot = foundation_spot(self.position, pile)
        else:
            return None
        self.targets[spot] = Mark(MarkStyle.TARGET, ink)
        return spot


def _departure(card: Card, move: Move) -> Departure:
    source = spot_of(move.source)
    if move.target == HOME:
        return Departure(card, 0 if source.in_tray else 1)
    target = spot_of(move.target)
    if source.in_tray != target.in_tray:
        return Departure(card, 1 if target.in_tray else 3)
    return Departure(card, 0 if target.slot > source.slot else 2)
