"""A table's server in this process, and two ways to play at it: a browser, and a bare socket."""

import asyncio
import json
import os
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from itertools import count

import aiohttp
from playwright.async_api import async_playwright, expect

from bot.app import Application
from bot.hosting.ports import LOOPBACK, address_of, listen
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.visibility import Address
from bot.views.reply import Reply
from bot.views.words import words_for
from bot.web import boards
from bot.web.server import serving_table
from data import codec
from data.engines import open_database
from freecell import solver
from freecell.cards import Card
from freecell.game import play
from freecell.position import Position
from freecell.variants import VARIANTS, AutoPlay
from tests import extras
from tests.app.conftest import CHANNEL, SERVER, Seat

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=15_000)

_CARDS = """() => Object.fromEntries([...document.querySelectorAll("[data-place]")].map((pile) => [
    pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
]))"""

_MENUS = {
    label: [action]
    for action, labels in {
        "game": "Check, Review, Restart, Resign, Share, Replay",
        "help": "Rules, Run limit, A run in steps, Tutorial, Type moves…, How to play",
        "today": "Choose a game…, Today's daily, A new puzzle, Shared board",
        "settings": "Sign out",
    }.items()
    for label in labels.split(", ")
}

# Every record that the page has stored.
STORED = """new Promise((resolve) => {
    indexedDB.open("freecell-table-2 /").onsuccess = ({ target: { result } }) => {
        const all = result.transaction("kept").objectStore("kept").getAll();
        all.onsuccess = () => resolve(all.result, result.close());
    };
})"""


class Host:
    """The application with its table. `posts` holds what would have gone to Discord."""

    def __init__(self, saves, clock):
        self.posts, self.port, self._ids, self._saves, self._clock = [], 0, count(1), saves, clock
        self._serving, self._open = AsyncExitStack(), AsyncExitStack()

    async def open(self):
        database = await self._open.enter_async_context(open_database(self._saves))
        self.app = Application(self._open.enter_context(closing(Resources(database, self._clock))))
        await self.start()

    async def close(self):
        await self.stop()
        await self._open.aclose()

    async def restart(self, meanwhile):
        """Nothing that was in memory is left. Seats must be given the new `app`."""
        await self.close()
        meanwhile()
        await self.open()

    async def start(self, public=None):
        listener = listen(LOOPBACK, self.port, "")
        self.port, self.address = listener.getsockname()[1], public or address_of(listener)
        self.app.resources.table_address = self.address
        await self._serving.enter_async_context(serving_table(self.app, listener, self))

    async def stop(self):
        await self._serving.aclose()

    async def may_speak(self, caller):
        return True

    async def post(self, caller, tap):
        self.posts.append((caller.id, caller.channel, tap.command))
        if tap.command.startswith(("race", "challenge")):
            return await self.app.tap(replace(caller, at_table=False, bot_can_post_in=bool), tap)
        return Reply("posted", words_for())

    def seat(self, name="ann", **traits):
        place = {"server": SERVER, "channel": CHANNEL, "bot_can_post_in": lambda _: True}
        return Seat(self.app, Caller(next(self._ids), name, **place | traits))


@asynccontextmanager
async def hosting(saves, clock):
    host = Host(saves, clock)
    await host.open()
    try:
        yield host
    finally:
        await host.close()


async def call_games_by_number(host):
    """As the migration does for the games that release 1.5 stored."""
    async with host.app.resources.database.write() as tx:
        await tx.execute("UPDATE games SET key = CAST(id AS TEXT)")


async def link_for(seat):
    return link_in((await seat.say("web")).text)


def link_in(text):
    return text[text.index("http") :].split()[0].rstrip(">")


def piles_of(position):
    """As `Table.piles` reads them off the page."""
    shown = boards.position(position)
    return {
        **{f"c{n}": [card] if card else [] for n, card in enumerate(shown["cells"], 1)},
        **{f"f{n}": pile for n, pile in enumerate(shown["foundations"])},
        **{str(n): pile for n, pile in enumerate(shown["columns"], 1)},
    }


def position_in(cards, variant):
    """From a position as the page is sent it."""
    columns, homes = (
        tuple(tuple(map(Card.parse, pile)) for pile in cards[name])
        for name in ("columns", "foundations")
    )
    cells = tuple(card and Card.parse(card) for card in cards["cells"])
    return Position(VARIANTS[variant].with_cells(len(cells)), columns, cells, homes)


def word_of(step):
    return "+".join(["{source}>{target}>{count}".format(**step), *step["automatic"]])


def step_in(word):
    made, automatic = codec.moves_in_word(word)
    places = {"source": str(made.source), "target": str(made.target)}
    return places | {"count": made.count, "automatic": list(map(str, automatic))}


