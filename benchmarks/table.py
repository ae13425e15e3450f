"""The table in the real bot: how quick it feels, how much it sends, and how many it serves.

python -m benchmarks.table [--only feel rate idle shared] [--seconds 20] [--players 200]
                           [--tables 2000]
"""

import argparse
import asyncio
import random
import resource
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import orjson

from benchmarks.crowd import Contender, compare, gather_crowd, unlimited_discord
from bot.app import Application
from bot.hosting.launch import fast_loop, tune_runtime
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.views.reply import Tap
from data import codec
from data.engines import open_database
from freecell import solver
from freecell.game import Game
from freecell.rules import legal_moves
from tests.app.conftest import Seat
from tests.loopback.process import BotProcess
from tests.web.driving import (
    PHONE,
    Sockets,
    Table,
    chromium,
    free_port,
    go,
    head_of,
    link_for,
    move,
    winning_steps,
)

ROUND_TRIP_SECONDS = 0.4
CPU_SLOWDOWN = 4
DEALS = (617, 2, 3)
SCREENS = ("today", "games", "stats", "settings")
# The browser's own timing, from the finger's lifting until the next frame is on the screen. It is
# rounded to 8 ms, and one under 16 ms is not reported.
TIME_DROPS = """() => {
    window.waits = [];
    new PerformanceObserver((found) => {
        waits.push(...found.getEntriesByName("pointerup").map((each) => each.duration));
    }).observe({ type: "event", durationThreshold: 16 });
    window.drops = 0;
    addEventListener("pointerup", () => drops++);
}"""
TIME_CLICKS = """() => {
    window.clicks = [];
    new PerformanceObserver((found) => {
        clicks.push(...found.getEntriesByName("click").map((each) => each.duration));
    }).observe({ type: "event", durationThreshold: 16 });
}"""
# The least that any page could do, which shows how much of the wait is the browser's own.
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<style>div { position: absolute; top: 99px; width: 42px; height: 60px; touch-action: none }</style>
<div data-place="0" style="left: 20px"></div><div data-place="1" style="left: 200px"></div>
<div data-card="AS" style="left: 200px; background: red"></div>
<script>
const { style } = document.querySelector("[data-card]");
onpointermove = ({ x }) => (style.left = `${x - 21}px`);
onpointerup = ({ x }) => (style.left = x < 130 ? "20px" : "200px", style.rotate = `${x % 3}deg`);
</script>"""


class SlowLink:
    """A TCP relay that delays each way by half the round trip, and counts the bytes."""

    def __init__(self, server_port):
        self._server_port, self.bytes = server_port, 0

    async def relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._pass(from_client, to_server), self._pass(from_server, to_client)
            )

    async def _pass(self, reader, writer):
        later = asyncio.get_running_loop().call_later
        with suppress(OSError):
            while data := await reader.read(65536):
                self.bytes += len(data)
                later(ROUND_TRIP_SECONDS / 2, lambda d=data: writer.is_closing() or writer.write(d))
                # Timers that fall due together may run in any order.
                await asyncio.sleep(0.002)
        later(ROUND_TRIP_SECONDS, writer.close)


@asynccontextmanager
async def running(public_port=None):
    """The bot, and a function that gives a player with a game, made through a second process."""
    port = free_port()
    address = f"http://127.0.0.1:{public_port or port}/"
    with tempfile.TemporaryDirectory() as folder:
        saves = Path(folder) / "saves.db"
        settings = {"FREECELL_WEB_URL": address, "FREECELL_WEB_PORT": str(port)}
        async with (
            unlimited_discord() as discord,
            BotProcess(discord, saves, **settings) as bot,
            open_database(saves) as database,
        ):
            with closing(Resources(database)) as resources:
                resources.table_address = address

                async def seat(number):
                    player = Seat(Application(resources), Caller(number, in_terminal=True))
                    await player.say("new 1")
                    return player

                yield discord, bot, seat, port


async def feel():
    public_port = free_port()
    async with running(public_port) as (_, _, seat, port), chromium() as browser:
        link, ann = SlowLink(port), await seat(1)
        async with await asyncio.start_server(link.relay, "127.0.0.1", public_port):
            context = await browser.new_context(**PHONE, device_scale_factor=2)
            table = Table(await context.new_page())
            await table.open(await link_for(ann))
            shown = link.bytes
            await table.says("Available offline", "#offline")
            await asyncio.sleep(5)
            print(f"Sent until the cards show: {shown / 1000:.0f} KB")
            print(f"Sent until ready for offline play: {link.bytes / 1000:.0f} KB")
            bare = Table(
                await (await browser.new_context(**PHONE, device_scale_factor=2)).new_page()
            )
            await bare.page.set_content(BARE_PAGE)
            await compare_drops(ann, table, bare)
            await time_screens(table)


async def time_screens(table):
    """Each is opened once to be fetched. It is then timed, though the server is far away."""
    await table.menu("My games")
    tabs = [table.page.locator(f'#tabs [data-action="{name}"]') for name in SCREENS]
    for tab in tabs:
        await tab.tap()
        await asyncio.sleep(2 * ROUND_TRIP_SECONDS)
    await table.page.evaluate(TIME_CLICKS)
    async with slowed(table):
        for tab in tabs * 5:
            await tab.tap()
            await asyncio.sleep(2 * ROUND_TRIP_SECONDS)
    waits = await table.page.evaluate("Array.from({length: 20}, (_, n) => clicks[n] ?? 16)")
    print(f"Tap to screen: median {statistics.median(waits):.0f} ms, most {max(waits):.0f} ms")


async def compare_drops(player, table, bare):
    for each in (table, bare):
        await each.page.evaluate(TIME_DROPS)
    for number in DEALS:
        game = (await player.say(f"new {number}")).game
        await table.shows(game.position)
        steps = list(winning_steps(game))
        async with slowed(table):
            for position, made in steps:
                await table.still()
                await drop(table, head_of(position, made), made.target)
        await table.says("You won", "#ending")
        await asyncio.sleep(10)
        async with slowed(bare):
            for turn in range(len(steps)):
                await drop(bare, "AS", turn % 2)
    for name, each in ("Bare page", bare), ("Table", table):
        waits = await each.page.evaluate("Array.from({length: drops}, (_, n) => waits[n] ?? 16)")
        cuts = statistics.quantiles(waits, n=20)
        print(
            f"{name}, {len(waits)} drops to a painted frame: median {cuts[9]:.0f} ms, "
            f"95th percentile {cuts[18]:.0f} ms, most {max(waits):.0f} ms"
        )


@asynccontextmanager
async def slowed(table):
    """One page at a time, since Chromium slows a page by keeping a core busy."""
    screen = await table.page.context.new_cdp_session(table.page)
    await screen.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    yield
    await screen.send("Emulation.setCPUThrottlingRate", {"rate": 1})


async def drop(table, card, place):
    await table.swipe(card, place, steps=12)
    # The driver's own questions would run on the page's thread, ahead of the frame.
    await asyncio.sleep(0.25)


class Mover:
    """As the crowd's tappers play, one move to a message, and the next once that is confirmed."""

    def __init__(self, socket, game, seed):
        self._socket, self._mode, self._chance = socket, game.autoplay, random.Random(seed)
        self._game = Game.begin(game.position, game.autoplay)

    async def tap(self):
        game, socket = self._game, self._socket
        moves = legal_moves(game.position)
        if game.moves and (not moves or self._chance.random() < 1 / 6):
            action = go(game.moves - 1)
            self._game = Game(game.start, game.steps[:-1])
        else:
            self._game = game.play(self._chance.choice(moves), self._mode)
            action = move(codec.step_word(codec.encode_step(self._game.steps[-1])))
        saved = await socket.act(action)
        assert saved["type"] == "saved", saved
        socket.received.clear()


