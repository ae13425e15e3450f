"""Two real processes with a shard each on one PostgreSQL: nothing is doubled, missed or stale."""

import asyncio
from dataclasses import replace

import pytest

from bot.service.caller import Caller
from tests.app.conftest import Seat
from tests.databases import rows
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.process.conftest import moves_shown

pytestmark = pytest.mark.engines("postgresql")


async def test_posts_reminders_races_challenges_and_settings(app, saves, clock, tmp_path):
    def set_clock():
        (tmp_path / "next").write_text(str(clock.now))
        (tmp_path / "next").replace(tmp_path / "clock")

    def process(shard):
        timed = {"module": "tests.process.set_clock", "CLOCK_FILE": str(tmp_path / "clock")}
        return BotProcess(discord, saves, shard=shard, **timed)

    def pings(player):
        return [message for pinged, message in discord.pings if pinged == player.id]

    set_clock()
    async with Loopback(shards=2, channel_rate=None) as discord, process(0) as a, process(1) as b:
        here, there = (discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1))
        ann, bob = discord.add_player("ann", manager=True), discord.add_player("bob")
        # The test is a third process, as `play` would be.
        manager = Caller(ann.id, "ann", manages_server=True, bot_can_post_in=lambda channel: True)
        for place in (here, there):
            outside = Seat(app, replace(manager, server=place.guild.id, channel=place.id))
            await outside.say("server prefix ?")
            assert moves_shown(await ann.say(place, "?new 1")) == 0

        # Both processes start a race for the same two players at once.
        for place in (here, there):
            await ann.say(place, "?race halfcell")
            await bob.say(place, "?race join")
        await asyncio.gather(ann.say(here, "?race start"), bob.say(there, "?race start"))
        playing = "SELECT player FROM racers WHERE status = 'playing' ORDER BY player"
        assert rows(saves, playing) == [(ann.id,), (ann.id,), (bob.id,), (bob.id,)]
        await discord.until(lambda: len(pings(ann)) == 2)

        # A challenge in the second shard's server is ended in DMs, which reach the first.
        offer = await ann.say(there, f"?challenge <@{bob.id}> halfcell")
        for player in (ann, bob):
            await player.click(offer, "Play it")
            await player.say(player.dm, "resign")
        await discord.until(lambda: any("challenge" in each.text.lower() for each in pings(ann)))

        await outside.say("daily halfcell")
        await outside.win()
        await outside.say("reminder on")
        news = [discord.add_channel(place.guild) for place in (here, there)]
        for place in news:
            await ann.say(place, f"?server daily <#{place.id}>")
        before = discord.new_id()
        dms_before = discord.requests.count(f"POST /channels/{ann.dm.id}/messages")
        clock.advance(days=1, minutes=9 * 60)
        set_clock()

        def posts(place):
            return sum("2027-03-02" in each.text for each in place.bot_messages)

        def reminders():
            return sum(each.id > before and "streak" in each.text for each in ann.dm.bot_messages)

        await discord.until(lambda: reminders() and all(map(posts, news)))
        # Discord would hide a repeated nonce, so the requests are counted too.
        await asyncio.sleep(1)
        assert [reminders(), *map(posts, news)] == [1, 1, 1]
        assert sum("challenge" in each.text.lower() for each in pings(ann)) == 1
        assert discord.requests.count(f"POST /channels/{ann.dm.id}/messages") == dms_before + 1
        assert "Traceback" not in a.output + b.output