def word_for(position, made, mode):
    return codec.step_word(codec.encode_step(play(position, made, mode)))


def winning_words(game):
    return [word_for(position, made, game.autoplay) for position, made in winning_steps(game)]


def winning_moves(position, mode):
    return solver.solve(position, AutoPlay(mode), short=True, width=20).moves


def winning_steps(game):
    """Each move of a winning line, with the position before it."""
    position = game.position
    for move in winning_moves(position, game.autoplay):
        yield position, move
        position = play(position, move, game.autoplay).position


def move(*words):
    """An action, of steps as `codec.step_word` has them."""
    return {"kind": "move", "steps": "".join(f"{word} " for word in words), "seconds": 1, "age": 0}


def go(to):
    return {"kind": "go", "to": to, "seconds": 1, "age": 0}


def act_message(game, visit, done, *actions):
    """For actions on a game as the page is sent it."""
    opening = position_in(game["opening"], game["variant"])
    source = {name: game[name] for name in ("variant", "kind", "deal", "autoplay", "par")}
    source |= {"cells": opening.variant.cells, "opening": codec.encode_position(opening)}
    source |= {"attempt": game["attempt"]["key"], "day": game["attempt"].get("day")}
    line = {"steps": move(*map(word_of, game["steps"]))["steps"], "source": source, "after": 0}
    line |= {name: game.get(name, 0) for name in ("key", "moves", "seconds", "chosenAt")}
    return {"type": "act", "visit": visit, "done": done, "actions": actions, **line}


def head_of(position, move):
    return str(position.cards_at(move.source)[-move.count])


def chromium_options():
    """It can reach nothing but loopback. Debian starts it by a script, which needs the PATH."""
    # The shell is Chromium without its window's own pages, and takes half of the CPU.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return {
        "executable_path": extras.program(*names),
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

    async def to_the_cards(self):
        await self.page.locator('#tabs [data-action="board"]').click()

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

    async def ready_for_offline(self):
        await self.says("Available offline", "#offline")
        stocked = """({ ahead, game }) => ahead.filter(
            ({ nextDeal }) => JSON.stringify(nextDeal) === JSON.stringify(game.nextDeal)).length"""
        kept = f"(await {STORED}).flatMap((each) => each?.kept ?? [])"
        await self.until(f"{kept}.map({stocked}).includes(3)", seconds=30)

    async def back_online(self):
        await self.page.evaluate("dispatchEvent(new Event('online'))")
        await self.saved()

    async def still(self):
        await self.page.evaluate(
            "Promise.allSettled(document.getAnimations().map((a) => a.finished))"
        )

    async def press(self, label, where="body"):
        await self.page.locator(where).get_by_role("button", name=label, exact=True).last.click()

    async def menu(self, label):
        await self.page.locator("#menu").click()
        for each in _MENUS.get(label, ()):
            await self.page.locator(f'dialog [data-action="{each}"]').click()
        await self.press(
            label, "dialog" if await self.page.locator("dialog").is_visible() else "#side"
        )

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

    _visits = count()

    def __init__(self, socket):
        self.socket, self.received, self.game, self.front = socket, [], None, None
        self.visit, self.done = f"visit-{next(self._visits)}", 0

    async def send(self, **message):
        await self.socket.send_json(message)

    async def next(self, *kinds, seconds=15):
        async with asyncio.timeout(seconds):
            while True:
                message = json.loads(await self.socket.receive_str())
                self.received.append(message)
                self.game = (message.get("state") or {}).get("game", self.game)
                self.front = (message.get("state") or message).get("front", self.front)
                if message["type"] in kinds:
                    return message

    @property
    def on(self):
        return {"on": (self.front or self.game)["address"]}

    async def act(self, *actions, **changes):
        await self.send(**act_message(self.game, self.visit, self.done, *actions) | changes)
        answer = await self.next("saved", "unsaved", "refused")
        self.done += len(actions) * (answer["type"] == "saved")
        if "address" in answer:
            self._follow(actions, answer["address"])
        return answer

    def _follow(self, actions, address):
        game = self.game = self.game | {"address": address}
        for action in actions:
            game["seconds"] += action["seconds"]
            if action["kind"] == "move":
                game["steps"] = game["steps"][: game["moves"]] + [
                    step_in(word) for word in action["steps"].split()
                ]
            game["moves"] = action.get("to", len(game["steps"]))

    async def ask(self, command, **options):
        await self.send(type="ask", command=command, **self.on | options)
        return await self.next("answer", "refused")

    async def win(self, game):
        for word in winning_words(game):
            saved = await self.act(move(word))
            assert saved["type"] == "saved"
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


def id_of(board):
    return Address.read(board["address"]).id
