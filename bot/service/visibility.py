"""Who may see a game. Everything that the service hands out about one passes through here."""

from dataclasses import dataclass, fields, replace

from data.attempts import Outcome
from data.records import Kind, Origin, Save, Status

_SAVE_FIELDS = [entry.name for entry in fields(Save)]


def is_open(origin: Origin | Outcome, now: float) -> bool:
    """Whether the game is a daily or a race that others may still be playing."""
    return origin.closes_at is not None and now < origin.closes_at


def allows_coaching(origin: Origin, now: float) -> bool:
    """A daily does, and ranks a helped win apart. So does practice on its cards."""
    return origin.kind in {Kind.DAILY, Kind.PRACTICE} or not is_open(origin, now)


def public_origin(origin: Origin, now: float) -> Origin:
    """An open game's number is hidden even from its player, who could look its solution up."""
    return replace(origin, deal=None) if is_open(origin, now) else origin


@dataclass(frozen=True, slots=True)
class VisibleGame(Save):
    """A player's own game, as they may see it."""

    open: bool
    # Nobody else may see its cards, hints or review.
    private: bool
    coached: bool

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING


def visible(save: Save, now: float, *, always_private: bool) -> VisibleGame:
    values = {name: getattr(save, name) for name in _SAVE_FIELDS}
    values["origin"] = public_origin(save.origin, now)
    still_open = is_open(save.origin, now)
    return VisibleGame(
        **values,
        open=still_open,
        private=still_open or always_private,
        coached=allows_coaching(save.origin, now),
    )
