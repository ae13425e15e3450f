"""Today, the other screens and their addresses, and playing with others from the table."""

import re

import pytest
from playwright.async_api import expect

from bot.service.days import day_of
from freecell.game import play
from freecell.rules import legal_moves
from freecell.solver.openings import ways_to_goal
from tests import extras
from tests.app.conftest import CHANNEL
from tests.lines import commands
from tests.web.driving import PHONE, link_for

pytestmark = pytest.mark.asyncio(loop_scope="session")

WIDE = {"viewport": {"width": 1440, "height": 900}}
SCREENS = ("today", "journey", "games", "leaderboard", "stats", "settings")


def screen(table, name):
    return table.page.locator(f'[data-screen="{name}"]')


async def go(table, *actions):
    for each in actions:
        await table.page.locator(f'[data-action="{each}"]:visible').last.click()


async def test_the_page_opens_at_today_unless_a_game_is_in_progress(ann, bob, sit):
    await bob.say("daily freecell")
    moves = (await bob.win()).game.moves
    await ann.say("new 1")
    playing = await sit(ann, PHONE)
    await expect(playing.page.locator("#side")).to_be_hidden()
    await ann.win()
    table = await sit(ann, PHONE)
    for said in ("ann's table", f"bob{moves} moves"):
        await expect(screen(table, "today")).to_contain_text(said)
    await table.press("Today's daily", "#side")
    await table.says("Daily", "#title")
    await expect(table.page.locator("#side")).to_be_hidden()
    await ann.win()
    await go(table, "menu", "today")
    await expect(screen(table, "today")).to_contain_text("✓ Won")
    await expect(table.page.locator(".streak")).to_contain_text("1")


async def test_a_newcomer_is_offered_the_tutorial_and_plays_it_by_touch(ann, sit):
    table = await sit(ann, PHONE)
    await table.press("Tutorial", "#side")
    await expect(table.page.locator("[data-card]")).not_to_have_count(52)
    for step in range(1, 10):
        await table.says(f"Step {step} of 9", "#progress")
        if not await table.page.locator(".card.hinted").count():
            await table.page.locator("#hint").tap()
        # Or two taps in one place would be a double tap.
        await table.page.wait_for_timeout(300)
        await table.page.locator(".card.hinted").first.tap()
    await table.says("Solved", "#ending")


async def test_a_day_of_the_calendar_opens_its_daily(ann, sit, clock):
    clock.advance(days=1)
    table = await sit(ann, PHONE)
    await expect(table.page.get_by_role("button", name="March 3", exact=True)).to_be_disabled()
    await table.press("Earlier month")
    await table.press("February 14", "#side")
    await table.says("2027-02-14", "#title")
    assert (await ann.say("board")).game.origin.day < day_of(clock.now)


async def test_each_screen_is_a_tap_from_the_menu_and_has_an_address(ann, sit, new_table):
    await ann.start("new 1")
    table = await sit(ann, PHONE)
    for name in SCREENS:
        await go(table, "menu")
        await expect(table.page.locator("dialog [data-action]")).to_have_count(9)
        await go(table, name)
        await expect(screen(table, name)).to_be_visible()
        await table.page.go_back()
        await expect(table.page.locator("#side")).to_be_hidden()
    await go(table, "menu", "leaderboard")
    await table.press("This week", "#side")
    await table.page.reload()
    await expect(table.page.get_by_role("button", name="This week", pressed=True)).to_be_visible()
    linked = await new_table(PHONE)
    await linked.page.goto(f"{await link_for(ann)}/games")
    await expect(screen(linked, "games").locator(".thumbnail")).to_have_count(1)
    assert linked.page.url.endswith("/#/games")


async def test_on_a_desktop_nothing_lies_over_the_cards(ann, sit):
    await ann.say("new 1")
    table = await sit(ann, WIDE)
    cards = await table.page.locator("#board").bounding_box()
    await go(table, "stats")
    await table.card("6S").click()
    await table.says("Move 1 ", "#progress")
    await table.press("Hint")
    await table.says("Move")
    await go(table, "menu")
    for part in ("#side", "dialog", "#message"):
        assert (await table.page.locator(part).bounding_box())["x"] >= cards["width"]


