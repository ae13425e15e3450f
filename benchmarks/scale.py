"""A move's cost against the number of players and the game's length; `games` against a player's.

python -m benchmarks.scale
"""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

from bot.app import Application
from bot.service import saves
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.session import Action, Session
from data.engines import latest_schema, open_database
from data.engines.migrations import tables
from data.records import Kind, Origin
from freecell import solver
from freecell.deals import deal
from freecell.game import Game
from freecell.intents import parse_move
from freecell.variants import FREECELL, AutoPlay

ROUNDS = 1000
IDS = {"id", "player", "attempt", "game", "current_game"}


async def populate(database, players, moves):
    game = Game.begin(deal(1), AutoPlay.SAFE)
    for text in ["3 c1", "4 c3", *["c1 c2", "c2 c1"] * (moves // 2 - 1)]:
        game = game.play(parse_move(game.position, text), AutoPlay.SAFE)
    origin = Origin(Kind.CASUAL, FREECELL, 1)
    with closing(Resources(database)) as resources:
        begin = Action(lambda player: saves.begin(player, origin, game, AutoPlay.SAFE, 40))
        await Session(resources, Caller(1, in_terminal=True)).run(begin)
    async with database.write() as tx:
        # The others are copies of the first, in whose rows every id is 1.
        for table in tables(latest_schema()):
            values = ", ".join("n" if column in IDS else column for column in table.columns)
            await tx.execute(
                f"""WITH RECURSIVE numbers (n) AS
                        (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1)
                    INSERT INTO {table.name} SELECT {values} FROM numbers, {table.name}""",
                players,
            )


async def timed(app, player, text):
    began = time.perf_counter()
    reply = await app.command(Caller(player, in_terminal=True), text)
    spent = time.perf_counter() - began
    assert reply.ok, reply.text
    return spent


async def timed_move(app, player):
    spent = await timed(app, player, "m c1 c2")
    await timed(app, player, "undo")
    return spent


async def report_lists(app):
    """Player 1 is given 20 of the others' games, and player 2 is given 20,000."""
    async with app.resources.database.write() as tx:
        for player, first, last in ((1, 3, 21), (2, 22, 20_020)):
            for table in ("attempts", "games"):
                await tx.execute(
                    f"UPDATE {table} SET player = $1, key = 'k' || id WHERE id BETWEEN $2 AND $3",
                    *(player, first, last),
                )
    rounds = [[await timed(app, player, "games") for player in (1, 2)] for _ in range(ROUNDS)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    print(f"`games`: {few * 1000:.2f} ms with 20, and {many / few:.2f}x that with 20,000")


async def main():
    solver.prepare()
    chance = random.Random(0)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        apps = {}
        for case in ((100, 10), (100_000, 10), (100, 1000)):
            database = await stack.enter_async_context(open_database(folder / f"{len(apps)}.db"))
            await populate(database, *case)
            apps[case] = Application(stack.enter_context(closing(Resources(database))))
        times = {case: [] for case in apps}
        for _ in range(ROUNDS):
            for case, app in apps.items():
                times[case].append(await timed_move(app, chance.randint(1, case[0])))
        await report_lists(apps[100_000, 10])
    base = statistics.median(times[100, 10])
    for (players, moves), spent in times.items():
        median = statistics.median(spent)
        print(f"{players} players, move {moves}: {median * 1000:.2f} ms, {median / base:.2f}x")


if __name__ == "__main__":
    asyncio.run(main())
