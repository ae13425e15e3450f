"""Discord's limits on what a bot sends."""

import re

from tests.loopback.errors import ApiError, Code
from tests.loopback.model import (
    BUTTON,
    COMPONENTS_V2,
    ROW,
    SELECT,
    TEXT_DISPLAY,
    TEXT_INPUT,
    embed_texts,
    walk,
)

_COMMAND_NAME = re.compile(r"[-\w]{1,32}")


def require(condition, detail):
    if not condition:
        raise ApiError(Code.INVALID_FORM, detail)


def _length(name, value, most, least=0):
    size = len(value or ())
    if not least <= size <= most:
        raise ApiError(Code.INVALID_FORM, f"{name} has length {size}, not {least} to {most}")


def check_message(message, file_limit):
    if not (message.content.strip() or message.attachments or message.embeds or message.components):
        raise ApiError(Code.EMPTY_MESSAGE)
    _length("content", message.content, 2000)
    _length("nonce", message.nonce, 25)
    _length("embeds", message.embeds, 10)
    _length("embed text", "".join(t for each in message.embeds for t in embed_texts(each)), 6000)
    _length("attachments", message.attachments, 10)
    for file in message.attachments:
        _length("alt text", file.alt, 1024)
        if len(file.data) > file_limit:
            raise ApiError(Code.TOO_LARGE, file.filename)
    parts = list(walk(message.components))
    if message.flags & COMPONENTS_V2:
        require(not message.content and not message.embeds, "content beside Components V2")
        _length("components", parts, 40)
        _length("text", "".join(p["content"] for p in parts if p["type"] == TEXT_DISPLAY), 4000)
    else:
        _length("rows", message.components, 5)
        require(all(row["type"] == ROW for row in message.components), "component outside a row")
    _check_components(parts)


def _check_components(parts):
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(custom_ids)) == len(custom_ids), "custom_id is not unique")
    for custom_id in custom_ids:
        _length("custom_id", custom_id, 100, 1)
    for part in parts:
        if part["type"] == ROW:
            only_buttons = all(each["type"] == BUTTON for each in part["components"])
            _length("row", part["components"], 5 if only_buttons else 1, 1)
        elif part["type"] == BUTTON:
            _length("label", part.get("label"), 80, 0 if part.get("emoji") else 1)
        elif part["type"] == SELECT:
            _length("placeholder", part.get("placeholder"), 150)
            _length("options", part.get("options"), 25, 1)
            for option in part["options"]:
                _length("option label", option["label"], 100, 1)
                _length("option value", option["value"], 100, 1)
        elif part["type"] == TEXT_INPUT:
            _length("input label", part.get("label"), 45)
            _length("placeholder", part.get("placeholder"), 100)
        for item in part.get("items", ()):
            _length("alt text", item.get("description"), 1024)


def check_modal(modal):
    _length("title", modal.get("title"), 45, 1)
    _length("custom_id", modal.get("custom_id"), 100, 1)
    _length("inputs", modal.get("components"), 5, 1)
    _check_components(list(walk(modal["components"])))


def check_choices(choices):
    _length("choices", choices, 25)
    for choice in choices:
        _length("choice name", choice["name"], 100, 1)
        _length("choice value", str(choice["value"]), 100)


def check_commands(commands, most=100):
    """Commands, or the options of one, which follow the same rules."""
    _length("commands or options", commands, most)
    require(len({each["name"] for each in commands}) == len(commands), "a name is not unique")
    required = [bool(each.get("required")) for each in commands]
    require(required == sorted(required, reverse=True), "a required option after an optional one")
    for each in commands:
        name = each["name"]
        require(_COMMAND_NAME.fullmatch(name) and name == name.lower(), f"the name {name!r}")
        _length(f"description of {name}", each.get("description"), 100, 1)
        for translated in (each.get("description_localizations") or {}).values():
            _length(f"translated description of {name}", translated, 100, 1)
        check_choices(each.get("choices", ()))
        check_commands(each.get("options", ()), 25)
