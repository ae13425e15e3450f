"""Who may see a game. Everything that the service hands out about one passes through here."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from data.records import Kind, Origin, Result, Save, Status
from data.sign_ins import Present
from freecell.game import Step
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

# Games whose cards others play too, under the same auto-play, until a closing time.
CONTESTS = frozenset({Kind.DAILY, Kind.RACE, Kind.CHALLENGE, Kind.EVENT})
OWN = "own"


def is_open(origin: Origin | Present, now: float) -> bool:
    """Whether others may still be competing on these cards, which are secret until then."""
    return origin.closes_at is not None and now < origin.closes_at


def public_origin(origin: Origin, now: float) -> Origin:
    """An open game's number is hidden even from its player, who could look its solution up."""
    return replace(origin, deal=None) if is_open(origin, now) else origin


class Address(NamedTuple):
    """One state of one board. The version changes whenever its cards do."""

    id: int
    version: int
    # What kind of board it is, of which all of a player's own games are one.
    store: str = OWN

    def __str__(self) -> str:
        return f"{'' if self.store == OWN else self.store}{self.id}|{self.version}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        match = re.fullmatch(r"([a-z]{0,20})([0-9]{1,19})\|([0-9]{1,18})", text)
        fits = match and 0 < int(match[2]) < 2**63
        return cls(int(match[2]), int(match[3]), match[1] or OWN) if match and fits else None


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
    tries: int

    @property
    def address(self) -> Address:
        return Address(self.id, self.version)

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def variant(self) -> Variant:
        return self.origin.variant

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING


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
        tries=save.tries,
    )
