"""The page's real queue, run by Node, with its socket in the test's hands."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

from freecell.rules import legal_moves
from tests import extras
from tests.web.driving import link_for, position_in, winning_moves


class Browser:
    """Its device's clock is wrong by `skew` seconds. Use it with `with`."""

    def __init__(self, name, host, sockets, clock, skew=0):
        self.host, self._sockets, self._clock, self._skew = host, sockets, clock, skew
        command = [extras.program("node"), Path(__file__).with_suffix(".js"), name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._node = subprocess.Popen(command, text=True, **pipes)
        self.socket, self.session, self.remarks = None, None, []
        # What the server has sent, and the page has not been given yet.
        self.in_flight = []
        self.call("open")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._node.communicate()

    def call(self, name, *args):
        now = (self._clock.now + self._skew) * 1000
        print(
            json.dumps({"name": name, "args": args, "now": now}), file=self._node.stdin, flush=True
        )
        answer = defaultdict(type(None), json.loads(self._node.stdout.readline()))
        self.game, self.previous, self._cards = answer["game"], answer["previous"], answer["cards"]
        self.waiting, self.has_message = answer["waiting"], answer["hasMessage"]
        self.durable = answer["durable"]
        return answer["result"]

    @property
    def position(self):
        return position_in(self._cards, self.game["variant"])

    def move(self, move=None):
        move = move or legal_moves(self.position)[0]
        written = {"source": str(move.source), "target": str(move.target), "count": move.count}
        self.call("add", {"kind": "move", "moves": [written]})

    def go(self, moves):
        self.call("add", {"kind": "go", "to": self.game["moves"] + moves})

    def win(self, seconds_each=0):
        for move in winning_moves(self.position, self.game["autoplay"]):
            self._clock.advance(seconds=seconds_each)
            self.move(move)

    async def sign_in(self, seat):
        await self.cut()
        self.socket = await self._sockets.greet(await link_for(seat), self.session)
        self.session = self.socket.session
        self._hear(self.socket.received)

    async def connect(self):
        if self.socket is None:
            self.socket = await self._sockets.greet(self.host.address, self.session)
            self._hear(self.socket.received)

    async def cut(self):
        """Whatever was on its way to the page is lost."""
        if self.socket:
            await self.socket.socket.close()
        self.socket, self.in_flight = None, []

    async def kill(self, *, forgetting=0):
        await self.cut()
        self.call("open", forgetting)

    async def _exchange(self, message, *answers):
        self.socket.received.clear()
        await self.socket.send(**message)
        await self.socket.next(*answers)
        return list(self.socket.received)

    async def send(self):
        """The server stores the next message, but its answer stays in flight."""
        message = self.call("nextMessage")
        self.in_flight = await self._exchange(message, "saved", "unsaved")
        return message

    def receive(self):
        heard, self.in_flight = self.in_flight, []
        self._hear(heard)

    async def listen(self):
        """Hear of every change so far."""
        self._hear(await self._exchange({"type": "show", "board": None}, "answer"))

    async def sync(self):
        await self.connect()
        self.receive()
        while self.has_message:
            await self.send()
            assert self.in_flight[-1]["type"] == "saved", self.in_flight[-1]
            self.receive()
        await self.listen()

    async def stock(self):
        terms = self.game["nextDeal"]
        asked = {"type": "ahead"} | {name: terms[name] for name in ("variant", "cells", "level")}
        *heard, answer = await self._exchange(asked, "answer")
        self._hear(heard)
        self.call("stock", answer["ahead"], 9)

    def _hear(self, messages):
        for message in messages:
            if message["type"] == "saved":
                self.remarks += filter(None, [self.call("confirm", message)])
            elif message["type"] == "unsaved" and not message["wait"]:
                self.call("giveUp", message)
            elif message.get("state"):
                self.call("take", message["state"])
