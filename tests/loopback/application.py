"""The application's pages in the Developer Portal, and its commands."""

from dataclasses import dataclass, field

from tests.loopback import payloads, validation
from tests.loopback.errors import ApiError, Code
from tests.loopback.model import Permission

GUILD_INSTALL, USER_INSTALL = 0, 1
_CHAT_INPUT, _ENTRY_POINT, _DISCORD_LAUNCHES = 1, 4, 2
_PRIVATE_CHANNEL = 2
MESSAGE_CONTENT_LIMITED = 1 << 19


@dataclass
class Portal:
    """An application set up as the hosting page says. `Portal.new()` is one left as it was made."""

    install_types: set = field(default_factory=lambda: {GUILD_INSTALL, USER_INSTALL})
    install_scopes: tuple = ("applications.commands", "bot")
    interactions_endpoint_url: str | None = None
    requires_code_grant: bool = False
    public: bool = True
    redirects: tuple = ("https://127.0.0.1",)
    # Without one, the bot stands in as the owner.
    team: list = field(default_factory=list)

    @classmethod
    def new(cls):
        return cls({GUILD_INSTALL}, ("applications.commands",), redirects=())


def add_entry_point(world):
    launch = {"name": "launch", "description": "Launch", "type": _ENTRY_POINT}
    world.commands["launch"] = _registered(world, launch | {"handler": _DISCORD_LAUNCHES})


def application(world, body):
    portal = world.portal
    defaults = {
        GUILD_INSTALL: {
            "scopes": portal.install_scopes,
            "permissions": str(int(Permission.INVITED) if "bot" in portal.install_scopes else 0),
        },
        USER_INSTALL: {"scopes": ["applications.commands"], "permissions": "0"},
    }
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": portal.public,
        "bot_require_code_grant": portal.requires_code_grant,
        "owner": payloads.user(world.bot),
        "team": _team(portal.team) if portal.team else None,
        "redirect_uris": portal.redirects,
        "verify_key": "",
        "flags": world.application_flags,
        "interactions_endpoint_url": portal.interactions_endpoint_url,
        "install_params": defaults[GUILD_INSTALL],
        "integration_types_config": {
            str(kind): {"oauth2_install_params": defaults[kind]} for kind in portal.install_types
        },
    }


def _team(users):
    members = [
        {"user": payloads.user(each), "membership_state": 2, "team_id": "1", "role": "developer"}
        for each in users
    ]
    return {"id": "1", "name": "Team", "icon": None, "owner_user_id": "1", "members": members}


def edit_application(world, body):
    """Of the flags, only the limited intents can be changed."""
    if "flags" in body.json:
        world.message_content = bool(body.json["flags"] & MESSAGE_CONTENT_LIMITED)
    if kinds := body.json.get("integration_types_config"):
        world.portal.install_types = set(map(int, kinds))
        if default := kinds.get(str(GUILD_INSTALL)):
            world.portal.install_scopes = tuple(default["oauth2_install_params"]["scopes"])
    return application(world, body)


def list_commands(world, body):
    """Translations come only when they are asked for."""
    commands = list(world.commands.values())
    asked = body.query.get("with_localizations", "").lower() in {"1", "true"}
    return commands if asked else _without(commands, lambda key, _: key.endswith("_localizations"))


def overwrite_commands(world, body):
    validation.check_commands(body.json)
    commands = {each["name"]: _registered(world, each) for each in body.json}
    if _has_entry_point(world.commands) and not _has_entry_point(commands):
        raise ApiError(Code.ENTRY_POINT_REMOVED)
    world.commands = commands
    return list(commands.values())


def upsert_command(world, body):
    validation.check_commands([body.json])
    command = world.commands[body.json["name"]] = _registered(world, body.json)
    return command


def delete_command(world, body, command_id):
    names = [name for name, each in world.commands.items() if each["id"] == command_id]
    if not names:
        raise ApiError(Code.UNKNOWN_COMMAND)
    del world.commands[names[0]]


def _has_entry_point(commands):
    return any(each["type"] == _ENTRY_POINT for each in commands.values())


def _registered(world, sent):
    """As Discord keeps it: with an id that lasts, its defaults, and no empty or false fields."""
    supported = world.portal.install_types
    installs = sent.get("integration_types") or sorted(supported)
    validation.require(set(installs) <= supported, "an install type that the application lacks")
    validation.require(
        USER_INSTALL in supported or _PRIVATE_CHANNEL not in (sent.get("contexts") or ()),
        "the private channel context without user install",
    )
    earlier = world.commands.get(sent["name"])
    return {
        "type": _CHAT_INPUT,
        "default_member_permissions": None,
        "contexts": None,
        "nsfw": False,
        **_without(sent, lambda _, value: value is None or value is False or value == []),
        "id": earlier["id"] if earlier else str(world.new_id()),
        "application_id": str(world.bot.id),
        "version": str(world.new_id()),
        "integration_types": installs,
    }


def _without(data, unwanted):
    if isinstance(data, list):
        return [_without(each, unwanted) for each in data]
    if isinstance(data, dict):
        return {k: _without(v, unwanted) for k, v in data.items() if not unwanted(k, v)}
    return data


ROUTES = (
    (r"GET (?:/oauth2)?/applications/@me", application),
    (r"PATCH /applications/@me", edit_application),
    (r"GET /applications/\d+/commands", list_commands),
    (r"PUT /applications/\d+/commands", overwrite_commands),
    (r"POST /applications/\d+/commands", upsert_command),
    (r"DELETE /applications/\d+/commands/(\d+)", delete_command),
)
