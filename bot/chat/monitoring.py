"""The optional port that serves the health check and the metrics."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from bot.chat.health import Health
from bot.chat.metrics import Metrics
from bot.config import SetupError

log = logging.getLogger(__name__)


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
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else error
            raise SetupError(
                f"Cannot listen on {host}, port {port} ({reason}). Change FREECELL_HEALTH_HOST or "
                "FREECELL_HEALTH_PORT; each process on a machine needs a port of its own."
            ) from None
        log.info("Serving /health and /metrics on %s, port %d", host, port)
        yield
    finally:
        await runner.cleanup()
