"""SIGKILL at random moments while four players type.

python -m benchmarks.kills [KILLS]
"""

import asyncio
import random
import sys
import tempfile
from pathlib import Path

from data.engines import sqlite_file
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.process.kills import kill_repeatedly


async def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        saves = Path(folder) / "saves.db"
        async with Loopback() as discord, BotProcess(discord, saves) as bot:
            gamblers = await kill_repeatedly(discord, bot, random.Random(0), kills)
        sqlite_file.check(saves)
    answered = sum(gambler.moves_made for gambler in gamblers)
    kept = sum(gambler.unanswered_kept for gambler in gamblers)
    # A lost or doubled move would have stopped the run.
    print(f"{kills} kills: all {answered} answered moves kept, none doubled")
    print(f"Killed between a commit and its reply: {kept} times")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100))
