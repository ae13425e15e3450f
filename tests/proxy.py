"""A TCP proxy on loopback, in front of the scratch PostgreSQL, that can fail at a commit."""

import asyncio
from contextlib import suppress

_COMMIT = b"Q\0\0\0\x0bCOMMIT\0"


class Proxy:
    """Set `at_commit` to make the next COMMIT go wrong:

    request  the connection drops before the server has it
    answer   the server commits, and the connection drops before its answer
    late     the connection drops at the client's end, and the server gets it 0.3 s later
    silence  the server never gets it, and neither end is told
    """

    def __init__(self, server_port):
        self._server_port = server_port
        self._links = set()
        self.at_commit = None
        # Bytes that the transaction must have sent, for its commit to be the one.
        self.only_with = b""
        self.after_fault = lambda: None
        self.refusing = False
        self.faults = 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        await self.drop_all()

    async def drop_all(self):
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    async def _link(self, from_client, to_client):
        self._links.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            try:
                if not self.refusing:
                    await self._relay(from_client, to_client)
            finally:
                to_client.close()

    async def _relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        answers = asyncio.create_task(_forward(from_server, to_client))
        chosen = False
        try:
            while data := await from_client.read(65536):
                chosen = self.only_with in data or (chosen and b"BEGIN" not in data)
                if self.at_commit and chosen and data == _COMMIT:
                    fault, self.at_commit = self.at_commit, None
                    answers.cancel()
                    await asyncio.wait([answers])
                    await self._fail(fault, from_server, to_server, to_client)
                    return
                to_server.write(data)
        finally:
            answers.cancel()
            to_server.close()

    async def _fail(self, fault, from_server, to_server, to_client):
        self.faults += 1
        if fault == "late":
            to_client.close()
            await asyncio.sleep(0.3)
        if fault in {"answer", "late"}:
            to_server.write(_COMMIT)
        if fault != "request":
            await from_server.read(65536)
        self.after_fault()


async def _forward(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
