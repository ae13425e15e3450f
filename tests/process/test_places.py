"""The real entry point, among players and channels that differ from the usual."""

import asyncio
from datetime import UTC, datetime

import pytest

from tests.loopback import Loopback, Permission
from tests.loopback.process import BotProcess
from tests.process.conftest import moves_shown, only_board

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_player_with_closed_dms_opens_a_private_board(discord, channel):
    ann = discord.add_player("ann", accepts_dms=False)
    await ann.slash(channel, "settings", private="on")
    line = await ann.say(channel, "!new 1")
    assert not line.attachments
    board = await ann.click(line, "Open privately")
    assert (board.ephemeral, moves_shown(board)) == (True, 0)
    assert [each.code for each in discord.refused] == [50007]


async def test_a_thread_needs_the_permission_of_both_bot_and_player(discord, channel, ann):
    bob = discord.add_player("bob", starts_threads=False)
    no_threads = discord.add_channel(channel.guild, Permission.INVITED & ~Permission.CREATE_THREADS)
    for player, place in ((bob, channel), (ann, no_threads)):
        await player.slash(place, "new", deal=1)
        assert "may not start" in (await player.slash(place, "thread")).text
        assert "may not start" in (await player.say(place, "!thread")).text
    assert channel.guild.channels == [channel, no_threads]
    await ann.say(channel, "!thread")
    thread = channel.guild.channels[-1]
    assert (thread.parent, thread.members) == (channel, {ann.id})
    await only_board(discord, thread, 0)
    assert not discord.refused


async def test_only_a_manager_changes_a_servers_settings(discord, channel, ann):
    assert "Manage Server" in (await ann.say(channel, "!server prefix ?")).text
    assert (await ann.say(channel, "!new 1")).attachments
    await discord.add_player(manager=True).say(channel, "!server prefix ?")
    assert (await ann.say(channel, "?board")).attachments


async def test_a_player_whose_discord_is_in_spanish(discord, channel):
    ana = discord.add_player("ana", locale="es-419", accepts_dms=False)
    board = await ana.slash(channel, "new", deal=1)
    assert "Pista" in [each.label for each in board.buttons]
    await ana.slash(channel, "settings", private="on")
    line = await ana.say(channel, "m 3 c1")
    assert "no puedo enviarte un MD" in line.text
    assert (await ana.click(line, "Abrir en privado")).attachments


async def test_a_forums_post_that_archives_between_moves(discord, channel, ann):
    post = discord.add_thread(discord.add_channel(channel.guild, forum=True))
    await ann.slash(post, "new", deal=1)
    discord.archive(post)
    ann.say(post, "m 3 c1")
    await only_board(discord, post, 1)
    assert not discord.refused


async def test_a_forum_can_be_the_only_place_allowed(discord, channel, ann):
    forum = discord.add_channel(channel.guild, forum=True)
    await discord.add_player(manager=True).slash(channel, "server allow", channel=forum)
    assert (await ann.say(discord.add_thread(forum), "!new 1")).attachments
    assert f"<#{forum.id}>" in (await ann.slash(channel, "board")).text


async def test_where_replies_are_forced_to_be_ephemeral_one_board_is_kept(discord, ann):
    abroad = discord.add_channel(discord.add_guild(has_bot=False, external_apps=False))
    await ann.slash(abroad, "new", deal=1)
    board = await ann.slash(abroad, "move", move="3 c1")
    await discord.until(lambda: abroad.messages == [board])
    assert moves_shown(await ann.click(board, "Undo")) == 0
    assert not discord.refused


async def test_the_daily_is_posted_at_midnight_even_in_an_archived_thread(compiled, saves):
    clock, midnight = saves.with_name("clock"), datetime(2027, 3, 2, tzinfo=UTC).timestamp()
    clock.write_text(str(midnight - 60))
    async with (
        Loopback() as discord,
        BotProcess(discord, saves, module="tests.process.set_clock", CLOCK_FILE=str(clock)) as bot,
    ):
        await discord.ready()
        manager = discord.add_player(manager=True)
        german = discord.add_channel(discord.add_guild(locale="de"))
        thread = discord.add_thread(discord.add_channel(discord.add_guild()))
        for place in (german, thread):
            await manager.say(place, f"!server daily <#{place.id}>")
        await discord.until(lambda: "Ready as" in bot.output)
        await asyncio.sleep(0.5)
        discord.archive(thread)
        discord.inject("POST", f"/channels/{german.id}/messages", status=500, applied=True)
        before = discord.new_id()
        next_clock = saves.with_name("next")
        next_clock.write_text(str(midnight))
        next_clock.replace(clock)

        def posted(place):
            return [
                each.text for each in place.bot_messages if each.id > before and "☀" in each.text
            ]

        await discord.until(lambda: posted(german) and posted(thread))
        await asyncio.sleep(0.8)
        (in_german,), (in_english,) = posted(german), posted(thread)
        assert in_german != in_english
        assert "2027-03-02" in in_english
        assert not discord.refused
