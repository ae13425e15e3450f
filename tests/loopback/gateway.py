"""The websocket: sessions, shards, heartbeats and resuming."""

import asyncio
import contextlib
import secrets
from collections import Counter, deque

import orjson
from aiohttp import WSMsgType, web

from tests.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1, 1 << 9, 1 << 12, 1 << 15
_MEMBERS_AND_PRESENCES = 1 << 1 | 1 << 8
_BAD_TOKEN, _BAD_SHARD, _DISALLOWED_INTENTS = 4004, 4010, 4014
_GOODBYES = {1000, 1001}
_REPLAYABLE_EVENTS = 2000


class Connection:
    """A socket with a queue, so that events go out in order from code that does not wait."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.outbox = asyncio.Queue()
        self.session = None

    def send(self, op, data=None):
        self.outbox.put_nowait(orjson.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.outbox.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, shard, shards, intents):
        self.id = secrets.token_hex(8)
        self.shard, self.shards, self.intents = shard, shards, intents
        self.sequence = 0
        self.sent = deque(maxlen=_REPLAYABLE_EVENTS)
        self.connection = None

    def serves(self, guild):
        return self.shard == ((guild.id >> 22) % self.shards if guild else 0)

    def dispatch(self, name, data):
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    """`counts` has the number of each of "identify", "resume" and "heartbeat" received."""

    def __init__(self, world):
        self._world = world
        self._connections = set()
        self.sessions = {}
        self.counts = Counter()
        self.heartbeat_seconds = 41.25
        # How many of the next connections fail.
        self.failures = 0

    @property
    def connected_shards(self):
        return {shard for shard, session in self.sessions.items() if session.connection}

    def session_for(self, guild):
        return next((each for each in self.sessions.values() if each.serves(guild)), None)

    def dispatch(self, guild, name, data, intent=0):
        """As on Discord, an event for a shard that has no session is lost."""
        session = self.session_for(guild)
        if session and session.intents & intent == intent:
            session.dispatch(name, data)

    def drop(self, shard=None, *, resumable=True):
        """Cut the connection of one shard or all. Events wait for a RESUME, if one is allowed."""
        for connection in list(self._connections):
            session = connection.session
            if shard is None or (session and session.shard == shard):
                self._detach(connection, forget=not resumable)
                connection.transport.abort()

    async def serve(self, request):
        if self.failures:
            self.failures -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if close_code := self._receive(connection, orjson.loads(frame.data)):
                    await socket.close(code=close_code)
            goodbye = frame.type is WSMsgType.CLOSE and frame.data in _GOODBYES
            self._detach(connection, forget=goodbye)
        finally:
            writer.cancel()
            self._connections.discard(connection)
        return socket

    def _detach(self, connection, *, forget):
        session, connection.session = connection.session, None
        if session and session.connection is connection:
            session.connection = None
            if forget and self.sessions.get(session.shard) is session:
                del self.sessions[session.shard]

    def _receive(self, connection, frame):
        """The code to close with, if the frame is refused."""
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            self.counts["heartbeat"] += 1
            connection.send(ACK)
        elif op in {IDENTIFY, RESUME}:
            if data["token"] != self._world.token:
                return _BAD_TOKEN
            return (self._identify if op == IDENTIFY else self._resume)(connection, data)
        return None

    def _identify(self, connection, data):
        world = self._world
        self.counts["identify"] += 1
        session = Session(*data.get("shard", (0, 1)), data["intents"])
        withheld = _MEMBERS_AND_PRESENCES | (0 if world.message_content else MESSAGE_CONTENT)
        if session.intents & withheld:
            return _DISALLOWED_INTENTS
        if not 0 <= session.shard < session.shards:
            return _BAD_SHARD
        self.sessions = {
            shard: each for shard, each in self.sessions.items() if each.shards == session.shards
        } | {session.shard: session}
        session.connection, connection.session = connection, session
        guilds = [guild for guild in world.guilds if guild.has_bot and session.serves(guild)]
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": world.gateway_url,
            "shard": [session.shard, session.shards],
            "application": {"id": str(world.bot.id), "flags": world.application_flags},
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & GUILDS else ():
            if guild.available:
                session.dispatch("GUILD_CREATE", payloads.guild(guild, world.bot))
        return None

    def _resume(self, connection, data):
        self.counts["resume"] += 1
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or (missed := session.sequence - (data["seq"] or 0)) > len(session.sent):
            connection.send(INVALID_SESSION, False)
            return
        session.connection, connection.session = connection, session
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
