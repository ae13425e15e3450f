"""The morning post and reminders."""

import re

import pytest

from bot.chat.jobs import reminders as reminder_jobs
from bot.service.daily import posts
from bot.service.daily.stories import Story
from bot.service.days import day_of
from bot.views.daily.posts import show_morning_post
from bot.views.words import words_for
from data.live_messages import Live, LiveKind, Subject
from tests.databases import rows
from tests.lines import winning_commands


def days_of(messages):
    return [re.search(r"\d{4}-\d\d-\d\d", each.text)[0] for each in messages]


async def test_the_post_names_yesterdays_winners_and_leads_to_their_game(host, ann, bob, clock):
    await host.tick()
    assert "Nobody played" in host.posts[0].text
    assert "watch" not in str(host.posts[0].buttons)
    won = (await host.win(ann)).game
    await host.seat(bob).start("daily halfcell")
    clock.advance(days=1)
    await host.tick()
    post = host.posts[1]
    for expected in ("2 played, 1 won", f"🥇 ann · {won.moves} moves", "streak: 1 day"):
        assert expected in post.text
    assert "<t:1804032000:R>" in post.text
    assert (len(post.attachments), len(host.discord.pings)) == (1, 0)
    assert (await bob.select(post, "Watch the winner's game")).ephemeral
    assert (await bob.click(post, "Play today's daily")).ephemeral
    shown = (await bob.select(post, "Yesterday's standings")).text
    assert ("2027-03-01" in shown, "ann" in shown) == (True, True)
    assert not host.discord.refused


@pytest.mark.parametrize("days", [365, -365])
async def test_a_clock_that_was_briefly_wrong_neither_stops_nor_doubles_it(host, ann, bob, days):
    await host.win(ann, wasted=20)
    for step in (0, days, -days):
        host.clock.advance(days=step)
        host.discord.expire_nonces()
        await host.tick()
    await host.win(bob)
    host.clock.advance(days=1)
    await host.tick()
    first, _, second = days_of(host.posts)
    assert (first, second) == ("2027-03-01", "2027-03-02")
    assert re.search("🥇 bob.*\n🥈 ann", host.posts[-1].text)


@pytest.mark.engines
async def test_two_processes_send_each_message_once(host, ann, clock):
    await host.win(ann)
    await host.seat(ann).say("reminder 12 hours")
    clock.advance(days=1)
    await host.restart(processes=2)
    before = len(host.discord.requests)
    await host.tick()
    await host.win(ann)
    await host.tick()
    await host.tick()
    # Counted as requests, since Discord would hide a prompt repeat by its nonce.
    sent = [line for line in list(host.discord.requests)[before:] if line.endswith("/messages")]
    assert (len(sent), len(host.posts), len(ann.dm.bot_messages)) == (2, 1, 1)


async def test_what_discord_turns_away_is_sent_in_a_later_round(host, ann):
    await host.win(ann)
    host.discord.inject("POST", "/messages", status=429, retry_after=0.01, times=100)
    await host.tick()
    assert not host.channel.bot_messages
    host.discord.rest.faults.clear()
    await host.tick()
    assert [each.text[0] for each in host.channel.bot_messages] == ["☀"]


async def test_one_message_follows_the_days_wins_and_drops_those_who_ask(host, ann, bob):
    await host.win(ann, wasted=20)
    await host.tick()
    await host.win(bob)
    await host.tick()
    (message,) = host.posts
    assert re.search(r"🥇 bob \d+ · 🥈 ann", message.text)
    assert str(await host.seat(ann).deal_number()) not in f"{message.text} {message.buttons}"
    for player, commands in (
        (bob, ["settings leaderboard off"]),
        (ann, ["forget", "forget confirm"]),
    ):
        for command in commands:
            await host.seat(player).say(command)
        await host.tick()
        (message,) = host.posts
        assert player.user.name not in message.text
    host.clock.advance(days=1)
    await host.tick()
    assert "streak: 1 day" in host.posts[-1].text
    assert not re.search("ann|bob", host.posts[-1].text)


async def test_the_post_follows_wins_in_a_thread_that_archives(host, ann, bob):
    thread = host.discord.add_thread(host.channel)
    await host.seat(ann).say(f"server daily <#{thread.id}>")
    await host.tick()
    host.discord.archive(thread)
    await host.win(bob)
    await host.tick()
    (message,) = host.messages("☀", thread)
    assert "bob" in message.text


