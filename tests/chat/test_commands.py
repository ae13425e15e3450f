import asyncio

import discord
import pytest

from bot.views.words import catalogue
from data import players
from freecell import formats
from freecell.deals import deal
from freecell.intents import parse_move
from tests.lines import SLASH_NAMES, winning_commands


async def test_every_command_has_a_slash_form_that_answers(chat):
    ann, channel = chat.ann, chat.channel
    offered = ann.available_commands(channel)
    # This bot has no table.
    assert {name.split()[0] for name in offered} == SLASH_NAMES - {"web"}
    room = {"channel": channel}
    needed = {
        "move": {"move": "4 c"},
        "switch": {"game": "freecell"},
        "server game": {"game": "halfcell"},
        "server prefix": {"prefix": "?"},
    }
    needed |= {"server allow": room, "server disallow": room}
    for ruling in ("watch", "void", "exclude", "include"):
        needed[f"server {ruling}"] = {"player": chat.bob}
    for name in offered:
        await ann.slash(channel, "new", deal=1)
        await ann.slash(channel, "move", move="3 c1")
        text = (await ann.slash(channel, name, **needed.get(name, {}))).response.content
        assert text
        assert not any(
            trouble in text for trouble in ("Something broke", "cannot read", "not know")
        ), name


async def test_descriptions_are_translated(chat):
    commands = {command.name: command for command in await chat.env.bot.tree.fetch_commands()}
    german = commands["hint"].description_localizations[discord.Locale.german]
    assert german == catalogue("de")["command.hint"]


async def test_a_slash_refusal_is_private_and_leaves_the_board(chat):
    await chat.ann.slash(chat.channel, "new", deal=1)
    board = chat.newest
    result = await chat.ann.slash(chat.channel, "move", move="2 1")
    assert result.ephemeral
    assert "goes on a red 10" in result.response.content
    assert chat.bot_messages() == [board]


@pytest.mark.parametrize(("move", "private"), [("3 c1", False), ("2 1", True)])
async def test_a_slow_command_is_deferred_and_still_seen_by_the_right_people(
    chat, monkeypatch, move, private
):
    await chat.ann.slash(chat.channel, "new", deal=1)
    load = players.load

    async def slow_load(*arguments):
        await asyncio.sleep(0.05)
        return await load(*arguments)

    monkeypatch.setattr(players, "load", slow_load)
    monkeypatch.setattr("bot.chat.incoming.interactions.DEFER_AFTER_SECONDS", 0.01)
    result = await chat.ann.slash(chat.channel, "move", move=move)
    assert [each.ephemeral for each in result.followups] == ([True] if private else [])
    assert ["Moved" in each.content for each in chat.bot_messages()] == [not private]
    await chat.ann.click(chat.newest, label="Hint")
    assert ["💡" in each.content for each in chat.bot_messages()] == [True]


async def test_a_fault_in_a_command_or_a_picture_still_gets_an_answer(chat, monkeypatch):
    def broken(*_, **__):
        raise RuntimeError

    monkeypatch.setattr("bot.views.play.board.draw_board", broken)
    await chat.ann.slash(chat.channel, "new", deal=1)
    assert "Column 3: 9 of hearts" in chat.newest.content
    monkeypatch.setattr("bot.service.boards.board.play_phrases", broken)
    result = await chat.ann.slash(chat.channel, "move", move="3 c1")
    assert result.ephemeral
    assert "Something broke" in result.response.content


async def test_autocomplete_offers_legal_moves(chat):
    async def offered(text):
        return [
            each["value"]
            for each in await chat.ann.autocomplete(chat.channel, "move", "move", text)
        ]

    assert await offered("") == []
    await chat.ann.slash(chat.channel, "new", deal=1)
    assert len({parse_move(deal(1), text) for text in await offered("")}) == 8
    assert await offered("2h") == ["3 c1"]
    assert await offered("3") == ["3 c1", "6 c1"]  # column 3, and then the 3♦
    assert await offered("3 c4") == ["3 c4"]
    assert await offered("3 c1, 8d") == ["3 c1, 3 2", "3 c1, 3 c2"]
    assert await offered("nonsense, 3") == []


