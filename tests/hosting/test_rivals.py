"""Who is pinged about races and challenges, through the real start-up."""

from data.engines import open_database
from tests.databases import stored_save
from tests.hosting.conftest import serving
from tests.lines import winning_commands


async def winning_text(saves, player):
    async with open_database(saves) as database:
        save = await stored_save(database, player.id)
    return ", ".join(winning_commands(save.position, save.autoplay))


def pinged(discord, words):
    return sorted(user for user, message in discord.pings if words in message.text)


async def test_racers_are_told_once_when_it_starts_and_who_won(discord, saves):
    channel = discord.add_channel(discord.add_guild())
    ann, bob = discord.add_player("ann"), discord.add_player("bob")
    async with serving(discord):
        await discord.ready()
        lobby = await ann.slash(channel, "race", game="halfcell")
        await ann.click(await bob.click(lobby, "Join"), "Start")
        await discord.until(lambda: pinged(discord, "has started"))
        assert (await bob.click(discord.pings[0][1], "My board")).ephemeral
        await bob.slash(channel, "move", move=await winning_text(saves, bob))
        await discord.until(lambda: pinged(discord, "has a winner"))
    assert pinged(discord, "has started") == [ann.id, bob.id]
    assert pinged(discord, "🏆 **bob**") == [ann.id]
    assert len(discord.pings) == 3


async def test_a_challenge_pings_those_named_once_for_each_event_across_a_restart(discord, saves):
    channel = discord.add_channel(discord.add_guild())
    ann, bob = discord.add_player("@everyone"), discord.add_player("bob")
    async with serving(discord):
        await discord.ready()
        offer = await ann.say(channel, f"challenge <@{bob.id}> halfcell")
        assert (await ann.click(offer, "Play it")).ephemeral
        await ann.say(ann.dm, await winning_text(saves, ann))
    assert [user for user, _ in discord.pings] == [bob.id]
    async with serving(discord):
        await discord.ready()
        assert (await bob.click(offer, "Play it")).ephemeral
        await bob.slash(channel, "resign")
        await discord.until(lambda: pinged(discord, "is decided"))
    assert pinged(discord, "is decided") == [ann.id, bob.id]
    assert len(discord.pings) == 3
