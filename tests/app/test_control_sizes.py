"""Every reply's controls, in each language, against a phone's width and Discord's limits."""

from functools import cache
from importlib.resources import files

import pytest
from PIL import ImageFont

from bot.catalogues import languages
from bot.chat.incoming.boxes import opens_box
from bot.commands import listening
from bot.service.visibility import Address
from bot.views.reply import Button, Select, Tap
from freecell.cards import DECK
from freecell.variants import AutoPlay
from tests.app.test_tapping import LONG_RUNS
from tests.lines import COMMAND_NAMES, commands_of, import_command, spoilt_game

# In pixels, as the demo draws a message on a screen of 360.
ROW, PADDING, GAP, MENU_TEXT = 272, 24, 8, 222
SYMBOLS = {"♠": 14, "♣": 14, "♥": 17.5, "♦": 17.5}
EMOJI = 17.5


@cache
def font(size, weight):
    fonts = files("simcord") / "preview" / "static" / "fonts"
    loaded = ImageFont.truetype(str(fonts / "noto-sans-latin-v2.015.ttf"), size * 10)
    loaded.set_variation_by_name(weight)
    return loaded


def width(text, size=14, weight="Medium"):
    letters = "".join(char for char in text if char < "\u2100")
    symbols = sum(SYMBOLS.get(char, EMOJI) for char in text if "\u2100" <= char != "\ufe0f")
    return font(size, weight).getlength(letters) / 10 + symbols


def row_width(labels):
    return sum(width(label) + PADDING + GAP for label in labels) - GAP


def faults(reply):
    if len(reply.buttons) > 5:
        yield f"{len(reply.buttons)} rows"
    for row in reply.buttons:
        labels, taps = [control.label for control in row], [control.tap for control in row]
        if isinstance(menu := row[0], Select):
            commands = [choice.command for choice in menu.choices]
            taps = [menu.tap._replace(command=choice.command) for choice in menu.choices]
            if len(row) > 1 or not 0 < len(set(commands)) == len(commands) <= 25:
                yield f"Discord would refuse the menu {labels}: {commands}"
            if width(menu.label, 16, "Regular") > MENU_TEXT:
                yield f"the menu's label is cut: {menu.label}"
            labels += [text for each in menu.choices for text in (each.label, each.description)]
        elif len(row) > 5 or not all(isinstance(control, Button) for control in row):
            yield f"Discord would refuse the row {labels}"
        elif row_width(labels) > ROW:
            yield f"{labels} wraps, at {row_width(labels):.0f} px"
        yield from (f"too long: {label}" for label in labels if len(label) > 80)
        for tap in taps:
            if len(tap._replace(owner=2**63, on=Address(10**9, 10**5)).encode(24)) > 100:
                yield f"too long an id: {tap.command}"
            if not opens_box(tap) and isinstance(
                listening.read(tap.command, tapped=True), Exception
            ):
                yield f"not a command: {tap.command}"


def test_the_widths_are_those_measured_in_the_demo():
    assert row_width(["[c1]"]) == pytest.approx(48.1, abs=0.5)
    assert row_width(["6♠"]) == pytest.approx(46, abs=0.5)
    assert row_width(["Rückgängig", "Wiederholen", "Tipp", "Mehr…"]) > ROW


@pytest.mark.parametrize("language", languages())
async def test_no_row_wraps_and_discord_takes_every_control(seat, clock, language):
    ann, bob = seat("ann", locale=language, manages_server=True), seat("bob", locale=language)
    replies = []

    async def say(*texts, player=ann):
        for text in texts:
            clock.advance(seconds=20)
            replies.append(await player.app.command(player.caller, text))

    async def turn_pages():
        """Follow the taps that edit a message, once for each command."""
        seen = set()
        for reply in replies:
            for button in (each for row in reply.buttons for each in row):
                kind = tuple(button.tap.command.split()[:2])
                if (
                    button.tap.edits
                    and button.enabled
                    and kind not in seen
                    and "forget" not in kind
                ):
                    seen.add(kind)
                    clock.advance(seconds=20)
                    replies.append(await ann.app.tap(ann.caller, button.tap))

    async def open_panels():
        panels = ("menu", "choose halfcell", "panel", "panel language")
        replies.extend([await ann.app.tap(ann.caller, Tap(each, ann.caller.id)) for each in panels])

    number, lost, _ = spoilt_game()
    await say("settings", "help", "tutorial halfcell", "new halfcell 1", "m 1 c", "new 1")
    await say("m 3 c1", "hint", "new 2", "resume", "m 4 c2", "undo all")
    await open_panels()
    await say(import_command(LONG_RUNS), "settings text on", "settings text off")
    await say(f"new {number}", ", ".join(commands_of(lost, AutoPlay.SAFE)), "check", "resign")
    await say("new 1")
    replies.append(await ann.win())
    await say(*COMMAND_NAMES, f"challenge <@{bob.caller.id}>", "new 3", "m 1 c", "daily")
    replies.append(await ann.win())
    await open_panels()
    await say("share", "leaderboard", "stats")
    await say("race join", "race start", "board", "resign", player=bob)
    await turn_pages()
    assert sum(bool(reply.buttons) for reply in replies) > 50
    assert sorted({fault for reply in replies for fault in faults(reply)}) == []


def test_the_three_widest_moves_in_alternating_colours_fit_a_row():
    onto_card = [
        f"{card.label}›{under.label}"
        for card in DECK
        for under in DECK
        if under.rank == card.rank + 1 and card.red != under.red
    ]
    elsewhere = [f"{card.label}›{place}" for card in DECK for place in ("c4", "[8]", "🏠")]
    assert row_width(sorted(onto_card + elsewhere, key=width)[-3:]) <= ROW
