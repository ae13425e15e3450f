"""A table's server in this process, and two ways to play at it: a browser, and a bare socket."""

import asyncio
import json
import os
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count

import aiohttp
from playwright.async_api import async_playwright, expect

from bot.app import Application
from bot.hosting.ports import LOOPBACK, address_of, listen
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.web import views
from bot.web.server import serving_table
from data.engines import open_database
from freecell import solver
from freecell.game import play
from tests import extras
from tests.app.conftest import CHANNEL, SERVER, Seat

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=15_000)

_CARDS = """() => Object.fromEntries([...document.querySelectorAll("[data-place]")].map((pile) => [
    pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
]))"""


class Host:
    """The application with its table. `posts` holds what would have gone to Discord."""

    def __init__(self, app):
        self.app, self.posts, self._port, self._ids = app, [], 0, count(1)
        self._serving = AsyncExitStack()

    async def start(self):
        listener = listen(LOOPBACK, self._port, "")
        self._port, self.address = listener.getsockname()[1], address_of(listener)
        self.app.resources.table_address = self.address
        await self._serving.enter_async_context(serving_table(self.app, listener, self._post))

    async def stop(self):
        await self._serving.aclose()

    async def _post(self, caller, tap):
        self.posts.append((caller.id, caller.channel, tap.command))
        return True

    def seat(self, name="ann", **traits):
        place = {"server": SERVER, "channel": CHANNEL, "bot_can_post_in": lambda _: True}
        return Seat(self.app, Caller(next(self._ids), name, **place | traits))


@asynccontextmanager
async def hosting(saves, clock):
    async with open_database(saves) as database:
        with closing(Resources(database, clock)) as resources:
            host = Host(Application(resources))
            await host.start()
            try:
                yield host
            finally:
                await host.stop()


async def link_for(seat):
    return link_in((await seat.say("web")).text)


def link_in(text):
    return text[text.index("http") :].split()[0].rstrip(">")


def piles_of(position):
    """As `Table.piles` reads them off the page."""
    shown = views.position(position)
    return {
        **{f"c{n}": [card] if card else [] for n, card in enumerate(shown["cells"], 1)},
        **{f"f{n}": pile for n, pile in enumerate(shown["foundations"])},
        **{str(n): pile for n, pile in enumerate(shown["columns"], 1)},
    }


def winning_steps(game):
    """Each move of a winning line, with the position before it."""
    position = game.position
    for move in solver.solve(position, game.autoplay, short=True, width=20).moves:
        yield position, move
        position = play(position, move, game.autoplay).position


def head_of(position, move):
    return str(position.cards_at(move.source)[-move.count])


def chromium_options():
    """It can reach nothing but loopback. Debian starts it by a script, which needs the PATH."""
    return {
        "executable_path": extras.program("chromium", "chromium-browser", "google-chrome"),
        "args": ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        "env": os.environ | {"PATH": extras.PATH},
    }


@asynccontextmanager
async def chromium():
    options = chromium_options()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**options)
        try:
            yield browser
        finally:
            await browser.close()


def free_port():
    with listen(LOOPBACK, 0, "") as listener:
        return listener.getsockname()[1]


