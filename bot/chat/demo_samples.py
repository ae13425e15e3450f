"""Made-up players for the demo, who play real dailies on a clock of their own."""

import asyncio
import random
from collections.abc import Sequence

from bot.app import Application
from bot.commands.caller import Caller
from bot.service.days import day_after, end_of
from bot.service.resources import Resources
from data.engines import Database
from freecell import solver
from freecell.game import play
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.variants import AutoPlay

NAMES = ("Sample Owl", "Sample Fox", "Sample Elk", "Sample Bee")
# Enough to hold some of last week, whatever day it is.
HISTORY_DAYS = 14
_MOST_WASTED_MOVES = 12
_WINS_PER_DAY = 0.75


class SamplePlayers:
    def __init__(self, database: Database) -> None:
        self._now = 0.0
        self._app = Application(Resources(database, lambda: self._now))
        self.callers: Sequence[Caller] = ()
        self._chance = random.Random(0)

    def close(self) -> None:
        self._app.resources.close()

    async def play_history(self, today: str) -> None:
        for back in range(HISTORY_DAYS, 0, -1):
            await self.play(day_after(today, -back), len(self.callers), all_win=back == 1)

    async def play(self, day: str, players: int, *, all_win: bool = True) -> None:
        for turn, caller in enumerate(self._chance.sample(self.callers, players)):
            self._now = end_of(day_after(day, -1))
            game = (await self._app.command(caller, "daily freecell")).save
            if game is None or not game.playing:
                continue
            line = await asyncio.to_thread(self._line, game.position, game.autoplay)
            wins = all_win or turn == 0 or self._chance.random() < _WINS_PER_DAY
            self._now += self._chance.randint(150, 600)
            await self._app.command(caller, "m " + ", ".join(line if wins else line[:5]))

    def _line(self, start: Position, mode: AutoPlay) -> list[str]:
        """A win that begins with a few moves at random, so that the results differ."""
        position, written = start, []
        moves = solver.solve(position, mode, short=True, width=20).moves
        for _ in range(self._chance.randint(0, _MOST_WASTED_MOVES)):
            move = self._chance.choice(list(legal_moves(position)))
            after = play(position, move, mode).position
            rest = solver.solve(after, mode, quick=True).moves
            if rest:
                written.append(format_move(position, move))
                position, moves = after, rest
        for move in moves:
            written.append(format_move(position, move))
            position = play(position, move, mode).position
        return written
