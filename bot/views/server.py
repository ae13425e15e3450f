"""What a server's managers see: the greeting, and the panel of its settings."""

from collections.abc import Sequence

from bot.service.daily.schedule import zone_name
from bot.service.days import day_of, end_of
from bot.service.errors import ChannelId
from bot.service.servers import featured_game
from bot.views.reply import Button, Choice, Control, Reply, Select, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Echo, Words, escape, relative_time
from data.servers import Server
from freecell.variants import VARIANTS

_FEW_HOURS = 4
_PREFIXES = ("!", "?", ".", "fc!")
# From west to east, one for each set of clocks that many people share. Others can be typed.
_ZONES = (
    *("Pacific/Honolulu", "America/Los_Angeles", "America/Denver", "America/Mexico_City"),
    *("America/Chicago", "America/New_York", "America/Bogota", "America/Santiago"),
    *("America/Sao_Paulo", "UTC", "Europe/London", "Africa/Lagos", "Europe/Berlin"),
    *("Africa/Johannesburg", "Europe/Athens", "Europe/Moscow", "Asia/Dubai", "Asia/Karachi"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Brisbane"),
    *("Australia/Sydney", "Pacific/Auckland"),
)


def show_greeting(words: Words, channel: int) -> Reply:
    play = Button(words("button.play"), Tap("play"), Style.GOOD)
    learn = Button(words("button.learn"), Tap("tutorial"), Style.PRIMARY)
    daily = Button(words("button.daily_here"), Tap(f"server daily <#{channel}>"))
    return Reply(words("server.greeting"), words, buttons=[[play, learn], [daily]])


def show_warning(words: Words, channel: int) -> Reply:
    return Reply(words("server.cannot_post_daily", channel=ChannelId(channel)), words)


def show_role_trouble(words: Words, code: str) -> Reply:
    return Reply(words("server.role_trouble", why=words(f"refusal.{code}")), words)


def show_no_channel_left(words: Words, server_name: str) -> Reply:
    return Reply(words("server.no_channel_left", name=escape(server_name)), words)


def panel_button(viewer: Viewer, label: str, command: str, style: Style = Style.PLAIN) -> Button:
    return Button(viewer.words(f"button.{label}"), panel_tap(viewer, command), style)


def panel_tap(viewer: Viewer, command: str) -> Tap:
    return Tap(f"server {command}", viewer.caller.id, edits=True)


def panel_menu(viewer: Viewer, name: str, choices: Sequence[Choice]) -> list[Control]:
    return [Select(viewer.words(f"menu.{name}"), panel_tap(viewer, name), choices)]


def show_server(viewer: Viewer, server: Server, coming: float) -> Reply:
    words, caller, off = viewer.words, viewer.caller, viewer.words("value.off")
    daily = server.daily_channel
    lines = [
        words(
            "server.settings",
            channels=list(map(ChannelId, server.channels))
            or words("server.none" if server.no_channel_left else "server.all"),
            daily=ChannelId(daily) if daily else off,
            game=featured_game(server),
            prefix=Echo(server.prefix) if server.prefix else off,
        ),
        words(
            "server.morning",
            puzzle=words("value.on") if server.posts_puzzle else off,
            ping=f"<@&{server.ping_role}>" if server.ping_role else off,
            champion=f"<@&{server.champion_role}>" if server.champion_role else off,
        ),
        show_role_trouble(words, server.role_trouble).text if server.role_trouble else "",
        _post_time(words, server, coming) if daily else "",
    ]
    if daily and caller.bot_can_post_in(daily) is False:
        lines.append(words("server.cannot_post_daily", channel=ChannelId(daily)))
    closed = [
        ChannelId(channel)
        for channel in server.channels or [caller.channel]
        if channel
        and channel != daily
        and caller.bot_can_post_in(channel) is False
        and not caller.is_usable_forum(channel)
    ]
    if closed:
        lines.append(words("server.cannot_post", channels=closed))
    return Reply("\n".join(filter(None, lines)), words, buttons=_controls(viewer, server))


def _controls(viewer: Viewer, server: Server) -> list[list[Control]]:
    words, here = viewer.words, viewer.caller.channel
    if server.daily_channel == here:
        daily = panel_button(viewer, "daily_stop", "daily off")
    else:
        daily = panel_button(viewer, "daily_here", f"daily <#{here}>", Style.GOOD)
    allowing = "allow_also" if server.channels else "allow_only"
    places = {
        allowing: here not in server.channels and f"allow <#{here}>",
        "disallow": here in server.channels and len(server.channels) > 1 and f"disallow <#{here}>",
        "everywhere": server.is_restricted and "everywhere",
    }
    others = [
        *(Choice(words(f"menu.{key}"), f"server {does}") for key, does in places.items() if does),
        *(
            Choice(
                words("menu.prefix", prefix=each or words("value.off")),
                f"server prefix {each or 'off'}",
            )
            for each in (*_PREFIXES, "")
            if each != server.prefix
        ),
    ]
    puzzle = "off" if server.posts_puzzle else "on"
    games = [
        Choice(words("menu.feature", game=game), f"server game {key}")
        for key, game in VARIANTS.items()
        if game != featured_game(server)
    ]
    games.append(Choice(words(f"menu.puzzle_{puzzle}"), f"server puzzle {puzzle}"))
    # A message of its own, for the manager alone: a typed `server` leaves its panel in public.
    results = Button(words("button.results"), Tap("server results", viewer.caller.id))
    return [
        [daily],
        [Button(words("button.event_new"), Tap("event plan", viewer.caller.id))],
        [panel_button(viewer, "post_time", "time"), results],
        panel_menu(viewer, "featured_game", games),
        panel_menu(viewer, "channels_and_prefix", others),
    ]


def _clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _post_time(words: Words, server: Server, coming: float) -> str:
    hours = round((end_of(day_of(coming)) - coming) / 3600)
    said = words(
        "server.post_time",
        time=_clock_time(server.post_minute),
        zone=zone_name(server.post_zone),
        coming=relative_time(coming),
        hours=hours,
    )
    closing = f"<t:{end_of(day_of(coming)):.0f}:t>"
    return f"{said}\n{words('server.late_post', closing=closing)}" if hours < _FEW_HOURS else said


def show_post_time(viewer: Viewer, server: Server, coming: float) -> Reply:
    words = viewer.words
    hours = [
        Choice(_clock_time(at), f"server time {_clock_time(at)}", chosen=at == server.post_minute)
        for at in range(0, 24 * 60, 60)
    ]
    zones = [
        Choice(
            zone.rpartition("/")[2].replace("_", " "),
            f"server time {zone}",
            chosen=zone == server.post_zone,
        )
        for zone in _ZONES
    ]
    lines = [_post_time(words, server, coming), words("server.time_how")]
    lines += [] if server.daily_channel else [words("server.no_daily_channel")]
    rows: list[list[Control]] = [
        panel_menu(viewer, "zone", zones),
        panel_menu(viewer, "hour", hours),
        [panel_button(viewer, "back", "show")],
    ]
    return Reply("\n".join(lines), words, buttons=rows)
