"""A player's settings. Typing, the slash command, the panel and storage follow from each line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from bot.catalogues import catalogue, fold, languages, spellings
from render import THEMES

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Setting(Generic[T]):
    """The catalogues need `setting.NAME` and `option.NAME`, and may have `spelling.NAME`."""

    name: str
    # By the word that is typed; the first is the default.
    values: Mapping[str, T]
    # The slash option's name, where it differs.
    option: str = ""
    spell: Callable[[str], tuple[str, ...]] = spellings


SETTINGS: dict[str, Setting[object]] = {}


def choice(
    name: str, *words: str, spell: Callable[[str], tuple[str, ...]] = spellings
) -> Setting[str]:
    return _declared(Setting(name, {word: word for word in words}, spell=spell))


def switch(name: str, *, default: bool = False, option: str = "") -> Setting[bool]:
    values = {"on" if value else "off": value for value in (default, not default)}
    return _declared(Setting(name, values, option))


def _declared(setting: Setting[T]) -> Setting[T]:
    SETTINGS[setting.name] = cast(Setting[object], setting)
    return setting


def _language_spellings(word: str) -> tuple[str, ...]:
    keys = ("language.name", "language.english_name") if word in languages() else ()
    return *spellings(word), *(fold(catalogue(word)[key]) for key in keys)


THEME = choice("theme", *THEMES)
COLOURS = choice("colours", "two", "four")
CONTRAST = switch("contrast")
NEXT = switch("next", default=True)
TEXT = switch("text", option="text_mode")
LANGUAGE = choice("language", "auto", *languages(), spell=_language_spellings)
LEVEL = choice("level", "any", "easy", "medium", "hard")
VERDICT = switch("verdict")
PRIVATE = switch("private")
CHALLENGES = switch("challenges", default=True)
LEADERBOARD = switch("leaderboard", default=True)
WATCHERS = switch("watchers", default=True)


@dataclass(frozen=True, slots=True)
class Preferences:
    """Index it with a setting. A value that is missing or no longer offered is the default."""

    stored: Mapping[str, object] = field(default_factory=dict)

    def __getitem__(self, setting: Setting[T]) -> T:
        stored, values = self.stored.get(setting.name), setting.values.values()
        return cast(T, stored) if stored in values else next(iter(values))

    def word(self, setting: Setting[T]) -> str:
        return next(word for word, value in setting.values.items() if value == self[setting])

    @property
    def seen_language(self) -> str:
        """The language of the player's Discord when last seen; typed messages do not carry it."""
        return str(self.stored.get("seen_language") or "")

    @property
    def last_level(self) -> str:
        """The level that the player's last `new` named, which the buttons for another one keep."""
        level = self.stored.get("last_level")
        return str(level) if level in LEVEL.values else ""

    @property
    def taught(self) -> bool:
        """Whether the player has been in the tutorial."""
        return bool(self.stored.get("taught"))

    @property
    def forget_asked(self) -> float:
        """When `forget` last asked for confirmation."""
        asked = self.stored.get("forget_asked")
        return asked if isinstance(asked, int | float) else 0

    @property
    def autoplay(self) -> Mapping[str, str]:
        """By variant; one that is missing has its default."""
        modes = self.stored.get("autoplay")
        return modes if isinstance(modes, dict) else {}
