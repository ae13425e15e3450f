"""The fake Discord, put together and listening."""

import asyncio
from collections import deque

from aiohttp import web

from tests.loopback.faults import Fault
from tests.loopback.interactions import Interactions
from tests.loopback.model import User
from tests.loopback.player import Player
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.world import World

_HOST = "127.0.0.1"


class Loopback(World):
    """Use it with `async with`.

    `requests` lists what arrived, and `refused` what was turned down, injected faults apart.
    `violations` holds the refusals that are the bot's own fault, and the interactions that it
    left unacknowledged. `pings` has a pair (who, message) for each notification.
    """

    def __init__(self, **options):
        super().__init__(**options)
        self.interactions = Interactions(self)
        self.rest = Rest(self, self.interactions)
        self._uploads = deque(maxlen=100)
        self._runner = None

    async def __aenter__(self):
        server = web.Server(self._serve, access_log=None, read_bufsize=2**20)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, _HOST, 0, backlog=1024).start()
        self.url = f"http://{_HOST}:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        self.interactions.close()
        self.rest.closing.set()
        self.gateway.drop()
        await self._runner.cleanup()

    @property
    def environment(self):
        """The settings that point a bot here."""
        return {
            "DISCORD_TOKEN": self.token,
            "FREECELL_API_URL": self.url + PREFIX,
            "FREECELL_GATEWAY_URL": self.gateway_url,
        }

    def add_player(self, name="player", **traits):
        """`traits` are `manager`, `starts_threads`, `accepts_dms` and `locale`."""
        user = User(self.new_id(), name, **traits)
        self.users[user.id] = user
        return Player(self, user)

    def inject(self, method, path, **effects):
        """See `Fault`. The method may be `*`."""
        fault = Fault(method, path, **effects)
        self.rest.faults.append(fault)
        return fault

    def upload(self, file):
        """The address of a file given to a slash command."""
        self._uploads.append(file)
        return f"{self.url}/attachments/0/0/{file.id}"

    async def until(self, condition, seconds=30):
        """The first true value of `condition()`; raise TimeoutError."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110 - any state may be asked about
                await asyncio.sleep(0.005)
        return result

    async def ready(self, *shards, seconds=60):
        """Wait until these shards, or all, are connected and some commands are synced."""
        wanted = set(shards or range(self.shards))
        await self.until(lambda: self.commands and wanted <= self.gateway.connected_shards, seconds)

    async def _serve(self, request):
        if request.path.startswith("/gateway"):
            return await self.gateway.serve(request)
        if request.path.startswith("/attachments/"):
            return await self._download(request)
        return await self.rest.serve(request)

    async def _download(self, request):
        if (failure := await self.rest.suffer(request, request.path)) is not None:
            return failure
        channel_id, message_id, file_id = map(int, request.path.split("/")[2:])
        channel = self.channels.get(channel_id)
        message = channel and channel.by_id.get(message_id)
        for file in message.attachments if message else self._uploads:
            if file.id == file_id:
                return web.Response(body=file.data)
        return web.Response(status=404)
