"""A stand-in for Discord's client and its proxy, which an Activity's page runs behind."""

import asyncio
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from aiohttp import web

from bot.hosting.ports import LOOPBACK, address_of, listen
from tests.web.driving import Table

# Only the page's own origin, with no inline script and no `eval`.
_POLICY = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'self'"
_CLIENT = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Discord</title><body style="margin: 0">
<iframe title="Activity" sandbox="allow-pointer-lock allow-scripts allow-same-origin allow-forms"
    style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>
<script>{script}</script><script>frame.src = "/" + location.search</script>"""


class Proxy:
    def __init__(self, address):
        self.address, self.sockets, self.is_cut = address, set(), False

    async def cut(self):
        """Close every page's socket, and take no new one until `mend`."""
        self.is_cut = True
        while self.sockets:
            await self.sockets.pop().close()

    def mend(self):
        self.is_cut = False


@asynccontextmanager
async def proxying(target, application):
    """To the bot, the proxy's requests come from the application's own origin."""
    script = Path(__file__).with_name("discord_client.js").read_text()

    async def client(request):
        return web.Response(text=_CLIENT.format(script=script), content_type="text/html")

    async def file(request):
        async with http.get(target + request.path_qs[1:]) as response:
            policies = [*response.headers.getall("Content-Security-Policy", ()), _POLICY]
            headers = {"Content-Type": response.content_type}
            headers["Content-Security-Policy"] = ", ".join(policies)
            return web.Response(body=await response.read(), status=response.status, headers=headers)

    async def socket(request):
        async def pass_on(source, sink):
            with suppress(ConnectionError):
                async for message in source:
                    await sink.send_str(message.data)
            await sink.close()

        if proxy.is_cut:
            raise web.HTTPBadGateway
        page, origin = web.WebSocketResponse(), f"https://{application}.discordsays.com"
        async with http.ws_connect(f"{target}socket", origin=origin) as bot:
            await page.prepare(request)
            proxy.sockets.add(page)
            await asyncio.gather(pass_on(page, bot), pass_on(bot, page))
        return page

    app = web.Application()
    app.add_routes(
        [web.get("/client", client), web.get("/socket", socket), web.get("/{_:.*}", file)]
    )
    runner, listener = web.AppRunner(app, shutdown_timeout=0.1), listen(LOOPBACK, 0, "")
    proxy = Proxy(address_of(listener))
    async with aiohttp.ClientSession() as http:
        await runner.setup()
        await web.SockSite(runner, listener).start()
        try:
            yield proxy
        finally:
            await runner.cleanup()


class Framed(Table):
    """The table inside the client's frame. `window` is the browser's page around it."""

    def __init__(self, window, frame):
        self.window, self.page = window, frame


async def launch(window, proxy, instance, authorize, **claimed):
    """`authorize` gives the code, or None if the player refuses. `claimed` goes in the query."""
    await window.expose_function("authorize", authorize)
    query = {"frame_id": "f", "instance_id": instance, "platform": "desktop"} | claimed
    await window.goto(f"{proxy}client?" + "&".join(f"{k}={v}" for k, v in query.items()))
    return Framed(window, await (await window.query_selector("iframe")).content_frame())
