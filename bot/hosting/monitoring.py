"""The optional port with the health check, and the bot's figures for Prometheus."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import generate_latest

from bot.chat.client import FreeCellClient
from bot.chat.shards import own_shards
from bot.hosting.ports import listen
from bot.views.reply import Reply
from data.engines import Database
from data.errors import StoreError

# Longer than a write waits for a lock, and within a monitor's usual timeout.
DATABASE_SECONDS = 3.0
# A shorter pause for a rate limit only delays answers.
BLOCKED_SECONDS = 10.0
_FRESH_SECONDS = 1.0
# An interaction is deferred at 1.5 s, and lost at 3 s.
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10, 30)
_SCOPES = ("route", "shared", "global", "cloudflare")
log = logging.getLogger(__name__)


class Health:
    def __init__(self, database: Database) -> None:
        self.database = database
        # None until the bot has learnt what intents to ask for.
        self.client: FreeCellClient | None = None
        self._probing = asyncio.Lock()
        self._probed_at = float("-inf")
        self._database_problem: str | None = None

    async def problems(self) -> dict[str, str]:
        """What is wrong, by part. The texts name no address, since the port has no password."""
        problems = {}
        if problem := await self.database_problem():
            problems["database"] = problem
        client = self.client
        if client is None:
            return problems | {"bot": "starting"}
        if client.intake.stopping:
            problems["bot"] = "stopping"
        if down := [shard for shard in own_shards(client) if shard not in client.connected_shards]:
            problems["gateway"] = f"shards not connected: {', '.join(map(str, down))}"
        if client.limiter.blocked_seconds > BLOCKED_SECONDS:
            problems["sending"] = "blocked by a rate limit"
        return problems

    async def database_problem(self) -> str | None:
        """Probes at most once a second, however often it is asked."""
        async with self._probing:
            if time.monotonic() - self._probed_at > _FRESH_SECONDS:
                self._database_problem = await self._probe()
                self._probed_at = time.monotonic()
        return self._database_problem

    async def _probe(self) -> str | None:
        # In a task, since a commit that hangs does not end when it is cancelled.
        ping = asyncio.create_task(self._ping())
        await asyncio.wait([ping], timeout=DATABASE_SECONDS)
        if ping.done():
            return ping.result()
        ping.cancel()
        return f"no answer in {DATABASE_SECONDS:.0f} s"

    async def _ping(self) -> str | None:
        try:
            await self.database.ping()
        except StoreError:
            return "not writable"
        return None


class Metrics:
    def __init__(self, health: Health) -> None:
        self._health = health
        self._problems: Mapping[str, str] = {}
        self._registry = registry = CollectorRegistry()
        self._commands = Counter(
            "freecell_commands", "Commands and taps", ["command", "outcome"], registry=registry
        )
        self._command_seconds = Histogram(
            "freecell_command_seconds",
            "From a command's arrival to its reply, before drawing and sending",
            ["command"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._answer_seconds = Histogram(
            "freecell_answer_seconds",
            "From a slash command's or tap's arrival until Discord has its answer",
            buckets=_SECONDS,
            registry=registry,
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def count_command(self, name: str, reply: Reply, seconds: float) -> None:
        self._commands.labels(name, "refused" if reply.refused else reply.code or "ok").inc()
        self._command_seconds.labels(name).observe(seconds)

    def count_answer(self, seconds: float) -> None:
        self._answer_seconds.observe(seconds)

    async def page(self) -> bytes:
        self._problems = await self._health.problems()
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        """The registry calls this for the figures that are read when asked for."""
        health, problems = self._health, self._problems
        yield GaugeMetricFamily("freecell_healthy", "1 if the health check passes", not problems)
        yield GaugeMetricFamily(
            "freecell_database_up", "1 if a write succeeds", "database" not in problems
        )
        if client := health.client:
            depths = {"database": health.database.waiting, **client.queue_depths()}
            yield _gauges("freecell_queue_depth", "Work waiting or begun", "queue", depths.items())
            yield from _gateway(client)
            yield from _sending(client)
            yield CounterMetricFamily(
                "freecell_drawing_replacements",
                "Drawing workers that hung or died",
                client.drawing.replacements,
            )


def _gateway(client: FreeCellClient) -> Iterator[Metric]:
    states = ((shard, shard in client.connected_shards) for shard in own_shards(client))
    yield _gauges("freecell_shard_up", "1 if the shard is connected", "shard", states)
    measured = ((shard, delay) for shard, delay in client.latencies if math.isfinite(delay))
    yield _gauges("freecell_shard_latency_seconds", "The last heartbeat's", "shard", measured)
    yield GaugeMetricFamily("freecell_servers", "Servers on these shards", len(client.guilds))


def _sending(client: FreeCellClient) -> Iterator[Metric]:
    limiter = client.limiter
    yield CounterMetricFamily("freecell_requests", "Requests to Discord", limiter.requests)
    yield CounterMetricFamily(
        "freecell_invalid_requests", "Answers that count towards a ban", limiter.invalid
    )
    limited = CounterMetricFamily("freecell_rate_limited", "Answers of 429", labels=["scope"])
    for scope in _SCOPES:
        limited.add_metric([scope], limiter.limited[scope])
    yield limited
    yield GaugeMetricFamily(
        "freecell_sending_blocked_seconds", "Until requests may go again", limiter.blocked_seconds
    )


def _gauges(name: str, meaning: str, label: str, values: Iterable[tuple[object, float]]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values:
        family.add_metric([str(key)], value)
    return family


@asynccontextmanager
async def monitoring_port(
    host: str, port: int, health: Health, metrics: Metrics
) -> AsyncIterator[None]:
    async def check(_: web.Request) -> web.Response:
        problems = await health.problems()
        status = HTTPStatus.SERVICE_UNAVAILABLE if problems else HTTPStatus.OK
        return web.json_response({"ok": not problems, "problems": problems}, status=status)

    async def figures(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=await metrics.page(), headers=headers)

    app = web.Application()
    app.add_routes([web.get("/health", check), web.get("/metrics", figures)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        advice = (
            "Change FREECELL_HEALTH_HOST or FREECELL_HEALTH_PORT; "
            "each process on a machine needs a port of its own."
        )
        await web.SockSite(runner, listen(host, port, advice)).start()
        log.info("Serving /health and /metrics on %s, port %d", host, port)
        yield
    finally:
        await runner.cleanup()
