"""Servers that remove the bot and channels that are deleted, with the bot present or away."""

import logging
from functools import partial
from unittest.mock import AsyncMock

import pytest
from discord import AutoShardedClient

from bot.chat.jobs.departures import Departures
from tests.databases import rows
from tests.hosting.conftest import serving

# A race stays in its players' records, with 0 for its server.
QUERY = """SELECT id FROM servers UNION SELECT server FROM members
           UNION SELECT server FROM races WHERE server != 0"""


@pytest.fixture
def sweeps(monkeypatch, caplog):
    """Grows by one each time a shard has been checked."""
    caplog.set_level(logging.INFO, "bot")
    done, shard_ready, init = [], Departures.shard_ready, AutoShardedClient.__init__

    async def noting(self, shard):
        await shard_ready(self, shard)
        done.append(shard)

    monkeypatch.setattr(Departures, "shard_ready", noting)
    # discord.py would wait 5 s before a second session, and 2 s for more servers.
    monkeypatch.setattr(AutoShardedClient, "before_identify_hook", AsyncMock())
    monkeypatch.setattr(
        AutoShardedClient,
        "__init__",
        lambda self, **options: init(self, guild_ready_timeout=0.2, **options),
    )
    return done


@pytest.fixture
def ann(discord):
    return discord.add_player("ann", manager=True)


def add_channels(discord, count, shard=0):
    """Each in a server of its own."""
    return [discord.add_channel(discord.add_guild(shard=shard)) for _ in range(count)]


async def settle_in(player, channel):
    await player.slash(channel, "server prefix", prefix="?")
    await player.slash(channel, "new", deal=1)


def stored(saves):
    return {server for (server,) in rows(saves, QUERY)}


async def run_until_swept(discord, sweeps, **settings):
    sweeps.clear()
    async with serving(discord, **settings):
        await discord.until(lambda: sweeps)


@pytest.mark.engines
async def test_a_removal_deletes_the_servers_data_and_an_outage_does_not(
    discord, saves, ann, sweeps, caplog
):
    removed, unavailable, missed = channels = add_channels(discord, 3)
    async with serving(discord):
        await discord.until(lambda: sweeps)
        for channel in channels:
            await settle_in(ann, channel)
        await ann.slash(removed, "race")
        discord.set_available(unavailable.guild, False)
        discord.remove_guild(removed.guild)
        await discord.until(lambda: "deleted its data" in caplog.text)
        assert stored(saves) == {unavailable.guild.id, missed.guild.id}

        discord.gateway.drop(resumable=False)
        discord.remove_guild(missed.guild)
        await discord.until(lambda: len(sweeps) == 2)
        assert stored(saves) == {unavailable.guild.id}
        assert "FreeCell #1" in (await ann.slash(ann.dm, "board")).attachments[0].alt


async def test_a_removal_while_the_bot_was_down_counts_once_confirmed_and_on_its_own_shards(
    discord, saves, ann, sweeps
):
    discord.shards = 2
    removed, unavailable, kept = add_channels(discord, 3)
    (elsewhere,) = add_channels(discord, 1, shard=1)
    for shard, channels in enumerate([(removed, unavailable, kept), (elsewhere,)]):
        async with serving(discord, shard_count=2, shard_ids=[shard]):
            for channel in channels:
                await settle_in(ann, channel)
    everything = stored(saves)
    discord.remove_guild(removed.guild)
    discord.remove_guild(elsewhere.guild)
    discord.set_available(unavailable.guild, False)
    restart = partial(run_until_swept, discord, sweeps, shard_count=2, shard_ids=[0])

    discord.inject("GET", "/guilds/", status=400)
    await restart()
    assert stored(saves) == everything
    await restart()
    assert stored(saves) == everything - {removed.guild.id}
    asked = {line for line in discord.requests if line.startswith("GET /guilds/")}
    assert asked == {f"GET /guilds/{removed.guild.id}"}


async def test_another_applications_token_deletes_nothing(discord, saves, ann, sweeps, caplog):
    channels = add_channels(discord, 4)
    async with serving(discord):
        for channel in channels:
            await settle_in(ann, channel)
    for channel in channels:
        discord.remove_guild(channel.guild)
    await run_until_swept(discord, sweeps)
    assert len(stored(saves)) == 4
    assert "another application's token" in caplog.text


async def test_a_deleted_channel_leaves_the_settings_and_an_archived_thread_stays(
    discord, saves, ann, sweeps, caplog
):
    guild = discord.add_guild()
    seen, parent, in_outage, while_down, other = (discord.add_channel(guild) for _ in range(5))
    with_parent, alone, archived = map(discord.add_thread, (parent, other, other))
    allowed = [seen, with_parent, alone, in_outage, while_down, archived]

    def settings():
        ((channels, daily),) = rows(saves, "SELECT channels, daily_channel FROM servers")
        return [each for each in allowed if str(each.id) in channels], daily

    async def dropped(channel):
        await discord.until(lambda: f"Channel {channel.id} is gone" in caplog.text)

    async with serving(discord):
        await discord.until(lambda: sweeps)
        for channel in allowed:
            await ann.slash(seen, "server allow", channel=channel)
        await ann.slash(seen, "server daily", channel=while_down)
        discord.archive(archived)
        for deleted, gone in ((seen, seen), (parent, with_parent), (alone, alone)):
            discord.delete_channel(deleted)
            await dropped(gone)
        discord.set_available(guild, False)
        discord.delete_channel(in_outage, announce=False)
        discord.set_available(guild, True)
        await dropped(in_outage)
        assert settings() == ([while_down, archived], while_down.id)

    discord.delete_channel(while_down)
    await run_until_swept(discord, sweeps)
    assert settings() == ([archived], None)


@pytest.mark.parametrize("owner_takes_dms", [True, False])
async def test_deleting_the_last_allowed_channel_opens_no_other(discord, ann, owner_takes_dms):
    owner = discord.add_player("owner", accepts_dms=owner_takes_dms)
    guild = discord.add_guild(owner=owner.id)
    only, other = discord.add_channel(guild), discord.add_channel(guild)
    async with serving(discord):
        await discord.ready()
        await ann.slash(only, "server allow", channel=only)
        discord.delete_channel(only)
        (told,) = await discord.until(lambda: (owner.dm if owner_takes_dms else other).bot_messages)
        assert "/server allow" in told.text
        assert "has been deleted" in (await owner.slash(other, "new")).text
        assert "the last was deleted" in (await ann.slash(other, "server show")).text
        await ann.slash(other, "server allow", channel=other)
        assert (await owner.slash(other, "new", deal=1)).attachments


async def test_a_typed_ruling_is_answered_to_the_manager_alone(discord, ann):
    channel, bob = discord.add_channel(discord.add_guild()), discord.add_player("bob")
    async with serving(discord):
        await discord.ready()
        await bob.slash(channel, "daily")
        notice = await ann.say(channel, f"!server exclude <@{bob.id}>")
        assert ("bob" in notice.text, ann.dm.bot_messages) == (False, [])
        assert "bob" not in (await bob.click(notice, "Open privately")).text
        case = await ann.click(notice, "Open privately")
        assert (case.ephemeral, "bob" in case.text, "xcluded" in case.text) == (True, True, True)
