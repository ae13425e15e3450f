"""What someone with Manage Server can set."""

import re
from dataclasses import replace

from bot.catalogues import fold, phrases, spellings
from bot.commands.arguments import GAME, Option, OptionType, Text, game_names, keyword
from bot.commands.declaration import Section, Signature, command
from bot.commands.parser import MistypedError
from bot.commands.request import Request
from bot.commands.times import take_time
from bot.service import servers
from bot.service.daily.posts import next_morning
from bot.service.daily.schedule import AMBIGUOUS, zone_at_offset, zones_by_spelling
from bot.service.session import Audience
from bot.views.reply import Reply
from bot.views.server import show_post_time, show_server
from bot.views.words import Echo
from data.servers import Server
from freecell.notation import tidy
from freecell.variants import Variant

_CHANNEL = re.compile(r"<#([0-9]{1,18}|[1-8][0-9]{18})>")
_ROLE = re.compile(r"<@&([0-9]{1,18}|[1-8][0-9]{18})>")
_MOST_SUGGESTED = 25


def subcommand(name: str) -> Signature[()]:
    return command(f"server {name}", Section.SERVER, Audience.ASKER, anywhere=True)


async def _panel(request: Request, server: Server) -> Reply:
    return show_server(request.viewer, server, await next_morning(request.player, server))


def _read_channels(text: str) -> list[int]:
    if channels := [int(number) for number in _CHANNEL.findall(text)]:
        return channels
    raise MistypedError("usage", command="server")


def _read_daily_channel(text: str) -> int | None:
    """None turns the post off, as leaving the slash command's option out does."""
    words = text.replace("`", "").lower().split()
    if words == ["off"]:
        return None
    if len(words) != 1:
        raise MistypedError("usage", command="server")
    return _read_channels(text)[0]


def _read_prefix(text: str) -> str:
    words = text.replace("`", "").lower().split()
    if len(words) != 1:
        raise MistypedError("usage", command="server")
    return "" if words == ["off"] else words[0]


_CHANNELS = Text(_read_channels, lambda: [Option("channel", OptionType.CHANNEL, required=True)])
_DAILY_CHANNEL = Text(
    _read_daily_channel, lambda: [Option("channel", OptionType.CHANNEL, left_out="off")]
)
_GAME = replace(GAME, option=Option("game", required=True, choices=game_names))
_PREFIX = Text(_read_prefix, lambda: [Option("prefix", required=True, least=1, most=5)])


@subcommand("show")
async def show(request: Request) -> Reply:
    return await _panel(request, servers.managed_by(request.player))


@subcommand("allow").taking(_CHANNELS)
async def allow(request: Request, channels: list[int]) -> Reply:
    return await _panel(request, await servers.allow(request.player, channels))


@subcommand("disallow").taking(_CHANNELS)
async def disallow(request: Request, channels: list[int]) -> Reply:
    return await _panel(request, await servers.disallow(request.player, channels))


@subcommand("everywhere")
async def everywhere(request: Request) -> Reply:
    return await _panel(request, await servers.allow_everywhere(request.player))


@subcommand("daily").taking(_DAILY_CHANNEL)
async def daily(request: Request, channel: int | None) -> Reply:
    return await _panel(request, await servers.set_daily_channel(request.player, channel))


@subcommand("game").taking(_GAME)
async def game(request: Request, chosen: Variant | None) -> Reply:
    if chosen is None:
        raise MistypedError("usage", command="server")
    return await _panel(request, await servers.set_featured_game(request.player, chosen))


@subcommand("prefix").taking(_PREFIX)
async def prefix(request: Request, chosen: str) -> Reply:
    return await _panel(request, await servers.set_prefix(request.player, chosen))


def _read_role(text: str) -> int | None:
    """None turns it off, as leaving the slash command's option out does."""
    if fold(tidy(text)) in spellings("off"):
        return None
    if (match := _ROLE.fullmatch(text.strip())) is None:
        raise MistypedError("which_role")
    return int(match[1])


_ROLE_OR_OFF = Text(_read_role, lambda: [Option("role", OptionType.ROLE, left_out="off")])


@subcommand("role").taking(_ROLE_OR_OFF)
async def champion_role(request: Request, role: int | None) -> Reply:
    return await _panel(request, await servers.set_champion_role(request.player, role))


@subcommand("ping").taking(_ROLE_OR_OFF)
async def ping_role(request: Request, role: int | None) -> Reply:
    return await _panel(request, await servers.set_ping_role(request.player, role))


@subcommand("puzzle").taking(keyword("state", "on", "off"))
async def puzzle(request: Request, state: str | None) -> Reply:
    if state is None:
        raise MistypedError("usage", command="server puzzle")
    return await _panel(request, await servers.set_puzzle(request.player, on=state == "on"))


def _read_time(text: str) -> tuple[int | None, str | None]:
    """The minute of the day and the zone, in either order. Each is None if it is left out."""
    minute, typed = take_time(fold(tidy(text)), "bad_time")
    words = typed.replace("_", " ").replace(",", " ").split()
    place = " ".join(word for word in words if word not in phrases("spelling.around_a_time"))
    if place in AMBIGUOUS:
        cities = [Echo(f"server time {city}") for city in AMBIGUOUS[place]]
        raise MistypedError("which_zone", text=Echo(place), cities=cities)
    zone = zones_by_spelling().get(place) or zone_at_offset(place)
    if place and not zone:
        raise MistypedError("bad_zone", text=Echo(place))
    return minute, zone


async def _suggest_zones(request: Request, typed: str) -> list[tuple[str, str]]:
    wanted = fold(typed).replace("_", " ").strip()
    known = zones_by_spelling()
    spellings = sorted((each for each in known if wanted in each), key=lambda each: each != wanted)
    zones = list(dict.fromkeys(known[each] for each in spellings))
    return [(zone, zone) for zone in zones[:_MOST_SUGGESTED]]


_WHEN = Text(_read_time, lambda: [Option("time"), Option("zone", suggest=_suggest_zones)])


@subcommand("time").taking(_WHEN)
async def post_time(request: Request, when: tuple[int | None, str | None]) -> Reply:
    server = await servers.set_post_time(request.player, *when)
    return show_post_time(request.viewer, server, await next_morning(request.player, server))
