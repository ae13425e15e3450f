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
from render.layout import Spot, foundation_spot, spot_of
from render.palette import Ink
from render.words import Tone

TONE_INKS = {Tone.GOOD: Ink.GOOD, Tone.BAD: Ink.BAD, Tone.NEUTRAL: Ink.GOLD}


class Role(IntEnum):
    """Each has a shape of its own, so that none depends on hue."""

    MOVED = auto()  # tinted, with a dog-ear
    MOVING = auto()  # tinted, with a solid border
    TARGET = auto()  # a dashed border


class Mark(NamedTuple):
    role: Role
    ink: Ink


MOVED = Mark(Role.MOVED, Ink.GOLD)


class Arrow(NamedTuple):
    source: Spot
    target: Spot
    ink: Ink


@dataclass(slots=True)
class Marks:
    """What to mark on one position. A later mark replaces an earlier one on the same card."""

    position: Position
    cards: dict[Card, Mark] = field(default_factory=dict)
    targets: dict[Spot, Mark] = field(default_factory=dict)
    labels: dict[Place, Ink] = field(default_factory=dict)
    vacated: set[Place] = field(default_factory=set)
    pulled: tuple[Place, int] | None = None
    arrow: Arrow | None = None

    def add_last(self, step: Step | None) -> None:
        if step is None:
            return
        cards = (*step.cards, *(sent.card for sent in step.automatic))
        self.cards.update(dict.fromkeys(cards, MOVED))
        self.vacated.update(move.source for move in step.all_moves)

    def add_move(self, move: Move, ink: Ink) -> None:
        card = self._add_moving(move.source, move.count, ink)
        target = self._add_target(move.target, card, ink)
        if card is not None and target is not None and move.source != move.target:
            self.arrow = Arrow(spot_of(move.source), target, ink)

    def add_choice(self, chosen: tuple[Place, int] | None, targets: Sequence[Place]) -> None:
        card = None if chosen is None else self._add_moving(*chosen, Ink.CHOSEN)
        # An arrow needs the room that pulled cards would take.
        self.pulled = None if card is None or self.arrow else chosen
        for place in targets:
            self._add_target(place, card, Ink.CHOSEN)

    def _add_moving(self, place: Place, count: int, ink: Ink) -> Card | None:
        cards = self.position.cards_at(place)[-count:] if count > 0 else ()
        if not cards:
            return None
        self.cards.update(dict.fromkeys(cards, Mark(Role.MOVING, ink)))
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
        self.targets[spot] = Mark(Role.TARGET, ink)
        return spot
