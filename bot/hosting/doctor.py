"""Checks of a host's set-up, each with how to mend it, and a trial in a real channel."""

import platform
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

import discord

from bot.app import Application
from bot.chat.activity import Credentials, is_secret_right
from bot.chat.sending import rest
from bot.chat.sending.building import MessageBuilder, OutgoingMessage
from bot.chat.startup import portal
from bot.chat.startup.login import UnreachableError, explained, logged_in
from bot.config import Settings, SetupError, load_settings
from bot.hosting.table_check import fault_of_table
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.workers.drawing import DrawingPool
from data import engines
from data.engines import open_database
from data.errors import StoreError
from freecell import solver
from freecell.deals import deal
from freecell.variants import AutoPlay

_ADVICE_BY_CODE = {
    10003: "Copy the id again: turn on Developer Mode in Discord, then use Copy Channel ID.",
    50001: "Invite the bot to that server, and let it view the channel.",
    50013: "Let the bot send messages and attach files there.",
    50083: "The thread is archived.",
    160005: "The thread is locked.",
}


class Finding(NamedTuple):
    """A note is something that play can do without; a FAIL makes the exit code 1."""

    state: Literal["ok", "note", "FAIL"]
    subject: str
    advice: str

    def __str__(self) -> str:
        return f"{self.state:<4}  {self.subject:<8}  {self.advice}"


async def examine(channel: int | None = None) -> AsyncIterator[Finding]:
    """Changes nothing, but for the messages that it posts and deletes in `channel`."""
    if channel is not None:
        yield _versions()
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("FAIL", "settings", str(error))
        return
    shards = settings.shard_count or "as Discord advises"
    yield Finding("ok", "settings", f"Read. Shards: {shards}.")
    yield await _database(settings)
    yield _solver()
    if settings.web_url:
        fault = await fault_of_table(settings)
        sound = f"{settings.web_url} opens, and so does its socket."
        yield Finding("FAIL" if fault else "ok", "table", fault or sound)
    try:
        async with logged_in(settings) as client:
            yield Finding("ok", "token", f"Discord knows it as {client.user}.")
            assert client.application is not None
            for finding in _application(client.application):
                yield finding
            for finding in await _activity(settings, client.application):
                yield finding
            if channel is not None:
                async for finding in try_channel(client, channel):
                    yield finding
    except (SetupError, UnreachableError) as error:
        yield Finding("FAIL", "token", str(error))
        yield Finding("note", "intent", "Not checked, nor the rest: that needs a working token.")
        for finding in await _activity(settings, None):
            yield finding


def _versions() -> Finding:
    packages = ", ".join(f"{name} {version(name)}" for name in ("freecell-bot", "discord.py"))
    system = f"{platform.system()} {platform.machine()}"
    return Finding("ok", "versions", f"{packages}, Python {platform.python_version()}, {system}.")


async def _database(settings: Settings) -> Finding:
    try:
        settings.require_lasting_saves()
        found = await engines.check(settings.db)
    except (SetupError, StoreError) as error:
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


async def _activity(settings: Settings, application: discord.AppInfo | None) -> list[Finding]:
    """The secret is what asks for the Activity, so only with it is a lack a failure."""
    if not (settings.client_secret or (application and application.flags.embedded)):
        return []
    lacking = list(portal.lacking_for_activity(settings, application))
    if application and settings.client_secret:
        with explained():
            if not await is_secret_right(Credentials.of(settings, application.id)):
                lacking.append(portal.WRONG_SECRET)
    if application and not lacking:
        who = "everyone" if settings.activity_for == "everyone" else "the application's team"
        return [Finding("ok", "activity", f"It is set up, and is launched for {who}.")]
    return [Finding("FAIL" if settings.client_secret else "note", "activity", x) for x in lacking]


async def try_channel(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    """The report holds no token and no name of a server or channel, so it can be published."""
    try:
        channel = await rest.within(client.fetch_channel(channel_id))
    except (*rest.FAILURES, discord.InvalidData) as error:
        yield Finding("FAIL", "channel", _failure(error))
        return
    if not isinstance(channel, discord.abc.Messageable):
        advice = "It holds no messages. Give a text channel, a thread or a forum's post."
        yield Finding("FAIL", "channel", advice)
        return
    yield Finding("ok", "channel", f"Found, of type {channel.type}.")
    assert client.user is not None
    try:
        board, moved, replay = await _sample_messages(client.user.id)
    except _TrialError as error:
        yield Finding("FAIL", "sample", str(error))
        return
    trial = _Trial(channel)
    try:
        yield await _step("board", partial(trial.post, board))
        if trial.posted:
            yield await _step("edit", partial(trial.edit, moved))
            yield await _step("replay", partial(trial.post, replay))
    finally:
        # Delete the trial's messages even after Ctrl+C.
        deletions = [await _step("delete", partial(_delete, each)) for each in trial.posted]
    for finding in deletions:
        yield finding


class _TrialError(Exception):
    """The bot could not make a message to try, or Discord stored it differently."""


async def _sample_messages(player: int) -> list[OutgoingMessage]:
    """The bot's real answers, from a game in a database of its own."""
    messages = []
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "trial.db") as database:
            with closing(Resources(database)) as resources, closing(DrawingPool()) as drawing:
                app, builder = Application(resources), MessageBuilder(drawing)
                await drawing.ready()
                for text in ("new freecell 1", "move 3 c1, 4 c2", "replay"):
                    reply = await app.command(Caller(player, "doctor"), text)
                    messages.append(await builder.build(reply))
                    if not (reply.ok and messages[-1].data):
                        raise _TrialError(f"`{text}` gave no picture, but: {reply.text}")
    return messages


class _Trial:
    def __init__(self, channel: discord.abc.Messageable) -> None:
        self._channel = channel
        self.posted: list[discord.Message] = []

    async def post(self, outgoing: OutgoingMessage) -> str:
        self.posted.append(await self._channel.send(**outgoing.for_sending(), silent=True))
        return f"Posted {_compare(outgoing, self.posted[-1])}"

    async def edit(self, outgoing: OutgoingMessage) -> str:
        edited = await self.posted[0].edit(**outgoing.for_editing())
        return f"Changed the board to {_compare(outgoing, edited)}"


async def _delete(message: discord.Message) -> str:
    await message.delete()
    return "Deleted a message"


def _compare(sent: OutgoingMessage, stored: discord.Message) -> str:
    """Describe the message, or raise if what Discord stored is not what was sent."""
    wanted = len(sent.reply.buttons), [sent.file_name]
    found = len(stored.components), [each.filename for each in stored.attachments]
    if found != wanted:
        raise _TrialError(f"Sent (rows of controls, files) {wanted}, but Discord has {found}.")
    return f"{sent.file_name}, {len(sent.data) / 1000:.0f} KB, with its controls"


async def _step(subject: str, act: Callable[[], Awaitable[str]]) -> Finding:
    began = time.perf_counter()
    try:
        done = await rest.within(act())
    except _TrialError as error:
        return Finding("FAIL", subject, str(error))
    except rest.FAILURES as error:
        return Finding("FAIL", subject, _failure(error))
    return Finding("ok", subject, f"{done}, in {(time.perf_counter() - began) * 1000:.0f} ms.")


def _failure(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return f"No usable answer from Discord ({type(error).__name__})."
    said = " ".join(error.text.split())[:500].rstrip(".")
    advice = _ADVICE_BY_CODE.get(error.code, "")
    return f"HTTP {error.status}, code {error.code}: {said}. {advice}".strip()
