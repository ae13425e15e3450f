"""The settings, database, solver, token and application, in that order."""

import platform
from collections.abc import AsyncIterator, Iterator
from importlib.metadata import version

import discord

from bot.chat.startup import portal
from bot.chat.startup.login import UnreachableError, logged_in
from bot.config import Settings, SetupError, load_settings
from bot.hosting.doctor.channel import try_channel
from bot.hosting.doctor.finding import Finding
from data import engines
from data.errors import StoreError
from freecell import solver
from freecell.deals import deal
from freecell.variants import AutoPlay


async def examine(channel: int | None = None) -> AsyncIterator[Finding]:
    """Changes nothing, but for the messages that it posts and deletes in `channel`."""
    if channel is not None:
        yield _versions()
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("FAIL", "settings", f"{error} Mend it in the environment or in .env.")
        return
    shards = settings.shard_count or "as Discord advises"
    yield Finding("ok", "settings", f"Read. Shards: {shards}.")
    yield await _database(settings)
    yield _solver()
    try:
        async with logged_in(settings) as client:
            yield Finding("ok", "token", f"Discord knows it as {client.user}.")
            assert client.application is not None
            for finding in _application(client.application):
                yield finding
            if channel is not None:
                async for finding in try_channel(client, channel):
                    yield finding
    except (SetupError, UnreachableError) as error:
        yield Finding("FAIL", "token", str(error))
        yield Finding("note", "intent", "Not checked, nor the rest: that needs a working token.")


def _versions() -> Finding:
    packages = ", ".join(f"{name} {version(name)}" for name in ("freecell-bot", "discord.py"))
    system = f"{platform.system()} {platform.machine()}"
    return Finding("ok", "versions", f"{packages}, Python {platform.python_version()}, {system}.")


async def _database(settings: Settings) -> Finding:
    try:
        found = await engines.check(settings.db)
    except StoreError as error:
        return Finding("FAIL", "database", str(error))
    if found == 0:
        return Finding("ok", "database", f"{settings.db} will be set up at the first start.")
    if found < engines.latest_schema():
        return Finding("note", "database", f"{settings.db} will be migrated at the next start.")
    return Finding("ok", "database", f"{settings.db} is sound and writable, at schema {found}.")


def _solver() -> Finding:
    mend = "Reinstall the bot in a fresh environment, and let it write to NUMBA_CACHE_DIR."
    try:
        verdict = solver.solve(deal(1), AutoPlay.SAFE).verdict
    except Exception as error:
        return Finding("FAIL", "solver", f"It did not start ({error}). {mend}")
    if verdict is not solver.Verdict.WINNABLE:
        return Finding("FAIL", "solver", f"It called deal 1 {verdict}. {mend}")
    return Finding("ok", "solver", "It is compiled, and solved deal 1.")


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    when_sound = {
        "intent": "Message Content is on, so typed moves work in servers.",
        "endpoint": "No Interactions Endpoint URL is set, so slash commands and taps arrive.",
        "invite": "No code grant is required, so the invite link works.",
        "install": "The bot can be added to servers and to accounts."
        if portal.installs_to_accounts(application)
        else "The bot can be added to servers. To let people add it to their accounts and play "
        "anywhere, turn on User Install under Installation in the Developer Portal and restart.",
    }
    problems = {problem.subject: problem for problem in portal.problems(application)}
    for subject, sound in when_sound.items():
        if problem := problems.get(subject):
            yield Finding("FAIL" if problem.serious else "note", subject, problem.advice)
        else:
            yield Finding("ok", subject, sound)
