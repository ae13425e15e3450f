"""The real entry point, against a Discord that misbehaves."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.chat.incoming.intake import MOST_IN_HAND
from tests.lines import SLASH_NAMES
from tests.loopback import Permission, Rate
from tests.process.conftest import moves_shown, only_board

pytestmark = pytest.mark.asyncio(loop_scope="module")

SIX_OF_SPADES = "6♠\ufe0e›c1"
SHUFFLE = ["m c1 c2", "m c2 c1"]


async def moves_saved(player, channel):
    return moves_shown(await player.slash(channel, "board"))


async def test_the_invite_link_is_printed(discord):
    output = discord.bot_process.output
    assert f"client_id={discord.bot.id}&scope=bot+applications.commands&permissions=" in output


@pytest.mark.parametrize("locale", ["en-US", "es-ES", "de"])
async def test_every_command_stays_within_discords_sizes(discord, channel, locale):
    player = discord.add_player("@everyone **x** " + "_" * 16, locale=locale, manager=True)
    for text_mode in ("off", "on"):
        await player.slash(channel, "settings", text_mode=text_mode)
        for name in SLASH_NAMES:
            channel = discord.add_channel(channel.guild)
            await player.slash(channel, "new", deal=1)
            await player.slash(channel, "move", move="3 c1")
            answer = await player.say(channel, f"!{name}")
            assert answer.allowed_mentions["parse"] == []
            assert "@everyone" not in answer.text
            assert "**x**" not in answer.text
    assert len(await player.autocomplete(channel, "move", move="")) <= 25
    assert not discord.violations


async def test_repeated_events_and_a_dropped_gateway_apply_each_move_once(discord, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    tap = ann.click(board, SIX_OF_SPADES)
    tap.repeat()
    await tap
    typed = ann.say(channel, "m 3 c")
    await typed
    resumes = discord.gateway.counts["resume"]
    discord.gateway.drop()
    typed.repeat()
    assert moves_shown(await ann.say(channel, "m 4 c")) == 3
    assert discord.gateway.counts["resume"] == resumes + 1
    assert not discord.violations


async def test_a_burst_of_taps_on_one_board_counts_once(discord, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    answers = await asyncio.gather(*(ann.click(board, SIX_OF_SPADES).answer() for _ in range(100)))
    assert {moves_shown(answer) for answer in answers if answer.attachments} == {1}
    assert all("still waiting" in answer.text for answer in answers if not answer.attachments)
    assert not discord.violations


async def test_a_fast_typist_has_every_move_applied_and_gets_the_newest_board(
    discord, channel, ann
):
    await ann.slash(channel, "new", deal=1)
    discord.limits.channel_rate = Rate(2, 0.5)
    for text in ["m 3 c1", *SHUFFLE * 25, "m 1 2", *SHUFFLE * 25]:
        ann.say(channel, text)
    await only_board(discord, channel, 101)
    assert channel.messages[-1].attachments
    assert any("goes on a red 7" in each.text for each in channel.bot_messages)
    assert sum(line == f"POST /channels/{channel.id}/messages" for line in discord.requests) < 50


REST_FAULTS = {
    "429": {"status": 429},
    "500": {"status": 500},
    "503": {"status": 503},
    "cut off": {"cut": True},
    "answer lost": {"cut": True, "applied": True},
    "500 after taking effect": {"status": 500, "applied": True},
}


@pytest.mark.parametrize("fault", REST_FAULTS.values(), ids=REST_FAULTS)
async def test_a_failing_request_loses_and_doubles_nothing(discord, channel, ann, fault):
    board = await ann.slash(channel, "new", deal=1)
    discord.inject("POST", "/callback", **fault)
    ann.click(board, SIX_OF_SPADES)
    await only_board(discord, channel, 1)
    discord.inject("POST", f"/channels/{channel.id}/messages", **fault)
    ann.say(channel, "m 3 c")
    await only_board(discord, channel, 2)
    assert await moves_saved(ann, channel) == 2


async def test_requests_that_are_never_answered(discord, channel, ann):
    bob = discord.add_player("bob")
    other = discord.add_channel(channel.guild)
    board = await ann.slash(channel, "new", deal=1)
    await bob.slash(other, "new", deal=1)
    discord.inject("POST", "/callback", hang=True)
    discord.inject("POST", f"/channels/{other.id}/messages", hang=True)
    ann.click(board, SIX_OF_SPADES)
    for text in ("m 3 c", "m 4 c"):
        bob.say(other, text)
    await only_board(discord, channel, 1)
    await only_board(discord, other, 2)


async def test_a_dead_token_still_gets_the_board_to_the_channel(discord, channel, ann):
    await ann.slash(channel, "new", deal=1)
    discord.inject("POST", "/callback", hook=lambda _: discord.interactions.expire_tokens())
    ann.slash(channel, "move", move="3 c1")
    await only_board(discord, channel, 1)


async def test_a_deleted_board_is_replaced(discord, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    discord.delete_message(board)
    tap = ann.click(board, SIX_OF_SPADES)
    await only_board(discord, channel, 1)
    assert tap.interaction.acknowledged_after is not None
    discord.delete_message(channel.bot_messages[0])
    assert moves_shown(await ann.say(channel, "m 3 c")) == 2


@pytest.mark.parametrize("trouble", ["deleted", "locked", "muted"])
async def test_a_move_whose_channel_closes_is_answered_by_dm(discord, channel, ann, trouble):
    thread = discord.add_thread(channel)
    await ann.slash(thread, "new", deal=1)
    close = {
        "deleted": lambda _: discord.delete_channel(thread),
        "locked": lambda _: discord.archive(thread, locked=True),
        "muted": lambda _: discord.set_permissions(channel, Permission.VIEW),
    }
    discord.inject("POST", f"/channels/{thread.id}/messages", hook=close[trouble])
    ann.say(thread, "m 3 c1")
    await only_board(discord, ann.dm, 1)
    assert moves_shown(await ann.say(ann.dm, "m 4 c")) == 2


async def test_without_attach_files_only_a_typed_move_gets_its_board_as_text(discord, channel, ann):
    discord.set_permissions(channel, Permission.VIEW | Permission.SEND)
    board = await ann.slash(channel, "new", deal=1)
    assert moves_shown(await ann.click(board, SIX_OF_SPADES)) == 1
    assert "c2 2 of hearts" in (await ann.say(channel, "m 3 c")).text
    assert "may not start" in (await ann.slash(channel, "thread")).text
    # The bot may still be tidying up after an earlier test, in that test's channel.
    assert [each for each in discord.refused if not each.request.startswith("DELETE")] == []


async def test_a_permission_lost_unannounced_falls_back_to_text(discord, channel, ann):
    await ann.slash(channel, "new", deal=1)
    discord.set_permissions(channel, Permission.INVITED & ~Permission.ATTACH, announce=False)
    assert "c1 2 of hearts" in (await ann.say(channel, "m 3 c")).text


async def test_where_the_bot_may_not_send_typed_moves_are_not_made(discord, channel, ann):
    await ann.slash(channel, "new", deal=1)
    discord.set_permissions(channel, Permission.INVITED & ~Permission.SEND)
    ann.say(channel, "m 3 c1")
    assert await moves_saved(ann, channel) == 0
    assert not discord.refused


async def test_a_user_install_plays_where_the_bot_is_not(discord, ann):
    abroad = discord.add_channel(discord.add_guild(has_bot=False))
    for channel in (abroad, discord.add_private_chat(ann.user)):
        board = await ann.slash(channel, "new", deal=1)
        board = await ann.click(board, SIX_OF_SPADES)
        await ann.submit(channel, await ann.click(board, "Type moves…"), "3 c", message=board)
        await ann.slash(channel, "move", move="4 c")
        await only_board(discord, channel, 3)
        assert "only in a server" in (await ann.slash(channel, "race")).text
    assert not discord.refused


async def test_a_locked_database_refuses_the_move_in_time_and_in_private(discord, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    with closing(sqlite3.connect(discord.saves, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        slash = ann.slash(channel, "move", move="3 c1")
        await slash
        refusals = [await slash, await ann.click(board, SIX_OF_SPADES)]
    assert [("was not made" in each.text, each.ephemeral) for each in refusals] == [
        (True, True)
    ] * 2
    assert moves_shown(await ann.click(board, SIX_OF_SPADES)) == 1
    assert not discord.violations


async def test_past_its_capacity_the_bot_refuses_and_does_not_queue(discord, channel):
    release = asyncio.Event()
    crowd = [discord.add_player().slash(channel, "help") for _ in range(MOST_IN_HAND + 1)]
    all_but_last = f"^/interactions/(?!{crowd[-1].interaction.id}/)"
    discord.inject("POST", all_but_last, hook=lambda _: release.wait(), times=None)
    assert "too busy" in (await crowd[-1]).text
    release.set()
    await crowd[0]


async def test_chat_text_stays_out_of_the_log(discord, channel, ann):
    ann.say(channel, "my confidential remark")
    discord.inject("POST", f"/channels/{channel.id}/messages", status=400, code=50035)
    ann.say(channel, "!m confidential")
    await discord.until(lambda: ann.dm.bot_messages)
    assert "HTTP 400, code 50035" in discord.bot_process.output
    assert "confidential" not in discord.bot_process.output
    assert "token-" not in discord.bot_process.output


async def test_a_late_reply_does_not_replace_a_newer_board(discord, channel, ann):
    await ann.slash(channel, "new", deal=1)
    overtaken = asyncio.Event()
    held = discord.inject("POST", "/callback", hook=lambda _: overtaken.wait())
    late = ann.slash(channel, "move", move="3 c")
    await discord.until(lambda: held.hits)
    await ann.slash(channel, "move", move="4 c")
    await only_board(discord, channel, 2)
    overtaken.set()
    await late
    await only_board(discord, channel, 2)


async def test_in_a_channel_the_bot_cannot_see_slash_commands_leave_one_board(
    discord, channel, ann
):
    discord.set_permissions(channel, Permission.ATTACH)
    await ann.slash(channel, "new", deal=1)
    await ann.slash(channel, "move", move="3 c")
    await only_board(discord, channel, 1)
    assert not discord.refused


async def test_where_uploads_are_limited_boards_are_text(discord, channel, ann):
    channel.guild.uploads_limited = True
    board = await ann.slash(channel, "new", deal=1)
    assert "c1 6 of spades" in (await ann.click(board, SIX_OF_SPADES)).text
    assert "c2 2 of hearts" in (await ann.say(channel, "m 3 c")).text
    assert not discord.violations


async def test_a_private_thread_works_by_taps_until_the_bot_is_added(discord, channel, ann):
    thread = discord.add_thread(channel, private=True)
    assert "`/move 3 c1`" in (await ann.slash(thread, "new", deal=1)).text
    await ann.slash(thread, "move", move="3 c1")
    await only_board(discord, thread, 1)
    assert "Mention me" in (await ann.slash(thread, "race")).text
    await ann.say(thread, f"<@{discord.bot.id}> board")
    assert "race" in (await ann.slash(thread, "race")).buttons[0].custom_id
    assert not discord.violations


async def test_an_archived_thread_can_be_named_to_server_commands(discord, channel):
    manager, thread = discord.add_player("mod", manager=True), discord.add_thread(channel)
    discord.archive(thread)
    for command in ("server allow", "server daily"):
        assert f"<#{thread.id}>" in (await manager.slash(channel, command, channel=thread)).text
        discord.archive(thread)
    panel = await manager.say(channel, f"!server allow <#{channel.id}> <#{thread.id}>")
    assert "This server" in panel.text
    assert "⚠️" not in panel.text
