"""A stored game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from data.engines import Row
from freecell.game import Step
from freecell.goals import Goal
from freecell.moves import Move
from freecell.position import Position
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    PAST_DAILY = "past_daily"
    RACE = "race"
    CHALLENGE = "challenge"
    IMPORTED = "imported"
    # A position from a review.
    PRACTICE = "practice"
    # A position to win in `par` moves. The day's puzzle has a day and a closing time.
    PUZZLE = "puzzle"
    JOURNEY = "journey"
    EVENT = "event"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a game's cards came from."""

    # One of `Kind`, or the name under which another kind of play declares itself.
    kind: str
    variant: Variant
    deal: int | None
    day: str | None = None
    race: int | None = None
    # When its contest closes; None for a game that is played against nobody.
    closes_at: float | None = None
    challenge: int | None = None
    # The number of a journey's stage, of a puzzle in its run, or of a deal in its event.
    stage: int | None = None
    goal: Goal | None = None
    event: int | None = None

    def is_won(self, position: Position) -> bool:
        return self.goal.is_reached(position) if self.goal else position.won


@dataclass(frozen=True, slots=True)
class Listed:
    """A line of the list of a player's games."""

    id: int
    origin: Origin
    status: Status
    moves: int
    played_at: float
    # The length of its win, if the player has undone that and could redo it.
    undone_win: int | None


@dataclass(frozen=True, slots=True)
class Result:
    """The first win of an attempt, with the fewest moves and seconds of any of its wins."""

    won_at: float
    seconds: float
    moves: int
    par: int | None
    hints: int
    undos: int
    helped: bool
    fewest_moves: int
    fewest_seconds: float
    # How many messages or taps its moves came in; None if an earlier release recorded it.
    messages: int | None
    # When the winning move was made. It may have waited in a browser until `won_at`.
    made_at: float


@dataclass(frozen=True, slots=True)
class Clock:
    """The time spent at a game's cards."""

    # None in a game from before that was counted.
    seconds: float | None
    counted_to: float
    # When chat last showed the cards; None unless they are still in front of the player there.
    shown_at: float | None


@dataclass(frozen=True, slots=True)
class Save:
    """A game at its present step.

    Hints, undos and help are the attempt's, across restarts. A won game keeps those of its win.
    """

    id: int
    # What a browser calls it.
    key: str
    owner: int
    attempt: int
    origin: Origin
    status: Status
    autoplay: AutoPlay
    version: int
    moves: int
    # The last step, as far as redo goes.
    recorded: int
    par: int | None
    # The hinted moves still to make.
    line: tuple[Move, ...]
    hinted_version: int | None
    hints: int
    undos: int
    helped: bool
    started: bool
    # Where this game's clock starts, and its reading at this game's win.
    began_at: float
    seconds: float | None
    step: Step
    result: Result | None
    played_at: float | None
    clock: Clock
    # Which try at a puzzle this is, or won it.
    tries: int

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def variant(self) -> Variant:
        return self.origin.variant


@dataclass(frozen=True, slots=True)
class Terms:
    """What a race, a challenge or an event is played under."""

    variant: Variant
    autoplay: AutoPlay
    level: str | None = None

    @classmethod
    def from_row(cls, row: Row) -> Self:
        variant = VARIANTS[row["variant"]].with_cells(row["cells"])
        return cls(variant, AutoPlay(row["autoplay"] or variant.default_autoplay), row["level"])

    @property
    def for_row(self) -> tuple[str, int, str, str | None]:
        """The variant, cells, auto-play and level."""
        return self.variant.key, self.variant.cells, self.autoplay.value, self.level

    def as_typed(self, *, with_level: bool = True) -> str:
        """The words that ask for these terms again."""
        variant, level = self.variant, self.level if with_level else ""
        cells = f"{variant.cells} cells" if variant.cells < MOST_CELLS else ""
        mode = "" if self.autoplay is variant.default_autoplay else self.autoplay
        return " ".join(filter(None, [variant.key, cells, mode, level]))
