"""The box that takes typed moves where the bot cannot read the channel."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.service.workers.limits import MAX_COMMAND_LENGTH
from bot.views.play.controls import TYPE_BOX
from bot.views.reply import Tap
from bot.views.words import words_for


def opens_box(tap: Tap) -> bool:
    return tap.command.startswith(f"{TYPE_BOX} ")


def move_box(tap: Tap) -> discord.ui.Modal:
    """The button names the language, since a box must open before anything can be looked up."""
    words = words_for(tap.command.removeprefix(f"{TYPE_BOX} "))
    box = discord.ui.Modal(
        title=words("chat.box_title"), custom_id=tap._replace(command="").encode(0)
    )
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="moves", placeholder="3 c1, 4 5, 7h f", max_length=MAX_COMMAND_LENGTH
    )
    box.add_item(discord.ui.Label(text=words("chat.box_label"), component=field))
    # The answer comes through `on_interaction`, and so survives a restart.
    box.stop()
    return box


def typed_text(data: Mapping[str, Any]) -> str:
    return "\n".join(_values(data))


def _values(component: Mapping[str, Any]) -> Iterator[str]:
    if "value" in component:
        yield component["value"]
    for child in (*component.get("components", ()), component.get("component")):
        if child:
            yield from _values(child)
