"""Playing by keys alone, and what a screen reader is given."""

import pytest
from playwright.async_api import expect

from bot.views.words import words_for
from freecell.game import play
from freecell.moves import Area
from tests import extras
from tests.web.driving import PHONE, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")

FOCUSED = "document.activeElement.ariaLabel"


async def press_until(table, key, heard):
    for _ in range(20):
        if heard in (await table.page.evaluate(FOCUSED) or "").lower():
            return
        await table.page.keyboard.press(key)
    pytest.fail(f"{key} never reached {heard}")


async def go_to(table, place):
    """By what the focused element is called, as a blind player would."""
    words, in_column = words_for(spoken=True), place.area is Area.COLUMN
    label = await table.page.evaluate(FOCUSED)
    if in_column != ("olumn" in label):
        await press_until(table, *(("ArrowDown", "column") if in_column else ("ArrowUp", "cell")))
    await press_until(table, "ArrowRight", words.show(place))


async def test_a_whole_game_by_tab_arrows_space_and_enter(ann, sit):
    game, words = (await ann.say("new 1")).game, words_for(spoken=True)
    table = await sit(ann)
    keys = table.page.keyboard
    await press_until(table, "Tab", "column 1")
    for position, move in winning_steps(game):
        card = words.show(position.cards_at(move.source)[-move.count])
        await press_until(table, "ArrowDown", "column")
        await press_until(table, "ArrowRight", "column 1")
        await go_to(table, move.source)
        if move.source.area is Area.COLUMN:
            await keys.press("ArrowRight")
            await keys.press("ArrowLeft")
            await press_until(table, "ArrowUp", card.lower())
        await keys.press("Space")
        await table.says(f"{card} chosen. It can go to:", "#spoken")
        if move.target.area is not Area.COLUMN:
            await press_until(table, "ArrowDown", "column")
            await press_until(table, "ArrowRight", "column 1")
        await go_to(table, move.target)
        await keys.press("Enter")
        await table.shows(play(position, move, game.autoplay).position)
        await table.says(f"{card}", "#spoken p:has-text('Moved') >> nth=-1")
    await table.says("Solved!", "#spoken")
    await table.saved()
    assert (await ann.stats())["won"] == 1


async def test_a_whole_game_in_standard_notation(ann, sit):
    game = (await ann.say("new 617")).game
    table = await sit(ann)
    await table.card("JD").focus()
    for position, move in winning_steps(game):
        await table.type(position, move)
        await table.page.keyboard.press("Space")
    await table.says("You won", "#ending")
    assert (await ann.say("board")).game.hints == 0


async def test_the_shortcuts(ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    keys = table.page.keyboard
    await keys.press("h")
    await table.says("💡 Move")
    for key, moves in ("Enter", 1), ("Control+z", 0), ("Meta+Shift+Z", 1), ("Meta+z", 0):
        await keys.press(key)
        await table.says(f"Move {moves} ", "#progress")
    await keys.type("1h")
    await table.says("6 of spades cannot go home yet: next comes Ace of spades", "#spoken")
    await keys.press("f")
    await expect(table.page.locator(":fullscreen")).to_have_count(1)
    await keys.press("?")
    await table.says("26v3", "dialog")
    await keys.press("Escape")
    await table.menu("Type moves…")
    await keys.type("6s c4\n")
    await expect(table.place("c4").locator('[data-card="6S"]')).to_be_visible()


async def test_axe_finds_nothing(ann, sit):
    axe = extras.package("axe-core") / "axe.min.js"
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await table.page.evaluate(axe.read_text())

    async def check():
        found = await table.page.evaluate("axe.run()")
        assert len(found["passes"]) > 5
        assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []

    await table.press("Hint")
    await table.says("Move")
    await check()
    await table.page.locator("#menu").click()
    await check()
    for item in ("Share", "How to play", "Choose a game…"):
        await table.press("Close")
        await table.menu(item)
        await expect(table.page.locator("#sheet-title")).not_to_have_text("Menu")
        await check()
    await table.press("Close")
    for theme in ("blue", "wine", "night"):
        await ann.say(f"settings theme {theme} colours four")
        await table.shows(
            (await ann.say(f"new halfcell {len(theme)} {len(theme) - 2} cells")).game.position
        )
        await check()
    await ann.say("daily freecell")
    await ann.win()
    await table.says("You solved", "#ending")
    await check()
    await ann.say("web signout")
    await table.says("not signed in", "dialog")
    await check()
