import asyncio

import pytest

from bot.chat.client import FreeCellClient
from bot.chat.incoming.intake import MOST_FROM_ONE_PLAYER
from bot.chat.sending import rate_limits, rest
from bot.chat.sending.rate_limits import Pacer
from bot.chat.sending.rest import Priority
from bot.views.reply import Reply
from bot.views.words import words_for
from tests.loopback import Rate
from tests.process.conftest import boards_of, moves_shown, only_board
from tests.sending.conftest import posts

NOTE = Reply("A note", words_for("en"))


async def try_once(call):
    with rest.optional("send"):
        await rest.within(call)


@pytest.mark.parametrize("scope", ["global", "cloudflare"])
async def test_a_block_is_sat_out_once_and_typed_play_goes_on(discord, bot, channel, ann, scope):
    other = discord.add_channel(channel.guild)
    await ann.slash(channel, "new", deal=1)
    discord.limits.block(0.8, scope)
    move = ann.say(channel, "m 3 c1")
    await discord.until(lambda: bot.limiter.blocked_seconds)
    assert (await bot.background.post(other.id, NOTE)).message
    assert moves_shown(await move) == 1
    assert [each.status for each in discord.refused] == [429]
    assert (bot.limiter.limited, bot.limiter.invalid) == ({scope: 1}, 1)


async def test_a_global_429_that_outlasts_a_calls_timeout_blocks_nothing_after(
    discord, bot, channel
):
    place = bot.get_channel(channel.id)
    discord.limits.block(0.8)
    with pytest.raises(rest.FAILURES):
        await rest.within(place.send("first"), 0.5)
    await rest.within(place.send("second"), 0.5)
    assert [each.text for each in channel.messages] == ["second"]


async def test_a_routes_retry_after_holds_that_route_alone(discord, bot, channel):
    other = discord.add_channel(channel.guild)
    discord.inject("POST", f"/channels/{channel.id}/", status=429, retry_after=60)
    bot.background.start("held", lambda: bot.background.post(channel.id, NOTE))
    await discord.until(lambda: bot.limiter.limited)
    assert (await bot.background.post(other.id, NOTE)).message
    assert posts(discord, channel) == 1


async def test_while_cloudflare_blocks_the_address_no_move_is_made(discord, bot, channel, ann):
    board = await ann.slash(channel, "new", deal=1)
    discord.limits.block(3600, "cloudflare")
    await try_once(bot.get_channel(channel.id).send("x"))
    discord.requests.clear()
    ann.click(board, "Hint")
    ann.slash(channel, "move", move="3 c1")
    await asyncio.sleep(0.2)
    assert not discord.requests
    assert bot.intake.in_hand["interactions"] == 0
    assert bot.limiter.blocked_seconds > 3000


@pytest.mark.parametrize("status", [429, 500, 502, 503])
async def test_retries_are_not_multiplied(discord, bot, channel, status):
    discord.inject("POST", "/messages$", status=status, times=None)
    delivery = await bot.background.post(channel.id, NOTE)
    assert delivery[:2] == (None, status in {429, 503})
    assert posts(discord, channel) == rest.MOST_TRIES


async def test_invalid_requests_hold_back_the_background_and_then_everything(
    discord, app, monkeypatch, ann
):
    monkeypatch.setattr(rate_limits, "INVALID_TO_HOLD_BACKGROUND", 2)
    monkeypatch.setattr(rate_limits, "INVALID_TO_HOLD_ALL", 3)
    ann.user.accepts_dms = False
    async with FreeCellClient(app, reads_chat=True) as bot:
        await bot.login(discord.token)
        closed = bot.get_partial_messageable(ann.dm.id)
        for _ in range(2):
            await try_once(closed.send("x"))
        bot.background.start("held", lambda: bot.background.post(ann.dm.id, NOTE))
        await asyncio.sleep(0.1)
        assert (bot.background.jobs, posts(discord, ann.dm)) == (1, 2)
        assert not bot.limiter.blocked_seconds
        await try_once(closed.send("x"))
        assert 590 < bot.limiter.blocked_seconds <= 600
        assert bot.limiter.invalid == discord.limits.invalid == 3
        await bot.background.finish(0)