async def test_stats_have_averages_and_a_win_has_its_figures_to_copy(ann, sit):
    await ann.say("new 1")
    first = (await ann.win()).game
    await ann.say("daily freecell")
    table = await sit(ann, PHONE, permissions=["clipboard-read", "clipboard-write"])
    won = await ann.win()
    await table.says(f"Moves{won.game.moves}Par{won.game.par}Time0:00", "#ending")
    await table.press("Copy")
    await table.says("Copied", "#ending")
    copied = await table.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("FreeCell daily 2027-03-01")
    assert copied in won.text
    await go(table, "menu", "stats")
    mean = f"{(first.moves + won.game.moves) / 2:g}"
    await expect(screen(table, "stats")).to_contain_text(f"Average moves{mean}")


async def test_a_race_is_joined_counted_down_followed_and_offered_again(host, ann, bob, sit):
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await go(table, "menu", "today")
    await table.says("With others", "#side")
    await bob.say("race halfcell")
    await table.press("Join", "#side")
    await table.press("Start", "#side")
    await expect(table.page.locator("#countdown")).to_have_text(re.compile("[123]"))
    await table.page.keyboard.type("1a")
    await table.says("Go!")
    await table.says("Move 0 ", "#progress")
    await bob.win()
    await expect(table.page.locator(".rivals progress")).to_have_attribute("value", "52")
    await ann.win()
    await expect(table.page.locator("#ending th")).to_have_text(["bob", "ann"])
    await bob.say("race halfcell")
    await table.says("bob wants a rematch", "#ending")
    await table.press("Rematch")
    await expect(screen(table, "today")).to_contain_text("race is open: ann, bob")


async def test_a_challenge_is_made_and_answered_at_the_table(host, ann, bob, sit):
    await bob.say("daily freecell")
    await bob.win()
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await go(table, "menu", "leaderboard")
    await table.press("Challenge: bob")
    assert host.posts == []
    await table.press("Challenge", "dialog")
    await table.says("Posted", "dialog")
    assert host.posts == [(ann.caller.id, CHANNEL, f"challenge <@{bob.caller.id}>")]
    bobs = await sit(bob, PHONE)
    await expect(screen(bobs, "today")).to_contain_text("against ann")
    await bobs.press("Play it", "#side")
    await bobs.says("Challenge", "#title")
    await expect(bobs.page.locator("#side")).to_be_hidden()


