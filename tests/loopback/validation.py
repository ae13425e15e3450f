"""Discord's limits on what a bot sends."""

import re

from tests.loopback.errors import ApiError, Code
from tests.loopback.model import (
    BUTTON,
    COMPONENTS_V2,
    CONTAINER,
    FILE,
    GALLERY,
    ROW,
    SECTION,
    SELECT,
    SEPARATOR,
    TEXT_DISPLAY,
    TEXT_INPUT,
    THUMBNAIL,
    embed_texts,
    walk,
)

_COMMAND_NAME = re.compile(r"[-\w]{1,32}")
_LINK = 5
_IN_CONTAINER = {ROW, SECTION, TEXT_DISPLAY, GALLERY, FILE, SEPARATOR}
# Buttons, text inputs, and the five kinds of select.
_IN_ROW = {2, 3, 4, 5, 6, 7, 8}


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
        _kinds("a message", message.components, {*_IN_CONTAINER, CONTAINER})
        _length("text", "".join(p["content"] for p in parts if p["type"] == TEXT_DISPLAY), 4000)
    else:
        _length("rows", message.components, 5)
        _kinds("a message without the Components V2 flag", message.components, {ROW})
    _check_components(parts)
    for kind in ("users", "roles") if message.allowed_mentions else ():
        listed = message.allowed_mentions.get(kind)
        _length(f"allowed {kind}", listed, 100)
        parsed = kind in (message.allowed_mentions.get("parse") or ())
        require(not (listed and parsed), f"{kind} both listed and parsed")


def _kinds(holder, parts, allowed):
    if wrong := {part["type"] for part in parts} - allowed:
        raise ApiError(Code.INVALID_FORM, f"component {wrong} in {holder}")


def _check_components(parts):
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(custom_ids)) == len(custom_ids), "custom_id is not unique")
    for custom_id in custom_ids:
        _length("custom_id", custom_id, 100, 1)
    for part in parts:
        if check := _CHECKS.get(part["type"]):
            check(part)


def _check_row(row):
    _kinds("a row", row["components"], _IN_ROW)
    only_buttons = all(each["type"] == BUTTON for each in row["components"])
    _length("row", row["components"], 5 if only_buttons else 1, 1)


def _check_button(button):
    _length("label", button.get("label"), 80, 0 if button.get("emoji") else 1)
    require(("custom_id" in button) != (button["style"] == _LINK), "a button's custom_id")


def _check_select(menu):
    options = menu.get("options")
    _length("custom_id", menu.get("custom_id"), 100, 1)
    _length("placeholder", menu.get("placeholder"), 150)
    _length("options", options, 25, 1)
    for option in options:
        _length("option label", option["label"], 100, 1)
        _length("option value", option["value"], 100, 1)
        _length("option description", option.get("description"), 100)
    require(len({each["value"] for each in options}) == len(options), "a value is not unique")
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= len(options), "min_values or max_values")
    _length("default options", [each for each in options if each.get("default")], most)


def _check_input(field):
    _length("input label", field.get("label"), 45)
    _length("placeholder", field.get("placeholder"), 100)


def _check_section(section):
    _length("section", section["components"], 3, 1)
    _kinds("a section", section["components"], {TEXT_DISPLAY})
    require("accessory" in section, "a section without an accessory")
    _kinds("an accessory", [section["accessory"]], {BUTTON, THUMBNAIL})


def _check_gallery(gallery):
    _length("gallery", gallery["items"], 10, 1)
    for item in gallery["items"]:
        _length("alt text", item.get("description"), 1024)


def _check_container(container):
    _length("container", container["components"], 40, 1)
    _kinds("a container", container["components"], _IN_CONTAINER)


_CHECKS = {
    ROW: _check_row,
    BUTTON: _check_button,
    SELECT: _check_select,
    TEXT_INPUT: _check_input,
    SECTION: _check_section,
    GALLERY: _check_gallery,
    CONTAINER: _check_container,
    TEXT_DISPLAY: lambda part: _length("text", part["content"].strip(), 4000, 1),
    THUMBNAIL: lambda part: _length("alt text", part.get("description"), 1024),
}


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