async def test_without_the_intent_mentions_and_dms_work_and_players_are_told(chat):
    await chat.restart(reads_chat=False)
    ann, channel = chat.ann, chat.channel
    await ann.slash(channel, "new", deal=1)
    assert "slash commands, mentions and DMs work" in chat.newest.content
    await ann.send(channel, "m 3 c1")
    assert (await chat.save(ann)).moves == 0
    await ann.send(channel, f"{chat.env.bot.user.mention} m 3 c1")
    await ann.send_dm("m 4 c2")
    assert (await chat.save(ann)).moves == 2
    await ann.send_dm("what?")
    assert "do not know that command" in ann.user.dm_channel.last_message.content


async def test_the_box_takes_moves_even_across_a_restart(chat):
    await chat.ann.slash(chat.channel, "new", deal=1)
    shown = await chat.ann.click(chat.newest, label="Type moves…")
    await chat.restart()
    await chat.ann.submit_modal(shown, {"text": "3 c1, 3 2"})
    assert ["Made 2 moves" in each.content for each in chat.bot_messages()] == [True]
    stranger = await chat.bob.click(chat.newest, label="Type moves…")
    assert (stranger.modal, stranger.ephemeral) == (None, True)


async def test_each_player_keeps_one_board_and_shares_stay_until_removed(chat):
    ann, bob, channel = chat.ann, chat.bob, chat.channel
    await ann.send(channel, "new freecell 617")
    await ann.send(channel, "share")
    shared = chat.newest
    await bob.click(shared, label="Play this deal")
    for member in (ann, bob):
        await member.send(channel, "m 1 c")
    assert [each.content.split(" · ")[0] for each in chat.bot_messages()] == [
        "**ann**",
        "**ann**",
        "**bob**",
    ]
    assert (await bob.click(shared, label="Remove")).ephemeral
    await ann.click(shared, label="Remove")
    assert shared.id not in [each.id for each in chat.bot_messages()]
    assert len(chat.bot_messages()) == 2


async def test_a_private_board_is_ephemeral_or_sent_by_dm(chat):
    ann, channel = chat.ann, chat.channel
    await ann.slash(channel, "new", deal=1)
    await ann.slash(channel, "settings", private="on")
    await ann.slash(channel, "move", move="3 c1")
    board = (await ann.slash(channel, "board")).response
    await ann.click(board, label="Undo")
    await ann.send(channel, "m 4 c1")
    assert [each.content for each in chat.bot_messages()] == [
        "**ann** · That is private, so I answer by DM."
    ]
    assert (
        sum(
            "Cells:" in each.attachments[0].description
            for each in channel.history(viewer=ann)
            if each.attachments
        )
        == 1
    )
    assert "Moved 6♥" in ann.user.dm_channel.last_message.content


async def test_the_board_moves_to_a_thread(chat):
    await chat.ann.slash(chat.channel, "new", deal=1)
    await chat.ann.slash(chat.channel, "thread")
    (thread,) = chat.channel.threads
    await chat.ann.send(thread, "m 3 c1")
    await chat.ann.send(thread, "undo")
    assert ["Took back" in each.content for each in chat.bot_messages(thread)] == [True]
    assert not any(each.attachments for each in chat.bot_messages())


async def test_files_are_imported_typed_and_by_slash_command(chat):
    board = formats.write_board(deal(617)).lower().replace("\n", "\r\n").encode("utf-16")
    await chat.ann.send(chat.channel, "!import", attachments=[("board.txt", board)])
    await chat.bob.slash(chat.channel, "import", file=("board.txt", board))
    for member in (chat.ann, chat.bob):
        assert (await chat.save(member)).position == deal(617)


