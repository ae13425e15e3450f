"""Declaring a command. Typing, the slash command, buttons and help all follow from it.

    @command("undo", Section.PLAY).taking(number("count", 1))
    async def undo(request: Request, count: int) -> Reply: ...

The catalogues need `command.NAME`, and may have `usage.NAME`, `alias.NAME` and `talk.NAME`.
"""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from bot.commands.arguments import Argument, Option, Text
from bot.commands.request import Request
from bot.service.session import Audience
from bot.views.reply import Reply

T = TypeVar("T")
Values = TypeVarTuple("Values")


class Section(StrEnum):
    """Where help lists a command."""

    GAMES = auto()
    PLAY = auto()
    COACH = auto()
    LEARN = auto()
    TOGETHER = auto()
    FILES = auto()
    YOU = auto()
    SERVER = auto()


@dataclass(frozen=True, slots=True)
class Signature(Generic[*Values]):
    """A command without its function yet, which it takes as a decorator."""

    name: str
    # None for a command that only buttons carry.
    section: Section | None
    audience: Audience
    slash: bool
    anywhere: bool
    # The others belong in a channel, or need more proof of who is asking than a browser gives.
    at_table: bool
    # Whether it works on any kind of board that is in front of the player, as `Request.front`.
    on_board: bool
    # Whether it changes that board's cards, and so must not reach any that the player has not seen.
    moves_cards: bool
    arguments: tuple[Argument[object], ...] = ()

    def taking(self, argument: Argument[T]) -> "Signature[*Values, T]":
        longer = replace(self, arguments=(*self.arguments, argument))
        return cast("Signature[*Values, T]", longer)

    def __call__(self, run: Callable[[Request, *Values], Awaitable[Reply]]) -> "Command[*Values]":
        if self.name in _declared:
            raise ValueError(f"The command {self.name!r} is declared twice")
        declared = Command(self, run)
        _declared[self.name] = declared
        return declared


class Command(Generic[*Values]):
    def __init__(
        self, signature: Signature[*Values], run: Callable[[Request, *Values], Awaitable[Reply]]
    ) -> None:
        self.name = signature.name
        # The last part of its keys in the catalogues.
        self.key = signature.name.replace(" ", "_")
        self.signature = signature
        self.run = run
        self.is_meant: Callable[[Request, *Values], Awaitable[bool | None]] | None = None

    def meant_when(self, judge: Callable[[Request, *Values], Awaitable[bool | None]]) -> None:
        """A decorator: whether the command, met in chat, is for the bot. None leaves it open."""
        self.is_meant = judge

    def options(self) -> list[Option]:
        found: list[Option] = []
        for argument in self.signature.arguments:
            if isinstance(argument, Text):
                found += argument.options()
            elif argument.option:
                found.append(argument.option)
        return found

    def as_typed(self, chosen: Mapping[str, str]) -> str:
        """The typed form of a slash command, from the values of its options."""
        parts = (
            each.typed_as.format(chosen[each.name]) if each.name in chosen else each.left_out
            for each in self.options()
        )
        return " ".join(filter(None, [self.name, *parts]))


AnyCommand = Command[*tuple[Any, ...]]
_declared: dict[str, AnyCommand] = {}


def command(
    name: str,
    section: Section | None,
    audience: Audience = Audience.BOARD,
    *,
    slash: bool = True,
    anywhere: bool = False,
    at_table: bool = False,
    on_board: bool = False,
    moves_cards: bool = False,
) -> Signature[()]:
    """A name of two words is a subcommand."""
    slash, on_board = slash and section is not None, on_board or moves_cards
    at_table |= on_board
    return Signature(name, section, audience, slash, anywhere, at_table, on_board, moves_cards)


@cache
def commands() -> dict[str, AnyCommand]:
    """Every command that a file in this package declares, by name."""
    package = importlib.import_module(__package__)
    for module in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        importlib.import_module(module.name)
    return _declared
