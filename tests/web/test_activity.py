"""The table inside Discord: the real bot and Discord's real SDK, under stand-ins on loopback."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from data.engines import open_database
from freecell.deals import deal
from tests import extras
from tests.databases import stored_save
from tests.loopback import Loopback, Portal
from tests.loopback.process import BotProcess
from tests.web.discord_proxy import launch, proxying
from tests.web.driving import PHONE, Sockets, free_port, link_in

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def running(compiled, tmp_path_factory):
    sdk = extras.package("@discord/embedded-app-sdk")
    saves, address = tmp_path_factory.mktemp("bot") / "saves.db", f"http://127.0.0.1:{free_port()}/"
    async with Loopback(channel_rate=None) as discord:
        discord.enable_activities()
        activities = discord.activities
        settings = {"FREECELL_WEB_URL": address, "DISCORD_CLIENT_SECRET": activities.client_secret}
        settings |= {"FREECELL_ACTIVITY_SDK": str(sdk), "FREECELL_ACTIVITY_FOR": "everyone"}
        options = {"module": "tests.web.quick_checks", "FREECELL_LOG_LEVEL": "debug"}
        async with (
            BotProcess(discord, saves, **options, **settings) as bot,
            proxying(address, discord.bot.id) as discord.proxy,
            open_database(saves) as discord.database,
        ):
            discord.address = address
            await discord.until(lambda: "web" in discord.commands)
            yield discord
        kept = bot.output + "".join(f.read_text("latin-1") for f in saves.parent.iterdir())
        assert activities.tokens
        assert [
            each for each in (*activities.tokens, activities.client_secret) if each in kept
        ] == []
        assert "Traceback" not in bot.output, bot.output


@pytest_asyncio.fixture(loop_scope="session")
async def discord(running):
    yield running
    running.rest.faults.clear()
    running.proxy.mend()
    running.portal = Portal()
    assert not running.violations


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
def ann(discord):
    return discord.add_player("ann")


@pytest.fixture
def bob(discord):
    return discord.add_player("bob")


@pytest.fixture
def enter(discord, channel, new_table):
    """Open the Activity in a browser of the player's own. By default they authorise it."""

    async def enter(player, authorize=None, where=channel, window=None, **claimed):
        instance = discord.activities.join(where, player.user)
        authorize = authorize or (lambda _: discord.activities.authorize(player.user))
        window = window or (await new_table(PHONE)).page
        return await launch(window, discord.proxy.address, instance, authorize, **claimed)

    return enter


@pytest_asyncio.fixture(loop_scope="session")
async def hello(discord):
    """A socket that has said hello as the page would, with the server's first word in `welcome`."""
    async with Sockets() as sockets:

        async def hello(origin=f"https://{discord.bot.id}.discordsays.com", **claims):
            socket = await sockets.connect(discord.address, origin)
            await socket.send(type="hello", **claims)
            socket.welcome = await socket.next("welcome", "refused")
            if socket.welcome["type"] == "welcome":
                await socket.next("state")
            return socket

        yield hello


async def people(table):
    await table.page.locator("#people").click()
    return table.page.locator("dialog")


async def watch(table, name, position):
    await people(table)
    await table.press(f"Watch: {name}")
    await table.shows(position)


