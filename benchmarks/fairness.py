"""Another player's longest wait beside each costly request, and read times with 100,000 players.

python -m benchmarks.fairness

It exits with 1 if a request adds more than 250 ms to a move, or one search to a hint or a deal.
"""

import asyncio
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.app import Application
from bot.hosting.launch import fast_loop, tune_runtime
from bot.service.caller import Caller
from bot.service.daily import memberships, posts, reminders, standings
from bot.service.resources import Resources
from data.engines import open_database
from data.live_messages import Live, LiveKind, Subject
from freecell import solver
from freecell.deals import deal
from freecell.game import opening
from freecell.variants import VARIANTS
from tests.lines import winning_commands

TODAY = "2027-03-07"
NOW = datetime(2027, 3, 7, 22, tzinfo=UTC).timestamp()
PLAYERS, REGULARS, DAYS, GAMES, STEPS = 100_000, 1000, 365, 20_000, 40
BIG_SERVER, SMALL_SERVER = 1, 50
VETERAN, IN_SMALL_SERVER = 1, 5000
MOST_ADDED_TO_A_MOVE = 0.25

# The regulars share one server and have won every daily for a year. Everyone else is in a server
# of 100 and has won the last three. The veteran is a regular with 20,000 other games.
POPULATE = f"""
CREATE TEMP TABLE n (n INTEGER PRIMARY KEY);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {PLAYERS})
INSERT INTO n SELECT n FROM up;
INSERT INTO players (id) SELECT n FROM n;
INSERT INTO members (server, player, name)
SELECT iif(n <= {REGULARS}, {BIG_SERVER}, (n + 99) / 100), n, 'player ' || n FROM n;
INSERT INTO servers (id, daily_channel) SELECT DISTINCT server, server FROM members;
INSERT INTO reminders (player, hours) SELECT n, 4 FROM n WHERE n % 10 = 0;
INSERT INTO attempts (player, kind, variant, deal, start, day, dealt_at, started_at, closes_at)
SELECT p.n, 'daily', 'freecell', d.n, '', date(at, 'unixepoch'), at, at, at + 7200
FROM (SELECT n, {NOW} - (n - 1) * 86400 AS at FROM n WHERE n <= {DAYS}) AS d
CROSS JOIN n p WHERE p.n <= iif(d.n <= 3, {PLAYERS}, {REGULARS});
INSERT INTO attempts (player, kind, variant, deal, start, dealt_at, started_at)
SELECT {VETERAN}, 'casual', 'freecell', n, '', {NOW} - n * 900, {NOW} - n * 900
FROM n WHERE n <= {GAMES};
INSERT INTO results (attempt, won_at, seconds, moves, par, hints, undos, helped, fewest_moves,
    fewest_seconds)
SELECT id, started_at + 60, 60 + id % 997, 40 + id % 37, 40, 0, id % 5, 0, 40, 60 FROM attempts;
INSERT INTO games (attempt, player, played_at, status, autoplay, moves, recorded)
SELECT id, player, started_at, 'won', 'safe', {STEPS}, {STEPS}
FROM attempts WHERE player = {VETERAN};
INSERT INTO steps SELECT g.id, n.n, hex(zeroblob(40)), 0
    FROM games g CROSS JOIN n WHERE n <= {STEPS};
INSERT INTO periods (server, days, first_day)
SELECT id, 1, {NOW // 86400:.0f} - n + 1 FROM servers CROSS JOIN n
WHERE n <= iif(id = {BIG_SERVER}, 8, 3);
"""


class Seat:
    def __init__(self, app, player, server=BIG_SERVER, *, limited=False):
        self._app = app
        self._caller = Caller(
            player, f"player {player}", server=server, channel=1, in_terminal=not limited
        )

    async def say(self, *texts, refusable=False):
        for text in texts:
            reply = await self._app.command(self._caller, text)
            assert reply.ok or refusable, (text, reply.text)
        return reply


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def bystanders(app):
    """By name: a player, what they type untimed, and what they then wait for."""
    mover, winner, hinted, dealer = (Seat(app, PLAYERS + n) for n in range(1, 5))
    await mover.say("new 1", "m 3 c1")
    save = (await winner.say("daily halfcell")).game
    line = winning_commands(save.position, save.autoplay)
    await winner.say(", ".join(line))
    return {
        "move": (mover, "undo", "m 3 c1"),
        "winning move": (winner, "undo", line[-1]),
        "hint": (hinted, "new halfcell", "hint"),
        "deal": (dealer, "help", "new freecell"),
    }


