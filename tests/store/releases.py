"""Databases as releases wrote them. To add one: python -m tests.store.releases VERSION"""

import asyncio
import json
import sys
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

from bot.app import Application
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.table import sign_ins
from bot.views.reply import Tap
from data import games as stored
from data.engines import open_database, sqlite_file
from freecell.formats import write_board
from tests.lines import winning_commands

FOLDER = Path(__file__).with_name("released")
NOON = 1_800_014_400.0
SESSION = "not-a-real-secret"
PLAY = {
    1: [
        *(
            "new freecell 1",
            "hint",
            "WIN",
            "share",
            "new halfcell 2 off",
            "m 1 c, 2 c, 3 c",
            "undo",
        ),
        *("new bakers 3", "m 1 c", "resign", "autoplay eager", "daily freecell", "WIN"),
        *("server allow <#200>", "server prefix ?", "server daily <#200>", "race forecell"),
        *(
            "new freecell 617",
            "m 1 c",
            "new 4",
            "m 1 c",
            "steps 2 c",
            "settings theme wine colours four",
        ),
    ],
    2: ["import #1 6a 6b", "daily freecell", "check", "WIN", "race join", "race start"],
    3: [
        *("new 2 2 cells", "m 3 c", "m 3 c", "undo", "m 4 c", "settings level hard"),
        *("new halfcell 3", "WIN", "review", "review try 1", "daily halfcell yesterday"),
        *("reminder 8 hours", "server game halfcell", "challenge <@4> halfcell", "challenge play"),
        *("WIN", "leaderboard week", "stats", "help", "tutorial"),
    ],
    4: ["challenge play", "resign", "challenge <@3>"],
    5: ["new halfcell 1", "WIN", "undo all", "m 8 c4", "new 2", "games", "daily", "hint"],
    7: [
        *("together halfcell 1", "SHARED", "puzzle daily", "puzzle 3", "HINTED"),
        *("new freecell 5 3 cells", "WIN", "challenge this <@5>"),
    ],
    8: ["daily forecell", "WIN", "server void <@8>", "server exclude <@9>", "server time 9 Berlin"],
    10: ["journey next", "WIN", "journey halfcell 1", "puzzle opening", "HINTED", "puzzle run"],
    11: ["event new halfcell 2 deals Cup", "event play", "WIN", "server puzzle off"],
    # Last, since the games are read by number until one is missing.
    6: ["daily bakers", "forget", "forget confirm"],
}


def caller(player):
    traits = {"manages_server": True, "bot_can_post_in": lambda channel: True}
    return Caller(player, f"player {player}", server=100, channel=200, **traits)


@asynccontextmanager
async def opened(path):
    async with open_database(path) as database:
        with closing(Resources(database, lambda: NOON)) as resources:
            yield Application(resources)


async def games_in(app):
    """Every game, with the table after each step that undo or redo can reach."""
    async with app.resources.database.read() as tx:
        return await _games(tx)


async def _games(tx):
    games = []
    while save := await stored.find(tx, len(games) + 1):
        steps = [await stored.step(tx, save, n) for n in range(save.recorded + 1)]
        start = await stored.start(tx, save)
        games.append(
            {
                "facts": [
                    save.owner,
                    save.origin.kind,
                    save.origin.deal,
                    save.status,
                    save.autoplay,
                ],
                "counts": [save.moves, save.par, save.hints, save.undos],
                "moves": " ".join(
                    f"{m.source}>{m.target}" for step in steps for m in step.all_moves
                ),
                "tables": [
                    write_board(table) for table in (start, save.position, steps[-1].position)
                ],
            }
        )
    return games


async def sign_in(app, player):
    """One browser with the session `SESSION`."""
    app.resources.table_address = "https://cards.example/"
    with patch("secrets.token_urlsafe", side_effect=["link", SESSION]):
        await app.command(caller(player), "web")
        await sign_ins.admit(app.resources, "link", None)


async def record(version):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "saves.db"
        async with opened(path) as app:
            for player, texts in PLAY.items():
                for text in texts:
                    if text == "HINTED":
                        text = (await app.command(caller(player), "hint")).facts["hint"]["command"]
                    if text == "WIN":
                        save = (await app.command(caller(player), "board")).game
                        text = ", ".join(winning_commands(save.position, save.autoplay))
                    if text == "SHARED":
                        board = (await app.command(caller(player), "together")).board
                        reply = await app.tap(caller(player), Tap("1 c1", on=board.address))
                    else:
                        reply = await app.command(caller(player), text)
                    assert reply.ok, (text, reply.text)
            await sign_in(app, 1)
            record = {"games": await games_in(app)}
        sqlite_file.backup(path, FOLDER / f"{version}.sqlite")
    (FOLDER / f"{version}.json").write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
