"""The table's HTTP server: its files, and who may open a socket."""

import asyncio
import ipaddress
import logging
import socket as sockets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from aiohttp import WSCloseCode, WSMsgType, hdrs, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from yarl import URL

from bot.app import Application
from bot.service.errors import RefusedError
from bot.service.table import company, sign_ins
from bot.service.table.sign_ins import Admitted
from bot.service.workers.drawing import DrawingPool
from bot.service.workers.limits import Allowance
from bot.views.words import escape
from bot.web.activity import Activity, Door
from bot.web.files import ACTIVITY_INDEX, INDEX, WORKER, load_page
from bot.web.messages import FROM_TABLE, MOST_BYTES, Act, Hello, Refresh
from bot.web.open_tables import OpenTables
from bot.web.protocol import Welcome
from bot.web.table import Channels, Table, TableServices, refuse, send
from data.errors import StoreError

log = logging.getLogger(__name__)

MOST_STRANGERS = 200
HELLO_SECONDS = 10.0
# For each player. A page waits for each answer, so only a fault or a script gets near them.
MESSAGE_BURST, MESSAGES_PER_SECOND = 400, 20.0
_HEARTBEAT_SECONDS = 30.0
_CLOSE_SECONDS = 2.0
_MOST_REFUSALS_LOGGED = 20
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# A browser heeds a policy only on a document or a worker. On these it would add 16 KB to a visit.
_WITHOUT_POLICY = (".css", ".js", ".mjs", ".json", ".png", ".woff2")
# Discord offers its Launch command whether or not the bot is set up for it.
_NO_ACTIVITY = "This table does not open inside Discord. Use /web in the chat for a link to it."
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept-Encoding",
}


