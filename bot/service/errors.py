"""The application's own reasons to say no."""

from dataclasses import dataclass


class RefusedError(Exception):
    """`key` is a message under `refusal` in the catalogues. Nothing was changed."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts


@dataclass(frozen=True, slots=True)
class ChannelId:
    """A channel among a message's facts."""

    id: int
