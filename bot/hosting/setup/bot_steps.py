"""The token, and the application's settings at Discord."""

import asyncio

import discord
import typer

from bot.chat.sending import rest
from bot.chat.startup import portal
from bot.chat.startup.login import logged_in
from bot.config import PORTAL, Settings, SetupError, load_settings
from bot.hosting.setup import asking, env_file


def fetch_application(settings: Settings) -> discord.AppInfo:
    async def fetch() -> discord.AppInfo:
        async with logged_in(settings) as client:
            assert client.application is not None
            return client.application

    return asyncio.run(fetch())


def ask_for_token() -> discord.AppInfo:
    """One that is set and works is kept. No other is saved until Discord has accepted it."""
    asking.heading("The bot's token")
    if (settings := load_settings()).token and (application := _accepted(settings)):
        env_file.keep_private()
        return application
    asking.say(
        f"1. Open {PORTAL} and choose New Application.\n"
        "2. On its Bot page, choose Reset Token, and copy the token."
    )
    while True:
        token = asking.secret("Paste the token")
        if token and (application := _accepted(load_settings({"DISCORD_TOKEN": token}))):
            env_file.save("DISCORD_TOKEN", token)
            return application


def _accepted(settings: Settings) -> discord.AppInfo | None:
    try:
        application = fetch_application(settings)
    except SetupError as error:
        asking.say(str(error))
        return None
    asking.say(f"The token works, for the application {application.name}.")
    return application


def offer_defaults(application: discord.AppInfo) -> discord.AppInfo:
    if not (changes := portal.missing_defaults(application)):
        return application
    asking.heading("The application's settings at Discord")
    asking.say("I can:\n" + "\n".join(f"- {change}" for change in changes))
    if not typer.confirm("Make these changes?", default=True):
        return application
    try:
        application = asyncio.run(_set_defaults())
    except rest.FAILURES as error:
        reason = getattr(error, "status", "no answer")
        asking.say(f"Discord did not make them ({reason}). They can also be made by hand.")
    else:
        asking.say("Done.")
    return application


async def _set_defaults() -> discord.AppInfo:
    async with logged_in(load_settings()) as client:
        assert client.application is not None
        return await rest.within(portal.set_defaults(client.application))


def report(application: discord.AppInfo) -> bool:
    """Say what is left to do by hand, and give the invite link. False if play cannot work."""
    problems = list(portal.problems(application))
    if problems:
        asking.heading("Left to do")
        asking.say("\n".join(f"- {problem.advice}" for problem in problems))
    show_links(application)
    return not any(problem.serious for problem in problems)


def show_links(application: discord.AppInfo) -> None:
    asking.heading("The invite link")
    asking.say("\n".join(portal.install_links(application)))
