"""Starting the bot, running it until told to stop, and stopping cleanly."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass

import discord

from bot.app import Application
from bot.chat.activity import ActivityRequests, Credentials
from bot.chat.client import FreeCellClient
from bot.chat.shards import own_shards
from bot.chat.startup import portal
from bot.chat.startup.login import explained, logged_in
from bot.config import Settings
from bot.hosting.monitoring import Health, Metrics, monitoring_port
from bot.hosting.ports import listen
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.workers.drawing import REPLAYS, DrawingPool
from bot.views.reply import Reply, Tap
from bot.web.activity import Activity
from bot.web.server import serving_table
from data.engines import open_database

log = logging.getLogger(__name__)

# After being told to stop: how long searches may go on, and how long until all is answered.
_SEARCH_SECONDS, _FINISH_SECONDS = 5, 15
# Left unused, for discord.py's own reconnections.
_SPARE_LOGINS = 20
_WEB_PORT_ADVICE = (
    "Change FREECELL_WEB_HOST or FREECELL_WEB_PORT; "
    "each process on a machine needs a port of its own."
)


def run_bot(settings: Settings) -> None:
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(_serve_until_signalled(settings))
    log.info("Stopped")
    if any(not thread.daemon for thread in _threads_still_running()):
        # A search cannot be interrupted, and Python would wait for it. Everything is saved by now.
        logging.shutdown()
        os._exit(0)


def _threads_still_running() -> list[threading.Thread]:
    """Those that do not end within a moment."""
    others = [each for each in threading.enumerate() if each is not threading.current_thread()]
    for thread in others:
        thread.join(0 if thread.daemon else 0.5)
    return [thread for thread in others if thread.is_alive()]


async def _serve_until_signalled(settings: Settings) -> None:
    serving = asyncio.create_task(serve(settings))

    def stop() -> None:
        # A second signal must not cut short the answers that the first one waits for.
        if not serving.cancelling():
            serving.cancel()

    # Windows has no signal handlers in asyncio; there Ctrl+C cancels this task.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await serving


async def serve(settings: Settings) -> None:
    """Run until cancelled."""
    async with open_database(settings.db) as database, AsyncExitStack() as stack:
        health = Health(database)
        on_command = on_answer = None
        if settings.health_port:
            metrics = Metrics(health)
            on_command, on_answer = metrics.count_command, metrics.count_answer
            port = monitoring_port(str(settings.health_host), settings.health_port, health, metrics)
            await stack.enter_async_context(port)
        application = await _describe_application(settings)
        log.info("Saves are in %s", settings.db)
        app = Application(stack.enter_context(closing(Resources(database))), on_command)
        app.resources.contact = settings.contact
        replays = DrawingPool(in_process=True, workload=REPLAYS)
        app.resources.animator = stack.enter_context(closing(replays)).draw
        activity = _activity(settings, application, health)
        app.resources.has_activity = activity is not None
        if settings.activity_for == "team":
            app.resources.activity_team = portal.team_of(application)
        if settings.web_url:
            app.resources.table_address = settings.web_url
            listener = listen(str(settings.web_host), settings.table_port, _WEB_PORT_ADVICE)
            await stack.enter_async_context(
                serving_table(app, listener, _Channels(health), activity)
            )

        async def run(*, reads_chat: bool) -> None:
            health.client = FreeCellClient(
                app,
                reads_chat=reads_chat,
                drawing=DrawingPool(in_process=True),
                shard_count=settings.shard_count,
                shard_ids=settings.shard_ids,
                on_answer=on_answer,
            )
            await _run(health.client, app.resources, settings.required_token())

        with explained():
            try:
                await run(reads_chat=portal.reads_chat(application))
            except discord.PrivilegedIntentsRequired:
                log.warning(portal.NO_INTENT)
                await run(reads_chat=False)


@dataclass(frozen=True)
class _Channels:
    """The table is served before the client has logged in, and outlasts a change of client."""

    health: Health

    async def post(self, caller: Caller, tap: Tap) -> Reply | None:
        client = self.health.client
        return await client.table_posts.post(caller, tap) if client and client.user else None

    async def may_speak(self, caller: Caller) -> bool:
        client = self.health.client
        return bool(client and client.user and await client.table_posts.may_speak(caller))


def _activity(settings: Settings, application: discord.AppInfo, health: Health) -> Activity | None:
    if settings.client_secret is None:
        return None
    if lacking := list(portal.lacking_for_activity(settings, application)):
        log.warning("The table will not open inside Discord. %s", " ".join(lacking))
        return None
    requests = ActivityRequests(Credentials.of(settings, application.id), lambda: health.client)
    return Activity(application.id, settings.activity_sdk, requests)


async def _describe_application(settings: Settings) -> discord.AppInfo:
    """Fetched beforehand, since the intents must be chosen when the real client is made."""
    async with logged_in(settings) as probe:
        application = probe.application
    assert application is not None
    print(*portal.install_links(application), sep="\n", flush=True)  # noqa: T201
    for problem in portal.problems(application):
        log.log(logging.ERROR if problem.serious else logging.WARNING, problem.advice)
    return application


async def _run(client: FreeCellClient, resources: Resources, token: str) -> None:
    async with client:
        await client.login(token)
        limits = await client.fetch_session_start_limits()
        if pause := login_pause(limits, shards=len(own_shards(client))):
            log.warning(
                "Only %d of today's %d logins are left, and Discord resets the token when they "
                "run out. Waiting %.0f s to connect. Is the bot restarting in a loop?",
                *(limits.remaining, limits.total, pause),
            )
            await asyncio.sleep(pause)
        await client.drawing.ready()
        connection = asyncio.create_task(client.connect())
        try:
            # Shielded, so that the gateway stays open while the last answers go out.
            await asyncio.shield(connection)
        finally:
            giving_up = asyncio.get_running_loop().call_later(_SEARCH_SECONDS, resources.close)
            await client.intake.finish(_FINISH_SECONDS)
            giving_up.cancel()
            connection.cancel()


def login_pause(limits: discord.SessionStartLimits, *, shards: int) -> float:
    """Seconds to wait, so that restarts spread the second half of a day's logins over the day."""
    if limits.remaining >= limits.total / 2:
        return 0
    starts_left = (limits.remaining - _SPARE_LOGINS) // shards
    return limits.reset_after / 1000 / max(starts_left, 1)


def fast_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def tune_runtime() -> None:
    # With hundreds of taps in flight, the default collector keeps rescanning them and Numba.
    gc.set_threshold(20_000, 5, 5)
    # The event loop needs the GIL back many times a tap, also while a replay is being drawn.
    sys.setswitchinterval(0.001)
