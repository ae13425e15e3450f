"""Logging in, running until told to stop, and stopping cleanly."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import Application
from bot.chat import rest
from bot.chat.client import FreeCellClient
from bot.chat.drawing import DrawingPool
from bot.chat.runtime import fast_loop, tune_runtime
from bot.config import Settings, SetupError
from bot.logs import hide_voice_warnings
from bot.service.resources import Resources
from data.database import Database

log = logging.getLogger(__name__)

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
    "commands, buttons, mentions and DMs work. To allow typed moves, turn the intent on under "
    "Bot in the Developer Portal and restart."
)
_FINISH_SECONDS = 20


class UnreachableError(Exception):
    """Discord did not answer; starting again later may work."""


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    application: int
    reads_chat: bool


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(
            "Discord refused DISCORD_TOKEN. On the Bot page of your application at "
            "https://discord.com/developers/applications, press Reset Token and use the new one."
        ) from None
    except discord.app_commands.CommandSyncFailure as error:
        raise SetupError(
            f"Discord refused the slash commands. Check that the application's Installation page "
            f"allows both User Install and Guild Install.\n{error}"
        ) from None
    except (*rest.FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        detail = (
            getattr(error, "status", None) or getattr(error, "code", None) or type(error).__name__
        )
        raise UnreachableError(
            f"Could not connect to Discord ({detail}). Check the network and try again."
        ) from None


async def identify(settings: Settings) -> Identity:
    """Check the token, and learn beforehand whether the intent may be asked for."""
    token = settings.required_token()
    if settings.api_url and settings.gateway_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    hide_voice_warnings()
    with _explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as probe:
            await rest.within(probe.login(token), 30)
            flags = probe.application_flags
            reads_chat = flags.gateway_message_content or flags.gateway_message_content_limited
            return Identity(str(probe.user), probe.application_id or 0, reads_chat)


def run_bot(settings: Settings) -> None:
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    # Windows has no signal handlers in asyncio; there Ctrl+C cancels this task.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Database(settings.db) as database:
        identity = await identify(settings)
        print(_install_links(identity.application), flush=True)  # noqa: T201
        log.info("Saves are in %s", settings.db)
        with closing(Resources(database)) as resources, _explained():
            app = Application(resources)
            try:
                await _run(app, settings, stop, reads_chat=identity.reads_chat)
            except discord.PrivilegedIntentsRequired:
                await _run(app, settings, stop, reads_chat=False)
    log.info("Stopped")


def _install_links(application: int) -> str:
    server = discord.utils.oauth_url(application, permissions=PERMISSIONS)
    account = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return (
        f"Invite the bot to a server: {server}\n"
        f"Or add it to an account, to play anywhere: {account}&integration_type=1"
    )


async def _run(
    app: Application, settings: Settings, stop: asyncio.Event, *, reads_chat: bool
) -> None:
    if not reads_chat:
        log.warning(NO_INTENT)
    async with FreeCellClient(
        app,
        reads_chat=reads_chat,
        drawing=DrawingPool(in_process=True),
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
    ) as client:
        await client.drawing.ready()
        running = asyncio.create_task(client.start(settings.required_token()))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            await client.intake.finish(_FINISH_SECONDS)
            running.cancel()
            stopping.cancel()
