"""A player's own settings, and deleting their data."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from bot.catalogues import fold, phrases, spellings
from bot.commands.arguments import Option, Text, keyword
from bot.commands.declaration import Section, command
from bot.commands.parser import MistypedError, nearest
from bot.commands.request import Request
from bot.service import accounts
from bot.service.coach import tutorial
from bot.service.errors import RefusedError
from bot.service.kinds.finding import lesson_in_front
from bot.service.session import Audience
from bot.settings import LANGUAGE, PRIVATE, SETTINGS, Setting
from bot.views.play.board import Focus
from bot.views.reply import Reply, Role
from bot.views.settings import (
    saved_line,
    settings_alone,
    settings_in_text,
    settings_rows,
    show_forget_question,
)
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
            meant = changes or len(words) == 1 or nearest(words[0], names)
            kind = MistypedError if meant else RefusedError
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


@command("settings", Section.YOU, at_table=True).taking(Text(_read_changes, _options))
async def settings(request: Request, changes: dict[str, object]) -> Reply:
    line = await _apply(request, changes)
    if request.caller.in_terminal:
        return settings_in_text(request.viewer, line)
    if changes and not request.caller.at_table and (lesson := lesson_in_front(request.player)):
        reply = await Request(request.player, lesson).board()
        reply.text += f"\n{line}"
        return reply
    if changes and request.player.current_game:
        return await request.board(line)
    return await _show_panel(request, line)


@command("panel", None).taking(Text(str.split))
async def panel(request: Request, asked: list[str]) -> Reply:
    """The settings, which stay open. A name alone offers that setting's values."""
    changes = _read_changes(" ".join(asked)) if len(asked) > 1 else {}
    line = await _apply(request, changes)
    named = SETTINGS.get(asked[0]) if asked else None
    if named and len(asked) == 1:
        line = request.words("settings.pick", name=request.words(f"setting.{named.name}"))
    if named and named.name == LANGUAGE.name:
        line = f"{line}\n{request.words('language.note')}".strip()
    reply = await _show_panel(request, line, named if named and len(named.values) > 2 else None)
    reply.made_public = reply.role is Role.BOARD and changes.get(PRIVATE.name) is False
    return reply


async def _apply(request: Request, changes: dict[str, object]) -> str:
    """The line that heads the reply."""
    if not changes:
        return request.words("settings.heading")
    await accounts.change_settings(request.player, changes)
    return saved_line(request.viewer, changes)


async def _show_panel(request: Request, line: str, opened: Setting[object] | None = None) -> Reply:
    """Under the player's own board, which is the preview, unless that would end a lesson."""
    viewer = request.viewer
    if request.player.current_game is None or tutorial.is_in(request.player):
        return settings_alone(viewer, line, opened)
    return await request.board(line, focus=Focus(panel=partial(settings_rows, viewer, opened)))


@command("forget", Section.YOU, Audience.ASKER, anywhere=True).taking(
    keyword("answer", "confirm", "cancel", offered=())
)
async def forget(request: Request, answer: str | None) -> Reply:
    # The player's language goes with the rest.
    done = request.viewer.note("forget.confirm")
    if answer == "confirm" and await accounts.forget(request.player):
        return done
    await accounts.ask_to_forget(request.player, asking=answer != "cancel")
    if answer == "cancel":
        return request.viewer.note("forget.cancel")
    return show_forget_question(request.viewer)
