"""The table in a browser, and then inside Discord."""

import asyncio
import shutil
import subprocess
from functools import partial
from pathlib import Path

import discord
import typer
from yarl import URL

from bot.chat.activity import Credentials, is_secret_right
from bot.chat.startup import portal
from bot.chat.startup.login import explained
from bot.config import PORTAL, Settings, SetupError, load_settings
from bot.hosting.setup import asking, env_file
from bot.hosting.setup.bot_steps import fetch_application
from bot.hosting.table_check import fault_of_table


def offer_to_drop_bad_address() -> None:
    """It would stop every other step, since they all read the settings."""
    try:
        load_settings()
    except SetupError as error:
        load_settings({"web_url": None})
        asking.say(str(error))
        if typer.confirm("Remove that address? You can give another later on.", default=True):
            env_file.save("FREECELL_WEB_URL", "")


def offer_table() -> bool:
    """Whether the table has an address."""
    asking.heading("The table in a browser")
    settings = load_settings()
    if settings.web_url:
        if _table_works(settings) and not typer.confirm("Change its address?", default=False):
            return True
    else:
        asking.say(
            "Players can drag their cards in a browser, if this machine has a public HTTPS "
            "address. Chat works without one."
        )
        if not typer.confirm("Set that up now?", default=False):
            return False
    port = settings.table_port
    asking.say(
        "Install one of these, and leave it running in another terminal.\n"
        "- With a domain that points here, and ports 80 and 443 open, Caddy "
        "(https://caddyserver.com/download):\n"
        f"  caddy reverse-proxy --from YOUR.DOMAIN --to 127.0.0.1:{port}\n"
        "- At home, Tailscale (https://tailscale.com/download):\n"
        f"  tailscale funnel --bg {port}\n"
        "- For a trial, at an address that changes with every start, cloudflared "
        "(https://github.com/cloudflare/cloudflared/releases):\n"
        f"  cloudflared tunnel --url http://127.0.0.1:{port}"
    )
    while given := typer.prompt("Its address (Enter skips this)", "", show_default=False).strip():
        try:
            tried = load_settings({"web_url": given})
        except SetupError as error:
            asking.say(str(error))
            continue
        if _table_works(tried) or typer.confirm("Save this address anyway?", default=False):
            env_file.save("FREECELL_WEB_URL", tried.web_url or "")
            return True
    return settings.web_url is not None


def _table_works(settings: Settings) -> bool:
    asking.say(f"Opening {settings.web_url} as a browser would…")
    works = asking.until_mended(lambda: asyncio.run(fault_of_table(settings)))
    if works:
        asking.say("The table opens there, and so does its socket.")
    return works


def offer_activity(application: discord.AppInfo) -> None:
    """The secret turns it on, and so is saved last."""
    asking.heading("The table inside Discord")
    settings = load_settings()
    if any(portal.lacking_for_activity(settings, application)):
        asking.say(
            "As an Activity, the table opens without leaving Discord. Until Discord has verified "
            "your application, that is only for you, your team and your testers. The others get "
            "a link."
        )
        if not typer.confirm("Set that up now?", default=False):
            return
        if not (_get_sdk() and _set_portal(settings, application.id)):
            asking.say(f"The Activity stays off. To go on later, run: {asking.program()} setup")
            return
    if _get_secret(application.id):
        everyone = settings.activity_for == "everyone"
        if typer.confirm("Has Discord verified the application?", default=everyone) != everyone:
            env_file.save("FREECELL_ACTIVITY_FOR", "team" if everyone else "everyone")
        asking.say(
            "The Activity is set up. To open it before it is verified, turn on Developer Mode in "
            "Discord's settings, under Advanced, and use /web in a server of under 25 members."
        )


def _get_sdk() -> bool:
    npm = shutil.which("npm")
    if (
        not portal.has_sdk(load_settings())
        and npm
        and Path("package-lock.json").is_file()
        and typer.confirm("Fetch Discord's SDK now, with npm?", default=True)
    ):
        subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts"], check=False)
    advice = (
        "The Activity needs Discord's SDK. Install Node.js from https://nodejs.org/, and in the "
        "project's folder run: npm ci --omit=dev"
    )
    return asking.until_mended(lambda: None if portal.has_sdk(load_settings()) else advice)


def _set_portal(settings: Settings, application: int) -> bool:
    target = str(URL(settings.web_url or "")).partition("://")[2].rstrip("/")
    asking.say(
        f"Open {PORTAL}/{application}\n"
        f"Under Activities, URL Mappings, map / to {target} and save. I cannot check this step."
    )
    if not typer.confirm("Have you done that?", default=True):
        return False

    def activities_off() -> str | None:
        advice = "Under Activities, Settings, turn on Enable Activities, and tick iOS and Android."
        return None if fetch_application(settings).flags.embedded else advice

    def no_redirect() -> str | None:
        advice = "Under OAuth2, add the redirect https://127.0.0.1 and save. It is never opened."
        return None if fetch_application(settings).redirect_uris else advice

    return asking.until_mended(activities_off) and asking.until_mended(no_redirect)


def _get_secret(application: int) -> bool:
    is_right = partial(_is_right, application)
    settings = load_settings()
    if settings.client_secret and is_right(settings):
        return True
    asking.say("Under OAuth2, choose Reset Secret, and copy the Client Secret.")
    while secret := asking.secret("Paste the secret"):
        if is_right(load_settings({"DISCORD_CLIENT_SECRET": secret})):
            env_file.save("DISCORD_CLIENT_SECRET", secret)
            return True
        if not typer.confirm("Try another?", default=True):
            break
    return False


def _is_right(application: int, settings: Settings) -> bool:
    with explained():
        right = asyncio.run(is_secret_right(Credentials.of(settings, application)))
    asking.say("Discord accepts the client secret." if right else portal.WRONG_SECRET)
    return right
