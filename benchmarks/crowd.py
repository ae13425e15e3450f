"""Players who tap, for the load benchmarks."""

import asyncio
import random
import time
from collections import Counter


class Tapper:
    """Taps legal cards at random, and Undo one time in six or when stuck."""

    def __init__(self, discord, guild, seed):
        self.player, self.channel = discord.add_player(f"player {seed}"), discord.add_channel(guild)
        self.chance = random.Random(seed)
        self.board = None

    async def begin(self, **options):
        self.board = await self.player.slash(self.channel, "new", **options)

    def send_tap(self):
        buttons = (button for row in self.board.components for button in row["components"])
        enabled = [button["custom_id"] for button in buttons if not button.get("disabled")]
        cards = [each for each in enabled if "|m " in each or "|pick " in each]
        undo = [each for each in enabled if each.endswith("|undo")]
        choices = undo if undo and (not cards or self.chance.random() < 1 / 6) else cards
        return self.player.press(self.board, self.chance.choice(choices or enabled))

    async def tap(self):
        """Seconds from the tap to its picture."""
        began = time.perf_counter()
        answer = await self.send_tap()
        assert answer.attachments, answer.text
        self.board = answer
        return time.perf_counter() - began


async def gather_crowd(discord, size, **options):
    guild = discord.add_guild()
    crowd = [Tapper(discord, guild, seed) for seed in range(size)]
    await asyncio.sleep(3)
    for start in range(0, size, 20):
        await asyncio.gather(*(tapper.begin(**options) for tapper in crowd[start : start + 20]))
    return crowd


async def flat_out(crowd, seconds):
    """Each taps as soon as answered; taps a second."""
    began, taps = time.perf_counter(), 0

    async def keep_tapping(tapper):
        nonlocal taps
        while time.perf_counter() - began < seconds:
            await tapper.tap()
            taps += 1

    await asyncio.gather(*map(keep_tapping, crowd))
    return taps / (time.perf_counter() - began)


async def paced(crowd, rate, seconds):
    """Taps fall due at random at this total rate; the waits, counted from when each was due."""
    began, waits = time.perf_counter(), []

    async def keep_pace(tapper):
        due = began
        while (due := due + tapper.chance.expovariate(rate / len(crowd))) < began + seconds:
            # A player cannot tap before seeing the last answer, but the driver can be late.
            due = max(due, time.perf_counter())
            await asyncio.sleep(due - time.perf_counter())
            await tapper.tap()
            waits.append(time.perf_counter() - due)

    await asyncio.gather(*map(keep_pace, crowd))
    return waits


async def flood(crowd, rate, seconds):
    """Taps at this rate whether or not they are answered; how each ended."""
    outcomes, pending = Counter(), set()

    async def follow(tapper):
        try:
            answer = await tapper.send_tap().answer(10)
        except TimeoutError:
            outcomes["unanswered"] += 1
            return
        if answer.attachments:
            tapper.board = answer
            outcomes["answered"] += 1
        else:
            outcomes["refused"] += 1

    began, sent = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < seconds:
        while sent < rate * elapsed:
            task = asyncio.create_task(follow(crowd[sent % len(crowd)]))
            pending.add(task)
            task.add_done_callback(pending.discard)
            sent += 1
        await asyncio.sleep(0.005)
    await asyncio.gather(*pending)
    return outcomes
