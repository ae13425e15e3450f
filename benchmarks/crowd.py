"""Players who tap, for the load benchmarks."""

import asyncio
import random
import statistics
import time
from collections import Counter, defaultdict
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


async def top_rates(contenders, seconds):
    """Print and return each one's taps a second, by round. They alternate, since speed drifts.

    `contenders` maps a name to its processes and its crowd.
    """
    rates, costs = defaultdict(list), defaultdict(list)
    for _, crowd in contenders.values():
        await flat_out(crowd, 1.5)
    for _ in range(ROUNDS):
        for name, (bots, crowd) in contenders.items():
            before, began = sum(bot.cpu_seconds for bot in bots), time.perf_counter()
            rates[name].append(rate := await flat_out(crowd, seconds / ROUNDS))
            taps = rate * (time.perf_counter() - began)
            costs[name].append((sum(bot.cpu_seconds for bot in bots) - before) / taps)
    for name, (bots, _) in contenders.items():
        rate, cost = statistics.mean(rates[name]), statistics.mean(costs[name]) * 1000
        megabytes = sum(bot.megabytes for bot in bots)
        print(f"{name}: {rate:.0f} taps/s, {cost:.2f} ms of CPU a tap, {megabytes:.0f} MB")
    return rates


def report_ratio(rates, name, peer):
    ours, theirs = rates[name], rates[peer]
    rounds = ", ".join(f"{mine / other:.0%}" for mine, other in zip(ours, theirs, strict=True))
    print(f"{name} / {peer}: {sum(ours) / sum(theirs):.0%} (rounds: {rounds})")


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
