"""The table in the real bot: how quick it feels, how much it sends, and how many it serves.

python -m benchmarks.table [--only feel rate idle] [--seconds 20] [--players 200] [--tables 2000]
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

from benchmarks.crowd import Contender, compare, gather_crowd, unlimited_discord
from bot.app import Application
from bot.hosting.launch import fast_loop, tune_runtime
from bot.service.caller import Caller
from bot.service.resources import Resources
from data.engines import open_database
from freecell import solver
from freecell.game import Game, play
from freecell.rules import legal_moves
from tests.app.conftest import Seat
from tests.loopback.process import BotProcess
from tests.web.driving import (
    PHONE,
    Sockets,
    Table,
    chromium,
    free_port,
    head_of,
    link_for,
    winning_steps,
)

ROUND_TRIP_SECONDS = 0.4
CPU_SLOWDOWN = 4
DEALS = (617, 2, 3, 4)
# From the finger's lifting until the task after the next frame, which runs once that is painted.
TIME_DROPS = """() => {
    window.waits = [];
    addEventListener("pointerup", (event) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
        port2.postMessage(0);
    }));
}"""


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
            screen = await context.new_cdp_session(table.page)
            await screen.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            await table.page.evaluate(TIME_DROPS)
            for number in DEALS:
                game = (await ann.say(f"new {number}")).game
                await table.shows(game.position)
                for position, move in winning_steps(game):
                    await table.still()
                    await table.swipe(head_of(position, move), move.target)
                    await table.shows(play(position, move, game.autoplay).position)
                await table.says("You won", "#ending")
            waits = await table.page.evaluate("waits")
            cuts = statistics.quantiles(waits, n=20)
            print(
                f"Drop to painted frame, {len(waits)} drops: median {cuts[9]:.0f} ms, "
                f"95th percentile {cuts[18]:.0f} ms, most {max(waits):.0f} ms"
            )


class Mover:
    """As the crowd's tappers play, one move to a message, and the next once that is confirmed."""

    def __init__(self, socket, game, seed):
        self._socket, self._mode, self._chance = socket, game.autoplay, random.Random(seed)
        self._game = Game.begin(game.position, game.autoplay)

    async def tap(self):
        game, socket = self._game, self._socket
        moves = legal_moves(game.position)
        if game.moves and (not moves or self._chance.random() < 1 / 6):
            action = {"kind": "go", "id": next(socket.ids), "seconds": 1, "to": game.moves - 1}
            self._game = Game(game.start, game.steps[:-1])
        else:
            move = self._chance.choice(moves)
            action = socket.move(move.source, move.target, move.count)
            self._game = game.play(move, self._mode)
        saved = await socket.act(action)
        assert saved.get("done") == action["id"], saved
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


async def main(options):
    solver.prepare()
    if "feel" in options.only:
        await feel()
    if "rate" in options.only:
        await rate(options.players, options.seconds)
    if "idle" in options.only:
        await idle(options.tables)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["feel", "rate", "idle"]
    parser.add_argument("--only", nargs="+", default=parts, choices=parts)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--tables", type=int, default=2000)
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(main(parser.parse_args()))