async def longest_waits(others, work):
    running = asyncio.ensure_future(timed(work))

    async def longest(seat, before, text):
        waits = []
        while not waits or not running.done():
            await seat.say(before)
            waits.append(await timed(seat.say(text)))
            await asyncio.sleep(0.02 if before == "undo" else 0.2)
        return max(waits)

    waits = await asyncio.gather(*(longest(*each) for each in others.values()))
    return await running, dict(zip(others, waits, strict=True))


async def reviews(seat):
    await seat.say("new forecell 136", "resign")
    await asyncio.gather(*(seat.say("review", refusable=True) for _ in range(11)))


async def flood(seat):
    await seat.say("new 1", "m 3 c1")
    await asyncio.gather(*(seat.say(text, refusable=True) for text in ["undo", "redo"] * 150))


def one_search():
    """A search that runs to its limit, as that of ForeCell 136 does."""
    variant, began = VARIANTS["forecell"], time.perf_counter()
    mode = variant.default_autoplay
    solver.solve(opening(deal(136, variant), mode).position, mode, short=True)
    return time.perf_counter() - began


async def report_reads(app):
    resources = app.resources
    small, big = Seat(app, IN_SMALL_SERVER, SMALL_SERVER), Seat(app, 2)
    reads = {
        f"`{text}`, server of {size}": lambda seat=seat, text=text: seat.say(text)
        for seat, size in ((small, 100), (big, REGULARS))
        for text in ("leaderboard", "leaderboard week", "leaderboard all", "stats")
    } | {
        f"`stats`, {GAMES} games": lambda: Seat(app, VETERAN).say("stats"),
        f"The morning post, server of {REGULARS}": lambda: posts.morning_post(
            resources, Live(Subject(LiveKind.MORNING, BIG_SERVER, TODAY), 1, BIG_SERVER)
        ),
        "Finding the posts that are due": lambda: posts.unposted(resources, NOW),
        "Finding the reminders that are due": lambda: reminders.due(resources, 1000),
        "Finding members to check": lambda: memberships.unchecked(resources, [0], 1, 60),
    }
    for name, read in reads.items():
        spent = statistics.median([await timed(read()) for _ in range(3)])
        print(f"{name}: {spent * 1000:.1f} ms")


async def report_waits(app):
    others, search = await bystanders(app), one_search()
    veteran = Seat(app, VETERAN, limited=True)
    hogs = {
        "nothing": lambda: asyncio.sleep(2),
        "eleven reviews": lambda: reviews(Seat(app, PLAYERS + 10, limited=True)),
        "300 commands": lambda: flood(Seat(app, PLAYERS + 11, limited=True)),
        "leaderboard all": lambda: veteran.say(*["leaderboard all"] * 2),
        "stats": lambda: veteran.say(*["stats"] * 5),
        "forget": lambda: veteran.say("forget", "forget confirm"),
        "making places final": lambda: standings.settle(app.resources, TODAY),
    }
    print(f"\nLongest wait in ms; one search takes {search * 1000:.0f}")
    print(f"{'beside':20}{'which took':>14}" + "".join(f"{name:>14}" for name in others))
    alone, fair = None, True
    for name, hog in hogs.items():
        took, waits = await longest_waits(others, hog())
        alone = alone or waits
        late = [
            kind
            for kind, wait in waits.items()
            if wait - alone[kind] > (MOST_ADDED_TO_A_MOVE if "move" in kind else search)
        ]
        fair &= not late
        figures = "".join(f"{each * 1000:14.0f}" for each in (took, *waits.values()))
        print(f"{name:20}{figures}" + (f"  too slow: {', '.join(late)}" if late else ""))
    return fair


async def main():
    solver.prepare()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "saves.db"
        async with open_database(path):
            pass
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA cache_size = -300000; BEGIN; {POPULATE} COMMIT;")
        async with open_database(path) as database:
            began = time.monotonic()
            with closing(Resources(database, lambda: NOW + time.monotonic() - began)) as resources:
                app = Application(resources)
                await report_reads(app)
                return await report_waits(app)


if __name__ == "__main__":
    # As the bot runs, since the waits depend on how soon a thread gives up the GIL.
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        sys.exit(0 if runner.run(main()) else 1)
