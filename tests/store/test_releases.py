"""What players stored with any release opens whole. Never edit or remove a fixture."""

import json
import shutil
from pathlib import Path

import pytest

from bot.chat.modal import opens_box
from bot.settings import THEME, Preferences
from bot.views.taps import Tap
from data import players
from data.engines.copying import copy
from data.races import RaceStage
from data.servers import Server
from tests.store.releases import FOLDER, caller, games_in, opened

pytestmark = [
    pytest.mark.usefixtures("compiled"),
    pytest.mark.parametrize("version", ["1.0.0"]),
]


def recorded(version):
    return json.loads((FOLDER / f"{version}.json").read_text())


async def restore(version, saves):
    if isinstance(saves, Path):
        shutil.copy(FOLDER / f"{version}.sqlite", saves)
    else:
        await copy(FOLDER / f"{version}.sqlite", saves, lambda done, total: None)


@pytest.mark.engines
async def test_every_game_opens_whole(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        assert await games_in(app) == recorded(version)["games"]


@pytest.mark.engines
async def test_everything_else_is_still_there(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:

        async def say(text):
            reply = await app.command(caller(1), text)
            assert reply.ok, reply.text
            return reply

        async with app.resources.database.read() as tx:
            stored = await players.load(tx, 1, 100)
        preferences = Preferences(stored.preferences)
        assert (preferences[THEME], preferences.autoplay) == ("wine", {"bakers": "eager"})
        assert stored.server == Server(100, "?", (200,), 200)
        race = (await say("race")).race
        assert (race.stage, len(race.racers)) == (RaceStage.RUNNING, 2)
        assert (await say("resume")).save.origin.deal == 617
        stats = (await say("stats")).facts["stats"]
        assert (stats["played"], stats["won"], stats["daily_streak"]) == (4, 2, 1)
        board = (await say("leaderboard")).text
        assert board.index("player 1") < board.index("With help") < board.index("player 2")
        await say("switch halfcell")
        assert (await say("redo")).save.moves == 3


async def test_old_buttons_still_work(version, saves):
    for button in recorded(version)["buttons"]:
        shutil.copy(FOLDER / f"{version}.sqlite", saves)
        tap = Tap.decode(button)
        async with opened(saves) as app:
            await app.command(caller(1), "switch freecell")
            reply = await app.tap(caller(1), tap)
            # The recorded race has started, so its lobby can no longer be left.
            assert reply.ok or opens_box(tap) or "race has started" in reply.text, button
