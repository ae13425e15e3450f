"""How long a winning move and `stats` take for a player of 20,000 games.

python -m benchmarks.progress

It uses only commands and an early schema, so the same file runs on an earlier checkout.
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.app import Application
from bot.hosting.launch import tune_runtime
from bot.service.caller import Caller
from bot.service.resources import Resources
from data.engines import open_database
from freecell import solver
from tests.lines import winning_commands

GAMES, ROUNDS = 20_000, 20
# Four in five are won, and one in ten of those with help.
POPULATE = f"""
INSERT INTO players (id) VALUES (1);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {GAMES})
INSERT INTO attempts (player, kind, variant, deal, start, dealt_at, started_at)
SELECT 1, 'casual', 'freecell', 1000 + n, '', 1e9 + n * 900, 1e9 + n * 900 FROM up;
INSERT INTO results (attempt, won_at, seconds, moves, par, hints, undos, helped, fewest_moves)
SELECT id, started_at + 600, 200 + id % 397, 40 + id % 37, 40, 0, id % 7, id % 10 = 1, 40 + id % 37
FROM attempts WHERE id % 5;
INSERT INTO games (attempt, player, played_at, status, autoplay, moves, recorded)
SELECT id, player, started_at + 600, iif(id % 5, 'won', 'resigned'), 'safe', 0, 0 FROM attempts;
"""
LATER_COLUMNS = {
    ("results", "fewest_seconds"): "seconds",
    ("attempts", "level"): "iif(id % 3, 'medium', 'easy')",
}


async def measure(app):
    caller, spent = Caller(1, in_terminal=True), {"A winning move": [], "`stats`": []}

    async def say(text, label=None):
        began = time.perf_counter()
        reply = await app.command(caller, text)
        if label:
            spent[label].append(1000 * (time.perf_counter() - began))
        assert reply.ok, reply.text
        return reply.game

    for number in range(1, ROUNDS + 1):
        game = await say(f"new freecell {number}")
        *early, last = winning_commands(game.position, game.autoplay)
        await say(", ".join(early))
        # What the deal began in the background is done by the time that a person wins.
        await asyncio.sleep(0.2)
        await say(last, "A winning move")
        await say("stats", "`stats`")
    for label, times in spent.items():
        print(f"{label}: median {statistics.median(times):.1f} ms, most {max(times):.1f}")


async def main():
    solver.prepare()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "saves.db"
        async with open_database(path):
            pass
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"BEGIN; {POPULATE} COMMIT;")
            for (table, column), value in LATER_COLUMNS.items():
                if column in [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]:
                    connection.execute(f"UPDATE {table} SET {column} = {value}")
        async with open_database(path) as database:
            with closing(Resources(database)) as resources:
                await measure(Application(resources))


if __name__ == "__main__":
    tune_runtime()
    asyncio.run(main())
