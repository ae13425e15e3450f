"""The page without its server: offline, cut off, reloaded, replaced, and shut out."""

import asyncio
import json
import random
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import Error, expect

from bot.web import files
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.databases import rows
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.web.driving import (
    PHONE,
    STORED,
    Table,
    call_games_by_number,
    free_port,
    link_for,
    link_in,
    winning_steps,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_it_reopens_and_plays_with_no_server(host, ann, sit):
    game = (await ann.say("new 1")).game
    table = await sit(ann, PHONE)
    await table.ready_for_offline()
    await host.stop()
    await (await table.page.context.new_cdp_session(table.page)).send("Network.clearBrowserCache")
    await table.page.reload()
    await table.shows(game.position)
    await expect(table.page.locator("#hint")).to_be_disabled()
    await table.page.keyboard.press("h")
    await table.says("needs the server")
    for position, move in winning_steps(game):
        await table.type(position, move)
    await table.press("New deal", "#ending")
    await table.page.keyboard.type("1a2b")
    await table.press("Undo")
    await table.page.reload()
    await table.says("waiting here", "#saving")
    title, piles = await table.page.title(), await table.piles()
    await host.start()
    await table.back_online()
    now = (await ann.say("board")).game
    assert (f"FreeCell #{now.origin.deal}", now.moves, now.recorded) == (title, 1, 2)
    await table.shows(now.position)
    assert await table.piles() == piles
    stats = await ann.stats()
    assert (stats["played"], stats["won"]) == (2, 1)


async def test_offline_moves_are_kept_when_the_game_has_moved_on(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    await host.stop()
    await table.page.keyboard.type("1a2b3c")
    in_chat = (await ann.say("m 8 c4")).game
    await host.start()
    await table.back_online()
    await table.says("played elsewhere")
    await table.shows(in_chat.position)
    await table.press("games")
    await table.page.get_by_role("button", name="at move 3").click()
    await table.says("Move 3", "#progress")
    assert (await ann.stats())["played"] == 1


async def test_waiting_moves_outlast_a_sign_out(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    await host.stop()
    await table.page.keyboard.type("1a2b")
    await ann.say("web signout")
    await host.start()
    await table.says("Moves are waiting", "dialog")
    assert (await ann.say("board")).game.moves == 0
    await table.page.goto(await link_for(ann))
    await table.saved()
    assert (await ann.say("board")).game.moves == 2
    await table.menu("Sign out")
    await table.press("Sign out", "dialog")
    await table.says("not signed in", "dialog")
    await table.until(f"JSON.stringify(await {STORED}) === '[null]'")


@pytest.mark.parametrize(
    "kept", sorted(Path(__file__).with_name("released").glob("*.json")), ids=lambda p: p.stem
)
async def test_moves_that_a_release_left_in_a_browser_arrive(host, ann, new_table, saves, kept):
    """A kept line in deal 1, a move in deal 2, and a deal fetched ahead with moves and an undo."""
    await ann.say("new 1")
    await ann.say("m 8 c4")
    await ann.say("new 2")
    await call_games_by_number(host)
    table = await new_table()
    await table.page.goto(host.address)
    for key, value in json.loads(kept.read_text()).items():
        await table.page.evaluate(
            "(item) => localStorage.setItem(...item)", [key, json.dumps(value)]
        )
    await table.open(await link_for(ann))
    made = (
        "SELECT deal, moves, recorded FROM games g JOIN attempts a ON a.id = attempt ORDER BY g.id"
    )
    assert rows(saves, made) == [(1, 1, 1), (2, 1, 1), (1, 2, 2), (3, 1, 2)]


async def test_a_new_release_replaces_the_stored_page(host, ann, sit, monkeypatch):
    await ann.say("new 1")
    table = await sit(ann)
    await table.ready_for_offline()
    await host.stop()
    await table.page.keyboard.type("1a")
    words = files.catalogue
    monkeypatch.setattr(files, "catalogue", lambda name: words(name) | {"table.menu": "Newer"})
    await host.start()
    await table.says("Newer", "#menu")
    await table.saved()
    release = files.load_page().release
    replaced = f"(await caches.keys()).every((name) => name.endsWith('{release}'))"
    await table.until(replaced, seconds=30)
    await host.stop()
    await table.page.reload()
    await table.says("Newer", "#menu")
    assert (await ann.say("board")).game.moves == 1


async def test_links_that_are_of_no_use_say_so(ann, bob, new_table, sit):
    await bob.say("new 2")
    own, stranger = await sit(ann), await new_table()
    link = await link_for(bob)
    await own.page.goto(link)
    await own.says("for another player", "dialog")
    await own.page.keyboard.press("Escape")
    await own.press("Sign out and use the link")
    await own.says("#2", "#title")
    assert "#" not in own.page.url
    await stranger.page.goto(link)
    await stranger.says("used already", "dialog")
    await own.page.goto(link)
    await own.says("This is bob's table")


async def test_only_the_newest_tab_plays(host, ann, sit):
    await ann.say("new 1")
    first = await sit(ann)
    second = Table(await first.page.context.new_page())
    await second.open(host.address)
    await first.says("another tab", "dialog")
    await first.page.keyboard.type("1a")
    await second.page.keyboard.type("2b")
    await second.saved()
    await first.press("Play here")
    await second.says("another tab", "dialog")
    game = (await ann.say("board")).game
    await first.shows(game.position)
    assert game.moves == 1


@pytest.mark.usefixtures("compiled")
async def test_cuts_kills_and_reloads_lose_and_double_nothing(new_table, saves):
    """Each move is undone and redone too, since a doubled one of those would be legal."""
    chance, port, faults = random.Random(20), str(free_port()), []
    line = SimpleNamespace(position=deal(1), autoplay=AutoPlay.SAFE)
    steps = list(winning_steps(line))

    def unreliable(page_side):
        server_side = page_side.connect_to_server()

        def passing_to(other):
            async def pass_on(message):
                with suppress(Error):
                    if '"act"' in message or '"saved"' in message:
                        await asyncio.sleep(chance.random() / 20)
                        if chance.random() < 0.15:
                            faults.append("cut")
                            return await page_side.close()
                    return other.send(message)

            return pass_on

        page_side.on_message(passing_to(server_side))
        server_side.on_message(passing_to(page_side))

    async with Loopback() as discord:
        server, table = BotProcess(discord, saves), await new_table()
        try:
            await server.spawn("web", "--port", port, "--no-browser")
            await discord.until(lambda: "http" in server.output, seconds=60)
            await table.page.route_web_socket("**/socket", unreliable)
            await table.open(link_in(server.output.splitlines()[0]))
            await table.menu("Type moves…")
            await table.page.keyboard.type("new 1\n")
            await table.shows(line.position)
            await table.says("Available offline", "#offline")
            for number, (position, move) in enumerate(steps, 1):
                await table.type(position, move)
                await table.page.keyboard.press("Control+z")
                await table.page.keyboard.press("Control+y")
                await asyncio.sleep(chance.random() / 8)
                if number % 12 == 0:
                    await table.back_online()
                    await table.page.keyboard.press("Control+z")
                    await table.page.keyboard.press("Control+y")
                    await asyncio.sleep(chance.random() / 20)
                    await server.kill()
                    assert rows(saves, "SELECT max(recorded) FROM games") == [(number,)]
                    await server.spawn("web", "--port", port, "--no-browser")
                    faults.append("kill")
                if chance.random() < 0.15:
                    await table.page.reload()
                    await expect(table.page.locator("[data-card]")).to_have_count(52)
                    faults.append("reload")
            await table.says("You won", "#ending")
            await table.saved()
        finally:
            await server.kill()
    undos = len(steps) + faults.count("kill")
    played = (
        "SELECT moves, version, a.undos FROM games JOIN attempts a ON a.id = attempt WHERE deal = 1"
    )
    assert rows(saves, played) == [(len(steps), 1 + len(steps) + 2 * undos, undos)]
    assert set(faults) == {"cut", "kill", "reload"}
    assert "Traceback" not in server.output


async def test_a_shared_move_that_cannot_be_sent_is_taken_back(host, ann, bob, sit):
    await ann.say("new 2")
    await bob.say("together 1")
    table = await sit(ann)
    await table.menu("Shared board")
    await table.shows(deal(1))
    await host.stop()
    await table.says("Offline", "#saving")
    await table.page.keyboard.type("1a")
    await table.says("was not made")
    await table.shows(deal(1))