class Table:
    """A page, as its player sees and touches it. `errors` holds what its scripts complained of."""

    def __init__(self, page):
        self.page, self.errors, self._screen = page, [], None
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on(
            "console", lambda line: "Security Policy" in line.text and self.errors.append(line.text)
        )

    async def open(self, address):
        await self.page.goto(address)
        await expect(self.page.locator("[data-card]")).to_have_count(52)
        await self.saved()
        await self.still()

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def place(self, place):
        return self.page.locator(f'[data-place="{place}"]').first

    async def piles(self):
        return await self.page.evaluate(_CARDS)

    async def shows(self, position, seconds=15):
        async with asyncio.timeout(seconds):
            while await self.piles() != piles_of(position):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def until(self, expression, seconds=15):
        """Playwright's own wait polls with `eval`, which the page's policy forbids."""
        async with asyncio.timeout(seconds):
            while not await self.page.evaluate(f"async () => {expression}"):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def says(self, text, where="#message"):
        await expect(self.page.locator(where)).to_contain_text(text)

    async def saved(self):
        await expect(self.page.locator("#saving")).to_have_attribute("data-state", "saved")

    async def still(self):
        await self.page.evaluate(
            "Promise.allSettled(document.getAnimations().map((a) => a.finished))"
        )

    async def press(self, label, where="body"):
        await self.page.locator(where).get_by_role("button", name=label, exact=True).last.click()

    async def menu(self, label):
        await self.page.locator("#menu").click()
        await self.press(label, "dialog")

    async def grip(self, card):
        """The middle of what shows of a card."""
        box = await self.card(card).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def landing(self, place):
        box = await self.place(place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 120)

    async def drag(self, card, place, *, aside=0, drop=True):
        """By mouse. `aside` misses the place by that many pixels."""
        (x, y), mouse = await self.landing(place), self.page.mouse
        await mouse.move(*await self.grip(card))
        await mouse.down()
        await mouse.move(x + aside, y, steps=2)
        if drop:
            await mouse.up()

    async def swipe(self, card, place, *, steps=2):
        """By finger, with a frame for each step on the way."""
        (x, y), (u, v) = await self.grip(card), await self.landing(place)
        self._screen = self._screen or await self.page.context.new_cdp_session(self.page)

        async def touch(kind, *points):
            event = {"type": kind, "touchPoints": points}
            await self._screen.send("Input.dispatchTouchEvent", event)

        await touch("touchStart", {"x": x, "y": y})
        for step in range(1, steps + 1):
            # A finger slows down as it arrives.
            way = 1 - (1 - step / steps) ** 3
            await touch("touchMove", {"x": x + (u - x) * way, "y": y + (v - y) * way})
        await touch("touchEnd")

    async def type(self, position, move):
        """In standard notation."""
        letters = {"c1": "a", "c2": "b", "c3": "c", "c4": "d", "f": "h"}
        text = "".join(letters.get(str(place), str(place)) for place in (move.source, move.target))
        into_empty = str(move.target).isdigit() and not position.cards_at(move.target)
        await self.page.keyboard.type(f"{text}v{move.count:x}" if into_empty else text)


class Socket:
    """A page's side of the protocol, for what no honest page would send."""

    def __init__(self, socket):
        self.socket, self.received, self.game, self.ids = socket, [], None, count(1)

    async def send(self, **message):
        await self.socket.send_json(message)

    async def next(self, *kinds, seconds=15):
        async with asyncio.timeout(seconds):
            while True:
                message = json.loads(await self.socket.receive_str())
                self.received.append(message)
                if message["type"] == "saved" and self.game:
                    self.game |= {"id": message["game"], "version": message["version"]}
                self.game = message.get("state", {}).get("game", self.game)
                if message["type"] in kinds:
                    return message

    @property
    def on(self):
        return {"game": self.game["id"], "version": self.game["version"]}

    def move(self, source, target, count=1):
        moves = [{"source": str(source), "target": str(target), "count": count}]
        return {"kind": "move", "id": next(self.ids), "seconds": 1, "moves": moves}

    async def act(self, *actions, **on):
        await self.send(type="act", actions=actions, **self.on | on)
        return await self.next("saved", "refused")

    async def ask(self, command, **options):
        await self.send(type="ask", command=command, **self.on | options)
        return await self.next("answer", "refused")

    async def win(self, game):
        for _, move in winning_steps(game):
            saved = await self.act(self.move(move.source, move.target, move.count))
            assert "stopped" not in saved
        return saved


class Sockets:
    """Use it with `async with`."""

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        # A socket that nothing refers to would be closed.
        self._opened = []
        return self

    async def __aexit__(self, *error):
        await self.http.close()

    async def connect(self, address, origin=None):
        address = address.partition("#")[0]
        opened = await self.http.ws_connect(f"{address}socket", origin=origin or address[:-1])
        self._opened.append(opened)
        return Socket(opened)

    async def greet(self, address, session=None):
        """The socket, with the server's first word in `welcome`."""
        socket = await self.connect(address)
        await socket.send(type="hello", link=address.partition("#")[2] or None, session=session)
        socket.welcome = await socket.next("welcome", "refused")
        if socket.welcome["type"] == "welcome":
            socket.session = socket.welcome["session"] or session
            await socket.next("state")
        return socket
