"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field


async def _always() -> bool:
    return True


async def _anyone(user: int) -> bool:
    return True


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
    # Discord keeps it to plain letters, so a picture can show it where it cannot show the name.
    username: str = field(default="", kw_only=True)
    # The player's own locale where the request carries it, and otherwise the place's.
    locale: str | None = None
    local_locale: str = "en"
    server: int | None = None
    channel: int | None = None
    # The channel that holds this one, if it is a thread.
    parent_channel: int | None = None
    manages_server: bool = False
    may_start_threads: bool = False
    # Whether the request can be answered by a launch, and they have Use Activities here.
    may_use_activities: bool = False
    # Of the server that they are in: 0 in a DM, and None where the bot cannot tell.
    members_here: int | None = None
    # Discord checks this for a request in chat, but a table's sign-in lasts for months.
    may_speak_here: Callable[[], Awaitable[bool]] = _always
    # None for a channel that the bot has not heard of, as an archived thread.
    bot_can_post_in: Callable[[int], bool | None] = lambda _: False
    # Whether this is a private thread to which the bot has not been added.
    in_closed_thread: bool = False
    # The channel that holds a thread of this server.
    parent_of: Callable[[int], int | None] = lambda _: None
    # Whether the channel is a forum, in whose posts the bot may answer.
    is_usable_forum: Callable[[int], bool] = lambda _: False
    # Whether a user is a member of this server, and no bot.
    is_person_here: Callable[[int], Awaitable[bool]] = _anyone
    # Why the bot may not give a role, or ping it, for this caller: a refusal's code, or "".
    why_not_give: Callable[[int], str] = lambda _: "role_unknown"
    why_not_ping: Callable[[int], str] = lambda _: "role_unknown"
    # Called when the answer will take a while: with what to say, and whether it will be secret.
    show_progress: Callable[[str, bool], None] = lambda text, secret: None
    bot_reads_chat: bool = True
    # The terminal has no buttons and no rate limit.
    in_terminal: bool = False
    # The table draws the cards itself. Its name and place are those of when the link was sent.
    at_table: bool = False
    # That of Discord's Activity, if the table is open there.
    instance: str | None = None
    # Whether the request is a tap on a control in chat.
    tapped: bool = False
    upload: Upload | None = None

    @property
    def in_server(self) -> bool:
        return self.server is not None