async def test_each_way_in_launches_it_and_a_link_remains(discord, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    for way in (ann.slash(channel, "web"), ann.click(board, "Table"), ann.slash(channel, "launch")):
        assert await way in discord.activities.instances
    more = await ann.click(board, "More…")
    links = [await ann.slash(channel, "web", action="link")]
    links.append(await ann.select(more, "The table in a browser"))
    links.append(await discord.add_player(uses_activities=False).slash(channel, "web"))
    assert all(each.ephemeral and discord.address in each.text for each in links)


async def test_the_morning_posts_buttons_open_the_daily_and_the_puzzle(
    discord, channel, ann, bob, enter
):
    await discord.add_player(manager=True).slash(channel, "server daily", channel=channel)
    (daily,) = await discord.until(lambda: channel.bot_messages)
    assert await ann.click(daily, "Play it at the table") in discord.activities.instances
    table = await enter(ann)
    await table.says("Daily", "#title")
    await ann.select(daily, "The puzzle at the table")
    await table.says("Puzzle", "#title")
    await table.says("Going back counts as another try")
    bob.user.uses_activities = False
    link = await bob.click(daily, "Play it at the table")
    assert (link.ephemeral, discord.address in link.text) == (True, True)
    assert (await stored_save(discord.database, bob.id)).origin.kind == "daily"


async def test_a_reviews_button_opens_the_analysis_once(channel, ann, enter):
    await ann.slash(channel, "new", game="halfcell", deal=1)
    await ann.slash(channel, "move", move="1 c1")
    await ann.slash(channel, "resign")
    await ann.click(await ann.slash(channel, "review"), "At the table")
    table = await enter(ann)
    analysis = table.page.locator('[data-screen="analysis"]')
    await expect(analysis).to_be_visible()
    await table.page.locator("#viewer-close").tap()
    await ann.slash(channel, "new", game="freecell", deal=2)
    await table.shows(deal(2))
    await expect(analysis).to_be_hidden()


async def test_it_is_the_players_game_and_shares_to_the_channel_that_discord_names(
    discord, channel, ann, enter
):
    elsewhere = discord.add_channel(channel.guild)
    await ann.slash(elsewhere, "new", deal=1)
    table = await enter(ann, channel_id=elsewhere.id)
    await table.shows(deal(1))
    await table.card("2H").tap()
    await table.saved()
    assert (await stored_save(discord.database, ann.id)).moves == 1
    await table.menu("Share")
    await table.press("Post in the channel")
    await table.says("Posted")
    assert [each.attachments[0].filename for each in channel.bot_messages] == ["board.png"]


async def test_the_plain_table_never_loads_the_sdk_and_cannot_be_framed(channel, ann, new_table):
    table, asked = await new_table(), []
    table.page.context.on("request", lambda request: asked.append(request.url))
    link = link_in((await ann.slash(channel, "web", action="link")).text)
    await table.open(link)
    await table.says("Available offline", "#offline")
    assert [each for each in asked if "/sdk/" in each or "/activity/" in each] == []
    headers = (await table.page.request.get(link)).headers
    assert headers["content-security-policy"].endswith("frame-ancestors 'none'")


async def test_a_forged_user_a_reused_code_and_another_instance_get_nothing(
    discord, channel, ann, bob, hello
):
    activities = discord.activities
    here = activities.join(channel, ann.user)
    there = activities.join(discord.add_channel(channel.guild), bob.user)
    code = activities.authorize(ann.user)
    welcome = (await hello(instance=here, code=code, player=str(bob.id), user=bob.id)).welcome
    assert welcome["player"] == str(ann.id)
    for claims, refusal in (
        ({"instance": here, "code": code}, "activity_refused"),
        ({"instance": here, "code": "made-up", "session": welcome["session"]}, "activity_refused"),
        ({"instance": here}, "signed_out"),
        (
            {"instance": here, "code": activities.authorize(ann.user), "origin": None},
            "activity_refused",
        ),
        ({"instance": there, "code": activities.authorize(ann.user)}, "activity_not_there"),
        ({"instance": "i-none", "code": activities.authorize(ann.user)}, "activity_not_there"),
        ({"instance": there, "session": welcome["session"]}, "activity_not_there"),
        ({"instance": "../../users/@me", "session": welcome["session"]}, "bad_message"),
    ):
        assert (await hello(**claims)).received == [{"type": "refused", "code": refusal}]
    assert (await hello(instance=here, session=welcome["session"])).welcome["session"] is None


@pytest.mark.parametrize(
    ("path", "fault", "said"),
    [
        (None, {}, "access_denied"),
        ("/oauth2/token", {"status": 400}, "did not confirm"),
        ("/oauth2/token", {"status": 429}, "slow down"),
        ("/oauth2/token", {"status": 503}, "cannot reach Discord"),
        ("activity-instances", {"status": 429}, "slow down"),
        ("/members/", {"status": 500}, "cannot reach Discord"),
    ],
)
async def test_each_failure_has_a_screen_and_a_way_on(
    discord, channel, ann, enter, path, fault, said
):
    await ann.slash(channel, "new", deal=1)
    answers = [] if path else [None]
    if path:
        discord.inject("*", f"{path}.*{channel.id}" if "instances" in path else path, **fault)
    table = await enter(
        ann, lambda _: answers.pop() if answers else discord.activities.authorize(ann.user)
    )
    await table.says(said, "dialog")
    await table.says("/web link", "dialog")
    await expect(table.page.locator("[data-card]:visible")).to_have_count(0)
    if fault.get("status") == 429:
        # The fake asks for a second's wait.
        await asyncio.sleep(1)
    await table.press("Try again")
    await table.shows(deal(1))
    await expect(table.page.locator("dialog")).to_be_hidden()


async def test_a_missing_redirect_shows_discords_reason(discord, ann, enter):
    discord.portal.redirects = ()
    await (await enter(ann)).says('invalid_request: Missing "redirect_uri"', "dialog")


async def test_a_sign_in_that_hangs_ends_with_a_way_on(discord, channel, ann, enter, new_table):
    await ann.slash(channel, "new", deal=1)
    window, asked = (await new_table(PHONE)).page, asyncio.Event()
    await window.clock.install()

    async def authorize(_):
        if not asked.is_set():
            asked.set()
            await window.wait_for_event("close", timeout=0)
        return discord.activities.authorize(ann.user)

    table = await enter(ann, authorize, window=window)
    await asked.wait()
    await window.clock.fast_forward(11_000)
    await table.says("not answered yet", "dialog")
    await table.says("/web link", "dialog")
    await table.press("Try again")
    await table.shows(deal(1))


async def test_a_local_file_can_frame_it_and_every_module_is_asked_for_at_once(
    discord, new_table, tmp_path
):
    (client := tmp_path / "client.html").write_text(
        f'<iframe src="{discord.address}?frame_id=f&instance_id=i&platform=mobile"></iframe>'
    )
    window, loaded = (await new_table(PHONE)).page, set()
    window.on("request", lambda request: loaded.add(request.url))
    await window.goto(client.as_uri())
    await expect(window.frame_locator("iframe").locator("dialog")).to_contain_text("Asking Discord")
    preloaded = await window.frames[1].eval_on_selector_all(
        "link[rel=modulepreload]", "links => links.map((link) => link.href)"
    )
    modules = {each for each in loaded if each.endswith("js")}
    assert modules == set(preloaded)
    assert sum("/sdk/" in each for each in modules) > 50


async def test_play_here_takes_the_game_back_from_a_second_launch(discord, channel, ann, enter):
    await ann.slash(channel, "new", deal=1)
    first = await enter(ann)
    await first.shows(deal(1))
    second = await enter(ann, window=await first.window.context.new_page())
    await second.saved()
    await discord.proxy.cut()
    await second.card("2H").tap()
    await second.says("wait", "#saving")
    await second.window.close()
    discord.proxy.mend()
    await first.press("Play here")
    await expect(first.page.locator("dialog")).to_be_hidden()
    await first.saved()
    assert (await stored_save(discord.database, ann.id)).moves == 1


async def test_a_player_sees_who_watches_and_stops_it_with_one_tap(channel, ann, bob, enter):
    await ann.slash(channel, "new", deal=1)
    await bob.slash(channel, "new", deal=2)
    anns, bobs = await enter(ann), await enter(bob)
    await anns.says("2", "#people")
    unwatched = await anns.place("1").bounding_box()
    await watch(bobs, "ann", deal(1))
    await anns.says("bob · Stop", "#watchers")
    assert await anns.place("1").bounding_box() == unwatched
    await bobs.page.locator("#own-game").click()
    await expect(anns.page.locator("#watchers")).to_be_hidden()
    await watch(bobs, "ann", deal(1))
    await anns.page.locator("#watchers").tap()
    await bobs.shows(deal(2))
    await expect(anns.page.locator("#watchers")).to_be_hidden()
    assert not (await ann.slash(channel, "board")).ephemeral


@pytest.mark.parametrize("loss", ["timed out", "hidden", "left the thread", "left the server"])
async def test_the_shared_board_is_only_for_those_who_may_speak_there(
    discord, channel, ann, bob, hello, loss
):
    place = channel
    if loss == "left the thread":
        place = discord.add_thread(channel, private=True)
        place.members |= {ann.id, bob.id}
        discord.unarchive(place)
    await ann.slash(place, "new", deal=2)
    await bob.slash(place, "together", deal=1)
    link = link_in((await ann.slash(place, "web", action="link")).text)
    socket = await hello(origin=None, link=link.partition("#")[2])
    assert (await socket.ask("together"))["ok"]
    shown = socket.front
    ann.user.timed_out = loss == "timed out"
    place.members.discard(ann.id)
    if loss == "hidden":
        channel.hidden_from.add(ann.id)
        discord.set_permissions(channel, channel.granted)
    if loss == "left the server":
        channel.guild.departed.add(ann.id)
    # For this long, the bot of these tests relies on what Discord last said.
    await asyncio.sleep(0.5)
    await socket.send(type="play", on=shown["address"], source="1", target="c1", count=1)
    assert "those who can post" in (await socket.next("answer"))["text"]
    assert not (await socket.ask("together"))["ok"]
    assert (await socket.ask("new 1"))["ok"]


async def test_a_servers_allowed_channels_hold(discord, channel, ann, enter):
    allowed = discord.add_channel(channel.guild)
    await discord.add_player(manager=True).slash(allowed, "server allow", channel=allowed)
    await (await enter(ann)).says("other channels", "dialog")
    await (await enter(ann, where=discord.add_thread(allowed))).saved()


async def test_another_account_in_the_same_browser_sees_its_own_game(channel, ann, bob, enter):
    await ann.slash(channel, "new", deal=1)
    await bob.slash(channel, "new", deal=2)
    first = await enter(ann)
    await first.shows(deal(1))
    second = await enter(bob, window=await first.window.context.new_page())
    await second.shows(deal(2))
    await bob.slash(channel, "web", action="signout")
    await second.says("signed out", "dialog")
    await second.press("Try again")
    await second.saved()


async def test_people_see_each_other_and_watch_only_what_is_not_private(
    discord, channel, ann, bob, enter
):
    await ann.slash(channel, "new", deal=1)
    await bob.slash(channel, "new", deal=2)
    anns, bobs = await enter(ann), await enter(bob)
    await anns.says("2", "#people")
    await watch(anns, "bob", deal(2))
    await anns.press("My own game", "nav")
    await anns.shows(deal(1))
    await watch(anns, "bob", deal(2))
    await ann.slash(channel, "web")
    await anns.shows(deal(1))
    await watch(anns, "bob", deal(2))
    await anns.card("AS").tap()
    await anns.says("only watching")
    await bobs.card("AS").tap()
    await bobs.saved()
    await anns.shows((await stored_save(discord.database, bob.id)).position)
    await bob.slash(channel, "daily")
    await anns.shows(deal(1))
    await anns.says("game is private now")
    await expect((await people(anns)).get_by_role("button", name="Private: bob")).to_be_disabled()
    await bob.slash(channel, "new", deal=3)
    await anns.press("Watch: bob")
    await anns.shows(deal(3))
    discord.activities.leave(discord.activities.join(channel, bob.user), bob.user)
    await bobs.window.close()
    await anns.says("1", "#people")
    await anns.says("has left")
    assert (await stored_save(discord.database, ann.id)).moves == 0


async def test_watching_outlasts_a_lost_connection_and_can_be_left_without_one(
    discord, channel, ann, bob, enter
):
    await ann.slash(channel, "new", deal=1)
    await bob.slash(channel, "new", deal=2)
    anns, bobs = await enter(ann), await enter(bob)
    await watch(anns, "bob", deal(2))
    await discord.proxy.cut()
    await bobs.card("AS").tap()
    await bobs.says("Move 1", "#progress")
    discord.proxy.mend()
    await bobs.saved()
    await anns.shows((await stored_save(discord.database, bob.id)).position)
    await discord.proxy.cut()
    await expect(anns.page.locator("#saving")).to_have_attribute("data-state", "offline")
    await anns.press("My own game", "nav")
    await anns.shows(deal(1))
    await anns.card("2H").tap()
    await anns.says("Move 1", "#progress")
    discord.proxy.mend()
    await anns.saved()
    assert (await stored_save(discord.database, ann.id)).moves == 1


async def test_an_onlooker_is_invited_only_while_a_race_is_open_and_sees_it_run(
    discord, channel, ann, bob, enter
):
    await ann.slash(channel, "new", deal=1)
    table, cat = await enter(ann), discord.add_player("cat")
    await table.shows(deal(1))
    lobby = await bob.slash(channel, "race")
    await table.says("race is open")
    await bob.click(lobby, "Leave")
    await expect(table.page.locator("#message")).to_be_empty()
    lobby = await bob.slash(channel, "race")
    await table.says("race is open")
    await table.card("2H").tap()
    await table.says("🏁", "#people")
    await cat.slash(channel, "race")
    await bob.say(channel, "race start")
    await expect(await people(table)).to_contain_text("/52")
    await table.press("Close")
    await bob.slash(channel, "together")
    await table.press("Shared board", "#message")
    await table.says("Together", "#title")


async def test_a_socket_cannot_watch_a_private_game_a_stranger_or_once_it_has_left(
    discord, channel, ann, bob, hello
):
    activities, cat = discord.activities, discord.add_player("cat")
    sockets = []
    for player, where in (
        (ann, channel),
        (bob, channel),
        (cat, discord.add_channel(channel.guild)),
    ):
        await player.slash(where, "new", deal=1)
        instance = activities.join(where, player.user)
        sockets.append(await hello(instance=instance, code=activities.authorize(player.user)))

    async def watches(player):
        await sockets[0].send(type="show", board=f"watched{player.id}|0")
        return (await sockets[0].next("answer"))["ok"]

    assert [await watches(bob), await watches(cat)] == [True, False]
    for setting, hiding, usual in (("private", "on", "off"), ("leaderboard", "off", "on")):
        await bob.slash(channel, "settings", **{setting: hiding})
        assert not await watches(bob)
        await bob.slash(channel, "settings", **{setting: usual})
    assert await watches(bob)
    activities.leave(activities.join(channel, ann.user), ann.user)
    while (await sockets[0].next("state"))["state"]["front"]:
        pass
    assert not await watches(bob)


async def test_people_race_and_play_the_shared_board_without_leaving(
    discord, channel, ann, bob, enter
):
    for player in (ann, bob):
        await player.slash(player.dm, "new", deal=1)
    anns, bobs = await enter(ann), await enter(bob)
    await people(anns)
    await anns.press("Open a race")
    await bobs.press("Join", "#message")
    await anns.press("Start", "dialog")
    for table in (anns, bobs):
        await table.says("Race", "#title")
    assert await anns.piles() == await bobs.piles()
    await discord.until(lambda: any("race: go!" in each.text for each in channel.bot_messages))
    for table in (anns, bobs):
        await people(table)
        await table.press("Shared board")
        await table.says("Together", "#title")
    await anns.card((await anns.piles())["1"][-1]).tap()
    await bobs.says("ann moved", "#standing")
    await discord.until(lambda: any("**ann** moved" in each.text for each in channel.bot_messages))


async def test_in_a_chat_without_the_bot_it_is_still_the_players_game(discord, ann, enter):
    await ann.slash(ann.dm, "new", deal=1)
    for where in (
        discord.add_private_chat(ann.user),
        discord.add_channel(discord.add_guild(has_bot=False)),
    ):
        table = await enter(ann, where=where)
        await table.shows(deal(1))
        await table.menu("Share")
        await table.says("need a server", "dialog")
        await table.press("Close")
        await expect(await people(table)).to_contain_text("need a server")


async def test_it_keeps_out_of_the_safe_areas_and_is_legible_as_a_tile(channel, ann, enter):
    await ann.slash(channel, "new", deal=1)
    table = await enter(ann)
    await table.shows(deal(1))
    insets = """(pixels) => ["top", "right", "bottom", "left"].forEach((side) => document
        .documentElement.style.setProperty(`--discord-safe-area-inset-${side}`, `${pixels}px`))"""
    clearance = """(these) => Math.min(...[...document.querySelectorAll(these)].flatMap(each => {
        const { top, right, bottom, left } = each.getBoundingClientRect();
        return [top, innerWidth - right, innerHeight - bottom, left];
    }))"""
    await table.page.evaluate(insets, 30)
    await people(table)
    everything = "#title, #people, nav button:not(#own-game), [data-card], dialog button"
    await table.until(f"({clearance})('{everything}') >= 30")
    await table.press("Close")
    await table.page.evaluate(insets, 0)
    await table.window.set_viewport_size({"width": 320, "height": 180})
    await expect(table.page.locator("nav")).to_be_hidden()
    await table.until(f"({clearance})('[data-card], [data-place]') >= 0")
    sizes = await table.page.locator(".index").evaluate_all(
        "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 11


async def test_without_the_setting_a_launch_points_to_the_link(host, new_table):
    async with proxying(host.address, 1) as proxy:
        table = await launch((await new_table(PHONE)).page, proxy.address, "i-1", lambda _: None)
        await table.says("/web in the chat", "body")


async def test_doctor_names_what_the_activity_lacks(saves, tmp_path):
    async with Loopback(portal=Portal(redirects=())) as discord:
        sdk = {"FREECELL_ACTIVITY_SDK": str(tmp_path)}
        asked = BotProcess(discord, saves, DISCORD_CLIENT_SECRET="x", **sdk)
        assert await asked.run("doctor") == 1
        discord.enable_activities()
        discord.portal = Portal()
        (tmp_path / "output").mkdir()
        (tmp_path / "output/index.mjs").touch()
        unasked = BotProcess(
            discord, saves, FREECELL_WEB_URL=f"http://127.0.0.1:{free_port()}", **sdk
        )
        assert await unasked.run("doctor") == 0
    lacks = "Activities are off", "npm ci --omit=dev", "FREECELL_WEB_URL is not set"
    for lack in (*lacks, "no redirect address", "refused DISCORD_CLIENT_SECRET"):
        assert [lack in each.output for each in (asked, unasked)] == [True, False]
    assert ["SECRET is not set" in each.output for each in (asked, unasked)] == [False, True]
