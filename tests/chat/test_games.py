"""Whole games through the real bot."""

import io
import re

import pytest
from PIL import Image

from data.records import Status
from freecell.game import play
from freecell.intents import parse_move
from freecell.moves import HOME, Area
from freecell.rules import is_idle
from tests.lines import winning_commands

GAMES = ["freecell", "halfcell"]


def labels(message):
    """Each button's label with its id, and each label in a menu with its menu's id and value."""
    found = {}
    for control in (each for row in message.components for each in row.children):
        if hasattr(control, "options"):
            found |= {each.label: (control.custom_id, each.value) for each in control.options}
        else:
            found[control.label] = (control.custom_id, None)
    return {label.replace("\ufe0e", ""): ids for label, ids in found.items()}


@pytest.mark.parametrize("game", GAMES)
async def test_a_typed_game_by_hints_across_a_restart(chat, game):
    ann, channel = chat.ann, chat.channel
    await ann.slash(channel, "new", game=game, deal=1)
    assert "`m 3 c1`" in chat.newest.content
    await ann.send(channel, "m 3 c1")
    picture = chat.newest.attachments[0]
    assert Image.open(io.BytesIO(await picture.read())).format == "PNG"
    assert "Cells: c1 2 hearts" in picture.description
    await ann.send(channel, "undo")
    while "You won" not in chat.newest.content:
        await ann.send(channel, "hint")
        command = re.search("`(m .*?)`", chat.newest.content)[1]
        if (await chat.save(ann)).moves == 5:
            await chat.restart()
        await ann.send(channel, command)
        assert chat.bot_messages() == [channel.last_message]
    assert (await chat.save(ann)).status is Status.WON


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_by_slash_commands_across_a_restart(chat, game):
    ann, channel = chat.ann, chat.channel
    await ann.slash(channel, "new", game=game, deal=2)
    save = await chat.save(ann)
    for number, command in enumerate(winning_commands(save.position, save.autoplay)):
        if number == 5:
            await chat.restart(reads_chat=False)
            await ann.slash(channel, "undo", count=5)
            await ann.slash(channel, "redo", count=5)
        await ann.slash(channel, "move", move=command.removeprefix("m "))
    assert ["You won" in message.content for message in chat.bot_messages()] == [True]


async def tap_out(chat, position, move):
    """Make a move as a thumb would: by the labels alone, with one interaction."""
    card, under = position.cards_at(move.source)[-move.count].label, position.cards_at(move.target)
    cards = f"{card} ({move.count} cards)" if move.count > 1 else card
    if under:
        names = f"{card}›{under[-1].label}", f"{cards} onto {under[-1].label}"
    elif move.target == HOME:
        names = f"{card}›🏠", f"{cards} home"
    elif move.target.area is Area.CELL:
        names = f"{card}›c", f"{cards} to cell"
    else:
        names = f"{card}›[", f"{cards} to empty column"
    shown = labels(chat.newest)
    custom_id, value = next(shown[label] for label in shown if label.startswith(names))
    if value:
        await chat.ann.select(chat.newest, [value], custom_id=custom_id)
    else:
        await chat.ann.click(chat.newest, custom_id=custom_id)


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_by_taps_alone_in_one_message(chat, game, clock):
    await chat.ann.slash(chat.channel, "new", game=game, deal=1)
    first, save = chat.newest, await chat.save(chat.ann)
    position = save.position
    for number, command in enumerate(winning_commands(position, save.autoplay)):
        if number == 5:
            clock.advance(days=30)
            await chat.restart()
        move = parse_move(position, command)
        assert not is_idle(position, move)
        await tap_out(chat, position, move)
        position = play(position, move, save.autoplay).position
    assert "You won" in chat.newest.content
    await chat.ann.click(chat.newest, label="New deal")
    assert (await chat.save(chat.ann)).moves == 0
    assert [message.id for message in chat.bot_messages()] == [first.id]


async def test_a_game_in_text_mode_needs_no_picture_or_symbol(chat):
    ann, channel = chat.ann, chat.channel
    await ann.slash(channel, "settings", text_mode="on")
    await ann.slash(channel, "new", game="halfcell", deal=1)
    assert "Column 1: Jack of diamonds, King of diamonds" in chat.newest.content
    assert "0 of 26, wants a red Ace" in chat.newest.content
    while "You won" not in chat.newest.content:
        await ann.click(chat.newest, label="Hint")
        board = chat.newest
        assert not board.attachments
        assert not set("♣♦♥♠") & set(board.content + "".join(labels(board)))
        await ann.click(board, label="Play it")
