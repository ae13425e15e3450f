"""The bot's entry point, with the time of day read from the file that CLOCK_FILE names.

Its periodic tasks run five times a second, so that a test need not wait for them.
"""

import os
import runpy
import time
from pathlib import Path

from discord.ext import tasks

if __name__ == "__main__":
    clock = Path(os.environ["CLOCK_FILE"])
    time.time = lambda: float(clock.read_text())
    loop = tasks.loop
    tasks.loop = lambda **_: loop(seconds=0.2)
    runpy.run_module("bot", run_name="__main__")
