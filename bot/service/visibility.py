"""Who may see a game. Everything that the service hands out about one passes through here."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from data.attempts import Outcome
from data.records import Kind, Origin, Result, Save, Status
from data.sign_ins import Present
from freecell.game import Step
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

# Games whose cards others play too, under the same auto-play, until a closing time.
CONTESTS = frozenset({Kind.DAILY, Kind.RACE, Kind.CHALLENGE})


def has_fixed_autoplay(origin: Origin) -> bool:
    return origin.kind in CONTESTS or origin.kind is Kind.PUZZLE


def is_open(origin: Origin | Outcome | Present, now: float) -> bool:
    """Whether others may still be competing on these cards, which are secret until then."""
    return origin.closes_at is not None and now < origin.closes_at


def allows_coaching(origin: Origin, now: float) -> bool:
    """An open daily allows it, and lists a helped win separately. So does practice on its cards."""
    return origin.kind in {Kind.DAILY, Kind.PRACTICE} or not is_open(origin, now)


def public_origin(origin: Origin, now: float) -> Origin:
    """An open game's number is hidden even from its player, who could look its solution up."""
    return replace(origin, deal=None) if is_open(origin, now) else origin


class GameVersion(NamedTuple):
    """One state of one game. The version rises with every change."""

    game: int
    version: int


@dataclass(frozen=True, slots=True)
class VisibleGame:
    """A player's own game, as they may see it: without the hinted line or a hidden number."""

    id: int
    owner: int
    version: int
    origin: Origin
    status: Status
    autoplay: AutoPlay
    step: Step
    moves: int
    # How many moves have been made and not played over, so as far as redo goes.
    recorded: int
    par: int | None
    hints: int
    undos: int
    helped: bool
    started: bool
    seconds: float | None
    result: Result | None
    open: bool
    # Whether its cards, hints and review are for the player's eyes alone.
    private: bool
    coached: bool
    tries: int

    @property
    def state(self) -> GameVersion:
        return GameVersion(self.id, self.version)

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def variant(self) -> Variant:
        return self.origin.variant

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def is_contest(self) -> bool:
        return self.origin.kind in CONTESTS

    @property
    def is_puzzle(self) -> bool:
        return self.origin.kind is Kind.PUZZLE

    @property
    def out_of_moves(self) -> bool:
        return self.is_puzzle and self.playing and self.moves == self.par

    @property
    def hides_result(self) -> bool:
        """In an open challenge, a rival may not know even how far the player is."""
        return self.open and self.origin.kind is Kind.CHALLENGE

    @property
    def help_costs_rank(self) -> bool:
        return self.open and self.origin.kind is Kind.DAILY and not (self.helped or self.result)


def visible(save: Save, now: float, *, always_private: bool) -> VisibleGame:
    """Field by field, so that nothing added to a stored game reaches a front by accident."""
    still_open = is_open(save.origin, now)
    return VisibleGame(
        id=save.id,
        owner=save.owner,
        version=save.version,
        origin=public_origin(save.origin, now),
        status=save.status,
        autoplay=save.autoplay,
        step=save.step,
        moves=save.moves,
        recorded=save.recorded,
        par=save.par,
        hints=save.hints,
        undos=save.undos,
        helped=save.helped,
        started=save.started,
        seconds=save.seconds,
        result=save.result,
        open=still_open,
        private=still_open or always_private,
        coached=allows_coaching(save.origin, now),
        tries=save.tries,
    )
