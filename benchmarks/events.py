"""How long the standings of an event take, with 1,000 players who have each won all its deals.

python -m benchmarks.events
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.app import Application
from bot.service.caller import Caller
from bot.service.resources import Resources
from data.engines import open_database
from freecell import solver

PLAYERS = 1000
POPULATE = f"""
WITH RECURSIVE up(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n <= {PLAYERS})
INSERT INTO players (id) SELECT n FROM up;
INSERT OR IGNORE INTO members (server, player, name) SELECT 1, id, 'player ' || id FROM players;
INSERT INTO attempts (player, kind, variant, deal, start, dealt_at, started_at, closes_at,
    event, stage)
SELECT p.id, 'event', e.variant, d.deal, '', starts_at, starts_at, ends_at, e.id, d.number
FROM players p, events e JOIN event_deals d ON d.event = e.id WHERE p.id > 1;
INSERT INTO results (attempt, won_at, seconds, moves, par, hints, undos, helped, fewest_moves)
SELECT id, started_at + 60, 60 + id % 997, 40 + id % 37, 40, 0, id % 5, 0, 40 FROM attempts;
"""


async def main():
    solver.prepare()
    manager = Caller(
        1,
        "manager",
        server=1,
        channel=1,
        manages_server=True,
        bot_can_post_in=bool,
        in_terminal=True,
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "saves.db"
        async with open_database(path) as database:
            with closing(Resources(database)) as resources:
                app, sizes = Application(resources), (1, 5, 10)
                for deals in sizes:
                    await app.command(manager, f"event new halfcell {deals} deals")
                with closing(sqlite3.connect(path)) as connection:
                    connection.executescript(POPULATE)
                for event, deals in enumerate(sizes, 1):
                    times = []
                    for _ in range(15):
                        began = time.perf_counter()
                        reply = await app.command(manager, f"event e{event}")
                        times.append(1000 * (time.perf_counter() - began))
                        assert f"of {PLAYERS // 10}" in reply.text, reply.text
                    print(f"{deals} deals: median {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