class _Server:
    def __init__(self, services: TableServices, address: URL, *, on_loopback: bool) -> None:
        self.tables = OpenTables(services)
        self._services = services
        activity = services.activity
        self._page = load_page(activity)
        self._door = Door(activity.discord, services.app.resources) if activity else None
        # The time limits of the sockets that have not said hello yet, the oldest first.
        self._strangers: dict[asyncio.Timeout, None] = {}
        self._address = address
        self._logged: set[tuple[str, str | None]] = set()
        self._messages = Allowance(MESSAGE_BURST, MESSAGES_PER_SECOND, time.monotonic)
        self._hosts = {address.raw_host, *_LOOPBACK_NAMES} if on_loopback else None
        aliases = _LOOPBACK_NAMES if address.raw_host in _LOOPBACK_NAMES else ()
        self._origins = {str(each.origin()) for each in (address, *map(address.with_host, aliases))}
        self._origins |= {activity.origin} if activity else set()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check_host])
        app.add_routes(
            [
                web.get("/", self._unversioned_file),
                web.get(f"/{WORKER}", self._unversioned_file),
                web.get(f"/static/{self._page.release}/{{name:.+}}", self._versioned_file),
                web.get("/socket", self._socket),
            ]
        )
        return app

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site can point a name of its own at loopback, and would then count as this one."""
        if self._hosts and _host_of(request) not in self._hosts:
            self._log_refusal("host name", _host_of(request))
            raise web.HTTPMisdirectedRequest(text="The table is not served under that host name.")
        return await handler(request)

    def _log_refusal(self, what: str, given: str | None) -> None:
        """Anyone can send these, so only a few are logged, and each once."""
        refusal = what, given and given[:100]
        if refusal not in self._logged and len(self._logged) < _MOST_REFUSALS_LOGGED:
            self._logged.add(refusal)
            log.warning(
                "The table refused the %s %r. It serves %s. If that was a player, mend "
                "FREECELL_WEB_URL or the proxy; freecell-bot doctor checks them.",
                *(*refusal, self._address),
            )

    async def _unversioned_file(self, request: web.Request) -> web.Response:
        # Discord opens the same address, with this in its query.
        in_discord = "frame_id" in request.query
        if in_discord and not self._door:
            return web.Response(text=_NO_ACTIVITY, headers=_HEADERS)
        index = ACTIVITY_INDEX if in_discord else INDEX
        return self._file(request, request.path.removeprefix("/") or index, "no-cache")

    async def _versioned_file(self, request: web.Request) -> web.Response:
        return self._file(request, request.match_info["name"], "max-age=31536000, immutable")

    def _file(self, request: web.Request, name: str, caching: str) -> web.Response:
        file = self._page.files.get(name)
        if file is None:
            raise web.HTTPNotFound
        headers = _HEADERS | {"Content-Type": file.content_type, "Cache-Control": caching}
        # Phones frame the Activity in a local file, which no value matches. Another site gains
        # nothing by framing that page, since it signs in only at Discord's address for it.
        framing = "" if name == ACTIVITY_INDEX else "; frame-ancestors 'none'"
        if not name.endswith(_WITHOUT_POLICY) or name == WORKER:
            headers["Content-Security-Policy"] = _POLICY + framing
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.plain, headers=headers)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        origin = request.headers.get(hdrs.ORIGIN)
        if origin not in self._origins:
            self._log_refusal("origin", origin)
            raise web.HTTPForbidden(text="Only the table's own page may connect: wrong Origin.")
        # Compression would cost each idle socket hundreds of kilobytes.
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS,
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=MOST_BYTES,
        )
        await socket.prepare(request)
        if table := await self._admit(socket, origin):
            self.tables.add(table)
            try:
                await table.refresh()
                await self._converse(table)
            finally:
                self.tables.remove(table)
        return socket

    async def _hello(self, socket: web.WebSocketResponse) -> Hello:
        """A page says it at once, so where too many are silent, the oldest makes way."""
        if len(self._strangers) >= MOST_STRANGERS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            if not oldest.expired():
                oldest.reschedule(0)
        async with asyncio.timeout(HELLO_SECONDS) as limit:
            self._strangers[limit] = None
            try:
                return Hello.model_validate_json(await socket.receive_str())
            finally:
                self._strangers.pop(limit, None)

    async def _admit(self, socket: web.WebSocketResponse, origin: str | None) -> Table | None:
        try:
            hello = await self._hello(socket)
            admitted = await self._sign_in(hello, origin)
        except RefusedError as error:
            await refuse(socket, error.code)
        except StoreError:
            await refuse(socket, "not_saved")
        except (TimeoutError, TypeError, ValidationError):
            await refuse(socket, "bad_message")
        else:
            welcome: Welcome = {
                "type": "welcome",
                "release": self._page.release,
                # As text, since JavaScript's numbers cannot hold a Discord id.
                "player": str(admitted.sign_in.player),
                "name": escape(admitted.sign_in.seat.name),
                "session": admitted.new_session,
                "linkRefused": admitted.link_refused,
            }
            await send(socket, welcome)
            return Table(self._services, socket, admitted.sign_in, hello)
        return None

    async def _sign_in(self, hello: Hello, origin: str | None) -> Admitted:
        resources, activity = self._services.app.resources, self._services.activity
        if hello.instance is None:
            return await sign_ins.admit(resources, hello.link, hello.session)
        if not (self._door and activity and origin == activity.origin):
            raise RefusedError("activity_refused")
        admitted, found = await self._door.admit(hello, hello.instance)
        if found:
            await company.note_who_is_in(resources, hello.instance, found.users, [admitted.sign_in])
        return admitted

    async def _converse(self, table: Table) -> None:
        """A page that breaks the protocol is told why and cut off, and may connect again."""
        async for frame in table.socket:
            try:
                self._messages.spend(table.sign_in.player)
                message = FROM_TABLE.validate_json(
                    frame.data if frame.type is WSMsgType.TEXT else ""
                )
            except RefusedError:
                return await refuse(table.socket, "too_many_messages")
            except ValidationError:
                return await refuse(table.socket, "bad_message")
            if isinstance(message, Act):
                await table.act(message)
            elif isinstance(message, Refresh):
                await table.refresh()
            elif not table.begin_answer(message):
                return await refuse(table.socket, "too_many_messages")
        return None


def _host_of(request: web.Request) -> str | None:
    with suppress(ValueError):
        return request.url.raw_host
    return None


@asynccontextmanager
async def serving_table(
    app: Application,
    listener: sockets.socket,
    channels: Channels | None = None,
    activity: Activity | None = None,
) -> AsyncIterator[None]:
    """Serve on the bound socket, for pages at `app.resources.table_address`."""
    resources, (host, port, *_) = app.resources, listener.getsockname()
    assert resources.table_address is not None
    with closing(DrawingPool()) as drawing:
        services = TableServices(app, drawing, channels, activity)
        on_loopback = ipaddress.ip_address(host).is_loopback
        server = _Server(services, URL(resources.table_address), on_loopback=on_loopback)
        runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=1)
        await runner.setup()
        resources.listeners.add(server.tables.hear)
        services.start(server.tables.watch())
        if activity:
            services.start(server.tables.check_instances())
        try:
            await web.SockSite(runner, listener).start()
            log.info("Serving the table on %s, port %d", host, port)
            yield
        finally:
            resources.listeners.discard(server.tables.hear)
            goodbyes = [each.socket.close(code=WSCloseCode.GOING_AWAY) for each in server.tables]
            await asyncio.gather(*goodbyes)
            await runner.cleanup()
            for task in services.tasks:
                task.cancel()
            await asyncio.gather(*services.tasks, return_exceptions=True)
