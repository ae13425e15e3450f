"""What can be done with a board, and in which states of its cards a control for it is shown.

The table's page gets these conditions too, and so keeps its controls right without the server.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.service.errors import RefusedError


class Verb(StrEnum):
    """What a kind of board may allow or bar."""

    MOVE = auto()
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    CHECK = auto()
    RESCUE = auto()
    REVIEW = auto()
    RESTART = auto()
    RESIGN = auto()
    AUTOPLAY = auto()
    SHARE = auto()
    REPLAY = auto()


class Phase(StrEnum):
    PLAYING = auto()
    # It is known that no win is left, though cards can still move.
    LOST = auto()
    STUCK = auto()
    WON = auto()
    RESIGNED = auto()


class Need(StrEnum):
    MOVED = auto()
    UNDONE = auto()
    # Moves to the foundations alone would win.
    FINISHABLE = auto()


class NotNowError(RefusedError):
    """Another player may do it. With `seconds` among its facts, so may this one after that long."""


ALWAYS = frozenset(Phase)
MOVING = frozenset({Phase.PLAYING, Phase.LOST})
IN_PLAY = MOVING | {Phase.STUCK}
ENDED = ALWAYS - MOVING
WON = frozenset({Phase.WON})
STUCK = frozenset({Phase.STUCK})
RESIGNED = frozenset({Phase.RESIGNED})


@dataclass(frozen=True, slots=True)
class Offer:
    """A control. Its label is `button.NAME` in the catalogues, and pressing it runs `command`."""

    name: str
    command: str
    phases: frozenset[Phase] = ALWAYS
    need: Need | None = None
    # It is offered only where the board allows this.
    verb: Verb | None = None
    # Whether it belongs in a menu, out of the reach of a slip.
    minor: bool = False
    label_facts: Mapping[str, object] = field(default_factory=dict)
    # Set where it is for other players, or for later. A message that many see offers it anyway.
    held: NotNowError | None = None


def _for(verb: Verb, phases: frozenset[Phase], need: Need | None = None) -> Offer:
    return Offer(verb.value, verb.value, phases, need, verb)


# Each front has a place for each of these. It lists any other offer after them.
USUAL = {
    offer.name: offer
    for offer in (
        _for(Verb.MOVE, MOVING),
        Offer("play_hint", "move", MOVING, verb=Verb.MOVE),
        Offer("finish", "home", MOVING, Need.FINISHABLE, Verb.MOVE),
        _for(Verb.UNDO, ALWAYS - RESIGNED, Need.MOVED),
        _for(Verb.REDO, ALWAYS - RESIGNED, Need.UNDONE),
        _for(Verb.HINT, frozenset({Phase.PLAYING})),
        _for(Verb.CHECK, IN_PLAY),
        _for(Verb.RESCUE, STUCK | {Phase.LOST}, Need.MOVED),
        _for(Verb.REVIEW, ALWAYS - {Phase.PLAYING}, Need.MOVED),
        _for(Verb.RESTART, ALWAYS, Need.MOVED),
        _for(Verb.RESIGN, IN_PLAY),
        _for(Verb.AUTOPLAY, IN_PLAY),
        _for(Verb.SHARE, ALWAYS),
        _for(Verb.REPLAY, ALWAYS, Need.MOVED),
        Offer("resume", "resume", RESIGNED),
        Offer("return", "return"),
        Offer("menu", "menu"),
    )
}


def usual(*names: str) -> list[Offer]:
    return [USUAL[name] for name in names]
