"""What the bot sends without a command, and when it looks for it."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from bot.chat.client import FreeCellClient
from bot.service.caller import Caller
from tests.app.conftest import Seat
from tests.databases import rows
from tests.loopback import Permission


@asynccontextmanager
async def running(discord, app, channel, **shards):
    """Its jobs are started at once, without discord.py's wait for more servers."""
    async with FreeCellClient(app, reads_chat=True, **shards) as client:
        task = asyncio.create_task(client.start(discord.token))
        await discord.until(lambda: client.get_channel(channel.id))
        client.start_jobs()
        await settled(discord, client)
        yield client
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def settled(discord, client):
    await asyncio.sleep(0.05)
    await discord.until(lambda: not client.background.jobs)


def seats(app, channel):
    place = {"server": channel.guild.id, "channel": channel.id, "bot_can_post_in": lambda _: True}
    return [Seat(app, Caller(n, f"p{n}", manages_server=True, **place)) for n in (1, 2)]


async def decide_a_challenge(app, channel):
    ann, bob = seats(app, channel)
    await ann.say("challenge <@2> halfcell")
    for player in (ann, bob):
        await player.start("challenge play")
        await player.say("resign")


def outcomes(channel):
    return [each for each in channel.bot_messages if "is decided" in each.text]


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


async def test_an_idle_bot_leaves_its_database_alone(discord, app, channel, clock, monkeypatch):
    def counted(begin):
        return lambda **options: used.append(begin) or begin(**options)

    used, database = [], app.resources.database
    await seats(app, channel)[0].say(f"server daily <#{channel.id}>")
    async with running(discord, app, channel) as client:
        await discord.until(lambda: channel.bot_messages)
        await settled(discord, client)
        monkeypatch.setattr(database, "read", counted(database.read))
        monkeypatch.setattr(database, "write", counted(database.write))
        clock.advance(minutes=59)
        await asyncio.sleep(1.5)
        assert used == []
        clock.advance(days=1)
        await discord.until(lambda: len(channel.bot_messages) == 2)


async def test_an_announcement_that_was_turned_away_is_tried_again(discord, app, channel, clock):
    async with running(discord, app, channel) as client:
        discord.inject("POST", "/messages$", status=429, retry_after=0.01, times=None)
        await decide_a_challenge(app, channel)
        await settled(discord, client)
        assert outcomes(channel) == []
        discord.rest.faults.clear()
        clock.advance(seconds=5)
        await discord.until(lambda: outcomes(channel))


async def test_a_process_serves_only_its_own_shards(discord, app, saves):
    discord.shards = 2
    ours, theirs = (discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1))
    async with running(discord, app, ours, shard_count=2, shard_ids=[0]) as client:
        for place in (theirs, ours):
            await decide_a_challenge(app, place)
        await discord.until(lambda: outcomes(ours))
        await settled(discord, client)
    assert outcomes(theirs) == []
    assert rows(saves, "SELECT DISTINCT server FROM announcements") == [(theirs.guild.id,)]


async def test_a_challenge_is_decided_at_its_deadline_without_a_command(
    discord, app, channel, clock
):
    ann, bob = seats(app, channel)
    await ann.say("challenge <@2> halfcell")
    await bob.start("challenge play")
    clock.advance(days=2, seconds=-20)
    async with running(discord, app, channel):
        clock.advance(seconds=20)
        await discord.until(lambda: outcomes(channel))


async def test_the_morning_post_comes_once_the_bot_may_post_again(discord, app, channel, clock):
    await seats(app, channel)[0].say(f"server daily <#{channel.id}>")
    discord.set_permissions(channel, Permission.VIEW)
    async with running(discord, app, channel) as client:
        assert not channel.bot_messages
        discord.set_permissions(channel, Permission.INVITED)
        await settled(discord, client)
        clock.advance(seconds=5)
        await discord.until(lambda: channel.bot_messages)
