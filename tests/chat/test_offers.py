"""A challenge's offer in the channel, from its posting to its end."""

import pytest


async def offered(chat):
    await chat.ann.send(chat.channel, f"challenge {chat.bob.mention}")
    assert chat.newest.components
    return chat.newest.id


async def settled(chat, offer):
    chat.env.bot.contests.rounds.now()
    await chat.env.bot.background.until_idle()
    chat.env.bot.live.rounds.now()
    await chat.env.bot.background.until_idle()
    await chat.env.settle()
    return next(each for each in chat.bot_messages() if each.id == offer)


async def test_an_offer_that_is_declined_by_typing_loses_its_buttons(chat):
    offer = await offered(chat)
    await chat.bob.send_dm("challenge decline")
    ended = await settled(chat, offer)
    assert ("is off" in ended.content, ended.components) == (True, [])
    assert "was declined" in chat.newest.content


async def test_an_offer_that_nobody_takes_up_ends_in_the_channel(chat, clock):
    offer = await offered(chat)
    clock.advance(days=2)
    assert not (await settled(chat, offer)).components
    assert "ended with no rival" in chat.newest.content


@pytest.mark.parametrize("whom", ["this bot", "another bot", "a stranger"])
async def test_only_a_person_here_is_challenged(chat, whom):
    user = chat.env.bot.user
    if whom != "this bot":
        user = chat.env.create_user("other", bot=whom == "another bot")
    if whom == "another bot":
        chat.guild.add_member(user)
    await chat.ann.send(chat.channel, f"challenge <@{user.id}>")
    assert "Only a person" in chat.newest.content
