"""The coach's line does not get into a ranked win, and an open contest gives nothing away."""

from dataclasses import replace

import pytest

from freecell.cards import Card, Suit
from tests.app.test_challenges import mention
from tests.app.test_secrets import CONTESTS
from tests.databases import rows
from tests.lines import import_command, winning_commands


def exchanged(position, swap):
    """With the columns in reverse order too."""
    columns = tuple(tuple(map(swap, column)) for column in position.columns[::-1])
    cells = tuple(card and swap(card) for card in position.cells)
    piles = (tuple(map(swap, pile)) for pile in position.foundations)
    return replace(position, columns=columns, cells=cells, foundations=tuple(piles))


def reds_swapped(card):
    others = {Suit.HEARTS: Suit.DIAMONDS, Suit.DIAMONDS: Suit.HEARTS}
    return Card(card.rank, others.get(card.suit, card.suit))


def red_kings_swapped(card):
    return reds_swapped(card) if card.rank == 13 else card


async def win_after(seat, contest, *elsewhere):
    for text in elsewhere:
        await seat.say(text)
    await seat.say(f"resume {contest.id}")
    return (await seat.win()).game


@pytest.mark.parametrize("enter", CONTESTS)
@pytest.mark.parametrize("swap", [reds_swapped, red_kings_swapped])
async def test_exchanged_suits_and_columns_are_the_same_cards(ann, bob, enter, swap):
    await enter(ann, bob)
    contest = (await ann.say("board")).game
    copy = import_command(exchanged(contest.position, swap))
    assert (await win_after(ann, contest, copy, "hint")).result.helped


@pytest.mark.engines
async def test_undoing_and_playing_over_the_copy_hides_nothing(ann):
    await ann.say("daily")
    moved = (await ann.say("m 2 c")).game
    await ann.say("undo")
    copy = import_command(exchanged(moved.position, red_kings_swapped))
    won = await win_after(ann, moved, copy, "m 1 c", "hint", "undo all", "m 3 c")
    assert won.result.helped


@pytest.mark.parametrize("enter", CONTESTS)
async def test_an_unrelated_import_costs_nothing(ann, bob, enter):
    await enter(ann, bob)
    contest = (await ann.say("board")).game
    await ann.say(import_command((await ann.say("new halfcell 7")).game.position))
    await ann.say("hint")
    await ann.win()
    assert not (await win_after(ann, contest)).result.helped


@pytest.mark.engines
async def test_forget_gives_no_fresh_go_at_todays_daily(ann, clock, saves):
    for text in ("daily halfcell", "hint", "forget", "forget confirm", "daily halfcell"):
        await ann.say(text)
    assert (await ann.win()).game.result.helped
    await ann.say("daily freecell")
    assert not (await ann.win()).game.result.helped
    assert len(rows(saves, "SELECT mark FROM seen_dailies")) == 1
    clock.advance(days=1)
    await ann.say("daily halfcell")
    assert not (await ann.win()).game.result.helped


async def test_a_challenges_first_result_has_no_way_into_the_channel(ann, bob):
    ann = ann.elsewhere(may_start_threads=True)
    await ann.say(f"challenge {mention(bob)} halfcell")
    await ann.say("challenge play")
    moves = (await ann.win()).game.moves
    assert "stays hidden" in await ann.refused("share")
    for text in ("thread", "games", "stats", "replay", "export", "challenge list"):
        reply = await ann.app.command(ann.caller, text)
        told = reply.text_with_picture_in_words() + (reply.thread_name or "")
        assert reply.confidential or f"{moves} moves" not in told, text


async def test_a_private_board_advises_only_what_rivals_cannot_read(ann):
    assert "`/move " in (await ann.say("daily")).text
    assert "`/move " in (await ann.say("hint")).text
    assert "`m " in (await ann.elsewhere(server=None, channel=9).say("hint")).text


@pytest.mark.engines
async def test_a_challenge_cannot_be_withdrawn_once_its_cards_are_seen(ann):
    await ann.say("challenge halfcell")
    await ann.say("challenge decline")
    await ann.say("challenge halfcell")
    await ann.start("challenge play")
    assert "no longer be withdrawn" in await ann.refused("challenge decline")


@pytest.mark.engines
async def test_copying_the_best_line_is_help(ann):
    await ann.say("new halfcell 1")
    await ann.win()
    line = (await ann.say("review best")).picture.in_words()
    for again in ("restart", "new halfcell 1"):
        await ann.say(again)
        won = await ann.say(line)
        assert won.game.helped
        assert ("Your best" in won.text, "with help" in won.text) == (False, True)


async def test_a_tap_on_hint_in_a_daily_asks_first(ann):
    game = (await ann.say("daily")).game
    for _ in range(2):
        asked = await ann.tap("Hint")
        assert ("counts as help" in asked.text, asked.game.helped) == (True, False)
    await ann.tap("Back")
    await ann.say(winning_commands(game.position, game.autoplay)[0])
    await ann.tap("Hint")
    assert (await ann.tap("Yes, help me")).game.helped
    await ann.say("board")
    assert (await ann.tap("Hint")).facts["hint"]["command"]
