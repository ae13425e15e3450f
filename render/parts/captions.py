"""The words on a picture, which the caller supplies in the player's language."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Labels:
    """`home` names the foundations; `next` heads the card that a HalfCell foundation wants."""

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
    """Each has an emblem of its own."""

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
