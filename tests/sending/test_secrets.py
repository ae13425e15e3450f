"""A secret reply reaches its player by every way in, and nobody else by any."""

import asyncio
import re

import pytest

from bot.chat.incoming import interactions
from tests.process.conftest import moves_shown, only_board
from tests.sending.conftest import posts

CARD = re.compile(r"[♣♦♥♠]|clubs|diamonds|hearts|spades")


@pytest.fixture(autouse=True)
async def public_board(discord, channel, ann):
    """A public board from before the player went private. A card shown after it fails the test."""
    discord.limits.channel_rate = None
    board, leaks = await ann.slash(channel, "new", deal=1), []
    await ann.slash(ann.dm, "settings", private="on")

    def watch(message):
        if message.author.bot and message.channel.guild and not message.ephemeral:
            labels = [each.label for each in message.buttons] + [str(message.menus)]
            if message.attachments or CARD.search(" ".join([message.text, *labels])):
                leaks.append(message)

    discord.watchers.append(watch)
    yield board
    assert not leaks


def private_boards(channel):
    return [each for each in channel.messages if each.ephemeral and each.attachments]


CALLBACKS = {
    "answered": None,
    "deferred": None,
    "cut off": {"cut": True},
    "answer lost": {"cut": True, "applied": True},
    "429": {"status": 429},
    "500": {"status": 500},
    "dead token": {"status": 404, "code": 10062},
}


@pytest.mark.parametrize("trouble", CALLBACKS)
async def test_by_slash_button_and_modal(discord, channel, public_board, ann, monkeypatch, trouble):
    modal = await ann.click(public_board, "Type moves…")
    if trouble == "deferred":
        monkeypatch.setattr(interactions, "DEFER_AFTER_SECONDS", 0)
    for act in (
        lambda: ann.submit(channel, modal, "3 c1", message=public_board),
        lambda: ann.click(public_board, "Hint"),
        lambda: ann.slash(channel, "move", move="4 c2"),
    ):
        # Put back, since the private board replaces it.
        channel.by_id[public_board.id] = public_board
        before = discord.new_id()
        if fault := CALLBACKS[trouble]:
            discord.inject("POST", "/callback", **fault)
        act()
        await discord.until(
            lambda before=before: any(
                each.id > before
                for each in (
                    ann.dm.messages if trouble == "dead token" else private_boards(channel)
                )
            )
        )
    await discord.until(
        lambda: not any(each.id != public_board.id for each in channel.bot_messages)
    )


async def test_when_another_process_deferred_the_tap(discord, channel, public_board, ann):
    def defer_first(_):
        tap.interaction.acknowledged_after, tap.interaction.original_id = 0, public_board.id

    discord.inject("POST", "/callback", cut=True, hook=defer_first)
    tap = ann.click(public_board, "Hint")
    assert (await tap).ephemeral


async def test_typed_moves_go_by_dm_and_leave_one_line(discord, channel, ann):
    for moves, text in enumerate(["m 3 c1", "m 4 c2", "m 5 c3"], 1):
        ann.say(channel, text)
        await only_board(discord, ann.dm, moves)
    ann.say(channel, "m 1 2")
    await discord.until(lambda: any(CARD.search(each.text) for each in ann.dm.messages[1:]))
    (line,) = channel.bot_messages
    assert line.text == "**ann** · That is private, so I answer by DM."
    assert posts(discord, channel) == 1
    refusal = await discord.add_player("bob").click(line, "Open privately")
    assert (refusal.ephemeral, refusal.attachments) == (True, ())
    opened = await ann.click(line, "Open privately")
    assert (opened.ephemeral, moves_shown(opened)) == (True, 3)
    assert channel.bot_messages == [line]


async def test_with_closed_dms_typing_updates_the_private_board(discord, channel, ann):
    ann.user.accepts_dms = False
    line = await ann.say(channel, "m 3 c1")
    assert "I cannot DM you" in line.text
    opening = ann.click(line, "Open privately")
    opened = await opening
    await asyncio.sleep(0.05)
    ann.say(channel, "m 4 c2")
    updated = await opening
    assert (updated.id, moves_shown(updated)) == (opened.id, 2)
    ann.say(channel, "m 1 2")
    refusal = await opening
    assert refusal.ephemeral
    assert CARD.search(refusal.text)
    assert channel.bot_messages == [line]
    assert posts(discord, ann.dm) == 1


async def test_with_closed_dms_a_refusal_is_not_passed_over_in_silence(discord, channel, ann):
    ann.user.accepts_dms = False
    await ann.say(channel, "m 3 c1")
    assert "That was not done" in (await ann.say(channel, "m 1 2")).text
    await discord.until(lambda: len(channel.bot_messages) == 1)


async def test_refusals_sent_as_one_message_are_secret_if_any_is(discord, channel, ann):
    release = asyncio.Event()
    held = discord.inject("POST", "/messages$", hook=lambda _: release.wait())
    ann.say(channel, f"<@{discord.bot.id}> rubbish")
    await discord.until(lambda: held.hits)
    for text in (f"<@{discord.bot.id}> nonsense", "m 1 2"):
        ann.say(channel, text)
    await ann.slash(channel, "help")
    release.set()
    (both,) = await discord.until(lambda: [each for each in ann.dm.messages if not each.buttons])
    assert "do not know that command" in both.text
    assert CARD.search(both.text)


async def test_the_line_goes_when_the_board_is_public_again(discord, channel, ann):
    await ann.say(channel, "m 3 c1")
    discord.watchers.clear()
    await ann.slash(ann.dm, "settings", private="off")
    board = await ann.say(channel, "m 4 c2")
    await discord.until(lambda: channel.bot_messages == [board])


async def test_in_dms(discord, ann):
    board = await ann.say(ann.dm, "m 3 c1")
    undone = await ann.click(board, "Undo")
    assert (undone.id, undone.ephemeral, moves_shown(undone)) == (board.id, False, 0)
    with_a_friend = discord.add_private_chat(ann.user)
    assert (await ann.slash(with_a_friend, "board")).ephemeral


@pytest.mark.parametrize(
    "command", ["daily freecell", "board", "hint", "m 1 c1", "m 1 c1 x3", "check"]
)
async def test_an_open_daily_is_secret_without_the_setting(discord, channel, ann, command):
    await ann.slash(ann.dm, "settings", private="off")
    assert (await ann.slash(channel, "daily", game="freecell")).ephemeral
    assert not CARD.search((await ann.say(channel, f"!{command}")).text)


async def test_a_public_board_is_not_turned_into_the_daily(discord, channel, public_board, ann):
    await ann.slash(ann.dm, "settings", private="off")
    modal = await ann.click(public_board, "Type moves…")
    daily = await ann.submit(channel, modal, "daily freecell", message=public_board)
    assert daily.ephemeral
    channel.by_id[public_board.id] = public_board
    outdated = await ann.click(public_board, "Hint")
    assert (outdated.ephemeral, moves_shown(outdated)) == (True, 0)
