"""What arrives from a page: a line of play, and the actions that were made on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.errors import RefusedError
from bot.service.player import Queued
from bot.service.visibility import has_fixed_autoplay
from bot.service.workers.limits import MAX_GAME_MOVES
from data import codec
from data.records import Kind, Origin
from freecell.game import Step, play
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


Deed = MakeMoves | GoTo | Choose | Restart | Look


@dataclass(frozen=True, slots=True)
class Line:
    """The steps as far as redo goes, of which the first `moves` are made."""

    steps: Sequence[str]
    moves: int

    def after(self, deed: Deed) -> "Line":
        if isinstance(deed, MakeMoves):
            steps = [*self.steps[: self.moves], *deed.steps]
            if len(steps) > MAX_GAME_MOVES:
                raise RefusedError("game_too_long", limit=MAX_GAME_MOVES)
            return Line(steps, len(steps))
        if isinstance(deed, GoTo):
            if deed.number > len(self.steps):
                raise RefusedError("not_a_line")
            return replace(self, moves=deed.number)
        return self

    def undos_in(self, deed: Deed) -> int:
        if isinstance(deed, GoTo):
            return max(self.moves - deed.number, 0)
        return deed.undos if isinstance(deed, Restart) else 0

    def is_tried_again_by(self, deed: Deed) -> bool:
        return isinstance(deed, MakeMoves) and self.moves < len(self.steps)

    def holds(self, other: "Line") -> bool:
        return self.steps[: len(other.steps)] == other.steps


@dataclass(frozen=True, slots=True)
class Source:
    """What a page was told of a game, which is enough to store it anew. It may be forged."""

    # The attempt's key. The page of release 1.5 knew none.
    attempt: str | None
    kind: Kind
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


@dataclass(frozen=True, slots=True)
class QueuedAction:
    deed: Deed
    # How long the cards were in front of the player before it.
    seconds: float
    # How long ago it was made. The page of release 1.5 did not know.
    age: float | None


@dataclass(frozen=True, slots=True)
class Arrival:
    """Actions on one game, which follow the first `done` of their visit to the page."""

    visit: str
    done: int
    actions: Sequence[QueuedAction]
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

    deed: Deed
    before: Line
    after: Line
    queued: Queued


def played(start: Position, written: Sequence[str], origin: Origin, mode: AutoPlay) -> list[Step]:
    """Raise unless each step is legal, and sends home what auto-play would.

    In most games the auto-play may have been changed on the way, here or in chat.
    """
    modes = [mode, *([] if has_fixed_autoplay(origin) else AutoPlay)]
    steps: list[Step] = []
    for word in written:
        move, automatic = codec.moves_in_word(word)
        ways = (play(steps[-1].position if steps else start, move, each) for each in modes)
        step = next((way for way in ways if [s.source for s in way.automatic] == automatic), None)
        if step is None:
            raise RefusedError("not_a_line")
        steps.append(step)
    return steps
