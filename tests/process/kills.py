"""Killing the bot in the middle of play, for the tests and the benchmark."""

import asyncio
import re
from contextlib import suppress

from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.lines import winning_commands


def move_number(message):
    """On a starved machine the board comes as text."""
    shown = " ".join([*(each.alt for each in message.attachments), message.text])
    found = re.search(r"Move (\d+)", shown)
    assert found, shown
    return int(found[1])


class Gambler:
    """Plays deal 1's winning line over and over, and knows which moves were answered."""

    def __init__(self, discord, guild):
        self.player, self.channel = discord.add_player(), discord.add_channel(guild)
        self.line = winning_commands(deal(1), AutoPlay.SAFE)
        self.answered = self.moves_made = self.unanswered_kept = 0
        self.refused = False

    async def begin(self):
        await self._type("!new 1")

    async def play(self):
        while True:
            reply = await self._type([*self.line, "!restart"][self.answered])
            if "was not made" in reply.text:
                self.refused = True
                return
            assert move_number(reply) == self._next
            self.answered = self._next
            self.moves_made += self.answered > 0

    async def _type(self, text):
        """Not a slash command, whose three seconds a busy machine can miss."""
        return await self.player.say(self.channel, text).answer(seconds=120)

    @property
    def _next(self):
        return (self.answered + 1) % (len(self.line) + 1)

    async def verify(self):
        """The save holds every answered move, and at most the one command that was in flight."""
        saved = move_number(await self._type("!board"))
        assert saved == self.answered or (saved == self._next and not self.refused)
        self.refused = False
        self.unanswered_kept += saved != self.answered
        self.answered = saved


async def _until_answered(discord, gamblers, games, more):
    """Counted in moves and not in seconds, so that a slow machine is killed in mid-play too."""

    def made():
        return sum(gambler.moves_made for gambler in gamblers)

    goal = made() + more
    await discord.until(lambda: made() >= goal or any(game.done() for game in games), seconds=120)


async def _kill_after(bot, seconds):
    await asyncio.sleep(seconds)
    await bot.kill()


async def kill_repeatedly(discord, bot, chance, kills, postgres=None):
    """`postgres`, if given, crashes too at every tenth kill."""
    guild = discord.add_guild()
    gamblers = [Gambler(discord, guild) for _ in range(4)]
    await asyncio.gather(*(gambler.begin() for gambler in gamblers))
    for number in range(kills):
        games = [asyncio.create_task(gambler.play()) for gambler in gamblers]
        await _until_answered(discord, gamblers, games, chance.randint(1, 16))
        crashing = postgres and number % 10 == 0
        crash = asyncio.to_thread(postgres.crash) if crashing else asyncio.sleep(0)
        await asyncio.gather(crash, _kill_after(bot, chance.uniform(0, 0.03)))
        for game in games:
            game.cancel()
            with suppress(asyncio.CancelledError):
                await game
        if crashing:
            await asyncio.to_thread(postgres.start)
        await bot.start()
        await asyncio.gather(*(gambler.verify() for gambler in gamblers))
    return gamblers
