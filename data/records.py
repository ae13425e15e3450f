"""A stored game, as the application sees it."""

from dataclasses import dataclass
from enum import StrEnum

from freecell.game import Step
from freecell.moves import Move
from freecell.position import Position
from freecell.variants import AutoPlay, Variant


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    RACE = "race"
    IMPORTED = "imported"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a game's cards came from."""

    kind: Kind
    variant: Variant
    deal: int | None
    day: str | None = None
    race: int | None = None

    @property
    def slot(self) -> str:
        if self.kind is Kind.DAILY:
            return f"daily {self.variant.key}"
        return "race" if self.kind is Kind.RACE else self.variant.key


@dataclass(frozen=True, slots=True)
class Result:
    """The first win of an attempt."""

    won_at: float
    seconds: float
    moves: int
    par: int | None
    hints: int
    undos: int
    helped: bool


@dataclass(frozen=True, slots=True)
class Save:
    """A game at its present step. Hints and undos are the attempt's, across restarts."""

    id: int
    owner: int
    attempt: int
    origin: Origin
    race_running: bool
    status: Status
    autoplay: AutoPlay
    version: int
    moves: int
    recorded: int
    par: int | None
    line: tuple[Move, ...]
    hints: int
    undos: int
    started: bool
    step: Step
    result: Result | None

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def variant(self) -> Variant:
        return self.origin.variant
