"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass


def _nowhere(channel: int) -> bool:
    return False


def _no_parent(channel: int) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Upload:
    """An attached file, which is not fetched until `read` is called."""

    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Caller:
    """`server` is None in DMs, in the terminal, and where only the player installed the app."""

    id: int
    name: str = ""
    # The player's own locale where the request carries it, and otherwise the place's.
    locale: str | None = None
    local_locale: str = "en"
    server: int | None = None
    channel: int | None = None
    # The channel that holds this one, if it is a thread.
    parent_channel: int | None = None
    manages_server: bool = False
    may_start_threads: bool = False
    bot_can_post_in: Callable[[int], bool] = _nowhere
    # The channel that holds a thread of this server.
    parent_of: Callable[[int], int | None] = _no_parent
    # Whether the channel is a forum, in whose posts the bot may answer.
    is_usable_forum: Callable[[int], bool] = _nowhere
    bot_reads_chat: bool = True
    # The terminal has no buttons and no rate limit.
    in_terminal: bool = False
    upload: Upload | None = None

    @property
    def is_limited(self) -> bool:
        return not self.in_terminal
