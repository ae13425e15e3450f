"""Opening the table's public address and its socket, as a browser would."""

import socket
import ssl
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from http import HTTPStatus
from pathlib import Path

import aiohttp
from yarl import URL

from bot.app import Application
from bot.config import Settings, SetupError
from bot.hosting.ports import listen
from bot.service.resources import Resources
from bot.web.server import serving_table
from data.engines import open_database

SECONDS = 10.0
# What only the table's page has, and what its socket tells a browser that is not signed in.
_IN_PAGE = b"data-release="
_TO_STRANGER = {"type": "refused", "code": "signed_out"}
_ANOTHER_NAME = (
    "The bot there serves another host name. Restart it if FREECELL_WEB_URL has changed, and have "
    "the proxy pass on the browser's Host and Origin."
)


async def fault_of_table(settings: Settings) -> str | None:
    """What is wrong and how to mend it, or None if a browser could play there."""
    address = URL(settings.web_url or "")
    # The machine's certificates are read now, in case the host has just installed some.
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context())
    timeout = aiohttp.ClientTimeout(total=SECONDS)
    async with (
        _served(settings),
        aiohttp.ClientSession(connector=connector, timeout=timeout) as http,
    ):
        try:
            fault = await _fault_of_page(http, address, settings)
        except (aiohttp.ClientError, TimeoutError) as error:
            return _unreachable(address, error)
        return fault or await _fault_of_socket(http, address)


@asynccontextmanager
async def _served(settings: Settings) -> AsyncIterator[None]:
    """If the bot is not running, a table with no saves takes its port for the check."""
    try:
        listener = listen(str(settings.web_host), settings.table_port, "")
    except SetupError:
        yield
        return
    with listener, tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "check.db") as database:
            with closing(Resources(database)) as resources:
                resources.table_address = settings.web_url
                async with serving_table(Application(resources), listener):
                    yield


async def _fault_of_page(
    http: aiohttp.ClientSession, address: URL, settings: Settings
) -> str | None:
    behind = f"Have the proxy or tunnel pass it to {settings.web_host}, port {settings.table_port}."
    async with http.get(address, allow_redirects=False) as response:
        if location := response.headers.get(aiohttp.hdrs.LOCATION):
            return (
                f"{address} sends browsers on to {location[:200]!r}. The table works under one "
                "host name and path alone, so give the final address."
            )
        if response.status == HTTPStatus.MISDIRECTED_REQUEST:
            return _ANOTHER_NAME
        if not response.ok:
            return f"{address} answers with HTTP {response.status}, and not the table. {behind}"
        if _IN_PAGE not in await response.read():
            return f"{address} shows another page than the table. {behind}"
    return None


async def _fault_of_socket(http: aiohttp.ClientSession, address: URL) -> str | None:
    try:
        async with http.ws_connect(address / "socket", origin=str(address.origin())) as connection:
            await connection.send_json({"type": "hello"})
            if await connection.receive_json(timeout=SECONDS) == _TO_STRANGER:
                return None
        reason = "an answer that is not the bot's"
    except aiohttp.WSServerHandshakeError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            return _ANOTHER_NAME
        reason = f"HTTP {error.status}"
    except (aiohttp.ClientError, TimeoutError, TypeError, ValueError):
        reason = "no answer"
    return (
        f"The page opens, but its WebSocket does not ({reason}), so no move could be made. Have "
        "the proxy pass WebSockets on: docs/hosts/table.md has the lines for nginx."
    )


def _unreachable(address: URL, error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        reason = getattr(error.certificate_error, "verify_message", "not verified").rstrip(".")
        return (
            f"{address} has a bad certificate ({reason}), so browsers will refuse it. The proxy "
            f"needs one for {address.host}. Caddy gets it by itself once ports 80 and 443 reach it."
        )
    if isinstance(error, aiohttp.ClientSSLError):
        return f"{address} answers without HTTPS, or has no certificate yet. See the proxy's log."
    if isinstance(getattr(error, "os_error", None), socket.gaierror):
        return f"No answer from {address}: that name is not known. Check its spelling and its DNS."
    return (
        f"No answer from {address}. Check that the proxy or tunnel is running, and that no "
        "firewall blocks it. Some home routers let only other networks reach their own address."
    )
