"""The panel of a player's settings, and a server's."""

from functools import partial

from bot.catalogues import languages
from bot.service.errors import ChannelId
from bot.service.servers import featured_game
from bot.settings import LANGUAGE, SETTINGS, Setting
from bot.views.reply import Button, Picture, Reply, Style, rows_of
from bot.views.taps import Tap
from bot.views.viewer import Viewer
from bot.views.words import Echo, Words, words_for
from data.servers import Server
from freecell.deals import deal
from render import draw_board


def show_settings(viewer: Viewer, *, changed: bool) -> Reply:
    words = viewer.words
    lines = [words("settings.saved" if changed else "settings.heading")]
    buttons = []
    for name, setting in SETTINGS.items():
        values, value = list(setting.values), viewer.preferences.word(setting)
        following = values[(values.index(value) + 1) % len(values)]
        label = f"{words(f'setting.{name}')}: {_shown(words, setting, value)}"
        lines.append(f"{label} (`{name}`)")
        tap = Tap(f"settings {name} {following}", viewer.id, edits=True)
        buttons.append(Button(label, tap, Style.PRIMARY if value != values[0] else Style.PLAIN))
    lines += [words("settings.how"), words("language.note")]
    preview = words("settings.preview")
    draw = partial(draw_board, deal(1), title=preview, look=viewer.look, labels=viewer.labels)
    picture = Picture("preview.png", draw, preview, str)
    rows = rows_of(buttons, max(2, -(-len(buttons) // 5)))
    return Reply("\n".join(lines), words, picture=picture, buttons=rows)


def _shown(words: Words, setting: Setting[object], value: str) -> str:
    if setting.name == LANGUAGE.name and value in languages():
        return words_for(value)("language.name")
    key = f"value.{value}"
    return words(key) if key in words else value


def show_forget_question(viewer: Viewer) -> Reply:
    def button(label: str, answer: str, style: Style) -> Button:
        return Button(viewer.words(label), Tap(f"forget {answer}", viewer.id, edits=True), style)

    reply = viewer.note("forget.ask")
    confirm = button("button.forget", "confirm", Style.DANGER)
    reply.buttons = [[confirm, button("button.cancel", "cancel", Style.PLAIN)]]
    return reply


def show_server(viewer: Viewer, server: Server) -> Reply:
    off = viewer.words("value.off")
    return viewer.note(
        "server.settings",
        channels=list(map(ChannelId, server.channels)) or viewer.words("server.all"),
        daily=ChannelId(server.daily_channel) if server.daily_channel else off,
        game=featured_game(server),
        prefix=Echo(server.prefix) if server.prefix else off,
    )