async def rate(players, seconds):
    async with running() as (discord, bot, seat, _), Sockets() as sockets:
        movers = []
        for number in range(1, players + 1):
            player = await seat(number)
            game = player.last.game
            movers.append(Mover(await sockets.greet(await link_for(player)), game, number))
        chat = Contender("Chat", [bot], await gather_crowd(discord, players, deal=1))
        await compare(chat, Contender("Table", [bot], movers), seconds)


async def idle(tables):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    async with running() as (_, bot, seat, _), Sockets() as sockets:
        links = [await link_for(await seat(number)) for number in range(tables + 1)]
        await sockets.greet(links.pop())
        await asyncio.sleep(3)
        before = bot.megabytes
        for first in range(0, tables, 50):
            await asyncio.gather(*map(sockets.greet, links[first : first + 50]))
        began, cpu = time.perf_counter(), bot.cpu_seconds
        await asyncio.sleep(10)
        share = (bot.cpu_seconds - cpu) / (time.perf_counter() - began)
        print(f"{tables} idle tables: {bot.megabytes - before:.0f} MB more, {share:.0%} of a core")


async def shared(tables):
    """What a move costs the bot until every table has it, early and late in a game."""
    async with running() as (discord, bot, seat, _), Sockets() as sockets:
        channel = discord.add_channel(discord.add_guild())
        place = {"server": channel.guild.id, "channel": channel.id, "bot_can_post_in": bool}
        players = [(await seat(number)).elsewhere(**place) for number in range(1, tables + 3)]
        movers, watching = players[:2], []
        await movers[0].say("together 1")
        for player in players[2:]:
            watching.append(await sockets.greet(await link_for(player)))
            await watching[-1].ask("together")

        async def make(number):
            mover = movers[number % 2]
            command = "1 c1" if number == 1 else "c1 c2" if number % 2 == 0 else "c2 c1"
            board = (await mover.say("together")).board
            assert (await mover.app.tap(mover.caller, Tap(command, on=board.address))).ok

        async def arrived(socket, number):
            while socket.front["earlier"] + socket.front["moves"] != number:
                await socket.next("front", "state")

        made = 0
        for first in (6, 313):
            for made in range(made + 1, first):  # noqa: B020
                await make(made)
            await asyncio.gather(*(arrived(each, made) for each in watching))
            for each in watching:
                each.received.clear()
            cpu = bot.cpu_seconds
            for made in range(first, first + 9):
                await make(made)
                await asyncio.gather(*(arrived(each, made) for each in watching))
            cpu = (bot.cpu_seconds - cpu) / 9
            size = sum(len(orjson.dumps(each.received)) for each in watching) / 9
            print(f"Move {first + 4}: {cpu * 1000:.0f} ms of CPU, and {size / 1000:.0f} KB sent")


async def main(options):
    solver.prepare()
    if "feel" in options.only:
        await feel()
    if "rate" in options.only:
        await rate(options.players, options.seconds)
    if "shared" in options.only:
        await shared(options.players)
    if "idle" in options.only:
        await idle(options.tables)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["feel", "rate", "idle", "shared"]
    parser.add_argument("--only", nargs="+", default=parts, choices=parts)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--tables", type=int, default=2000)
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(main(parser.parse_args()))
