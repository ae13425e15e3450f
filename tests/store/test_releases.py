"""What players stored with any release opens whole. Never edit or remove a fixture."""

import json
import shutil
from pathlib import Path

import pytest

from bot.service.errors import RefusedError
from bot.service.table import sign_ins
from bot.settings import LEVEL, THEME, Preferences
from bot.views.reply import Tap
from data import players
from data.engines.copying import copy
from data.races import RaceStage
from tests.app.conftest import Seat
from tests.store.releases import FOLDER, SESSION, caller, games_in, opened

pytestmark = [
    pytest.mark.usefixtures("compiled"),
    pytest.mark.parametrize("version", sorted(each.stem for each in FOLDER.glob("*.sqlite"))),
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
        server = stored.server
        assert (server.prefix, server.channels, server.daily_channel) == ("?", (200,), 200)
        race = (await say("race")).race
        assert (race.stage, len(race.racers)) == (RaceStage.RUNNING, 2)
        await say("switch freecell")
        assert (await say("resume")).game.origin.deal == 617
        stats = (await say("stats")).facts["stats"]
        assert (stats["played"], stats["won"], stats["daily_streak"]) == (4, 2, 1)
        board = (await say("leaderboard freecell")).text
        assert board.index("player 1") < board.index("With help") < board.index("player 2")
        await say("switch halfcell")
        assert (await say("redo")).game.moves == 3


@pytest.mark.engines
async def test_every_game_with_a_move_is_listed_and_opens(version, saves):
    """Earlier releases left some with nothing that led to them."""
    await restore(version, saves)
    async with opened(saves) as app:
        for number, game in enumerate(recorded(version)["games"], 1):
            if game["counts"][0]:
                seat = Seat(app, caller(game["facts"][0]))
                assert number in [each["id"] for each in (await seat.say("games")).facts["games"]]
                assert (await seat.say(f"resume {number}")).game.moves == game["counts"][0]


@pytest.mark.engines
async def test_what_1_1_added_is_still_there(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        added = version != "1.0.0"
        record = await Seat(app, caller(3)).rivalry()
        async with app.resources.database.read() as tx:
            preferences = Preferences((await players.load(tx, 3)).preferences)
        assert (record.challenges_won, preferences[LEVEL]) == ((1, "hard") if added else (0, "any"))
        assert ("player 4" in (await app.command(caller(3), "challenge list")).text) == added
        assert ("8 hours" in (await app.command(caller(3), "reminder")).text) == added
        for slot in ("practice", "past", "challenge"):
            assert (await app.command(caller(3), f"switch {slot}")).ok == added


@pytest.mark.engines
async def test_what_1_2_added_is_still_there(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        added = version not in {"1.0.0", "1.1.0"}
        assert (await app.command(caller(5), "resume")).ok == added
        forgotten = Seat(app, caller(6))
        await forgotten.say("daily bakers")
        assert (await forgotten.win()).game.helped == added


@pytest.mark.engines
async def test_a_browser_that_was_signed_in_still_is(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        admitting = sign_ins.admit(app.resources, None, SESSION)
        if version < "1.3.0":
            with pytest.raises(RefusedError, match="signed_out"):
                await admitting
        else:
            assert (await admitting).sign_in.player == 1


@pytest.mark.engines
async def test_what_1_4_added_is_still_there(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        added, seat = version >= "1.4.0", Seat(app, caller(7))
        assert ("**player 7** moved" in (await seat.say("together")).text) == added
        assert (await seat.stats())["puzzles_tried"] == added
        assert ("FreeCell (3 cells)" in (await seat.say("challenge list")).text) == added
        assert (await seat.say("race")).race.terms.autoplay == "safe"


@pytest.mark.engines
async def test_what_1_5_added_is_still_there(version, saves):
    await restore(version, saves)
    async with opened(saves) as app:
        added, seat = version >= "1.5.0", Seat(app, caller(1))
        assert ("Berlin" in (await seat.say("server")).text) == added
        case = await app.tap(seat.caller, Tap("server member <@1>"))
        assert (case.ok, "📋" in case.text) == (True, added)
        for member in (8, 9):
            assert (await app.command(seat.caller, f"server include <@{member}>")).ok == added
