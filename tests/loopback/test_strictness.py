"""The parts of Discord's documentation that a kinder simulation would let a bot ignore."""

import asyncio

import aiohttp
import discord
import pytest
from discord import ui

from tests.loopback import Portal, Rate
from tests.loopback.test_rest import code_of, file, view


@pytest.fixture
async def call(server):
    """A request that no library retries or checks: its status, headers and body."""
    headers = {"Authorization": f"Bot {server.token}", "User-Agent": "DiscordBot (tests, 1)"}
    async with aiohttp.ClientSession(headers=headers) as session:

        async def call(method, path, body=None):
            url = server.environment["FREECELL_API_URL"] + path
            async with session.request(method, url, json=body) as answer:
                is_json = answer.content_type == "application/json"
                return (
                    answer.status,
                    answer.headers,
                    await (answer.json if is_json else answer.text)(),
                )

        yield call


async def test_the_rate_limits_are_on_by_default(server, channel, call):
    path = f"/channels/{channel.id}/messages"
    answers = [await call("POST", path, {"content": "x"}) for _ in range(6)]
    assert [status for status, *_ in answers] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, headers, _ in answers] == list("432100")
    assert server.limits.global_rate == Rate(50, 1)


async def test_too_many_invalid_requests_bring_cloudflares_block(server, ann, call):
    server.limits.invalid_rate, ann.user.accepts_dms = Rate(2, 600), False
    for _ in range(2):
        assert (await call("POST", f"/channels/{ann.dm.id}/messages", {"content": "x"}))[0] == 403
    status, headers, page = await call("POST", "/interactions/1/token/callback")
    assert (status, headers["Retry-After"], "Via" in headers) == (429, "3600", False)
    assert "1015" in page


async def test_edits_to_old_messages_run_out(server, channel, call):
    path = f"/channels/{channel.id}/messages"
    *_, sent = await call("POST", path, {"content": "x"})
    server.age_messages(channel)
    answers = [await call("PATCH", f"{path}/{sent['id']}", {"content": "y"}) for _ in range(4)]
    assert [(status, body.get("code")) for status, _, body in answers[2:]] == [
        (200, None),
        (429, 30046),
    ]


async def test_a_nonce_expires(server, channel, place):
    for _ in range(2):
        await place.send("x", nonce="same")
    assert len(channel.messages) == 1
    server.expire_nonces()
    await place.send("x", nonce="same")
    assert len(channel.messages) == 2


async def test_a_forum_holds_only_threads(server, client, channel, ann):
    forum = server.add_channel(channel.guild, forum=True)
    assert await code_of(client.get_partial_messageable(forum.id).send("x")) == 50008
    post = server.add_thread(forum)
    server.archive(post)
    ann.say(post, "hello")
    thread = (await client.hear()).channel
    assert isinstance(thread.parent, discord.ForumChannel)
    await thread.add_user(discord.Object(ann.id))
    assert post.members == {ann.id}


async def test_a_token_reaches_only_its_own_messages(client, ann, board):
    ann.click(board, "Tap")
    tap = await client.hear()
    await tap.response.send_message("own")
    assert await code_of(tap.followup.delete_message(board.id)) == 10008
    await (await tap.followup.send("also its own", wait=True)).delete()


async def test_a_server_can_force_a_user_installs_replies_to_be_ephemeral(server, client, ann):
    server.commands["new"] = {"id": "1", "type": 1, "integration_types": [1]}
    abroad = server.add_channel(server.add_guild(has_bot=False, external_apps=False))
    exchange = ann.slash(abroad, "new")
    await (await client.hear()).response.send_message("public", view=view("tap"))
    assert (await exchange).ephemeral


async def test_commands_must_fit_the_application(server, connect, call):
    server.portal = Portal.new()
    server.enable_activities()
    info = (await connect()).application
    assert info.user_integration_config is None
    assert "bot" not in info.guild_integration_config.oauth2_install_params.scopes
    path, new = f"/applications/{server.bot.id}/commands", {"name": "new", "description": "Deal"}
    *_, (launch,) = await call("GET", path)
    assert (await call("PUT", path, [new]))[2]["code"] == 50240
    assert (await call("PUT", path, [launch, new | {"integration_types": [1]}]))[2]["code"] == 50035
    assert (await call("PUT", path, [launch, new]))[0] == 200
    assert server.commands["launch"]["id"] == launch["id"]


async def test_members_outages_and_removal(server, client, channel, ann):
    guild = client.get_guild(channel.guild.id)
    assert (await guild.fetch_member(ann.id)).name == "ann"
    channel.guild.departed.add(ann.id)
    assert await code_of(guild.fetch_member(ann.id)) == 10007
    server.set_available(channel.guild, False)
    await server.until(lambda: guild.unavailable)
    server.set_available(channel.guild, True)
    removed = asyncio.ensure_future(client.wait_for("guild_remove", timeout=20))
    server.remove_guild(channel.guild)
    assert (await removed).id == guild.id


async def test_only_allowed_mentions_in_new_messages_ping(server, channel, place, ann):
    bob = server.add_player("bob")
    text = f"<@{ann.id}> <@{bob.id}> @everyone"
    only_ann = discord.AllowedMentions(everyone=False, users=[discord.Object(ann.id)])
    await place.send(text)
    await place.send(text, allowed_mentions=only_ann)
    quiet = await place.send(text, allowed_mentions=discord.AllowedMentions.none())
    await quiet.edit(content=text, allowed_mentions=only_ann)
    pinged = [each.pinged for each in channel.messages]
    assert pinged == [{ann.id, bob.id, "everyone"}, {ann.id}, set()]
    assert len(server.pings) == 4


def layout(*items):
    made = ui.LayoutView()
    for item in items:
        made.add_item(item)
    made.stop()
    return made


async def test_components_v2_and_selects(server, client, channel, place, ann):
    server.limits.channel_rate = None
    picture = ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png", description="Alt"))
    menu = ui.Select(custom_id="menu", options=[discord.SelectOption(label="Six", value="6s")])
    rows = ui.ActionRow(menu), ui.ActionRow(ui.Button(label="Tap", custom_id="tap"))
    sent = await place.send(view=layout(ui.TextDisplay("Dealt"), picture, *rows), file=file())
    (board,) = channel.messages
    assert (board.text, board.buttons[0].label, board.attachments[0].alt) == ("Dealt", "Tap", "Alt")
    ann.select(board, "Six")
    assert (await client.hear()).data["values"] == ["6s"]
    twice = [discord.SelectOption(label="Six")] * 2
    refused = [
        lambda: sent.edit(content="back", view=view("tap")),
        lambda: place.send(view=layout(picture)),
        lambda: place.send(view=layout(ui.TextDisplay("x" * 4000), ui.TextDisplay("x"))),
        lambda: place.send(view=layout(ui.ActionRow(ui.Select(options=twice)))),
    ]
    assert [await code_of(request()) for request in refused] == [50035] * len(refused)
    await place.send(view=layout(ui.TextDisplay("No gallery")), file=file())
    assert not channel.messages[-1].attachments


async def test_components_v2_are_at_most_forty(channel, call):
    for count, status in ((40, 200), (41, 400)):
        body = {"flags": 32768, "components": [{"type": 10, "content": "x"}] * count}
        assert (await call("POST", f"/channels/{channel.id}/messages", body))[0] == status
