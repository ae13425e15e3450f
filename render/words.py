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


DEFAULT_LABELS = Labels()