async def test_rows_by_slash_command_are_offered_by_a_button_that_outlives_a_restart(chat):
    cards = [str(pile[row]) for row in range(7) for pile in deal(77).columns if row < len(pile)]
    await chat.ann.slash(chat.channel, "import", game="freecell", cells=3, text=" ".join(cards))
    board = chat.newest
    await chat.restart()
    await chat.ann.click(board, label="Read as rows")
    assert (await chat.save(chat.ann)).position == deal(77).with_cells(3)


async def test_a_long_export_is_attached(chat):
    await chat.ann.send(chat.channel, "new freecell 1")
    await chat.ann.send(chat.channel, "m 3 c1")
    for _ in range(4):
        await chat.ann.send(chat.channel, "m " + ", ".join(["c1 c2, c2 c1"] * 100))
    await chat.ann.send(chat.channel, "export moves")
    text = (await chat.newest.attachments[0].read()).decode()
    assert formats.read(text, deal(1).variant).game.moves == 801


async def test_one_message_follows_a_race_through_a_restart_to_its_abandonment(chat, clock):
    ann, bob = chat.ann, chat.bob
    await ann.slash(chat.channel, "race", game="halfcell")
    await bob.click(chat.newest, label="Join")
    await ann.click(chat.newest, label="Start")
    await chat.restart()
    assert (await bob.click(chat.newest, label="My board")).ephemeral
    await bob.send_dm("resign")
    assert "bob · resigned" in chat.bot_messages()[0].content
    clock.advance(minutes=16)
    await chat.env.advance_time(5)
    assert ["race is over" in each.content for each in chat.bot_messages()] == [True, False]
    assert "has started" in chat.newest.content


async def test_the_daily_is_posted_once_a_day_across_restarts(chat, clock):
    await chat.ann.slash(chat.channel, "server daily", channel=chat.channel)
    for days in (0, 0, 1):
        clock.advance(days=days)
        await chat.env.advance_time(61)
        await chat.restart()
    assert [each.content[0] for each in chat.bot_messages()] == ["☀", "☀"]
    assert "daily 2027-03-01" in chat.bot_messages()[0].content
    await chat.bob.click(chat.bot_messages()[1], label="Play today's daily")
    assert (await chat.save(chat.bob)).origin.day == "2027-03-02"


async def test_a_public_board_turns_private_as_soon_as_that_is_set(chat):
    await chat.ann.slash(chat.channel, "new", deal=1)
    await chat.ann.click(chat.newest, label="More…")
    await chat.ann.click(chat.newest, label="Settings")
    assert (await chat.ann.select(chat.newest, ["panel private on"])).ephemeral
    assert chat.bot_messages() == []


async def test_a_double_tap_on_share_posts_once(chat):
    await chat.ann.slash(chat.channel, "new", deal=1)
    save = await chat.save(chat.ann)
    await chat.ann.send(chat.channel, ", ".join(winning_commands(save.position, save.autoplay)))
    board = chat.newest
    for _ in range(2):
        assert (await chat.ann.click(board, label="Share")).acknowledged
    assert len(chat.bot_messages()) == 2


async def test_the_bot_starts_no_thread_for_a_member_who_may_not(chat):
    barred = {chat.bob: discord.PermissionOverwrite(create_public_threads=False)}
    channel = chat.guild.create_text_channel("strict", overwrites=barred)
    await chat.bob.slash(channel, "new", deal=1)
    await chat.bob.send(channel, "thread")
    assert "You may not" in (await chat.bob.slash(channel, "thread")).response.content
    assert not channel.threads


async def test_a_race_message_that_cannot_be_edited_is_posted_anew(chat, monkeypatch):
    monkeypatch.setattr("bot.chat.jobs.live.EDIT_SECONDS", 0)
    await chat.ann.slash(chat.channel, "race")
    await chat.bob.click(chat.newest, label="Join")
    await chat.ann.click(chat.newest, label="Start")
    chat.env.inject_error("PATCH", "/channels/*", status=400, code=30046)
    for member in (chat.ann, chat.bob):
        await member.send_dm("board")
        await member.send_dm("resign")
    assert "race is over" in chat.newest.content
