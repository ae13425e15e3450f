"""Messages that are kept up to date: through crashes and deletions, and at a bounded rate."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.chat.jobs import live as live_jobs
from bot.service import live
from bot.service.events import PlayerChanged
from freecell.solver.puzzles import shortest_win
from tests.app.conftest import Seat
from tests.lines import commands
from tests.loopback import Rate


async def at_table(host, player, *commands):
    await host.idle()
    seat = Seat(host.app, replace(host.seat(player).caller, at_table=True))
    for text in commands:
        await seat.say(text)
    host.clients[0].live.hear(PlayerChanged(player.id, at_table=True))


async def follow(host):
    host.clients[0].live.rounds.now()
    await host.idle()


def boards(channel):
    return [each for each in channel.messages if each.attachments]


async def test_the_board_in_chat_follows_the_table_and_takes_the_next_tap(host, ann):
    await ann.slash(host.channel, "new", deal=1)
    await at_table(host, ann, "m 1 c1", "m 2 c2")
    await host.restart()
    await at_table(host, ann, "m 3 c3")
    await follow(host)
    (board,) = boards(host.channel)
    assert (board.edits, board.text[:7]) == (1, "**ann**")
    assert "Move 3 " in board.attachments[0].alt
    await ann.click(board, "Undo")
    assert (await host.seat(ann).say("board")).game.moves == 2


async def test_a_hint_in_chat_is_not_wiped_by_the_move_before_it(host, ann):
    await ann.slash(host.channel, "new", deal=1)
    await at_table(host, ann, "m 1 c1")
    await ann.click(await ann.click(boards(host.channel)[0], "Hint"), "Hint")
    await follow(host)
    assert "💡" in boards(host.channel)[0].text


@pytest.mark.parametrize("first", ["daily", "settings private on", "days later", "tutorial"])
async def test_a_public_board_does_not_follow_where_it_should_not(host, ann, first):
    await ann.slash(host.channel, "new", deal=1)
    if first == "tutorial":
        await ann.slash(host.channel, "tutorial")
    elif first == "days later":
        await host.idle()
        host.clock.advance(days=2)
    await at_table(host, ann, *[first] * (first[:5] in {"daily", "setti"}), "m 1 c")
    await follow(host)
    assert [each.edits for each in boards(host.channel)] == [0]
    assert await live.due(host.app.resources) == []


@pytest.mark.parametrize("where", ["ephemeral", "dm"])
async def test_a_private_board_follows_a_daily(host, ann, where):
    channel = ann.dm if where == "dm" else host.channel
    await ann.slash(channel, "daily")
    await at_table(host, ann, "m 1 c")
    await follow(host)
    (board,) = boards(channel)
    assert (board.ephemeral, "Move 1 " in board.attachments[0].alt) == (where != "dm", True)


async def test_a_deleted_board_stays_deleted_and_is_tried_once(host, ann):
    host.discord.delete_message(await ann.slash(host.channel, "new", deal=1))
    for column in (1, 2):
        await at_table(host, ann, f"m {column} c")
        await follow(host)
    assert (boards(host.channel), len(host.discord.refused)) == ([], 1)


async def test_edits_are_bounded_for_each_message_and_for_all_boards(host, monkeypatch):
    monkeypatch.setattr(live_jobs, "EDIT_SECONDS", 3600)
    most = live_jobs.MOST_BOARDS_AT_ONCE
    players = [host.discord.add_player(f"p{number}") for number in range(most + 3)]
    for each in players:
        await each.slash(host.channel, "new", deal=1)
    for column in (1, 2):
        for each in players:
            await at_table(host, each, f"m {column} c")
        await follow(host)
        if column == 1:
            assert sum(each.edits for each in boards(host.channel)) == most
    await host.discord.until(
        lambda: host.clients[0].live.rounds.now() or all(b.edits for b in boards(host.channel))
    )
    assert {each.edits for each in boards(host.channel)} == {1}


@pytest.mark.engines
@pytest.mark.parametrize("arrived", [False, True])
async def test_a_post_cut_short_by_a_crash_comes_once(host, monkeypatch, arrived):
    hanging = host.discord.inject("POST", "/messages$", hang=True, applied=arrived)
    ticking = asyncio.create_task(host.tick())
    await host.discord.until(lambda: hanging.hits)
    ticking.cancel()
    await host.restart()
    host.discord.expire_nonces()
    await host.tick()
    assert len(host.posts) == arrived
    monkeypatch.setattr(live_jobs, "POSTING_SECONDS", 0)
    for _ in range(2):
        await host.tick()
    assert len(host.posts) == 1
    assert await live.due(host.app.resources) == []


@pytest.mark.parametrize("trouble", ["none", "deleted", "old"])
async def test_results_end_in_one_message(host, ann, bob, trouble):
    await host.win(ann)
    await host.tick()
    (first,) = host.posts
    if trouble == "deleted":
        host.discord.delete_message(first)
    elif trouble == "old":
        host.discord.age_messages(host.channel)
        host.discord.limits.old_edit_rate = Rate(0, 600)
    await host.win(bob)
    await host.tick()
    (second,) = host.posts
    assert ("bob" in second.text, second.id == first.id) == (True, trouble == "none")


async def test_a_post_keeps_the_game_and_the_puzzle_that_it_was_posted_with(host, ann, bob):
    await host.win(ann)
    await host.win(bob, wasted=4)
    host.clock.advance(days=1)
    await host.tick()
    manager = host.seat(ann)
    await manager.say("server game freecell")
    await manager.say(f"server void <@{ann.id}> yesterday")
    await host.tick()
    assert ("HalfCell" in host.posts[0].text, "🥇 bob" in host.posts[0].text) == (True, True)
    (puzzle,) = host.posts
    host.clock.advance(days=1)
    late = await bob.click(puzzle, "Solve the puzzle")
    assert (
        late.attachments[0].alt.partition("Cells")[2]
        == (puzzle.attachments[0].alt.partition("Cells")[2])
    )
    assert "has closed" in late.text
    await host.seat(bob).say("puzzle answer")


async def test_a_void_ends_the_servers_streak_and_an_exclusion_reaches_the_puzzle(host, ann, bob):
    await host.win(ann)
    host.clock.advance(days=1)
    await host.tick()
    solver = host.seat(bob)
    game = (await solver.say("puzzle daily")).game
    await solver.say(
        ", ".join(commands(game.position, shortest_win(game.position, game.par), game.autoplay))
    )
    await host.tick()
    assert ("streak: 1" in host.posts[0].text, "bob" in host.posts[0].text) == (True, True)
    await solver.say(f"server void <@{ann.id}> yesterday")
    await solver.say(f"server exclude <@{bob.id}>")
    await host.tick()
    assert "streak" not in host.posts[0].text
    assert "Nobody played" not in host.posts[0].text
    assert "bob" not in host.posts[0].text


async def test_the_panel_names_the_post_that_will_come(host, ann):
    await host.tick()
    said = (await host.seat(ann).say("server time 23:00")).text
    coming = int(re.search(r"<t:(\d+):R>", said)[1])
    host.clock.now = coming - 1
    await host.tick()
    assert len(host.posts) == 1
    host.clock.now = coming
    await host.tick()
    assert len(host.posts) == 2
