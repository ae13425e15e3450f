"""What arrives from a page: a line of play, and the actions that were made on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.boards.own import policy_of
from bot.service.errors import RefusedError
from bot.service.player import Queued
from bot.service.workers.limits import MAX_GAME_MOVES
from data import codec
from data.records import Origin
from freecell.game import Step, play
from freecell.goals import Goal
from freecell.position import Position
from freecell.variants import AutoPlay


@dataclass(frozen=True, slots=True)
class MakeMoves:
    # Each as `codec.step_word` has it.
    steps: Sequence[str]


@dataclass(frozen=True, slots=True)
class GoTo:
    """Undo or redo, until that many moves are made."""

    number: int


@dataclass(frozen=True, slots=True)
class Choose:
    """Turn to this game, which may be a deal that was fetched ahead."""


@dataclass(frozen=True, slots=True)
class Restart:
    """Turn to this game, which is new in its attempt, from one in which `undos` moves were made."""

    undos: int


@dataclass(frozen=True, slots=True)
class Look:
    """Time at the cards, after which the player made no move."""


QueuedAction = MakeMoves | GoTo | Choose | Restart | Look


@dataclass(frozen=True, slots=True)
class Line:
    """The steps as far as redo goes, of which the first `moves` are made."""

    steps: Sequence[str]
    moves: int

    def after(self, action: QueuedAction) -> "Line":
        if isinstance(action, MakeMoves):
            steps = [*self.steps[: self.moves], *action.steps]
            if len(steps) > MAX_GAME_MOVES:
                raise RefusedError("game_too_long", limit=MAX_GAME_MOVES)
            return Line(steps, len(steps))
        if isinstance(action, GoTo):
            if action.number > len(self.steps):
                raise RefusedError("not_a_line")
            return replace(self, moves=action.number)
        return self

    def undos_in(self, action: QueuedAction) -> int:
        if isinstance(action, GoTo):
            return max(self.moves - action.number, 0)
        return action.undos if isinstance(action, Restart) else 0

    def is_tried_again_by(self, action: QueuedAction) -> bool:
        return isinstance(action, MakeMoves) and self.moves < len(self.steps)

    def holds(self, other: "Line") -> bool:
        return self.steps[: len(other.steps)] == other.steps


@dataclass(frozen=True, slots=True)
class Source:
    """What a page was told of a game, which is enough to store it anew. It may be forged."""

    # The attempt's key. The page of release 1.5 knew none.
    attempt: str | None
    kind: str
    opening: Position
    deal: int | None
    autoplay: AutoPlay
    par: int | None
    day: str | None
    closes_at: float | None
    # None for a deal that was fetched ahead.
    dealt_at: float | None
    started_at: float | None
    hints: int
    undos: int
    tries: int
    helped: bool
    goal: Goal | None = None


@dataclass(frozen=True, slots=True)
class TimedAction:
    action: QueuedAction
    # How long the cards were in front of the player before it.
    seconds: float
    # How long ago it was made. The page of release 1.5 did not know.
    age: float | None


@dataclass(frozen=True, slots=True)
class Arrival:
    """Actions on one game, which follow the first `done` of their visit to the page."""

    visit: str
    done: int
    actions: Sequence[TimedAction]
    # The game, and how it stood before them. Release 1.5 kept some lines without their source.
    key: str
    source: Source | None
    line: Line
    # Its clock; None if the page does not know it.
    seconds: float | None
    # By the server's clock: the last choice of a game that the page had heard of, and when the
    # browser's action before these was made.
    chosen_at: float
    after: float


@dataclass(frozen=True, slots=True)
class Due:
    """An action that is not stored yet, with the line before and after it."""

    action: QueuedAction
    before: Line
    after: Line
    queued: Queued


def played(start: Position, written: Sequence[str], origin: Origin, mode: AutoPlay) -> list[Step]:
    """Raise unless each step is legal, and sends home what auto-play would.

    In most games the auto-play may have been changed on the way, here or in chat.
    """
    modes = [mode, *([] if policy_of(origin.kind).fixed_autoplay else AutoPlay)]
    steps: list[Step] = []
    for word in written:
        move, automatic = codec.moves_in_word(word)
        ways = (play(steps[-1].position if steps else start, move, each) for each in modes)
        step = next((way for way in ways if [s.source for s in way.automatic] == automatic), None)
        if step is None:
            raise RefusedError("not_a_line")
        steps.append(step)
    return steps
