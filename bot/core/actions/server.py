"""What someone with Manage Server can set."""

import re
from dataclasses import replace

from bot.core.turn import Turn
from bot.service.errors import RefusedError
from bot.views.reply import Reply
from bot.views.words import Echo
from data.servers import Server

SERVER_ACTIONS = frozenset({"show", "allow", "disallow", "everywhere", "daily", "prefix"})
MAX_CHANNELS = 50
_CHANNEL = re.compile(r"<#([0-9]{1,19})>")
_PREFIX = re.compile(r"[a-z]{0,3}[!$%&+,.:;=?^~-]{1,2}")


async def server(turn: Turn, words: list[str]) -> Reply:
    settings = await turn.resources.server(turn.server())
    if not turn.caller.manages_server:
        raise RefusedError("managers_only")
    changed = _change(turn, settings, words[0] if words else "show", words[1:])
    if changed != settings:
        await turn.resources.store_server(changed)
    off = turn.words("value.off")
    reply = turn.note(
        "server.settings",
        channels=[f"<#{channel}>" for channel in changed.channels] or turn.words("server.all"),
        daily=f"<#{changed.daily_channel}>" if changed.daily_channel else off,
        prefix=Echo(changed.prefix) if changed.prefix else off,
    )
    reply.private = True
    return reply


def _change(turn: Turn, settings: Server, action: str, words: list[str]) -> Server:
    named = [int(number) for number in _CHANNEL.findall(" ".join(words))]
    if action in {"allow", "daily"}:
        for channel in named:
            if not turn.caller.bot_can_post_in(channel):
                raise RefusedError("cannot_post", channel=f"<#{channel}>")
    match action, words:
        case "show", []:
            return settings
        case "everywhere", []:
            return replace(settings, channels=())
        case "allow", _ if named:
            channels = tuple(dict.fromkeys([*settings.channels, *named]))
            if len(channels) > MAX_CHANNELS:
                raise RefusedError("too_many_channels", limit=MAX_CHANNELS)
            return replace(settings, channels=channels)
        case "disallow", _ if named:
            channels = tuple(channel for channel in settings.channels if channel not in named)
            if not channels:
                raise RefusedError("last_channel")
            return replace(settings, channels=channels)
        case "daily", ["off"]:
            return replace(settings, daily_channel=None)
        case "daily", [_] if named:
            if settings.channels and named[0] not in settings.channels:
                raise RefusedError("daily_not_allowed", channel=f"<#{named[0]}>")
            return replace(settings, daily_channel=named[0])
        case "prefix", [prefix]:
            if prefix != "off" and not _PREFIX.fullmatch(prefix):
                raise RefusedError("bad_prefix")
            return replace(settings, prefix="" if prefix == "off" else prefix)
    raise RefusedError("usage", usage=turn.words("usage.server"))
