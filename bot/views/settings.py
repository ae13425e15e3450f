"""The panel of a player's settings."""

from collections.abc import Iterable

from bot.catalogues import languages
from bot.settings import LANGUAGE, SETTINGS, Setting
from bot.views.play.controls import Controls
from bot.views.reply import Button, Choice, Reply, Rows, Select, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, words_for


def saved_line(viewer: Viewer, names: Iterable[str]) -> str:
    changed = (_with_value(viewer, SETTINGS[name]) for name in names)
    return viewer.words("settings.saved", changes=" · ".join(changed))


def settings_in_text(viewer: Viewer, line: str) -> Reply:
    """For the terminal, which has no controls."""
    words = viewer.words
    listed = [f"{_with_value(viewer, each)} (`{name}`)" for name, each in SETTINGS.items()]
    return Reply("\n".join([line, *listed, words("settings.how"), words("language.note")]), words)


def settings_alone(viewer: Viewer, line: str, opened: Setting[object] | None) -> Reply:
    """For a player who has no board yet."""
    tap = Tap("", viewer.caller.id, edits=True)
    deal = Button(viewer.words("button.new"), Tap("new"), Style.GOOD)
    rows = [*_menus(viewer, tap, opened), [deal]]
    return Reply(line, viewer.words, buttons=rows, prefer_ephemeral=True)


def settings_rows(viewer: Viewer, opened: Setting[object] | None, controls: Controls) -> Rows:
    return [*_menus(viewer, controls.tap(), opened), controls.last_row(back=True)]


def _menus(viewer: Viewer, tap: Tap, opened: Setting[object] | None) -> Rows:
    """Every setting is one choice of a menu. One of over two values opens a second menu."""
    words = viewer.words
    choices = [_choice(viewer, setting) for setting in SETTINGS.values()]
    choices.append(Choice(f"{words('button.forget')}…", "forget"))
    rows = [[Select(words("menu.settings"), tap._replace(command="panel"), choices)]]
    if opened:
        now = viewer.preferences.word(opened)
        values = [
            Choice(
                value_label(words, opened, word), f"panel {opened.name} {word}", chosen=word == now
            )
            for word in opened.values
        ]
        own_tap = tap._replace(command=opened.name)
        rows.insert(0, [Select(_with_value(viewer, opened), own_tap, values)])
    return rows


def _choice(viewer: Viewer, setting: Setting[object]) -> Choice:
    others = [word for word in setting.values if word != viewer.preferences.word(setting)]
    label, words = _with_value(viewer, setting), viewer.words
    shown = [value_label(words, setting, word) for word in others]
    command = f"panel {setting.name} {others[0]}" if len(others) == 1 else f"panel {setting.name}"
    return Choice(label, command, words("menu.change_to", values=shown))


def _with_value(viewer: Viewer, setting: Setting[object]) -> str:
    value = value_label(viewer.words, setting, viewer.preferences.word(setting))
    return f"{viewer.words(f'setting.{setting.name}')}: {value}"


def value_label(words: Words, setting: Setting[object], value: str) -> str:
    if setting.name == LANGUAGE.name and value in languages():
        return words_for(value)("language.name")
    key = f"value.{value}"
    return words(key) if key in words else value


def show_forget_question(viewer: Viewer) -> Reply:
    def button(label: str, answer: str, style: Style) -> Button:
        return Button(
            viewer.words(label), Tap(f"forget {answer}", viewer.caller.id, edits=True), style
        )

    reply = viewer.note("forget.ask")
    confirm = button("button.forget", "confirm", Style.DANGER)
    reply.buttons = [[confirm, button("button.cancel", "cancel", Style.PLAIN)]]
    return reply
