"""What a command answers, before any front shows it: text, a picture and controls."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.service.boards.board import AnyView
from bot.service.coach.review import Review
from bot.service.coach.reviewing import BestLine
from bot.service.daily.dailies import WinnersGame
from bot.service.daily.leaderboards import Listing
from bot.service.progress.journey import Journey
from bot.service.puzzles.solving import PuzzleAnswer
from bot.service.saves import Page
from bot.service.stats import BadgeList, Stats
from bot.service.today import Today
from bot.service.visibility import Address, VisibleGame
from bot.views.words import Words
from data.live_messages import Subject
from data.races import Race
from freecell.moves import Move
from freecell.position import Pile, Position

Screen = (
    Page
    | Stats
    | BadgeList
    | Journey
    | Listing
    | Today
    | Review
    | BestLine
    | WinnersGame
    | PuzzleAnswer
)

_ID = re.compile(r"1\|([en])\|([0-9]{1,19})\|(\w+\|[0-9]+)\|[0-9]+\|(.*)")
MOST_CHOICES = 25
STALE = "stale"
_ALT_LENGTH = 1024


class Tap(NamedTuple):
    """A command. `owner` 0 lets anyone tap, and `on` ties it to one state of a board."""

    command: str
    owner: int = 0
    on: Address | None = None
    # Whether the reply replaces the message. Another board always replaces a player's own.
    edits: bool = False

    def encode(self, index: int) -> str:
        """`index` only keeps the ids of one message apart."""
        mode = "e" if self.edits else "n"
        return f"1|{mode}|{self.owner}|{self.on or '0|0'}|{index}|{self.command}"

    @classmethod
    def decode(cls, text: str) -> Self | None:
        match = _ID.fullmatch(text)
        if match is None:
            return None
        mode, owner, address, command = match.groups()
        return cls(command, int(owner), Address.read(address), mode == "e")


class Role(Enum):
    NOTE = auto()
    # The player's live board, which replaces the one before.
    BOARD = auto()
    # The one message of a shared board.
    SHARED = auto()
    # The tapped message is to be deleted.
    REMOVAL = auto()


class Style(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    GOOD = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    tap: Tap
    style: Style = Style.PLAIN
    enabled: bool = True


class Choice(NamedTuple):
    label: str
    command: str
    description: str = ""
    # Shown in the closed menu, in place of its label.
    chosen: bool = False


class Select(NamedTuple):
    """A menu, alone in its row. A choice's command replaces that of `tap`."""

    label: str
    tap: Tap
    choices: Sequence[Choice]
    enabled: bool = True


Control = Button | Select
Rows = Sequence[Sequence[Control]]


def rows_of(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


@dataclass(frozen=True, slots=True)
class Picture:
    """`draw` blocks, and can be pickled for another process. `in_words` can stand in for it."""

    name: str
    draw: Callable[[], bytes]
    alt: str
    in_words: Callable[[], str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "alt", self.alt[:_ALT_LENGTH])


class Table(NamedTuple):
    """Cards, for a front that shows no pictures."""

    heading: str
    position: Position
    marked: Pile = ()


@dataclass(slots=True)
class Reply:
    text: str
    words: Words
    # Why nothing was done: a refusal's code, or STALE on the board that answers an outdated tap.
    code: str = ""
    role: Role = Role.NOTE
    board: AnyView | None = None
    # The value that the reply puts into words, for a front that lays it out by itself.
    screen: Screen | None = None
    picture: Picture | None = None
    table: Table | None = None
    # The move to mark, for a front that draws the cards itself.
    hint: Move | None = None
    buttons: Rows = field(default_factory=list)
    # Exported text, for a front that cannot fit `text` in a message.
    document: str | None = None
    # Of no use to others, so it is shown to the player alone where Discord offers that.
    prefer_ephemeral: bool = False
    # Others must not see it, so it goes by DM where there is no other private way.
    confidential: bool = False
    # A confidential reply that must not go by DM either, and so waits behind a button.
    stays_in_server: bool = False
    # The board has just stopped being private, so it must leave a message that others cannot see.
    made_public: bool = False
    # It opens the table inside Discord where that can be done, and is shown only where not.
    launches: bool = False
    # The command for the public button that opens a secret reply privately.
    reopen: str = "board"
    # The only users, and the only role, that the message may notify.
    pings: tuple[int, ...] = ()
    pinged_role: int | None = None
    # Made to be seen by others, so the picture stays even in text mode.
    for_others: bool = False
    # Whether it replaces the message that was tapped.
    in_place: bool = False
    thread_name: str | None = None
    # What this is the one message of, to be kept up to date.
    subject: Subject | None = None
    race: Race | None = None
    # The name to show above a board that is sent unasked.
    signature: str = ""
    # Who asked, and in which server.
    player: int | None = None
    server: int | None = None
    # The player's current game after the command.
    game: VisibleGame | None = None
    # Rises with each reply of this process, since replies can overtake each other on the way.
    order: int = 0
    # Further fields of the terminal's JSON.
    facts: dict[str, object] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return not self.code

    @property
    def refused(self) -> bool:
        return self.code not in {"", STALE}

    def text_with_picture_in_words(self) -> str:
        described = self.picture.in_words() if self.picture else ""
        return f"{self.text}\n{described}".strip()
