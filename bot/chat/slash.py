"""Slash commands. Each writes the command as it would be typed, and hands that on."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, locale_str

from bot.core.actions.preferences import setting_values
from bot.core.actions.server import SERVER_ACTIONS
from bot.core.grammar import COMMAND_NAMES
from bot.service.limits import MAX_COMMAND_LENGTH
from bot.views.words import DEFAULT_LANGUAGE, language_for, words_for
from freecell.variants import VARIANTS

Run = Callable[[Interaction, str, discord.Attachment | None], Awaitable[None]]
Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Mode = Literal["off", "safe", "eager"]
Switch = Literal["on", "off"]
Text = Range[str, 1, MAX_COMMAND_LENGTH - len("steps ")]
Channel = discord.TextChannel | discord.VoiceChannel | discord.Thread
AnyCommand = app_commands.Command[Any, ..., None]

_GAMES = [Choice(name=variant.name, value=key) for key, variant in VARIANTS.items()]
_EVENTS = [Choice(name=event.title(), value=event) for event in ("daily", "race")]


class Translator(app_commands.Translator):
    """Descriptions follow the player's Discord. Names stay as they are typed."""

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        key, language = string.extras.get("key"), language_for(locale.value)
        return (
            words_for(language)(key) if key and language and language != DEFAULT_LANGUAGE else None
        )


class Options:
    """A method for each command that takes options."""

    def __init__(self, run: Run) -> None:
        self._run = run

    async def say(self, interaction: Interaction, *words: object) -> None:
        await self._run(
            interaction, " ".join(str(word) for word in words if word is not None), None
        )

    async def move(self, interaction: Interaction, move: Text) -> None:
        await self.say(interaction, "move", move)

    async def steps(self, interaction: Interaction, move: Text | None = None) -> None:
        await self.say(interaction, "steps", move)

    async def new(
        self,
        interaction: Interaction,
        game: str | None = None,
        deal: int | None = None,
        autoplay: Mode | None = None,
    ) -> None:
        await self.say(interaction, "new", game, deal, autoplay)

    async def switch(self, interaction: Interaction, game: str) -> None:
        await self.say(interaction, "switch", game)

    async def undo(self, interaction: Interaction, count: Range[int, 1] | None = None) -> None:
        await self.say(interaction, "undo", count)

    async def redo(self, interaction: Interaction, count: Range[int, 1] | None = None) -> None:
        await self.say(interaction, "redo", count)

    async def autoplay(self, interaction: Interaction, mode: Mode | None = None) -> None:
        await self.say(interaction, "autoplay", mode)

    async def help(
        self, interaction: Interaction, topic: Literal["moves", "more"] | None = None
    ) -> None:
        await self.say(interaction, "help", topic)

    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        await self.say(interaction, "rules", game)

    async def limit(
        self,
        interaction: Interaction,
        cells: Range[int, 0, 4] | None = None,
        columns: Range[int, 0, 8] | None = None,
    ) -> None:
        await self.say(interaction, "limit", cells if columns is None else cells or 0, columns)

    async def export(
        self, interaction: Interaction, what: Literal["board", "moves"] | None = None
    ) -> None:
        await self.say(interaction, "export", what)

    async def import_(
        self,
        interaction: Interaction,
        text: str = "",
        file: discord.Attachment | None = None,
        game: str = "",
    ) -> None:
        await self._run(interaction, f"import {game}\n{text}" if game else f"import {text}", file)

    async def daily(self, interaction: Interaction, game: str | None = None) -> None:
        await self.say(interaction, "daily", game)

    async def leaderboard(
        self,
        interaction: Interaction,
        game: str | None = None,
        period: Literal["today", "all"] | None = None,
        page: Range[int, 1] | None = None,
    ) -> None:
        await self.say(interaction, "leaderboard", game, period, page)

    async def race(
        self,
        interaction: Interaction,
        game: str | None = None,
        action: Literal["join", "start", "leave"] | None = None,
    ) -> None:
        await self.say(interaction, "race", game, action)

    async def settings(
        self,
        interaction: Interaction,
        theme: str | None = None,
        colours: str | None = None,
        contrast: Switch | None = None,
        text_mode: Switch | None = None,
        language: str | None = None,
        verdict: Switch | None = None,
        private: Switch | None = None,
        leaderboard: Switch | None = None,
    ) -> None:
        chosen = {
            "theme": theme,
            "colours": colours,
            "contrast": contrast,
            "text": text_mode,
            "language": language,
            "verdict": verdict,
            "private": private,
            "leaderboard": leaderboard,
        }
        pairs = (f"{name} {value}" for name, value in chosen.items() if value)
        await self.say(interaction, "settings", *pairs)

    async def server_allow(self, interaction: Interaction, channel: Channel) -> None:
        await self.say(interaction, "server allow", channel.mention)

    async def server_disallow(self, interaction: Interaction, channel: Channel) -> None:
        await self.say(interaction, "server disallow", channel.mention)

    async def server_daily(self, interaction: Interaction, channel: Channel | None = None) -> None:
        await self.say(interaction, "server daily", channel.mention if channel else "off")

    async def server_prefix(self, interaction: Interaction, prefix: Range[str, 1, 5]) -> None:
        await self.say(interaction, "server prefix", prefix)


def add_commands(tree: app_commands.CommandTree[Any], run: Run, suggest: Suggest) -> None:
    options = Options(run)
    server = app_commands.Group(
        name="server",
        description=_described("command.server"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )
    for action in sorted(SERVER_ACTIONS):
        server.add_command(_command(options, f"server {action}", suggest))
    for name in COMMAND_NAMES:
        tree.add_command(server if name == "server" else _command(options, name, suggest))


def _command(options: Options, typed: str, suggest: Suggest) -> AnyCommand:
    async def without_options(interaction: Interaction) -> None:
        await options.say(interaction, typed)

    async def suggestions(interaction: Interaction, current: str) -> list[Choice[str]]:
        return await suggest(interaction, current)

    key = typed.replace(" ", "_")
    callback = getattr(options, "import_" if key == "import" else key, without_options)
    command: AnyCommand = app_commands.Command(
        name=typed.split()[-1], description=_described(f"command.{key}"), callback=callback
    )
    names = [parameter.name for parameter in command.parameters]
    app_commands.describe(**{name: _described(f"option.{name}") for name in names})(command)
    for name in names:
        if name == "game":
            app_commands.choices(game=_GAMES + _EVENTS if typed == "switch" else _GAMES)(command)
        elif name in {"theme", "colours", "language"}:
            choices = [Choice(name=value, value=value) for value in setting_values(name)]
            app_commands.choices(**{name: choices[:25]})(command)
        elif name == "move":
            command.autocomplete(name)(suggestions)
    return command


def _described(key: str) -> locale_str:
    return locale_str(words_for()(key), key=key)
