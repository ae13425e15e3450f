import asyncio
import io

import aiohttp
import discord
import pytest

from tests.loopback import Permission, Rate


def file(data=b"picture", alt="A board"):
    return discord.File(io.BytesIO(data), "board.png", description=alt)


def view(*custom_ids):
    made = discord.ui.View()
    for custom_id in custom_ids:
        made.add_item(discord.ui.Button(label="Tap", custom_id=custom_id))
    made.stop()
    return made


async def code_of(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.code


async def test_a_messages_life(server, client, channel, ann):
    exchange = ann.say(channel, "import", {"deal.txt": b"#617"})
    heard = await client.hear()
    assert await heard.attachments[0].read() == b"#617"
    sent = await heard.reply("Dealt", file=file(b"\r\n--\r\n"), view=view("tap"))
    answer = await exchange
    assert (answer.text, answer.buttons[0].custom_id) == ("Dealt", "tap")
    assert answer.attachments[0][1:] == ("board.png", b"\r\n--\r\n", "A board")
    await sent.edit(attachments=[file(b"next")])
    await sent.edit(content="Moved")
    (edited,) = channel.bot_messages
    assert (edited.text, [each.data for each in edited.attachments]) == ("Moved", [b"next"])
    await sent.delete()
    assert not server.refused
    assert await code_of(sent.edit(content="Gone")) == 10008
    server.delete_channel(channel)
    assert await code_of(heard.channel.send("Gone")) == 10003
    assert (len(server.refused), len(server.violations)) == (2, 0)


async def test_sizes(server, place):
    server.file_limit, server.limits.channel_rate = 100, None
    await place.send("x" * 2000, file=file(bytes(100), "x" * 1024), view=view("x" * 100))
    too_much = [
        ({"content": "x" * 2001}, 50035),
        ({"file": file(alt="x" * 1025)}, 50035),
        ({"view": view("x" * 101)}, 50035),
        ({"view": view("same", "same")}, 50035),
        ({"file": file(bytes(101))}, 40005),
        ({}, 50006),
    ]
    for fields, code in too_much:
        assert await code_of(place.send(**fields)) == code
    assert len(server.violations) == len(too_much)


@pytest.mark.parametrize(
    ("permission", "name", "code"),
    [
        (Permission.VIEW, "view_channel", 50001),
        (Permission.SEND, "send_messages", 50013),
        (Permission.ATTACH, "attach_files", 50013),
        (Permission.HISTORY, "read_message_history", 160002),
    ],
)
async def test_permissions(server, client, channel, ann, board, permission, name, code):
    server.set_permissions(channel, Permission.INVITED & ~permission)
    ann.click(board, "Tap")
    tap = await client.hear()
    assert not getattr(tap.app_permissions, name)
    assert not getattr(tap.channel.permissions_for(tap.guild.me), name)
    assert await code_of(tap.message.reply(file=file())) == code


async def test_threads_and_dms(server, client, channel, place, ann):
    server.set_permissions(channel, Permission.INVITED & ~Permission.CREATE_THREADS)
    assert await code_of(place.create_thread(name="game")) == 50013
    server.set_permissions(channel, Permission.INVITED)
    thread = await (await place.send("here")).create_thread(name="game")
    sent = await thread.send("board")
    server.archive(server.channels[thread.id], locked=True)
    assert [await code_of(sent.edit(content="x")), await code_of(thread.send("x"))] == [
        50083,
        160005,
    ]
    user = await client.fetch_user(ann.id)
    await user.send("hello")
    assert [each.text for each in ann.dm.messages] == ["hello"]
    ann.user.accepts_dms = False
    assert await code_of(user.send("hello")) == 50007


async def test_a_retry_after_a_lost_answer_makes_one_message(server, channel, place):
    server.inject("POST", "/messages$", status=429, applied=True)
    await place.send("once")
    assert list(server.requests).count(f"POST /channels/{channel.id}/messages") == 2
    assert len(channel.messages) == 1


async def test_faults(server, channel, place):
    arrived = []
    server.inject("POST", "/messages$", status=403, code=50013, hook=arrived.append)
    assert await code_of(place.send("x")) == 50013
    assert arrived == [f"POST /channels/{channel.id}/messages"]
    server.inject("POST", "/messages$", cut=True)
    with pytest.raises(aiohttp.ServerDisconnectedError):
        await place.send("x")
    hang = server.inject("*", "/messages$", hang=True)
    waiting = asyncio.create_task(place.send("x"))
    await server.until(lambda: hang.hits)
    assert not waiting.done()
    waiting.cancel()
    assert not channel.messages
    assert not server.refused


@pytest.mark.parametrize("scope", ["channel_rate", "global_rate"])
async def test_rate_limits(server, channel, scope):
    setattr(server.limits, scope, Rate(2, 600))
    url = f"{server.environment['FREECELL_API_URL']}/channels/{channel.id}/messages"
    headers = {"Authorization": f"Bot {server.token}", "User-Agent": "DiscordBot (tests, 1)"}
    async with aiohttp.ClientSession(headers=headers) as session:
        answers = [await session.post(url, json={"content": "x"}) for _ in range(3)]
        assert [answer.status for answer in answers] == [200, 200, 429]
        assert (await answers[2].json())["global"] == (scope == "global_rate")


async def test_discord_py_waits_out_a_rate_limit(server, channel, place):
    server.limits.channel_rate, server.limits.global_rate = Rate(2, 0.05), Rate(3, 0.1)
    for number in range(6):
        await place.send(str(number))
    assert [each.text for each in channel.messages] == list("012345")


async def test_an_interaction_is_acknowledged_once_and_in_time(server, client, ann, board):
    exchange = ann.click(board, "Tap")
    exchange.repeat()
    tap, again = await client.hear(), await client.hear()
    await tap.response.defer()
    assert await code_of(again.response.defer()) == 40060
    await tap.edit_original_response(content="moved")
    assert (await exchange)[:4] == (*board[:3], "moved")
    server.interactions.expire_tokens()
    assert await code_of(tap.followup.send("late")) == 50027
    server.interactions.deadline = 0
    ann.click(board, "Tap")
    stale = await client.hear()
    assert stale.message.content == "board"
    assert await code_of(stale.response.defer()) == 10062
    assert [each.code for each in server.violations] == [40060, 10062, 10062]


async def test_deferring_fixes_who_sees_the_reply(client, channel, ann, board):
    exchange = ann.click(board, "Tap")
    tap = await client.hear()
    await tap.response.defer(thinking=True, ephemeral=True)
    await tap.followup.send("first")
    await tap.followup.send("second")
    assert [(await exchange).ephemeral, (await exchange).ephemeral] == [True, False]
    await tap.delete_original_response()
    assert [each.text for each in channel.messages] == ["board", "second"]


async def test_a_modal(client, channel, ann, board):
    exchange = ann.click(board, "Tap")
    modal = discord.ui.Modal(title="Move", custom_id="move")
    modal.add_item(discord.ui.Label(text="Move", component=discord.ui.TextInput()))
    await (await client.hear()).response.send_modal(modal)
    exchange = ann.submit(channel, await exchange, "3 c1", message=board)
    submitted = await client.hear()
    await submitted.response.edit_message(content=modal.children[0].component.value)
    assert (await exchange).text == "3 c1"


async def test_slash_commands_of_a_user_install(server, client, ann):
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Import a game")
    @discord.app_commands.allowed_installs(guilds=True, users=True)
    async def load(interaction: discord.Interaction, name: str, saved: discord.Attachment):
        await interaction.response.send_message(f"{name} {(await saved.read()).decode()}")

    @load.autocomplete("name")
    async def names(interaction: discord.Interaction, typed: str):
        return [discord.app_commands.Choice(name=typed, value=typed)] * int(typed)

    await tree.sync()
    guild_channel = server.add_channel(server.add_guild(has_bot=False))
    for place in (guild_channel, server.add_private_chat(ann.user)):
        assert (await ann.slash(place, "load", name="a", saved=("a.txt", b"617"))).text == "a 617"
        used = await client.hear()
        assert not used.is_guild_integration()
        assert await code_of(used.channel.send("x")) == 50001
    for _ in range(5):
        await used.followup.send("more")
    assert await code_of(used.followup.send("more")) == 40094
    assert len(await ann.autocomplete(ann.dm, "load", name="25")) == 25
    ann.autocomplete(ann.dm, "load", name="26")
    await server.until(lambda: "choices" in server.violations[-1].detail)
