"""A new kind of play is one file and its words. `declare_sprint` holds what that file would."""

import pytest
from playwright.async_api import expect

from bot import catalogues
from bot.commands import declaration
from bot.commands.declaration import Section, command
from bot.service import saves
from bot.service.boards.actions import ENDED, Offer, Verb
from bot.service.boards.own import OwnGame
from bot.service.errors import RefusedError
from data.records import Origin
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import FREECELL, AutoPlay
from tests.app.conftest import taps_of
from tests.chat.test_extending import forget_catalogues
from tests.web.driving import PHONE, go, link_for

pytestmark = pytest.mark.asyncio(loop_scope="session")

WORDS = {"kind.sprint": "Sprint", "command.sprint": "Sprint", "button.next_sprint": "Next sprint"}


def declare_sprint():
    class Sprint(OwnGame):
        """Two moves, with no undo and no coach."""

        kind = "sprint"
        move_limit = 2

        def why_not(self, verb):
            barred = verb in {Verb.UNDO, Verb.HINT, Verb.CHECK, Verb.RESCUE, Verb.REVIEW}
            return RefusedError("not_on_this_board") if barred else super().why_not(verb)

        def ways_on(self, facts):
            return [Offer("next_sprint", "sprint", ENDED)]

    @command("sprint", Section.GAMES, at_table=True)
    async def sprint(request):
        origin, game = Origin(Sprint.kind, FREECELL, 1), Game.begin(deal(1), AutoPlay.SAFE)
        await saves.begin(request.player, origin, game, AutoPlay.SAFE, None)
        return await request.board()


@pytest.fixture(autouse=True)
def sprint():
    declared = declaration.commands()
    forget_catalogues()
    catalogues.catalogue("en").update(WORDS)
    declare_sprint()
    yield
    del declared["sprint"]
    forget_catalogues()


async def test_it_is_played_in_chat(ann):
    await ann.say("sprint")
    moved = await ann.tap("6♠›c1")
    assert ("Sprint" in moved.text, taps_of(moved).keys() & {"Undo", "Hint"}) == (True, set())
    assert "does not allow" in await ann.refused("undo")
    assert "only 2 moves" in await ann.refused("m 2 c2, 3 c3")
    spent = await ann.tap("9♣›c2", moved)
    assert (await ann.tap("Next sprint", spent)).game.moves == 0
    assert [each["kind"] for each in (await ann.say("games")).facts["games"]] == ["sprint"] * 2


async def test_it_is_played_at_the_table(ann, sit):
    await ann.say("sprint")
    table = await sit(ann, PHONE)
    await table.says("Sprint", "#title")
    await table.swipe("6S", "c1")
    for barred in ("#undo", "#hint"):
        await expect(table.page.locator(barred)).to_be_disabled()
    await table.page.keyboard.press("Control+z")
    await table.says("does not allow")
    await table.swipe("9C", "c2")
    await table.press("Next sprint", "#ending")
    await table.shows(deal(1))
    assert [each["moves"] for each in (await ann.say("games")).facts["games"]] == [0, 2]


async def test_a_page_that_ignores_its_rules_is_refused(ann, sockets):
    await ann.say("sprint")
    await ann.say("m 1 c1")
    socket = await sockets.greet(await link_for(ann))
    assert "does not allow" in (await socket.act(go(0)))["text"]
    assert (await ann.say("board")).game.moves == 1
