import asyncio
import os
import sys

import discord
import pytest

from benchmarks import bare_bot


async def test_a_wrong_token_is_refused(connect):
    with pytest.raises(discord.LoginFailure):
        await connect("wrong")


async def test_without_the_content_intent(server, connect, channel, ann):
    server.message_content = False
    with pytest.raises(discord.PrivilegedIntentsRequired):
        await connect()
    client = await connect(content=False)
    assert not client.application.flags.gateway_message_content_limited
    mention = f"<@{server.bot.id}> hint"
    for place, text in ((channel, "hint"), (channel, mention), (ann.dm, "hint")):
        ann.say(place, text)
    assert [(await client.hear()).content for _ in range(3)] == ["", mention, "hint"]


async def test_each_shard_hears_its_own_guilds_and_the_first_hears_dms(server, connect, ann):
    server.shards = 2
    channels = [server.add_channel(server.add_guild(shard=shard)) for shard in (0, 1)]
    first, second = [await connect(shard_count=2, shard_ids=[shard]) for shard in (0, 1)]
    for place, text in ((ann.dm, "dm"), (channels[1], "one"), (channels[0], "zero")):
        ann.say(place, text)
    assert [(await each.hear()).content for each in (first, first, second)] == ["dm", "zero", "one"]


async def test_a_resume_replays_what_was_missed(server, client, channel, ann):
    ann.say(channel, "before")
    await client.hear()
    server.gateway.drop()
    ann.say(channel, "meanwhile").repeat()
    once, again = await client.hear(), await client.hear()
    assert (once.content, once.id) == ("meanwhile", again.id)
    assert (server.gateway.counts["identify"], server.gateway.counts["resume"]) == (1, 1)


async def test_heartbeats_are_acknowledged(server, connect):
    server.gateway.heartbeat_seconds = 0.02
    client = await connect()
    await server.until(lambda: server.gateway.counts["heartbeat"] > 2)
    assert client.latency != float("inf")


async def test_the_bare_bot_in_a_process_of_its_own(server, channel, ann):
    process = await asyncio.create_subprocess_exec(
        sys.executable, bare_bot.__file__, env={**os.environ, **server.environment}
    )
    try:
        await server.ready()
        for first in (await ann.slash(channel, "new"), await ann.say(ann.dm, "new")):
            tapped = await ann.click(first, "Tap")
            assert (tapped.id, tapped.edits) == (first.id, 1)
            assert [file.data for file in tapped.attachments] == [bare_bot.PICTURE]
    finally:
        process.kill()
        await process.wait()
    assert not server.refused
    await server.until(lambda: not server.gateway.connected_shards)


def test_the_bare_bot_needs_a_loopback_address(monkeypatch):
    monkeypatch.delenv("FREECELL_API_URL", raising=False)
    with pytest.raises(SystemExit, match="FREECELL_API_URL"):
        bare_bot.loopback_address("FREECELL_API_URL")
