"""A whole game by mouse in Firefox and in WebKit, which is Safari's engine."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import pytest

from tests import extras
from tests.web.driving import free_port, head_of, link_for, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")

MINI_BROWSERS = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
MIDDLES = """return [...arguments].map((selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + Math.min(height / 2, 100)) };
});"""
AT_REST = "!document.getAnimations().length && saving.dataset.state === 'saved'"


@asynccontextmanager
async def running(folder, port, *command, **settings):
    """Yields a connection to its port. All that it starts is killed with it."""
    process = await asyncio.create_subprocess_exec(
        *command,
        env={"PATH": extras.PATH, "HOME": str(folder), **settings},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        streams = None
        async with asyncio.timeout(60):
            while streams is None:
                await asyncio.sleep(0.1)
                with suppress(OSError):
                    streams = await asyncio.open_connection("127.0.0.1", port)
        yield streams
        streams[1].close()
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


@asynccontextmanager
async def firefox(folder):
    """By its own protocol, Marionette. Whatever is not for loopback goes to a closed port there."""
    port, closed = free_port(), free_port()
    preferences = {"marionette.port": port, "network.proxy.type": 1, "network.dns.disabled": True}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = closed
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = extras.program("firefox-esr", "firefox"), "--headless", "--marionette"
    async with running(folder, port, *command, "--profile", folder) as (reader, writer):

        async def receive():
            return json.loads(await reader.readexactly(int((await reader.readuntil(b":"))[:-1])))

        async def call(name, **arguments):
            message = json.dumps([0, 1, f"WebDriver:{name}", arguments])
            writer.write(f"{len(message)}:{message}".encode())
            *_, error, result = await receive()
            assert error is None
            return result.get("value")

        await receive()
        await call("NewSession")
        yield call


@asynccontextmanager
async def webkit(folder):
    port, paths = free_port(), {"Navigate": "url", "ExecuteScript": "execute/sync"}
    command = extras.program("xvfb-run"), "-a", extras.program("WebKitWebDriver"), f"--port={port}"
    browser = extras.require(MINI_BROWSERS, "WebKit's MiniBrowser is not installed")[0]
    options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
    async with (
        running(folder, port, *command, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def post(path, body):
            async with http.post(path, json=body) as response:
                assert response.ok, await response.text()
                return (await response.json())["value"]

        session = (await post("/session", {"capabilities": {"alwaysMatch": options}}))["sessionId"]
        yield lambda name, **body: post(f"/session/{session}/{paths.get(name, 'actions')}", body)


@pytest.mark.parametrize("browser", [firefox, webkit])
async def test_a_game_is_won_and_a_screen_opens(ann, tmp_path, browser):
    game = (await ann.say("new halfcell 3")).game
    async with browser(tmp_path) as call, asyncio.timeout(120):

        async def until(expression):
            script = {"script": f"return Boolean({expression})", "args": []}
            while not await call("ExecuteScript", **script):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

        async def drag(*selectors):
            start, end = await call("ExecuteScript", script=MIDDLES, args=selectors)
            down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
            to = {"type": "pointerMove", "duration": 0}
            mouse = {"type": "pointer", "id": "mouse", "actions": [to | start, down, to | end, up]}
            await call("PerformActions", actions=[mouse])

        await call("Navigate", url=await link_for(ann))
        await until(f"document.querySelector('[data-card]') && {AT_REST}")
        for number, (position, move) in enumerate(winning_steps(game)):
            await until(f"progress.textContent.startsWith('Move {number} ') && {AT_REST}")
            await drag(f'[data-card="{head_of(position, move)}"]', f'[data-place="{move.target}"]')
        await until("ending.textContent.includes('You won') && saving.dataset.state === 'saved'")
        await call("ExecuteScript", script="location.hash = '#/stats'", args=[])
        await until("document.querySelector('[data-screen=stats] progress')")
    assert (await ann.stats())["won"] == 1
