"""Work that a busy bot can skip. Each saving here was found with `benchmarks.load`."""

import asyncio
import ctypes
import gc
import platform
import sys
from typing import Any

import discord

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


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


def tune_runtime() -> None:
    # With hundreds of taps in flight, the default collector keeps rescanning them and Numba.
    gc.set_threshold(20_000, 5, 5)
    # The event loop needs the GIL back many times a tap, also while a replay is being drawn.
    sys.setswitchinterval(0.001)
    if platform.libc_ver()[0] == "glibc":
        # Left to adapt, malloc stops giving back what a search or a replay has finished with.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**22)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**23)
        libc.mallopt(_M_ARENA_MAX, 1)
