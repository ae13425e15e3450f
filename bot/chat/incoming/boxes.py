"""The boxes that take typed text: moves where the bot cannot read the channel, and a name."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.service.contests.events import NAME_LENGTH
from bot.service.workers.limits import MAX_COMMAND_LENGTH
from bot.views.contests.event_planning import NAME_BOX
from bot.views.play.controls import TYPE_BOX
from bot.views.reply import Tap
from bot.views.words import words_for


def opens_box(tap: Tap) -> bool:
    return tap.command.startswith((f"{TYPE_BOX} ", f"{NAME_BOX} "))


def box_for(tap: Tap) -> discord.ui.Modal:
    """The button names the language, since a box must open before anything can be looked up."""
    kind, language, *plan = tap.command.split(maxsplit=2)
    words, field = words_for(language), _field("3 c1, 4 5, 7h f", MAX_COMMAND_LENGTH)
    title, label, command = words("chat.box_title"), words("chat.box_label"), ""
    if kind == NAME_BOX:
        field = _field(words("event.name_example"), NAME_LENGTH)
        title, label = words("event.box_title"), words("event.box_label")
        command = " ".join(["event new", *plan])
    box = discord.ui.Modal(title=title, custom_id=tap._replace(command=command).encode(0))
    box.add_item(discord.ui.Label(text=label, component=field))
    # The answer comes through `on_interaction`, and so survives a restart.
    box.stop()
    return box


def _field(example: str, most: int) -> discord.ui.TextInput[discord.ui.Modal]:
    return discord.ui.TextInput(custom_id="text", placeholder=example, max_length=most)


def submitted(tap: Tap, data: Mapping[str, Any]) -> tuple[Tap, str | None]:
    """A name ends its box's command. Moves are a command by themselves, and are returned apart."""
    typed = "\n".join(_values(data))
    return (tap._replace(command=f'{tap.command} "{typed}"'), None) if tap.command else (tap, typed)


def _values(component: Mapping[str, Any]) -> Iterator[str]:
    if "value" in component:
        yield component["value"]
    for child in (*component.get("components", ()), component.get("component")):
        if child:
            yield from _values(child)
