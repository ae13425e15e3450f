"""Looking for work in the database when an event or a deadline calls for it, and not otherwise."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from discord.ext import tasks

from bot.chat.sending.background import BackgroundSender

SOON_SECONDS = 3
# Events come only from this process. A look now and then finds what others have written.
ALONE_SECONDS = 60 * 60
SHARED_SECONDS = 15


def until_next_hour(now: float) -> float:
    """Days close, reminders fall due and places become final on the hour."""
    return 3600 - now % 3600


class Rounds:
    """Calls `look`, which starts the work that is due and returns the seconds until more is."""

    def __init__(
        self,
        background: BackgroundSender,
        clock: Callable[[], float],
        look: Callable[[], Awaitable[float]],
        longest_pause: float = ALONE_SECONDS,
    ) -> None:
        self._background = background
        self._clock = clock
        self._look = look
        self._longest_pause = longest_pause
        self._pause = 0.0
        self._looked_at = (0.0, 0.0)
        # It only reads the clocks, so an idle bot leaves its database alone.
        self._timer = tasks.loop(seconds=1)(self._look_if_due)

    def start(self) -> None:
        if not self._timer.is_running():
            self._timer.start()

    def stop(self) -> None:
        self._timer.cancel()

    def now(self) -> None:
        """Look at once, or just after the look that is under way."""
        self._pause = 0
        self._background.start(self, self._looks)

    def soon(self) -> None:
        self._pause = min(self._pause, self._elapsed() + SOON_SECONDS)

    def run(self, name: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """Start work that a look found. If it fails or is running already, look again soon."""

        async def watched() -> None:
            try:
                await work()
            except Exception:
                self.soon()
                raise

        if not self._background.start(name, watched):
            self.soon()

    async def _look_if_due(self) -> None:
        if self._elapsed() >= self._pause:
            self.now()

    async def _looks(self) -> None:
        while self._pause == 0:
            self._looked_at = asyncio.get_running_loop().time(), self._clock()
            self._pause, wanted = self._longest_pause, float(SOON_SECONDS)
            try:
                wanted = max(await self._look(), 1)
            finally:
                self._pause = min(self._pause, wanted)

    def _elapsed(self) -> float:
        """By either clock: deadlines are times of day, which can jump when a machine wakes."""
        steady, of_day = self._looked_at
        return max(asyncio.get_running_loop().time() - steady, abs(self._clock() - of_day))
