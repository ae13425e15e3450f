"""What someone with Manage Server can set."""

import re
from dataclasses import replace

from bot.commands.arguments import GAME, Option, OptionType, Text, game_names
from bot.commands.declaration import Section, Signature, command
from bot.commands.parser import MistypedError
from bot.commands.request import Request
from bot.service import servers
from bot.service.session import Audience
from bot.views.reply import Reply
from bot.views.settings import show_server
from freecell.variants import Variant

_CHANNEL = re.compile(r"<#([0-9]{1,18}|[1-8][0-9]{18})>")


def _subcommand(name: str) -> Signature[()]:
    return command(f"server {name}", Section.SERVER, Audience.ASKER, anywhere=True)


def _read_channels(text: str) -> list[int]:
    if channels := [int(number) for number in _CHANNEL.findall(text)]:
        return channels
    raise MistypedError("usage", command="server show")


def _read_daily_channel(text: str) -> int | None:
    """None turns the post off, as leaving the slash command's option out does."""
    words = text.replace("`", "").lower().split()
    if words == ["off"]:
        return None
    if len(words) != 1:
        raise MistypedError("usage", command="server show")
    return _read_channels(text)[0]


def _read_prefix(text: str) -> str:
    words = text.replace("`", "").lower().split()
    if len(words) != 1:
        raise MistypedError("usage", command="server show")
    return "" if words == ["off"] else words[0]


_CHANNELS = Text(_read_channels, lambda: [Option("channel", OptionType.CHANNEL, required=True)])
_DAILY_CHANNEL = Text(
    _read_daily_channel, lambda: [Option("channel", OptionType.CHANNEL, left_out="off")]
)
_GAME = replace(GAME, option=Option("game", required=True, choices=game_names))
_PREFIX = Text(_read_prefix, lambda: [Option("prefix", required=True, least=1, most=5)])


@_subcommand("show")
async def show(request: Request) -> Reply:
    return show_server(request.viewer, servers.managed_by(request.player))


@_subcommand("allow").taking(_CHANNELS)
async def allow(request: Request, channels: list[int]) -> Reply:
    return show_server(request.viewer, await servers.allow(request.player, channels))


@_subcommand("disallow").taking(_CHANNELS)
async def disallow(request: Request, channels: list[int]) -> Reply:
    return show_server(request.viewer, await servers.disallow(request.player, channels))


@_subcommand("everywhere")
async def everywhere(request: Request) -> Reply:
    return show_server(request.viewer, await servers.allow_everywhere(request.player))


@_subcommand("daily").taking(_DAILY_CHANNEL)
async def daily(request: Request, channel: int | None) -> Reply:
    return show_server(request.viewer, await servers.set_daily_channel(request.player, channel))


@_subcommand("game").taking(_GAME)
async def game(request: Request, chosen: Variant | None) -> Reply:
    if chosen is None:
        raise MistypedError("usage", command="server show")
    return show_server(request.viewer, await servers.set_featured_game(request.player, chosen))


@_subcommand("prefix").taking(_PREFIX)
async def prefix(request: Request, chosen: str) -> Reply:
    return show_server(request.viewer, await servers.set_prefix(request.player, chosen))
