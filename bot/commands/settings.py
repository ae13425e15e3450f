"""A player's own settings, and deleting their data."""

from collections.abc import Mapping
from typing import TypeVar

from bot.catalogues import fold, phrases, spellings
from bot.commands.arguments import Option, Text, keyword
from bot.commands.declaration import Audience, Section, command
from bot.commands.errors import MistypedError
from bot.commands.parser import nearest
from bot.commands.request import Request
from bot.service import accounts, memberships
from bot.service.errors import RefusedError
from bot.settings import LEADERBOARD, SETTINGS, Setting
from bot.views.reply import Reply
from bot.views.settings import show_forget_question, show_settings
from bot.views.words import Echo
from freecell.notation import tidy

T = TypeVar("T")


def _options() -> list[Option]:
    def option(setting: Setting[object]) -> Option:
        choices = {word: word for word in setting.values}
        name = setting.option or setting.name
        return Option(name, choices=lambda: choices, typed_as=f"{setting.name} {{}}")

    return [option(setting) for setting in SETTINGS.values()]


def _read_changes(text: str) -> dict[str, object]:
    """Pairs of a setting and a value, each also as the panel shows it in any language."""
    words = fold(tidy(text)).replace(":", " ").replace("=", " ").replace(",", " ").split()
    names = {
        spelling: setting
        for name, setting in SETTINGS.items()
        for spelling in (*spellings(name), setting.option, *phrases(f"setting.{name}"))
    }
    changes: dict[str, object] = {}
    while words:
        setting = _take(words, names)
        if setting is None:
            kind = MistypedError if changes or nearest(words[0], names) else RefusedError
            raise kind("no_such_setting", word=Echo(words[0]), names=_quoted(SETTINGS))
        values = {spelt: word for word in setting.values for spelt in setting.spell(word)}
        word = _take(words, values)
        if word is None:
            raise MistypedError("setting_values", name=setting.name, values=_quoted(setting.values))
        changes[setting.name] = setting.values[word]
    return changes


def _take(words: list[str], known: Mapping[str, T]) -> T | None:
    """Remove the longest known phrase from the front of the words."""
    for length in range(min(len(words), 5), 0, -1):
        if (phrase := " ".join(words[:length])) in known:
            del words[:length]
            return known[phrase]
    return None


def _quoted(words: Mapping[str, object]) -> list[str]:
    return [f"`{word}`" for word in words]


@command("settings", Section.YOU, Audience.ASKER).taking(Text(_read_changes, _options))
async def settings(request: Request, changes: dict[str, object]) -> Reply:
    if changes:
        await request.player.prefer(changes)
    if LEADERBOARD.name in changes:
        await memberships.refresh_results(request.player)
    return show_settings(request.viewer, changed=bool(changes))


@command("forget", Section.YOU, Audience.ASKER, anywhere=True).taking(
    keyword("answer", "confirm", "cancel", offered=())
)
async def forget(request: Request, answer: str | None) -> Reply:
    if answer == "confirm" and await accounts.forget(request.player):
        return request.viewer.note("forget.confirm")
    await accounts.ask_to_forget(request.player, asking=answer != "cancel")
    if answer == "cancel":
        return request.viewer.note("forget.cancel")
    return show_forget_question(request.viewer)
