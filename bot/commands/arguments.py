"""The kinds of argument that commands take: how each is typed, and its slash options."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.catalogues import fold, spellings
from bot.commands.request import Request
from freecell.moves import PLACES_BY_NAME, Place
from freecell.variants import VARIANTS, AutoPlay, Variant

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
D = TypeVar("D")

# From what is typed so far, (label, text to submit) pairs.
Suggest = Callable[[Request, str], Awaitable[list[tuple[str, str]]]]


class OptionType(Enum):
    TEXT = auto()
    NUMBER = auto()
    CHANNEL = auto()
    USER = auto()
    ROLE = auto()
    FILE = auto()


@dataclass(frozen=True, slots=True)
class Option:
    """An option of a slash command, described by `option.NAME` in the catalogues."""

    name: str
    type: OptionType = OptionType.TEXT
    required: bool = False
    # Labels by value. A function, since games and settings can be added at any time.
    choices: Callable[[], Mapping[str, str]] = dict
    # Of a number, or of the length of a text.
    least: int | None = None
    most: int | None = None
    suggest: Suggest | None = None
    # How its value is written in the typed command.
    typed_as: str = "{}"
    # What is written in its place when it is left out.
    left_out: str = ""
    # The catalogue key's last part, where one name means two things.
    described_as: str = ""


@dataclass(frozen=True, slots=True)
class Word(Generic[T_co]):
    """An argument of a word or a short phrase. Such arguments can be typed in any order."""

    # From folded text; None if the text is not this argument.
    read: Callable[[str], T_co | None]
    default: T_co
    option: Option | None = None
    # The spellings that a slip of the thumb is compared with.
    known: Callable[[], Iterable[str]] = tuple


@dataclass(frozen=True, slots=True)
class Text(Generic[T_co]):
    """An argument that takes all that follows the command's name, as typed."""

    read: Callable[[str], T_co]
    options: Callable[[], Sequence[Option]] = field(default=tuple)
    # Whether it may be longer than a command otherwise may.
    unlimited: bool = False


Argument = Word[T] | Text[T]


def one_of(
    name: str,
    values: Mapping[str, T],
    default: D,
    *,
    offered: Sequence[str] | None = None,
    described_as: str = "",
) -> Word[T | D]:
    """One of a few words, in any language's spelling. The slash option lists those `offered`."""

    def by_spelling() -> dict[str, T]:
        return {spelling: value for word, value in values.items() for spelling in spellings(word)}

    choices = {word: word for word in (values if offered is None else offered)}
    option = Option(name, choices=lambda: choices, described_as=described_as) if choices else None
    return Word(lambda text: by_spelling().get(text), default, option, by_spelling)


def keyword(
    name: str, *words: str, offered: Sequence[str] | None = None, described_as: str = ""
) -> Word[str | None]:
    values = {word: word for word in words}
    return one_of(name, values, None, offered=offered, described_as=described_as)


def number(
    name: str | None,
    default: D,
    *,
    least: int | None = None,
    most: int | None = None,
    unit: str = "",
    needs_unit: bool = False,
) -> Word[int | D]:
    """A whole number, perhaps followed by its unit. `least` and `most` bind the slash option."""

    def read(text: str) -> int | None:
        match = re.fullmatch(r"([0-9]{1,18})[ -]?(.*)", text)
        if match and (match[2] in spellings(unit) if match[2] else not needs_unit):
            return int(match[1])
        return None

    typed_as = f"{{}} {unit}".strip()
    option = name and Option(name, OptionType.NUMBER, least=least, most=most, typed_as=typed_as)
    return Word(read, default, option or None)


def games_by_spelling() -> dict[str, Variant]:
    return {
        fold(spelling): variant
        for variant in VARIANTS.values()
        for spelling in (variant.key, variant.name, *variant.spellings)
    }


def game_names() -> dict[str, str]:
    return {key: variant.name for key, variant in VARIANTS.items()}


def read_game(text: str) -> Variant | None:
    return games_by_spelling().get(text)


def read_user(text: str) -> int | None:
    match = re.fullmatch(r"<@!?([0-9]{1,19})>", text)
    return int(match[1]) if match and int(match[1]) < 2**63 else None


def autoplay_mode(name: str) -> Word[AutoPlay | None]:
    return one_of(name, {mode.value: mode for mode in AutoPlay}, None)


GAME: Word[Variant | None] = Word(
    read_game, None, Option("game", choices=game_names), games_by_spelling
)
PLACE: Word[Place | None] = Word(PLACES_BY_NAME.get, None)
PLAYER: Word[int | None] = Word(read_user, None, Option("player", OptionType.USER))