async def test_offline_the_device_can_be_set_and_a_saved_setting_springs_back(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await host.stop()
    await go(table, "menu", "settings")
    await table.page.get_by_role("switch", name="Clock").uncheck()
    await table.page.get_by_role("switch", name="High contrast").click()
    await table.says("needs the server", "dialog")
    await table.press("Close")
    await expect(table.page.get_by_role("switch", name="High contrast")).not_to_be_checked()
    await go(table, "board")
    await expect(table.page.locator("[data-clock]")).to_be_hidden()


@pytest.mark.parametrize("device", [PHONE, WIDE], ids=["phone", "desktop"])
async def test_axe_finds_nothing_on_any_screen(ann, bob, sit, device):
    for each in (ann, bob):
        await each.say("daily freecell")
        await each.win()
    await bob.say(f"challenge <@{ann.caller.id}>")
    table = await sit(ann, device)
    await table.page.evaluate((extras.package("axe-core") / "axe.min.js").read_text())
    for name, theme in zip(
        SCREENS, ("green", "wine", "blue", "wine", "night", "blue"), strict=True
    ):
        await ann.say(f"settings theme {theme}")
        await table.page.locator(f'#tabs [data-action="{name}"]').click()
        await expect(
            screen(table, name).locator(".standings, .listed, .panel").first
        ).to_be_visible()
        found = await table.page.evaluate("axe.run()")
        assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []


async def test_it_can_be_installed_and_asks_to_keep_its_storage(ann, new_table):
    table = await new_table(PHONE)
    await table.page.add_init_script(
        "navigator.storage.persist = async () => (window.asked = true)"
    )
    await table.open(await link_for(ann))
    await table.says("Available offline", "#offline")
    browser = await table.page.context.new_cdp_session(table.page)
    manifest = await browser.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == (
        [],
        table.page.url.split("#")[0],
    )
    for icon in manifest["manifest"]["icons"]:
        assert (await (await table.page.request.get(icon["url"])).body()).startswith(b"\x89PNG")
    assert await table.page.evaluate("window.asked")


async def test_a_link_can_be_pasted_where_none_opens(host, ann, new_table):
    table = await new_table(PHONE)
    await table.page.goto(host.address)
    await table.page.get_by_label("Or paste a link").fill(await link_for(ann))
    await table.press("Open")
    await table.saved()


async def test_today_knows_of_an_unranked_win_and_turns_at_midnight(ann, bob, sit, clock):
    await ann.say("settings leaderboard off")
    for each in (bob, ann):
        await each.say("daily freecell")
        await each.win()
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await go(table, "menu", "today")
    await expect(screen(table, "today")).to_contain_text("✓ Won")
    clock.advance(days=1)
    await expect(screen(table, "today")).to_contain_text("March 2, 2027")
    await expect(screen(table, "today")).not_to_contain_text("✓ Won")


async def test_another_games_daily_is_not_taken_for_this_one(host, sit):
    alone = host.seat(server=None)
    await alone.say("daily halfcell")
    await alone.win()
    await alone.say("new freecell 1")
    table = await sit(alone, WIDE)
    await expect(screen(table, "today")).to_contain_text("FreeCell dailyThe same deal")


async def test_a_stage_is_played_from_the_map_and_its_badge_shows_in_stats(ann, sit):
    table = await sit(ann, PHONE)
    await go(table, "journey")
    await expect(table.page.get_by_role("button", name="Stage 2:")).to_be_disabled()
    await table.press("Play: Stage 1", "#side")
    await table.says("Stage 1", "#title")
    await ann.win()
    await table.says("New badge", "#ending")
    await table.press("Map")
    await expect(table.page.get_by_role("button", name="Stage 1: 2 of 3 stars")).to_be_visible()
    await go(table, "stats", "badges")
    await expect(screen(table, "badges")).to_contain_text("First win ✓")


async def test_an_opening_ends_at_its_goal_with_cards_still_on_the_table(ann, sit):
    game = (await ann.say("puzzle opening halfcell")).game
    line = ways_to_goal(game.position, game.origin.goal, 5)[0]
    await ann.say(", ".join(commands(game.position, line[:-1], game.autoplay)))
    table = await sit(ann, PHONE)
    await table.page.locator("#hint").tap()
    await table.page.locator(".card.hinted").first.tap()
    await table.says("can still be won", "#ending")
    assert (await ann.say("board")).game.status == "won"


async def test_an_event_is_played_from_today(ann, sit, clock):
    await ann.elsewhere(manages_server=True).say("event new halfcell 2 deals Spring cup")
    table = await sit(ann, PHONE)
    await expect(screen(table, "today")).to_contain_text("Spring cup")
    await table.press("Play", "#side")
    await table.says("Event, deal 1", "#title")
    await ann.win()
    await table.says("Rank 1 of 1 in Spring cup", "#ending")
    await table.press("Standings", "#ending")
    await expect(table.page.locator("dialog[open]")).to_contain_text("🥇 ann")
    await table.press("Play", "dialog[open]")
    await table.says("Event, deal 2", "#title")
    clock.advance(days=1.5)
    await table.page.goto(table.page.url.partition("#")[0] + "#/today")
    await table.says("It closed", "#side")
    await table.press("Standings", "#side")
    await table.press("The winner's deal 1", "dialog[open]")
    await expect(screen(table, "analysis")).to_contain_text("Play this deal")


async def test_today_shows_whether_one_is_signed_up_for_an_event(ann, sit):
    await ann.elsewhere(manages_server=True).say("event new halfcell at 20:00")
    table = await sit(ann, PHONE)
    await table.press("Ping me at the start", "#side")
    await table.page.locator("#sheet-close").tap()
    await table.press("No ping", "#side")
    await table.says("You get no ping", "dialog[open]")


async def test_a_miss_at_the_table_ends_a_run_in_words(ann, sit):
    game = (await ann.say("puzzle run halfcell")).game
    table, position = await sit(ann, PHONE), game.position
    for _ in range(game.par):
        after = {each: play(position, each, game.autoplay) for each in legal_moves(position)}
        worst = min(after, key=lambda each: after[each].position.cards_home)
        await table.type(position, worst)
        position = after[worst].position
        await table.shows(position)
    await table.says("The run is over, at 0", "#ending")
    await expect(table.page.get_by_role("button", name="A new run")).to_be_in_viewport()
