"""The day's puzzle and the shared board, as messages of the real bot."""

import pytest

from bot.chat.sending.live_boards import BURIED_UNDER, FOLLOW_SECONDS
from bot.service.visibility import Address
from bot.views.reply import Tap
from tests.app.test_puzzles import miss, solve


@pytest.mark.engines
async def test_the_days_puzzle_is_posted_once_counts_its_solvers_and_is_answered(host, ann, bob):
    await host.restart(processes=2)
    await host.tick()
    await host.restart()
    (post,) = host.posts
    assert "Column 8" in post.attachments[0].alt
    assert "Solved" not in post.text
    board = await ann.click(post, "Solve the puzzle")
    assert board.ephemeral
    await solve(host.seat(ann))
    shy, helped = (host.seat(host.discord.add_player(name)) for name in ("shy", "helped"))
    for seat, first in (
        (host.seat(bob), None),
        (shy, "settings leaderboard off"),
        (helped, "puzzle answer"),
    ):
        await seat.say("puzzle daily")
        if first:
            await seat.say(first)
        else:
            await miss(seat)
            await seat.say("restart")
        await solve(seat)
    await host.tick()
    (post,) = host.posts
    assert "**Solved:** ann · bob (try 2) · +1" in post.text
    assert "›" not in post.text
    await host.seat(bob).say("forget")
    await host.seat(bob).say("forget confirm")
    await host.tick()
    assert "bob" not in host.posts[0].text
    host.clock.advance(days=1)
    await host.tick()
    _, next_post = host.posts
    answer = await ann.select(next_post, "Watch yesterday's answer")
    assert answer.attachments[0].data.startswith(b"GIF")


def shared(host):
    (board,) = host.messages("🤝")
    return board


async def test_only_a_reply_reaches_the_shared_board(host, ann, bob):
    channel, own = host.channel, (await host.seat(bob).start("new 2")).game
    await ann.click(await ann.slash(channel, "together", game="freecell", deal=1), "2♥›c1")
    assert "**ann** moved" in shared(host).text
    for talk in ("nice one", "i give up"):
        bob.say(channel, talk, reply_to=shared(host))
    assert "does not work" in (await bob.say(channel, "resign", reply_to=shared(host))).text
    assert "**bob** moved 6♥›c2" in (await bob.say(channel, "4 c2", reply_to=shared(host))).text
    await host.idle()
    assert "took their move back" in (await bob.say(channel, "undo", reply_to=shared(host))).text
    await host.idle()
    assert (await host.seat(bob).say("board")).game == own
    await bob.say(channel, "undo")
    assert (await host.seat(bob).say("board")).game.moves == 0
    assert "Move 1 " in shared(host).attachments[0].alt


async def test_it_follows_a_busy_chat_but_not_for_ever(host, ann, bob):
    async def chatter():
        for _ in range(BURIED_UNDER):
            bob.say(host.channel, "and another thing")
        await bob.slash(host.channel, "rules")
        await host.idle()
        await host.tick(upkeep=False)
        return shared(host).id

    first = (await ann.slash(host.channel, "together", deal=1)).id
    assert await chatter() == first
    host.clock.advance(seconds=FOLLOW_SECONDS)
    second = await chatter()
    host.clock.advance(seconds=FOLLOW_SECONDS)
    assert first != second == await chatter()
    await ann.click(shared(host), "2♥›c1")
    await host.idle()
    assert await chatter() != second


async def test_a_move_made_elsewhere_reaches_the_message(host, ann, bob):
    await ann.slash(host.channel, "together", deal=1)
    seat = host.seat(bob)
    await host.app.tap(seat.caller, Tap("1 c1", on=Address(1, 1, "shared")))
    await host.discord.until(
        lambda: host.clients[0].live.rounds.now() or "bob" in shared(host).text
    )
    assert shared(host).edits == 1


async def test_the_same_button_on_two_posts_works_on_both(host, ann):
    await ann.slash(host.channel, "new", deal=1)
    for post in [await ann.slash(host.channel, "share") for _ in range(2)]:
        ann.click(post, "Remove")
    await host.discord.until(lambda: len(host.channel.bot_messages) == 1)
