"""A player's own settings, and deleting their data."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.core.turn import Turn
from bot.service.errors import RefusedError
from bot.views.reply import Button, Picture, Reply, Style
from bot.views.taps import Tap
from bot.views.words import Echo, Words, languages, words_for
from data import players
from data.players import Preferences
from freecell.deals import deal
from render import THEMES, draw_board

_SWITCHES = ("contrast", "text", "verdict", "private", "leaderboard")
_NAMES = ("theme", "colours", *_SWITCHES[:2], "language", *_SWITCHES[2:])
_NAME_ALIASES = {"colors": "colours", "colour": "colours", "color": "colours", "deck": "colours"}
_VALUE_ALIASES = {
    "2": "two",
    "4": "four",
    **dict.fromkeys(("yes", "true"), "on"),
    **dict.fromkeys(("no", "false"), "off"),
}
_CONFIRM_SECONDS = 10 * 60
SETTING_NAMES = frozenset({*_NAMES, *_NAME_ALIASES})


def setting_values(name: str) -> tuple[str, ...]:
    if name in _SWITCHES:
        return ("off", "on")
    if name == "language":
        return ("auto", *languages())
    return tuple(THEMES) if name == "theme" else ("two", "four")


async def settings(turn: Turn, words: list[str]) -> Reply:
    """`words` are pairs of a name and a value; none only shows the settings."""
    patch: dict[str, Any] = {}
    for index in range(0, len(words), 2):
        name = _NAME_ALIASES.get(words[index], words[index])
        if name not in _NAMES:
            raise RefusedError("no_such_setting", word=Echo(name), names=_quoted(_NAMES))
        value = _read_value(name, "".join(words[index + 1 : index + 2]))
        patch[name] = value == "on" if name in _SWITCHES else value
    if patch:
        await players.set_preferences(turn.database, turn.caller.id, patch)
        turn.preferences = replace(turn.preferences, **patch)
    return _panel(turn, changed=bool(patch))


def _read_value(name: str, word: str) -> str:
    spellings = {value.lower(): value for value in setting_values(name)}
    if name == "language":
        for language in languages():
            names = words_for(language)
            spellings[names("language.name").lower()] = language
            spellings[names("language.english_name").lower()] = language
    value = spellings.get(_VALUE_ALIASES.get(word, word))
    if value is None:
        raise RefusedError("setting_values", name=name, values=_quoted(setting_values(name)))
    return value


def _quoted(words: tuple[str, ...]) -> list[str]:
    return [f"`{word}`" for word in words]


def _shown(words: Words, name: str, value: str) -> str:
    if name == "language" and value in languages():
        return words_for(value)("language.name")
    key = f"value.{value}"
    return words(key) if key in words else value


def _panel(turn: Turn, *, changed: bool) -> Reply:
    words = turn.words
    lines = [words("settings.saved" if changed else "settings.heading")]
    buttons = []
    for name in _NAMES:
        stored, values = getattr(turn.preferences, name), setting_values(name)
        value = values[stored] if name in _SWITCHES else stored
        following = (
            values[(values.index(value) + 1) % len(values)] if value in values else values[0]
        )
        label = f"{words(f'setting.{name}')}: {_shown(words, name, value)}"
        lines.append(f"{label} (`{name}`)")
        tap = Tap(f"settings {name} {following}", turn.caller.id, edits=True)
        buttons.append(Button(label, tap, Style.PRIMARY if value != values[0] else Style.PLAIN))
    lines += [words("settings.how"), words("language.note")]
    rows = [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
    preview = words("settings.preview")
    draw = partial(draw_board, deal(1), title=preview, look=turn.look, labels=turn.labels)
    picture = Picture("preview.png", draw, preview, str)
    return Reply("\n".join(lines), words, picture=picture, buttons=rows, private=True)


async def forget(turn: Turn, answer: str | None = None) -> Reply:
    asked = turn.now - turn.preferences.forget_asked <= _CONFIRM_SECONDS
    # With nothing left to lose, as on a double tap, asking again would only store the player anew.
    blank = turn.current is None and turn.preferences == Preferences()
    step = "ask" if answer is None or (answer == "confirm" and not (asked or blank)) else answer
    reply = turn.note(f"forget.{step}")
    reply.private = True
    if step == "confirm":
        await players.forget(turn.database, turn.caller.id, turn.now)
        turn.current = None
        return reply
    patch: dict[str, object] = {"forget_asked": turn.now if step == "ask" else None}
    await players.set_preferences(turn.database, turn.caller.id, patch)
    if step == "ask":
        reply.buttons = [
            [
                Button(
                    turn.words(label), Tap(f"forget {choice}", turn.caller.id, edits=True), style
                )
                for label, choice, style in (
                    ("button.forget", "confirm", Style.DANGER),
                    ("button.cancel", "cancel", Style.PLAIN),
                )
            ]
        ]
    return reply
