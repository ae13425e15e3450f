from dataclasses import replace
from itertools import count

import pytest

from bot.service.caller import Caller
from bot.service.session import Action, Session
from bot.service.stats import stats_of
from bot.views.reply import Select
from tests.databases import stored_save
from tests.lines import winning_commands

SERVER, CHANNEL = 100, 200


def taps_of(reply):
    """What each enabled button and each choice of a menu does, by its label."""
    controls = [control for row in reply.buttons for control in row if control.enabled]
    menus = [control for control in controls if isinstance(control, Select)]
    taps = {
        choice.label: menu.tap._replace(command=choice.command)
        for menu in menus
        for choice in menu.choices
    }
    return taps | {control.label: control.tap for control in controls if control not in menus}


class Seat:
    """A player at the application, with no front in between."""

    def __init__(self, app, caller):
        self.app, self.caller, self.last = app, caller, None

    def elsewhere(self, **changes):
        return Seat(self.app, replace(self.caller, **changes))

    async def say(self, text):
        reply = self.last = await self.app.command(self.caller, text)
        assert reply.ok, reply.text
        return reply

    async def refused(self, text):
        """The refusal's text, having checked that the game is as it was."""
        before = (await self.app.command(self.caller, "help")).game
        reply = await self.app.command(self.caller, text)
        assert not reply.ok, reply.text
        assert reply.prefer_ephemeral
        assert (await self.app.command(self.caller, "help")).game == before
        assert "Something broke" not in reply.text
        return reply.text

    async def chat(self, text):
        return await self.app.overhear(self.caller, text)

    async def tap(self, label, reply=None):
        """Press the button, or pick the menu's choice, that has this label."""
        taps = taps_of(reply or self.last)
        assert label in taps, list(taps)
        self.last = await self.app.tap(self.caller, taps[label])
        return self.last

    async def win(self):
        save = (await self.say("board")).game
        return await self.say(", ".join(winning_commands(save.position, save.autoplay)))

    async def start(self, command="new 1"):
        """Deal, and make one sound move."""
        save = (await self.say(command)).game
        return await self.say(winning_commands(save.position, save.autoplay)[0])

    async def stored(self):
        """The current game with what the application hides: the hinted line, and its number."""
        return await stored_save(self.app.resources.database, self.caller.id)

    async def deal_number(self):
        return (await self.stored()).origin.deal

    async def rivalry(self):
        action = Action(lambda player: stats_of(player, player.id))
        return (await Session(self.app.resources, self.caller).run(action)).value.rivalry

    async def stats(self):
        return (await self.say("stats")).facts["stats"]


@pytest.fixture
def seat(app):
    ids = count(1)

    def seat(name="ann", **traits):
        place = {
            "server": SERVER,
            "channel": CHANNEL,
            "bot_can_post_in": lambda channel: channel < 900,
        }
        return Seat(app, Caller(next(ids), name, **place | traits))

    return seat


@pytest.fixture
def ann(seat):
    return seat("ann")


@pytest.fixture
def bob(seat):
    return seat("bob")
