"""The words on a picture, which the caller supplies in the player's language."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Labels:
    """`home` names the foundations; `next` is written over the card a HalfCell pile needs."""

    home: str = "home"
    next: str = "next"


class Tone(Enum):
    GOOD = auto()
    BAD = auto()
    NEUTRAL = auto()


@dataclass(frozen=True, slots=True)
class Badge:
    text: str
    tone: Tone


class HighlightKind(Enum):
    """What was special about a win. Each kind is drawn with its own emblem."""

    RACE = auto()
    DAILY = auto()
    CHALLENGE = auto()
    BEST = auto()
    SERVER_BEST = auto()
    UNDER_PAR = auto()
    SHORTEST = auto()
    STREAK = auto()
    HARD_DEAL = auto()
    HELPED = auto()


@dataclass(frozen=True, slots=True)
class Highlight:
    """Something special about a win. `number` is the place in a race or the rank in a daily."""

    kind: HighlightKind
    text: str
    number: int | None = None


DEFAULT_LABELS = Labels()
