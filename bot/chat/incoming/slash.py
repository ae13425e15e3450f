"""Slash commands, made from the declarations. Each hands on its command as it would be typed."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str

from bot.catalogues import DEFAULT_LANGUAGE, language_for
from bot.commands.arguments import Option, OptionType, Suggest
from bot.commands.declaration import AnyCommand, Section, commands
from bot.views.words import words_for

Run = Callable[[Interaction, str, discord.Attachment | None], Awaitable[None]]
Complete = Callable[[Interaction, Suggest, str], Coroutine[Any, Any, list[Choice[str]]]]
SlashCommand = app_commands.Command[Any, ..., None]

_MOST_CHOICES = 25
_TYPES: dict[OptionType, Any] = {
    OptionType.TEXT: str,
    OptionType.NUMBER: int,
    # `discord.Thread` would be looked up in the cache, which has no archived or private threads.
    OptionType.CHANNEL: (
        discord.TextChannel
        | discord.VoiceChannel
        | discord.ForumChannel
        | app_commands.AppCommandThread
    ),
    OptionType.USER: discord.User,
    OptionType.ROLE: discord.Role,
    OptionType.FILE: discord.Attachment,
}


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


def add_commands(
    tree: app_commands.CommandTree[Any], run: Run, complete: Complete, *, has_table: bool
) -> None:
    groups: dict[str, app_commands.Group] = {}
    for declared in commands().values():
        if not declared.signature.slash or (declared.name == "web" and not has_table):
            continue
        made, (first, *rest) = _command(declared, run, complete), declared.name.split()
        if not rest:
            tree.add_command(made)
            continue
        if first not in groups:
            groups[first] = _group(first, declared.signature.section)
            tree.add_command(groups[first])
        groups[first].add_command(made)


def _group(name: str, section: Section | None) -> app_commands.Group:
    description = _described(f"command.{name}")
    if section is not Section.SERVER:
        return app_commands.Group(name=name, description=description)
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )


def _command(declared: AnyCommand, run: Run, complete: Complete) -> SlashCommand:
    async def callback(interaction: Interaction, **values: object) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        files = [value for value in given.values() if isinstance(value, discord.Attachment)]
        chosen = {name: str(getattr(value, "mention", value)) for name, value in given.items()}
        await run(interaction, declared.as_typed(chosen), files[0] if files else None)

    options = sorted(declared.options(), key=lambda option: not option.required)
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    # discord.py reads a command's options from its function's signature.
    vars(callback)["__signature__"] = inspect.Signature([first, *map(_parameter, options)])
    made: SlashCommand = app_commands.Command(
        name=declared.name.split()[-1],
        description=_described(f"command.{declared.key}"),
        callback=callback,
    )
    for option in options:
        _complete_option(made, option, complete)
    return made


def _parameter(option: Option) -> inspect.Parameter:
    kind = _TYPES[option.type]
    if option.least is not None:
        kind = app_commands.Range[kind, option.least, option.most]
    default = inspect.Parameter.empty if option.required else None
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
    )


def _complete_option(made: SlashCommand, option: Option, complete: Complete) -> None:
    description = _described(f"option.{option.described_as or option.name}")
    app_commands.describe(**{option.name: description})(made)
    if choices := [Choice(name=label, value=value) for value, label in option.choices().items()]:
        app_commands.choices(**{option.name: choices[:_MOST_CHOICES]})(made)
    if (suggest := option.suggest) is not None:

        async def completions(interaction: Interaction, current: str) -> list[Choice[str]]:
            return await complete(interaction, suggest, current)

        made.autocomplete(option.name)(completions)


def _described(key: str) -> locale_str:
    return locale_str(words_for()(key), key=key)
