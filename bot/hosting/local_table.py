"""The table on this machine alone, with no Discord."""

import asyncio
import socket
import threading
import webbrowser
from contextlib import closing, suppress

from bot.app import Application
from bot.config import DEFAULT_WEB_PORT, SetupError
from bot.hosting.ports import LOOPBACK, address_of, listen
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.session import Action, Done, Session
from bot.service.table import sign_ins
from bot.web.server import serving_table
from data.engines import Address, open_database

_ADVICE = "Give another --port."


async def serve_local_table(
    saves: Address, player: Caller, port: int | None, *, open_browser: bool
) -> None:
    """Run until cancelled."""
    with _listener(port) as listener:
        async with open_database(saves) as database:
            with closing(Resources(database)) as resources:
                resources.table_address = address_of(listener)
                link = await Session(resources, player).run(Action(sign_ins.new_link))
                if not isinstance(link, Done):
                    raise SetupError(f"Cannot write to {saves}, so nobody can be signed in.")
                async with serving_table(Application(resources), listener):
                    _show(link.value, open_browser)
                    await asyncio.Event().wait()


def _listener(port: int | None) -> socket.socket:
    """The usual port if it is free, since a browser keeps its sign-in and moves by port."""
    if port is None:
        with suppress(SetupError):
            return listen(LOOPBACK, DEFAULT_WEB_PORT, _ADVICE)
    return listen(LOOPBACK, port or 0, _ADVICE)


def _show(link: str, open_browser: bool) -> None:
    print(f"The table is at {link}", flush=True)  # noqa: T201
    print("That link signs one browser in, within ten minutes. Ctrl+C stops it.", flush=True)  # noqa: T201
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
