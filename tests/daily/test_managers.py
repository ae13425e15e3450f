"""What a server's owner sees in Discord: the greeting, the post's time, warnings and rulings."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.loopback import Permission

CALIFORNIA = ZoneInfo("America/Los_Angeles")


async def test_the_bot_greets_once_and_a_manager_sets_it_up_by_taps(host, ann):
    discord = host.discord
    guild, owner = discord.add_guild(has_bot=False), discord.add_player("owner", manager=True)
    discord.add_channel(guild, Permission.VIEW)
    channel = discord.add_channel(guild)
    discord.invite_bot(guild)
    (greeting,) = await discord.until(lambda: channel.bot_messages)
    discord.expire_nonces()
    await host.restart()
    await discord.until(lambda: host.clients[0].get_channel(channel.id))
    await host.tick()
    assert channel.bot_messages == [greeting]
    assert "Manage Server" in (await ann.click(greeting, "Post the daily here")).text
    assert (await ann.click(greeting, "Play")).attachments
    assert "Get every card home" in (await ann.click(greeting, "Learn")).text
    panel = await owner.click(greeting, "Post the daily here")
    panel = await owner.select(panel, "Feature HalfCell")
    panel = await owner.select(await owner.click(panel, "Post time…"), "Berlin")
    panel = await owner.click(await owner.select(panel, "09:00"), "Back")
    assert panel.ephemeral
    assert "**09:00** (Europe/Berlin)" in panel.text
    await host.tick()
    assert "HalfCell" in host.messages("☀", channel)[0].text
    assert not discord.violations


async def test_the_post_keeps_its_hour_across_summer_time_and_restarts(host, ann, clock):
    await host.seat(ann).say("server time 9am los angeles")
    # California's clocks go forward on the 14th.
    for before, day in enumerate((13, 14, 15)):
        clock.now = datetime(2027, 3, day, 8, 59, tzinfo=CALIFORNIA).timestamp()
        await host.restart()
        await host.win(ann)
        await host.tick()
        assert len(host.channel.bot_messages) == before
        clock.advance(minutes=1)
        await host.tick()
        assert len(host.channel.bot_messages) == before + 1


async def test_a_server_is_told_once_when_the_daily_cannot_be_posted(host, clock):
    discord, manager = host.discord, host.discord.add_player("mod", manager=True)
    other = discord.add_channel(host.channel.guild)
    discord.set_permissions(host.channel, Permission.VIEW)
    assert "cannot post the daily" in (await manager.slash(other, "server show")).text
    for _ in range(2):
        await host.tick()
        clock.advance(days=1)
    (warning,) = other.bot_messages
    assert f"<#{host.channel.id}>" in warning.text


async def test_with_no_channel_left_the_owner_is_told_by_dm(host, ann):
    host.channel.guild.owner = ann.id
    host.discord.set_permissions(host.channel, Permission.VIEW)
    await host.restart()
    await host.tick()
    assert "cannot post the daily" in ann.dm.bot_messages[0].text


async def test_a_manager_watches_a_win_and_the_posted_podium_follows_a_void(host, ann, bob, clock):
    manager = host.discord.add_player("mod", manager=True)
    await host.win(ann)
    await host.win(bob, wasted=10)
    await host.tick()
    clock.advance(days=1)
    await host.tick()
    assert "🥇 ann" in host.posts[1].text
    wins = await manager.slash(host.channel, "server results")
    case = await manager.select(wins, "ann · 2027-03-01")
    watched = await manager.select(case, "HalfCell")
    assert (watched.ephemeral, watched.attachments[0].filename) == (True, "replay.gif")
    for label, first in (("Void this day's result", "bob"), ("Count it again", "ann")):
        case = await manager.click(case, label)
        await host.tick()
        assert f"🥇 {first}" in host.posts[1].text
        assert f"🥇 {first}" in host.posts[0].text
    assert len(host.posts) == 2


async def test_a_name_that_cannot_be_drawn_is_pictured_as_the_username(host, clock):
    pictures = []
    for name in ("李雷", "lilei"):
        player = host.discord.add_player("lilei", display_name=name)
        seat = host.seat(player).elsewhere(name=name)
        await seat.say("server puzzle off")
        await seat.say("daily halfcell")
        await seat.win()
        clock.advance(days=1)
        await host.tick()
        pictures.append(host.posts[-1].attachments[0].data)
        await seat.say("server daily off")
        host.channel = host.discord.add_channel(host.discord.add_guild())
        clock.advance(days=-1)
        await host.seat(host.discord.add_player()).say(f"server daily <#{host.channel.id}>")
        await host.seat(host.discord.add_player()).say("server game halfcell")
    assert pictures[0] == pictures[1]
