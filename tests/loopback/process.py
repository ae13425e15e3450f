"""A bot as a child process that can reach only the loopback server."""

import asyncio
import os
import shutil
import signal
import sys
import tempfile
import weakref
from pathlib import Path

import psutil

from tests.databases import setting

ROOT = Path(__file__).parents[2]


def environment(saves, **settings):
    """None of the developer's own settings, and so never a real token."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        # Without bytecode, each of a hundred processes would compile the source anew.
        if not name.startswith(("DISCORD_", "FREECELL_", "PYTHONDONTWRITEBYTECODE"))
    }
    return inherited | {"PYTHONPATH": str(ROOT), "FREECELL_DB": setting(saves)} | settings


class BotProcess:
    """It runs in a folder of its own, where there is no `.env`. Use it with `async with`."""

    def __init__(self, server, saves, *, shard=None, module="bot", **settings):
        self._server, self._module, self._shard = server, module, shard
        if shard is not None:
            settings |= {
                "FREECELL_SHARD_COUNT": str(server.shards),
                "FREECELL_SHARD_IDS": str(shard),
            }
        self._environment = environment(saves, **server.environment | settings)
        self._folder = Path(tempfile.mkdtemp(prefix="freecell-bot-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._log = self._folder / "log"
        self.process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.kill()

    async def spawn(self, *arguments, stdin=None):
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self._module, *arguments),
                env=self._environment,
                cwd=self._folder,
                stdin=stdin,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        identified = self._server.gateway.counts["identify"]
        await self.spawn()
        await self._server.until(
            lambda: (
                self._server.gateway.counts["identify"] > identified
                or self.process.returncode is not None
            ),
            seconds=60,
        )
        assert self.process.returncode is None, self.output

    async def run(self, *arguments):
        """The exit code of a command that ends by itself."""
        await self.spawn(*arguments)
        return await self.exit_code()

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)

    @property
    def output(self):
        return self._log.read_text()

    @property
    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children()]

    @property
    def megabytes(self):
        return sum(each.memory_info().rss for each in self.family) / 1e6

    @property
    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.family)
