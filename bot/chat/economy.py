"""Work that a busy bot can skip. Each saving here was found with `benchmarks.load`."""

import asyncio
import gc
import sys
from typing import Any

import discord


def skip_unused_parsing(client: discord.Client) -> None:
    """Every tap echoes the board's twenty buttons back twice, and the bot reads neither copy."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_buttons(data: dict[str, Any]) -> None:
        if "message" in data:
            data = data | {"message": data["message"] | {"components": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = without_buttons
    parsers["MESSAGE_UPDATE"] = lambda data: None


def fast_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def calm_collector() -> None:
    """With hundreds of taps in flight, the default collector keeps rescanning them and Numba."""
    gc.set_threshold(20_000, 5, 5)
