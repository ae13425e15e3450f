"""What a button does, carried whole in its id so that it outlives any restart."""

import re
from typing import NamedTuple, Self

_ID = re.compile(r"1\|([en])\|([0-9]{1,19})\|([0-9]{1,18})\|([0-9]{1,18})\|[0-9]+\|(.*)")


class Tap(NamedTuple):
    """A command. `owner` 0 lets anyone tap; `game` and `version` tie it to one state of a board.

    The id format, and every command ever put in one, must keep working in later releases.
    """

    command: str
    owner: int = 0
    game: int = 0
    version: int = 0
    # Whether the reply replaces the message. A board's taps do so whenever the reply is a board.
    edits: bool = False

    def encode(self, index: int) -> str:
        """`index` only keeps the ids of one message apart."""
        mode = "e" if self.edits else "n"
        return f"1|{mode}|{self.owner}|{self.game}|{self.version}|{index}|{self.command}"

    @classmethod
    def decode(cls, text: str) -> Self | None:
        match = _ID.fullmatch(text)
        if match is None:
            return None
        mode, owner, game, version, command = match.groups()
        return cls(command, int(owner), int(game), int(version), mode == "e")
