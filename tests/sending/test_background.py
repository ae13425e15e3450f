from dataclasses import replace
from functools import partial

import pytest

from bot.chat.sending import channels
from bot.chat.sending.background import MOST_SENDING, Delivery
from bot.views.reply import Reply
from bot.views.words import words_for
from tests.loopback import Permission
from tests.process.conftest import only_board
from tests.sending.conftest import posts


def note(text, **fields):
    return Reply(text, words_for("en"), **fields)


def texts(channel):
    return [each.text for each in channel.bot_messages]


async def test_only_the_replys_pings_are_notified_and_only_once(discord, bot, channel, ann):
    bob = discord.add_player("bob")
    reply = note(f"<@{ann.id}> <@{bob.id}> @everyone", pings=(ann.id,))
    await bot.background.post(channel.id, replace(reply, pings=()))
    sent = await bot.background.post(channel.id, reply)
    await bot.background.edit_in_turn(channel.id, sent.message, reply)
    assert len(channel.messages) == 2
    assert [who for who, _ in discord.pings] == [ann.id]


async def test_nothing_is_sent_where_it_would_be_refused(discord, bot, channel):
    muted = discord.add_channel(channel.guild, Permission.VIEW)
    forum = discord.add_channel(channel.guild, forum=True)
    await discord.until(lambda: bot.get_channel(forum.id))
    for place in (muted, forum):
        assert await bot.background.post(place.id, note("x")) == Delivery(None)
    assert not discord.refused


async def test_a_key_and_a_lost_answer_double_nothing(discord, bot, channel):
    discord.inject("POST", "/messages$", cut=True, applied=True)
    sent = [await bot.background.post(channel.id, note("once"), "key") for _ in range(2)]
    assert sent == [Delivery(channel.messages[0].id)] * 2
    assert texts(channel) == ["once"]


async def test_a_post_is_not_repeated_once_its_nonce_may_have_expired(
    discord, bot, channel, monkeypatch
):
    monkeypatch.setattr(channels, "NONCE_SECONDS", 0.1)
    discord.inject("POST", "/messages$", cut=True, applied=True)
    discord.inject(
        "POST", "/messages$", status=429, retry_after=0.2, hook=lambda _: discord.expire_nonces()
    )
    assert await bot.background.post(channel.id, note("once")) == Delivery(None, uncertain=True)
    assert texts(channel) == ["once"]


async def test_closed_dms_are_not_tried_again_at_once(discord, bot, ann, clock):
    ann.user.accepts_dms = False
    for _ in range(3):
        assert await bot.background.dm(ann.id, note("reminder")) == Delivery(None)
    assert posts(discord, ann.dm) == 1
    ann.user.accepts_dms = True
    clock.advance(minutes=2)
    assert (await bot.background.dm(ann.id, note("reminder", confidential=True))).message
    assert texts(ann.dm) == ["reminder"]


async def test_a_secret_cannot_be_posted(bot, channel):
    sent = await bot.background.post(channel.id, note("open"))
    secret = note("hidden", confidential=True)
    with pytest.raises(ValueError, match="secret"):
        await bot.background.post(channel.id, secret)
    with pytest.raises(ValueError, match="secret"):
        await bot.background.edit_in_turn(channel.id, sent.message, secret)
    assert texts(channel) == ["open"]


async def test_one_channels_hanging_edit_does_not_delay_anothers_race(discord, bot, channel):
    places = [channel, discord.add_channel(discord.add_guild())]
    racers, lobbies = [], []
    for place in places:
        host, guest = discord.add_player("host"), discord.add_player("guest")
        await host.slash(place, "settings", text_mode="on")
        lobby = await guest.click(await host.slash(place, "race"), "Join")
        lobbies.append(await host.click(lobby, "Start"))
        await host.slash(place, "race")
        await host.slash(place, "board")
        racers.append(host)
    hang = discord.inject("PATCH", f"/channels/{channel.id}/", hang=True, times=None)
    await racers[0].slash(places[0], "resign")
    await discord.until(lambda: hang.hits)
    discord.requests.clear()
    await racers[1].slash(places[1], "resign")
    await discord.until(
        lambda: any(
            each.startswith(f"PATCH /channels/{places[1].id}/") for each in discord.requests
        )
    )
    assert hang.hits == 1


async def test_a_post_to_many_servers_does_not_queue_in_front_of_a_player(
    discord, bot, channel, ann
):
    await ann.slash(channel, "new", deal=1)
    places = [*(discord.add_channel(channel.guild) for _ in range(300)), channel]
    for place in places:
        bot.background.start(place.id, partial(bot.background.post, place.id, note("daily")))
    ann.say(channel, "m 3 c1")
    await only_board(discord, channel, 1)
    assert "daily" not in texts(channel)
    assert bot.limiter.waiting["background"] <= MOST_SENDING


@pytest.mark.parametrize(
    ("status", "retry"), [(500, False), (502, False), (503, True), (429, True)]
)
async def test_a_post_that_may_have_been_delivered_is_not_due_again(
    discord, bot, channel, status, retry
):
    discord.inject("POST", "/messages$", status=status, retry_after=0.01, times=None)
    sent = await bot.background.post(channel.id, note("once"))
    assert sent == Delivery(None, retry, uncertain=not retry)