@pytest.mark.engines
async def test_those_who_left_are_dropped_before_they_are_named(host, ann, bob):
    others = [host.discord.add_player(f"other{n}") for n in range(3)]
    for place, player in enumerate([ann, bob, *others]):
        await host.win(player, wasted=10 * place)
    host.channel.guild.departed.update([ann.id, others[-1].id])
    host.clock.now += 12 * 3600
    await host.tick(upkeep=False)
    assert "🥇 bob" in host.posts[0].text
    await host.tick()
    listed = (await host.seat(bob).say("leaderboard all")).text
    assert re.findall(r"` (\w+)", listed) == ["bob", "other0", "other1"]


async def test_a_win_in_a_dm_counts_only_where_the_player_has_used_the_bot(host, ann, bob):
    host.app.resources.listeners.add(host.clients[0].daily.hear)
    await host.seat(ann).say("new 1")
    for player in (ann, bob):
        save = (await host.seat(player).elsewhere(server=None).say("daily halfcell")).game
        await player.say(player.dm, ", ".join(winning_commands(save.position, save.autoplay)))
    await host.discord.until(lambda: not host.clients[0].background.jobs)
    await host.tick()
    assert "So far:** 🥇 ann" in host.posts[0].text


async def test_a_reminder_comes_once_when_asked_for_and_one_tap_stops_it(host, ann, bob, clock):
    safe = host.discord.add_player("safe")
    await host.tick()
    for player in (ann, bob, safe):
        await host.win(player)
    for player in (ann, safe):
        assert (await player.select(host.posts[0], "Remind me")).ephemeral
    assert "1 to 23" in await host.seat(bob).refused("reminder 24 hours")
    clock.advance(days=1)
    await host.win(safe)
    for minutes, expected in ((7 * 60 + 59, 0), (1, 1), (1, 1)):
        clock.advance(minutes=minutes)
        host.discord.expire_nonces()
        await host.tick()
        assert [len(each.dm.bot_messages) for each in (ann, bob, safe)] == [expected, 0, 0]
    assert "streak of 1 day" in ann.dm.bot_messages[0].text
    assert "are off" in (await ann.click(ann.dm.bot_messages[0], "Stop reminders")).text
    await host.win(ann)
    clock.advance(days=1)
    await host.tick()
    assert [len(each.dm.bot_messages) for each in (ann, safe)] == [1, 1]


@pytest.mark.parametrize(
    ("first", "said"), [("settings leaderboard off", "stay unnamed"), ("hint", "only with help")]
)
async def test_wins_without_a_podium_are_not_called_none(host, ann, clock, first, said):
    await host.seat(ann).say("daily halfcell")
    await host.seat(ann).say(first)
    await host.win(ann)
    clock.advance(days=1)
    await host.tick()
    assert "1 won" in host.posts[0].text
    due = Live(
        Subject(LiveKind.MORNING, host.channel.guild.id, day_of(clock.now)), 0, 0, "halfcell"
    )
    post = await posts.morning_post(host.app.resources, due)
    assert (
        said
        in show_morning_post(words_for(), post, Story(), None, {}).picture.draw.keywords["empty"]
    )


async def test_the_mark_that_forget_leaves_goes_after_midnight(host, ann, clock, saves):
    for text in ("daily", "forget", "forget confirm"):
        await host.seat(ann).say(text)
    for marks in (1, 0):
        await host.tick()
        assert rows(saves, "SELECT count(*) FROM seen_dailies") == [(marks,)]
        clock.advance(days=1)


async def with_streaks(host, count):
    """Players whose reminders are due."""
    players = [host.discord.add_player(f"player{n}") for n in range(count)]
    for player in players:
        await host.win(player)
        await host.seat(player).say("reminder 12 hours")
    host.clock.advance(days=1)
    return players


async def test_reminders_open_dms_slowly_and_wait_when_discord_says_so(host, clock, monkeypatch):
    monkeypatch.setattr(reminder_jobs, "OPENED_A_MINUTE", 2)
    players = await with_streaks(host, 5)
    host.discord.dm_openings_left = 3
    for minutes, sent in ((0, 2), (1, 3), (5, 3), (6, 5)):
        clock.advance(minutes=minutes)
        await host.tick()
        assert sum(len(each.dm.bot_messages) for each in players) == sent
        if minutes == 1:
            host.discord.dm_openings_left = 2
    for player in players:
        await host.win(player)
    clock.advance(days=1)
    await host.restart()
    await host.tick()
    assert [len(each.dm.bot_messages) for each in players] == [2] * 5


async def test_a_player_whose_dms_are_closed_is_told_once_at_the_next_daily(host):
    (player,) = await with_streaks(host, 1)
    player.user.accepts_dms = False
    await host.tick()
    assert "DMs are closed" in (await host.seat(player).say("daily")).text
    assert "DMs are closed" not in (await host.seat(player).say("reminder")).text
