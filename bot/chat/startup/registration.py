"""Registering the slash commands: those the application supports, and only when they changed.

discord.py's `sync` cannot keep an Activity's Entry Point command, without which Discord refuses
the whole list, and its `fetch_commands` leaves out the translations. So this module, alone in
the bot, makes its two requests through the library's undocumented `http.request`.
"""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.chat.sending import rest
from bot.chat.startup import portal

log = logging.getLogger(__name__)

Payload = dict[str, Any]

FIRST_RETRY_SECONDS = 2.0
_LAST_RETRY_SECONDS = 3600.0
_PATH = "/applications/{application_id}/commands"
ENTRY_POINT = 4
_SERVER_INSTALL, _ACCOUNT_INSTALL = 0, 1
_OTHER_PEOPLES_DMS = 2
_ASSIGNED_BY_DISCORD = {"application_id", "version", "name_localized", "description_localized"}
_COMPARED = {
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("default_member_permissions", "contexts", "integration_types", "nsfw", "options"),
    *("required", "choices", "value", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
}


async def keep_registering(tree: app_commands.CommandTree[Any]) -> None:
    """Try until it succeeds. Meanwhile typing, buttons and the commands of last time work."""
    pause = FIRST_RETRY_SECONDS
    while True:
        try:
            await _register(tree)
        except rest.FAILURES as error:
            # Discord's text names the field that it refused, and can quote only our commands.
            reason = error if isinstance(error, discord.DiscordException) else type(error).__name__
            log.warning("Slash commands not registered; next try in %.0f s: %s", pause, reason)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LAST_RETRY_SECONDS)
        except Exception:
            log.exception("Slash commands not registered")
            return
        else:
            return


async def _register(tree: app_commands.CommandTree[Any]) -> None:
    client: discord.Client = tree.client
    # Fetched each time, since the host may have mended the application after a refusal.
    application = await rest.within(client.application_info())
    assert tree.translator is not None
    declared = [
        await command.get_translated_payload(tree, tree.translator)
        for command in tree.get_commands()
    ]
    wanted = _supported(declared, application)
    existing: list[Payload] = await rest.within(
        client.http.request(
            Route("GET", _PATH, application_id=application.id),
            params={"with_localizations": "true"},
        )
    )
    entry_points = [each for each in existing if each.get("type") == ENTRY_POINT]
    if same_commands(wanted, [each for each in existing if each not in entry_points]):
        log.info("The slash commands are up to date")
        return
    kept = [
        {key: value for key, value in each.items() if key not in _ASSIGNED_BY_DISCORD}
        for each in entry_points
    ]
    route = Route("PUT", _PATH, application_id=application.id)
    await rest.within(client.http.request(route, json=wanted + kept))
    log.info("Registered %d slash commands", len(wanted))


def _supported(commands: list[Payload], application: discord.AppInfo) -> list[Payload]:
    """Discord refuses a command that names a kind of install which the application lacks."""
    installs = {
        _SERVER_INSTALL: portal.installs_to_servers(application),
        _ACCOUNT_INSTALL: portal.installs_to_accounts(application),
    }
    narrowed = (
        command
        | {
            "integration_types": [kind for kind in command["integration_types"] if installs[kind]],
            "contexts": [
                context
                for context in command["contexts"]
                if context != _OTHER_PEOPLES_DMS or installs[_ACCOUNT_INSTALL]
            ],
        }
        for command in commands
    )
    return [command for command in narrowed if command["integration_types"]]


def same_commands(ours: list[Payload], theirs: list[Payload]) -> bool:
    """Discord returns commands in any order, with fields added and defaults left out."""
    first, second = (
        {(each["type"], each["name"]): _comparable(each) for each in commands}
        for commands in (ours, theirs)
    )
    return first == second


def _comparable(part: Payload) -> Payload:
    fields: Payload = {}
    for key, value in part.items():
        if key not in _COMPARED or value is False or value in (None, [], {}):
            continue
        if key in {"options", "choices"}:
            fields[key] = [_comparable(each) for each in value]
        elif key == "default_member_permissions":
            fields[key] = int(value)
        else:
            fields[key] = set(value) if isinstance(value, list) else value
    return fields
