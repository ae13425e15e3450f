"""What has changed, told to the fronts of this process once it is committed.

An event only says where to look. The stored rows stay the truth, so a missed one only delays.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from data.engines import Transaction
from data.races import RaceStage


@dataclass(frozen=True, slots=True)
class PlayerChanged:
    """Their current game, their settings, or where they are signed in."""

    player: int
    at_table: bool = False


@dataclass(frozen=True, slots=True)
class LiveChanged:
    """A message that is kept up to date may have something new to show."""

    at_once: bool


@dataclass(frozen=True, slots=True)
class RaceChanged:
    race: int
    stage: RaceStage


@dataclass(frozen=True, slots=True)
class SharedBoardChanged:
    pass


@dataclass(frozen=True, slots=True)
class CompanyChanged:
    """Somebody has joined or left an instance of the Activity."""


@dataclass(frozen=True, slots=True)
class OwnGameWanted:
    """They have launched the Activity, which may be open already. Nothing of this is stored."""

    player: int


@dataclass(frozen=True, slots=True)
class DeadlineAdded:
    pass


@dataclass(frozen=True, slots=True)
class AnnouncementAdded:
    pass


@dataclass(frozen=True, slots=True)
class DailyWon:
    player: int


@dataclass(frozen=True, slots=True)
class ServerChanged:
    """Its settings, or who is listed in its standings."""

    server: int


@dataclass(frozen=True, slots=True)
class ReminderSet:
    pass


Event = (
    PlayerChanged
    | LiveChanged
    | RaceChanged
    | SharedBoardChanged
    | CompanyChanged
    | OwnGameWanted
    | DeadlineAdded
    | AnnouncementAdded
    | DailyWon
    | ServerChanged
    | ReminderSet
)
Listener = Callable[[Event], None]


@dataclass
class Change:
    """A write in progress, and the events to publish if it is committed."""

    tx: Transaction
    clock: Callable[[], float]
    events: list[Event] = field(default_factory=list)

    @cached_property
    def now(self) -> float:
        """One time for the whole write, so that no deadline can pass in the middle of it."""
        return self.clock()
