"""The service's reasons to say no."""

from dataclasses import dataclass


class RefusedError(Exception):
    """Nothing was changed. `code` names the cause, and its message in the catalogues."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class StaleError(Exception):
    """The player's game is not as they last saw it, so nothing was done."""


@dataclass(frozen=True, slots=True)
class ChannelId:
    """A channel among a refusal's facts."""

    id: int


@dataclass(frozen=True, slots=True)
class Name:
    """A member's name among a refusal's facts; None for someone who is not known."""

    text: str | None
