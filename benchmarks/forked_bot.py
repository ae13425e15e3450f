"""A bot that starts quickly, as a fork of a process that has imported it and opened nothing."""

import asyncio
import os
import signal
import sys

from tests.loopback.process import BotProcess


class ForkedBot(BotProcess):
    """`process` is the parent: this module, which forks at each line of its standard input."""

    def __init__(self, server, saves):
        super().__init__(server, saves, module=__name__)

    async def __aexit__(self, *error):
        await self.kill()
        await super().kill()

    async def spawn(self):
        if self.process is None:
            await super().spawn(stdin=asyncio.subprocess.PIPE)
        self.process.stdin.write(b"start\n")

    async def kill(self):
        for bot in self.family[1:]:
            bot.kill()
        while self.family[1:]:  # noqa: ASYNC110
            await asyncio.sleep(0.002)


def fork_on_request():
    import asyncpg  # noqa: F401

    import bot.cli
    import bot.hosting.launch
    from bot.service.workers.drawing import DrawingPool
    from freecell import solver

    solver.prepare()
    # Drawing in a thread, since starting its process would take most of each restart.
    bot.hosting.launch.DrawingPool = lambda in_process, **rest: DrawingPool(**rest)
    # So that a killed bot leaves no zombie.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in sys.stdin:
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            bot.cli.main()


if __name__ == "__main__":
    fork_on_request()
