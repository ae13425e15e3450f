import pytest

from bot.chat.incoming import interactions
from bot.views.reply import Reply
from bot.views.words import words_for
from tests.process.conftest import moves_shown


@pytest.mark.parametrize("fault", [{"cut": True}, {"hang": True}, {"status": 502}], ids=str)
async def test_a_tap_whose_answer_fails_is_answered_by_its_token(discord, bot, ann, fault):
    """Where the bot is not, there is no other way."""
    abroad = discord.add_channel(discord.add_guild(has_bot=False))
    await ann.slash(abroad, "new", deal=1)
    board = await ann.slash(abroad, "move", move="3 c1")
    discord.inject("POST", "/callback", **fault)
    undone = await ann.click(board, "Undo")
    assert (undone.id, moves_shown(undone)) == (board.id, 0)
    assert not discord.violations


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_replys_pings_are_notified_once(discord, app, channel, ann, monkeypatch, deferred):
    bob, answer = discord.add_player("bob"), interactions.InteractionResponder.answer

    async def challenge(work):
        await work
        return Reply(f"<@{ann.id}> challenges <@{bob.id}>", words_for("en"), pings=(bob.id,))

    monkeypatch.setattr(
        interactions.InteractionResponder,
        "answer",
        lambda self, work: answer(self, challenge(work)),
    )
    if deferred:
        monkeypatch.setattr(interactions, "DEFER_AFTER_SECONDS", 0)
    ann.slash(channel, "new", deal=1)
    await discord.until(lambda: [each.pinged for each in channel.messages] == [{bob.id}])
    assert len(discord.pings) == 1


async def test_turning_private_off_shows_the_board_to_the_channel(channel, ann):
    await ann.slash(channel, "new", deal=1)
    await ann.slash(channel, "settings", private="on")
    panel = await ann.slash(channel, "settings")
    assert panel.ephemeral
    (turn_off,) = (value for value in panel.menus[0].options.values() if "private" in value)
    board = await ann.select(panel, turn_off)
    assert (board.ephemeral, len(board.attachments)) == (False, 1)


async def test_a_reply_to_a_person_is_talk_even_straight_after_a_move(discord, channel, ann):
    question = discord.add_player("bob").say(channel, "where are you?").message
    await ann.slash(channel, "new", deal=1)
    await ann.say(channel, "m 3 c1")
    ann.say(channel, "back", reply_to=question)
    assert "Move 2" in (await ann.say(channel, "m 3 2")).attachments[0].alt


async def test_after_a_failed_reconnect_play_goes_on_in_a_new_session(discord, channel, ann):
    await ann.slash(channel, "new", deal=1)
    identified, discord.gateway.failures = discord.gateway.counts["identify"], 1
    discord.gateway.drop()
    await discord.until(lambda: discord.gateway.counts["identify"] > identified)
    assert moves_shown(await ann.say(channel, "m 3 c")) == 1
