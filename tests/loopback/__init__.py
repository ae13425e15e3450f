"""A fake Discord on 127.0.0.1, for a real discord.py client in this process or another.

    async with Loopback() as server:
        channel = server.add_channel(server.add_guild())
        ann = server.add_player("ann")
        ...  # start the bot with `server.environment`
        await server.ready()
        board = await ann.slash(channel, "new", deal=1)
        board = await ann.click(board, "Undo")
        assert not server.refused and not server.violations

It follows Discord's documentation, and has not been compared with Discord itself.
"""

from tests.loopback.application import Portal
from tests.loopback.faults import Fault
from tests.loopback.limits import Rate
from tests.loopback.model import Attachment, Button, Channel, Guild, Menu, Message, Permission
from tests.loopback.player import Exchange, Player
from tests.loopback.server import Loopback

__all__ = [
    "Attachment",
    "Button",
    "Channel",
    "Exchange",
    "Fault",
    "Guild",
    "Loopback",
    "Menu",
    "Message",
    "Permission",
    "Player",
    "Portal",
    "Rate",
]