async def test_answers_go_first_tidying_last_and_the_background_is_not_starved():
    held, order = True, []
    pacer = Pacer(2000, 1, lambda: 0.01 * held)

    async def request(priority):
        await pacer.wait(priority)
        order.append(priority.name[0])

    wanted = [Priority.TIDYING] * 2 + [Priority.BACKGROUND] * 3 + [Priority.ANSWER] * 9
    requests = asyncio.gather(*map(request, wanted))
    await asyncio.sleep(0)
    held = False
    await requests
    assert "".join(order) == "AAAABAAAABABTT"


async def test_processes_together_stay_within_the_tokens_limit(discord, app):
    discord.shards = 3
    discord.limits.channel_rate = None
    channels = [discord.add_channel(discord.add_guild()) for _ in range(3)]

    async def process(shard):
        async with FreeCellClient(app, reads_chat=True, shard_count=3, shard_ids=[shard]) as bot:
            await bot.login(discord.token)
            await asyncio.gather(
                *(bot.background.post(channels[shard].id, NOTE) for _ in range(22))
            )

    await asyncio.gather(*map(process, range(3)))
    assert [len(each.messages) for each in channels] == [22] * 3
    assert not discord.refused


async def test_when_requests_are_short_a_typed_board_is_edited_in_place(discord, bot, channel, ann):
    first = await ann.slash(channel, "new", deal=1)
    for number in range(40):
        bot.background.delete(discord.add_channel(channel.guild).id, number)
    await discord.until(lambda: bot.limiter.tight)
    moves = ["m 3 c1", "m c1 c2", "m c2 c1"]
    assert [(await ann.say(channel, move)).id for move in moves] == [first.id] * 3
    await only_board(discord, channel, 3)


async def test_twenty_people_typing_in_one_channel_all_get_their_board_there(discord, channel):
    discord.limits.channel_rate = Rate(5, 0.3)
    crowd = [discord.add_player() for _ in range(20)]
    for player in crowd:
        await player.slash(channel, "new", deal=1)
    for move in ("m 3 c1", "m c1 c2", "m c2 c1"):
        for player in crowd:
            player.say(channel, move)
    await discord.until(
        lambda: all(list(map(moves_shown, boards_of(each, channel))) == [3] for each in crowd)
    )
    assert not any(player.dm.messages for player in crowd)
    assert not discord.refused


async def test_one_players_flood_leaves_room_for_others(discord, bot, channel, ann):
    release, bob = asyncio.Event(), discord.add_player("bob")
    flood = [ann.slash(channel, "help") for _ in range(MOST_FROM_ONE_PLAYER + 40)]
    taken = "|".join(str(each.interaction.id) for each in flood[:MOST_FROM_ONE_PLAYER])
    discord.inject("POST", f"^/interactions/({taken})/", hook=lambda _: release.wait(), times=None)
    for refused in flood[MOST_FROM_ONE_PLAYER:]:
        assert "still waiting" in (await refused).text
    assert bot.intake.in_hand["interactions"] == MOST_FROM_ONE_PLAYER
    assert (await bob.slash(channel, "new", deal=1)).attachments
    release.set()
    await flood[0]
    assert (await ann.slash(channel, "new", deal=1)).attachments


async def test_discords_own_429_is_no_ban_even_without_via(discord, bot, channel, ann):
    discord.inject("POST", "/messages", status=429, via=False)
    assert (await ann.say(channel, "new freecell 1")).attachments
    assert bot.limiter.limited == {"route": 1}


async def test_a_ban_that_names_no_time_is_taken_to_last(discord, bot, channel, ann):
    discord.inject("POST", "/messages", status=429, scope="cloudflare", retry_after=0)
    ann.say(channel, "new freecell 1")
    await discord.until(lambda: bot.limiter.limited)
    assert bot.limiter.blocked_seconds > 60
