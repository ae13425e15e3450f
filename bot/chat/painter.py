"""Drawing in a child process, so that a busy bot uses a second core.

Jobs go down a pipe and pictures come back in the same order, each after its length. Run as a
module, this is the child; it ends when the pipe closes, even if the bot was killed.
"""

import asyncio
import logging
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

log = logging.getLogger(__name__)

_LENGTH_BYTES = 4


def _framed(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH_BYTES) + data


class Painter:
    """Use as `async with`. Should the child fail, `draw` gives None and the caller draws."""

    def __init__(self) -> None:
        self._waiting: deque[asyncio.Future[bytes]] = deque()

    async def __aenter__(self) -> "Painter":
        pipe = asyncio.subprocess.PIPE
        self._child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, limit=2**20
        )
        self._collector = asyncio.create_task(self._collect())
        return self

    async def __aexit__(self, *error: object) -> None:
        self._collector.cancel()
        with suppress(ProcessLookupError):
            self._child.kill()
        await self._child.wait()

    async def draw(self, job: Callable[[], bytes]) -> bytes | None:
        jobs = self._child.stdin
        if self._collector.done() or jobs is None or jobs.is_closing():
            return None
        jobs.write(_framed(pickle.dumps(job, pickle.HIGHEST_PROTOCOL)))
        self._waiting.append(picture := asyncio.get_running_loop().create_future())
        return await picture or None

    async def _collect(self) -> None:
        pictures = self._child.stdout
        assert pictures is not None
        try:
            while True:
                length = int.from_bytes(await pictures.readexactly(_LENGTH_BYTES))
                self._hand_over(await pictures.readexactly(length))
        except (asyncio.IncompleteReadError, OSError):
            log.warning("The drawing process has ended; drawing in a thread from now on")
        finally:
            while self._waiting:
                self._hand_over(b"")

    def _hand_over(self, picture: bytes) -> None:
        if not (waiter := self._waiting.popleft()).done():
            waiter.set_result(picture)


def _serve() -> None:
    # A signal to the whole group must leave the bot time to answer what it has in hand.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    jobs = sys.stdin.buffer
    # The pipe holds few pictures, and drawing must go on while the bot is too busy to read.
    sender = ThreadPoolExecutor(1)
    while length := int.from_bytes(jobs.read(_LENGTH_BYTES)):
        picture = b""
        # The bot draws it again itself, and logs why that fails.
        with suppress(Exception):
            picture = pickle.loads(jobs.read(length))()
        sender.submit(_send, picture)


def _send(picture: bytes) -> None:
    sys.stdout.buffer.write(_framed(picture))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    import render  # noqa: F401 - now, and not during the first job

    _serve()
