"""The browser's own storage: killed, full, and denied."""

import os
import signal
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import Error, async_playwright

from tests.web.driving import DESKTOP, Table, chromium_options, link_for, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")


@asynccontextmanager
async def until_killed(profile):
    """A browser with its profile on disk, all of whose processes get SIGKILL in the end."""
    async with async_playwright() as playwright:
        context = await playwright.chromium.launch_persistent_context(
            profile, reduced_motion="reduce", **DESKTOP, **chromium_options()
        )
        try:
            table = Table(context.pages[0])
            yield table
            assert table.errors == []
            session = await context.browser.new_browser_cdp_session()
            for process in (await session.send("SystemInfo.getProcessInfo"))["processInfo"]:
                with suppress(ProcessLookupError):
                    os.kill(process["id"], signal.SIGKILL)
        finally:
            with suppress(Error):
                await context.close()


async def test_a_killed_browser_loses_and_repeats_nothing(host, ann, tmp_path):
    steps = list(winning_steps((await ann.say("new 1")).game))
    async with until_killed(tmp_path / "profile") as table:
        await table.open(await link_for(ann))
        await table.ready_for_offline()
        for step in steps[:12]:
            await table.type(*step)
        await table.shows(steps[12][0])
        await table.saved()
    async with until_killed(tmp_path / "profile") as table:
        await table.open(host.address)
        await table.type(*steps[12])
        await table.saved()
        assert (await ann.say("board")).game.moves == 13
        await host.stop()
        for step in steps[13:16]:
            await table.type(*step)
        await table.shows(steps[16][0])
        await table.says("waiting here", "#saving")
    await host.start()
    async with until_killed(tmp_path / "profile") as table:
        await table.open(host.address)
        await table.shows(steps[16][0])
    game = (await ann.say("board")).game
    assert (game.moves, game.undos, len((await ann.say("games")).facts["games"])) == (16, 0, 1)


async def test_a_move_made_offline_outlasts_an_instant_reload(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    await table.ready_for_offline()
    await host.stop()
    for number, keys in enumerate(("1a", "2b", "3c", "4d"), 1):
        await table.page.keyboard.type(keys)
        await table.page.reload()
        await table.says(f"Move {number}", "#progress")


async def fill(table):
    session = await table.page.context.new_cdp_session(table.page)
    origin = await table.page.evaluate("location.origin")
    await session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})


async def deny(table):
    await table.page.add_init_script(
        """for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, {
            get() { throw new DOMException("Denied", "SecurityError"); } })"""
    )


@pytest.mark.parametrize("spoil", [fill, deny])
async def test_without_storage_online_play_goes_on(host, ann, new_table, spoil):
    await ann.say("new 1")
    table = await new_table()
    await table.page.goto(host.address + "health")
    await spoil(table)
    await table.open(await link_for(ann))
    await table.page.keyboard.type("1a2b")
    await table.says("Move 2", "#progress")
    await table.saved()
    await table.says("Offline play is off", "#offline")
    game = (await ann.say("board")).game
    assert game.moves == 2
    await host.stop()
    await table.says("Offline", "#saving")
    await table.page.keyboard.type("3c")
    await table.says("full or blocked")
    await table.shows(game.position)


async def test_no_write_is_called_done_while_the_storage_is_full(host, new_table):
    table = await new_table()
    await table.page.goto(host.address + "health")
    await fill(table)
    await table.page.goto(host.address)
    # A failed write closes the database, so the next ones wait together for it to open.
    outcomes = await table.page.evaluate(
        """async () => {
            const main = document.querySelector("script[type=module]").src;
            const storage = await (await import(new URL("storage.js", main))).Storage.open();
            const write = () => storage.store("1", { pending: [] }).catch((error) => error.name);
            return [await write(), ...(await Promise.all([write(), write(), write()]))];
        }"""
    )
    assert outcomes == ["QuotaExceededError"] * 4


async def test_offline_a_restart_and_a_deal_can_be_gone_back_from(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    await table.ready_for_offline()
    await host.stop()
    await table.page.keyboard.type("1a2b")
    for leaving in ("Restart", "New deal"):
        await table.menu(leaving)
        await table.says("Move 0", "#progress")
        await table.press("resume", "#message")
        await table.says("Move 2", "#progress")
    await host.start()
    await table.back_online()
    game = (await ann.say("board")).game
    assert (game.origin.deal, game.moves) == (1, 2)
