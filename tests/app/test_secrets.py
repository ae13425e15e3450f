"""While a contest is open, or `private` is on, the cards go to their player alone."""

import re

import pytest

from bot.commands.declaration import commands
from bot.views.reply import Role, Tap

CARD = re.compile(r"[♣♦♥♠]|\b(?:clubs|diamonds|hearts|spades)\b|\b[2-9ATJQK][CDHS]\b")
# Their examples name cards, but never the player's.
TEACHING = {"help", "tutorial", "forget", "settings"}


async def in_daily(ann, bob):
    await ann.say("daily halfcell")


async def in_race(ann, bob):
    for player, text in ((ann, "race halfcell"), (bob, "race join"), (ann, "race start")):
        await player.say(text)
    await ann.say("board")


async def in_challenge(ann, bob):
    await ann.say("challenge halfcell")
    await ann.say("challenge play")


CONTESTS = [in_daily, in_race, in_challenge]


def shows_cards(reply):
    return bool(CARD.search(f"{reply.text} {reply.picture and reply.picture.alt} {reply.buttons}"))


@pytest.mark.parametrize("enter", CONTESTS)
async def test_no_command_shows_an_open_games_cards_or_number_to_others(ann, bob, enter):
    ann = ann.elsewhere(may_start_threads=True)
    await enter(ann, bob)
    game, number = (await ann.say("m 1 c")).game, str(await ann.deal_number())
    slot = "daily" if enter is in_daily else game.origin.kind
    names = [name for name, each in commands().items() if each.signature.section]
    texts = [*(name for name in names if name not in TEACHING), "m 2 c1", "steps 3 c", "7h 7h"]
    seen = 0
    for text in (*texts, "export moves", "resign|review", "resign|share"):
        for command in text.split("|"):
            reply = await ann.app.command(ann.caller, command)
        if reply.game.open:
            # A shared board's cards are its own.
            assert reply.confidential or reply.role is Role.SHARED or not shows_cards(reply), text
            assert (
                number not in f"{reply.text} {reply.picture and reply.picture.alt} {reply.buttons}"
            )
            seen += shows_cards(reply)
        if (await ann.say(f"switch {slot}")).game.status == "resigned":
            await ann.say("resume")
    assert seen > 8


@pytest.mark.parametrize("enter", CONTESTS)
async def test_a_tap_on_an_old_public_board_answers_in_secret(ann, bob, enter):
    public = await ann.say("new 1")
    assert not public.confidential
    await enter(ann, bob)
    reply = await ann.app.tap(
        ann.caller, Tap("undo", ann.caller.id, public.game.address._replace(version=1))
    )
    assert (reply.game.open, reply.confidential) == (True, True)


async def test_the_daily_button_of_a_public_board_answers_in_secret(ann):
    save = (await ann.say("new 1")).game
    reply = await ann.app.tap(ann.caller, Tap("daily", save.owner, save.address))
    assert (reply.game.open, reply.confidential) == (True, True)


async def test_an_open_dailys_review_is_secret_until_the_day_is_over(ann, clock):
    await ann.say("daily halfcell")
    await ann.win()
    assert (await ann.say("review")).confidential
    clock.advance(days=1)
    assert not (await ann.say("review")).confidential


@pytest.mark.parametrize("text", ["share", "thread"])
async def test_progress_is_shared_without_the_cards(ann, text):
    ann = ann.elsewhere(may_start_threads=True)
    await ann.start("daily halfcell")
    reply = await ann.say(text)
    assert not reply.confidential
    assert "/52 home" in reply.text
    assert reply.picture.draw.func.__name__ == "draw_progress"
    assert reply.picture.draw().startswith(b"\x89PNG")


async def test_with_private_on_a_refusal_is_as_secret_as_the_board(ann):
    await ann.say("new 1")
    assert not (await ann.chat("m 1 2")).confidential
    await ann.say("settings private on")
    for text in ("m 1 2", "m 3 c1, 1 2", "steps 1 2"):
        reply = await ann.chat(text)
        assert (reply.ok, shows_cards(reply), reply.confidential) == (False, True, True)
    assert not (await ann.chat("help")).confidential


async def test_a_page_of_steps_is_for_the_games_owner(ann, bob):
    daily = (await ann.say("daily halfcell")).game
    await bob.say("new 1")
    page = f"run 0 {daily.id} 0 1 1 c4"
    for owner in (0, bob.caller.id):
        reply = await bob.app.tap(bob.caller, Tap(page, owner, edits=True))
        assert (reply.ok, reply.picture) == (False, None)
    await ann.say("new 1")
    assert (await ann.app.tap(ann.caller, Tap(page, ann.caller.id, edits=True))).confidential


async def test_the_box_does_not_take_the_commands_of_buttons(ann, bob):
    theirs, own = (await ann.say("new 7")).game, (await bob.say("new 1")).game
    box = Tap("", own.owner, own.address)
    for typed in (f"same {theirs.id}", "remove"):
        assert not (await bob.app.tap(bob.caller, box, typed)).ok
