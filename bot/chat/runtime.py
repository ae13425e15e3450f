"""The event loop and interpreter settings that the bot runs with."""

import asyncio
import gc
import sys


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
