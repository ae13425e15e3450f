"""Players who tap, for the load benchmarks."""

import asyncio
import random
import time
from collections import Counter
from functools import partial

from tests.loopback import Loopback

MOVING = {"m", "move", "pick"}
ROUNDS = 5


def unlimited_discord(**options):
    """Taps are outside Discord's rate limits, and the crowd's set-up should not wait for them."""
    return Loopback(history=2000, channel_rate=None, global_rate=None, **options)


def command_in(identifier):
    """The first word of the command that ends a control's id or an option's value."""
    return identifier.rpartition("|")[2].partition(" ")[0]


class Tapper:
    """Plays the moves that the board offers at random, and Undo one time in six or when stuck."""

    def __init__(self, discord, guild, seed):
        self.player, self.channel = discord.add_player(f"player {seed}"), discord.add_channel(guild)
        self.chance = random.Random(seed)
        self.board = None

    async def begin(self, **options):
        self.board = await self.player.slash(self.channel, "new", **options)

    def send_tap(self):
        board, moves, undo = self.board, [], []
        for button in board.buttons:
            if button.custom_id and not button.disabled:
                command = command_in(button.custom_id)
                if command in MOVING or command == "undo":
                    press = partial(self.player.press, board, button.custom_id)
                    (undo if command == "undo" else moves).append(press)
        for menu in board.menus:
            moves.extend(
                partial(self.player.select, board, value)
                for value in menu.options.values()
                if not menu.disabled and MOVING & {command_in(menu.custom_id), command_in(value)}
            )
        assert moves or undo, f"no control makes a move: {board.buttons} {board.menus}"
        taking_back = undo and (not moves or self.chance.random() < 1 / 6)
        return self.chance.choice(undo if taking_back else moves)()

    async def tap(self):
        """Seconds from the tap to its picture."""
        began = time.perf_counter()
        answer = await self.send_tap()
        assert answer.attachments, answer.text
        self.board = answer
        return time.perf_counter() - began


async def gather_crowd(discord, size, **options):
    """Spread evenly over the shards."""
    guilds = [discord.add_guild(shard=shard) for shard in range(discord.shards)]
    crowd = [Tapper(discord, guilds[seed % len(guilds)], seed) for seed in range(size)]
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


class Contender:
    """Processes, the crowd that plays on them, and what has been measured."""

    def __init__(self, name, processes, crowd):
        self.name, self.processes, self.crowd = name, processes, crowd
        self.rates = []
        self._taps, self._cpu_seconds = 0, Counter()

    @property
    def rate(self):
        return sum(self.rates) / len(self.rates)

    def seconds_a_tap(self, *processes):
        """Of CPU time, in those processes or in all."""
        return sum(self._cpu_seconds[each] for each in processes or self.processes) / self._taps

    async def play_round(self, seconds):
        self._cpu_seconds.subtract({each: each.cpu_seconds for each in self.processes})
        began = time.perf_counter()
        self.rates.append(await flat_out(self.crowd, seconds))
        self._taps += self.rates[-1] * (time.perf_counter() - began)
        self._cpu_seconds.update({each: each.cpu_seconds for each in self.processes})


async def compare(peer, other, seconds):
    """Their top rates, in alternating rounds, since the machine's speed drifts."""
    for contender in (peer, other):
        await flat_out(contender.crowd, 1.5)
    for contender in (peer, other) * ROUNDS:
        await contender.play_round(seconds / ROUNDS)
    for each in (peer, other):
        cost, megabytes = each.seconds_a_tap() * 1000, sum(p.megabytes for p in each.processes)
        print(
            f"{each.name}: {each.rate:.0f} taps/s, {cost:.2f} ms of CPU a tap, {megabytes:.0f} MB"
        )
    rounds = ", ".join(f"{a / b:.0%}" for a, b in zip(other.rates, peer.rates, strict=True))
    print(f"Ratio: {other.rate / peer.rate:.0%} (rounds: {rounds})")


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
