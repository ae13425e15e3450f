"""The peer for load figures: discord.py alone, answering each tap with one fixed picture.

`/new` or any message gets a first picture with a button, "Tap". It has the real bot's event loop
and interpreter settings. It runs only against the loopback server, which gives it DISCORD_TOKEN,
FREECELL_API_URL and FREECELL_GATEWAY_URL.
"""

import asyncio
import io
import os
import random
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.hosting.launch import fast_loop, tune_runtime

# Nothing decodes it, so noise of a board's size will do.
PICTURE = random.Random(0).randbytes(33 * 1024)


def picture():
    return discord.File(io.BytesIO(PICTURE), "board.png", description="A board")


def button():
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Tap", custom_id="move"))
    # A stopped view is not stored, so the client keeps nothing for each message.
    view.stop()
    return view


class BareBot(discord.AutoShardedClient):
    def __init__(self):
        intents = discord.Intents(guilds=True, messages=True)
        super().__init__(intents=intents, max_messages=None)
        self.tree = discord.app_commands.CommandTree(self)

    async def setup_hook(self):
        @self.tree.command(description="Send the picture")
        async def new(interaction: discord.Interaction):
            await interaction.response.send_message(file=picture(), view=button())

        await self.tree.sync()

    async def on_message(self, message):
        if not message.author.bot:
            await message.channel.send(file=picture(), view=button())

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(attachments=[picture()])


def loopback_address(name):
    address = yarl.URL(os.environ.get(name, ""))
    if address.host != "127.0.0.1":
        sys.exit(f"{name} must be an address on 127.0.0.1.")
    return address


def main():
    Route.BASE = str(loopback_address("FREECELL_API_URL"))
    DiscordWebSocket.DEFAULT_GATEWAY = loopback_address("FREECELL_GATEWAY_URL")
    tune_runtime()
    with asyncio.Runner(loop_factory=fast_loop) as runner:
        runner.run(BareBot().start(os.environ["DISCORD_TOKEN"]))


if __name__ == "__main__":
    main()
