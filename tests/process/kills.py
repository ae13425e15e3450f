"""Killing the bot in the middle of play, for the tests and the benchmark."""

import asyncio
from contextlib import suppress

from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.lines import winning_commands
from tests.process.conftest import moves_shown


class Gambler:
    """Plays deal 1's winning line over and over, and knows which moves were answered."""

    def __init__(self, discord, guild):
        self.player, self.channel = discord.add_player(), discord.add_channel(guild)
        self.line = winning_commands(deal(1), AutoPlay.SAFE)
        self.answered = self.moves_made = self.unanswered_kept = 0

    async def begin(self):
        await self.player.slash(self.channel, "new", deal=1)

    async def play(self):
        while True:
            if self.answered == len(self.line):
                self.answered = moves_shown(await self.player.slash(self.channel, "restart"))
            else:
                reply = await self.player.say(self.channel, self.line[self.answered])
                assert moves_shown(reply) == self.answered + 1
                self.answered += 1
                self.moves_made += 1

    async def verify(self):
        """The save holds every answered move, and at most the one command that was in flight."""
        saved = moves_shown(await self.player.slash(self.channel, "board"))
        assert saved in {self.answered, (self.answered + 1) % (len(self.line) + 1)}
        self.unanswered_kept += saved != self.answered
        self.answered = saved


async def kill_repeatedly(discord, bot, chance, kills, players=4):
    guild = discord.add_guild()
    gamblers = [Gambler(discord, guild) for _ in range(players)]
    await asyncio.gather(*(gambler.begin() for gambler in gamblers))
    for _ in range(kills):
        games = [asyncio.create_task(gambler.play()) for gambler in gamblers]
        await asyncio.sleep(chance.uniform(0.05, 0.6))
        await bot.kill()
        for game in games:
            game.cancel()
            with suppress(asyncio.CancelledError):
                await game
        await bot.start()
        await asyncio.gather(*(gambler.verify() for gambler in gamblers))
    return gamblers
