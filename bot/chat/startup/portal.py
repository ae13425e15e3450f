"""What the application's settings in the Developer Portal mean for the bot."""

from collections.abc import Iterator
from typing import NamedTuple

import discord

from bot.config import Settings

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
)
NO_INTENT = (
    "The Message Content intent is off, so plain typed moves in servers are not seen. Slash "
    "commands, buttons, mentions and DMs work. To allow typed moves, run freecell-bot setup, or "
    "turn the intent on under Bot in the Developer Portal, and restart."
)
WRONG_SECRET = (
    "Discord refused DISCORD_CLIENT_SECRET. Under OAuth2 in the Developer Portal, press Reset "
    "Secret and use the new one."
)


class Problem(NamedTuple):
    subject: str
    advice: str
    # Whether it keeps people from playing or from inviting the bot.
    serious: bool = False


def reads_chat(application: discord.AppInfo) -> bool:
    flags = application.flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def installs_to_accounts(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None


def installs_to_servers(application: discord.AppInfo) -> bool:
    """An application that names no kind of install has this one."""
    return application.guild_integration_config is not None or not installs_to_accounts(application)


def install_links(application: discord.AppInfo) -> Iterator[str]:
    if installs_to_servers(application):
        link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
        yield f"Invite the bot to a server: {link}"
    if installs_to_accounts(application):
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        yield f"Add it to an account, to play anywhere: {link}&integration_type=1"


def problems(application: discord.AppInfo) -> Iterator[Problem]:
    if not reads_chat(application):
        yield Problem("intent", NO_INTENT)
    if application.interactions_endpoint_url:
        yield Problem(
            "endpoint",
            "An Interactions Endpoint URL is set, so Discord sends every slash command and tap "
            "there, and none reaches the bot. Clear it under General Information in the "
            "Developer Portal.",
            serious=True,
        )
    if application.bot_require_code_grant:
        yield Problem(
            "invite",
            "Requires OAuth2 Code Grant is on, so the invite link does not add the bot. Turn it "
            "off under Bot in the Developer Portal.",
            serious=True,
        )
    if not installs_to_servers(application):
        yield Problem(
            "install",
            "Guild Install is off, so the bot cannot join a server: no typed moves, races or "
            "daily posts there. Turn it on under Installation in the Developer Portal and restart.",
        )
    elif _default_install_lacks_bot(application):
        yield Problem(
            "install",
            "The default install lacks the bot scope, so Discord's Add App button gives a server "
            "the commands without the bot: no typed moves, races or daily posts. Add the scope "
            "under Installation in the Developer Portal, or use the link that the bot prints.",
        )


def _default_install_lacks_bot(application: discord.AppInfo) -> bool:
    """False where there is no default install to go wrong."""
    config = application.guild_integration_config
    default = (config.oauth2_install_params if config else None) or application.install_params
    return not application.custom_install_url and bool(default and "bot" not in default.scopes)


def missing_defaults(application: discord.AppInfo) -> list[str]:
    """What `set_defaults` would change."""
    to_servers = installs_to_servers(application) and not _default_install_lacks_bot(application)
    changes = {
        "turn on the Message Content intent, which typed moves need": reads_chat(application),
        "let Discord's Add App button add the bot to a server": to_servers,
        "let people add the game to their own accounts": installs_to_accounts(application),
    }
    return [change for change, is_made in changes.items() if not is_made]


async def set_defaults(application: discord.AppInfo) -> discord.AppInfo:
    """Both kinds of install are sent, since Discord replaces them together."""
    flags = discord.utils.MISSING
    if not reads_chat(application):
        flags = application.flags | discord.ApplicationFlags(gateway_message_content_limited=True)
    config = application.guild_integration_config
    default = config.oauth2_install_params if config else None
    return await application.edit(
        flags=flags,
        guild_install_scopes=sorted(
            {"applications.commands", "bot", *(default.scopes if default else ())}
        ),
        guild_install_permissions=PERMISSIONS | default.permissions if default else PERMISSIONS,
        user_install_scopes=["applications.commands"],
    )


def team_of(application: discord.AppInfo) -> frozenset[int]:
    """Discord's API does not list an application's testers."""
    members = application.team.members if application.team else [application.owner]
    return frozenset(each.id for each in members)


def has_sdk(settings: Settings) -> bool:
    return (settings.activity_sdk / "output/index.mjs").is_file()


def lacking_for_activity(settings: Settings, application: discord.AppInfo | None) -> Iterator[str]:
    """How to mend each thing. Without the `application`, its settings are not checked."""
    if application and not application.flags.embedded:
        yield "Activities are off. Turn them on under Activities, Settings in the Developer Portal."
    if application and not application.redirect_uris:
        yield (
            "The application has no redirect address, without which Discord refuses every sign-in. "
            "Add https://127.0.0.1 under OAuth2 in the Developer Portal."
        )
    if settings.client_secret is None:
        yield "DISCORD_CLIENT_SECRET is not set. Copy it from OAuth2 in the Developer Portal."
    if not has_sdk(settings):
        yield (
            f"Discord's SDK is not in {settings.activity_sdk}. In the project's folder, run: "
            "npm ci --omit=dev. To start the bot from another folder, set FREECELL_ACTIVITY_SDK."
        )
    if settings.web_url is None:
        yield "FREECELL_WEB_URL is not set. The Activity needs the table's public HTTPS address."
