"""What the daily sends without a command: the morning post, the day's results, reminders.

Each message is claimed in the database first, so that a crash can skip one but never double it.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from cachetools import LRUCache
from discord.ext import tasks

from bot.chat.jobs.members import MembershipChecks
from bot.chat.sending.background import Outbox
from bot.service.daily import leaderboards, reminders
from bot.service.daily import posts as daily_posts
from bot.service.daily.posts import MorningPost
from bot.service.days import day_of
from bot.service.resources import Resources
from bot.views.daily.dailies import show_reminder
from bot.views.daily.posts import show_morning_post, show_results
from bot.views.reply import Reply, Tap
from bot.views.words import Words, words_for
from data.daily_posts import PostDue, ResultsDue
from data.records import Kind, Status

Job = Callable[[], Awaitable[None]]

_POST_SECONDS = 5
_UPKEEP_SECONDS = 60
# At midnight every server is due at once, and players' reads must not queue behind them all.
_MOST_READING = 2
_MOST_REMINDERS = 1000
# Time for the members who have left to be dropped, before the places are final.
_SETTLE_AFTER_SECONDS = 3600
_MOST_PODIUM_CHECKS = 5
_REMEMBERED = 10_000


def with_day_of_post(tap: Tap, message: discord.Message | None) -> Tap:
    """Release 1.0's posts have their day in the text, and not in the Leaderboard button."""
    day = tap == Tap("leaderboard") and message and re.search(r"\d{4}-\d\d-\d\d", message.content)
    return Tap(f"leaderboard {day[0]}") if day else tap


class DailyTasks:
    def __init__(
        self, client: discord.AutoShardedClient, outbox: Outbox, resources: Resources
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._resources = resources
        self._members = MembershipChecks(client, resources)
        # A won daily stays its player's current game, and so comes with each of their replies.
        self._wins_seen: LRUCache[int, bool] = LRUCache(_REMEMBERED)
        self._reading = asyncio.Semaphore(_MOST_READING)
        self._loops = [
            tasks.loop(seconds=_POST_SECONDS)(self.send_posts),
            tasks.loop(seconds=_UPKEEP_SECONDS)(self.do_upkeep),
        ]

    def start(self) -> None:
        for loop in self._loops:
            if not loop.is_running():
                loop.start()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    def after(self, reply: Reply) -> None:
        """Show a win at once."""
        save = reply.save
        won = save and save.origin.kind is Kind.DAILY and save.open and save.status is Status.WON
        if save and won and save.attempt not in self._wins_seen:
            self._wins_seen[save.attempt] = True
            self._outbox.start(("daily win", save.attempt), partial(self._show_win, save.owner))

    async def _show_win(self, player: int) -> None:
        await self._members.find_servers(player)
        await self.send_posts()

    async def send_posts(self) -> None:
        self._outbox.start("daily posts", self._start_posts)

    async def do_upkeep(self) -> None:
        self._outbox.start("reminders", self._start_reminders)
        self._outbox.start("members", self._members.check_some)
        self._outbox.start("places", self._settle)

    async def _start_posts(self) -> None:
        day = day_of(self._resources.clock())
        posts, results = await daily_posts.due(self._resources, day)
        jobs: defaultdict[int, list[Job]] = defaultdict(list)
        for post in posts:
            if guild := self._reachable(post):
                jobs[guild.id].append(partial(self._post, guild, post, day))
        for wanted in results:
            if guild := self._reachable(wanted):
                jobs[guild.id].append(partial(self._show_results, guild, wanted))
        for server, in_order in jobs.items():
            self._outbox.start(("daily", server), partial(_one_by_one, in_order))

    def _reachable(self, due: PostDue | ResultsDue) -> discord.Guild | None:
        guild = self._client.get_guild(due.server)
        usable = guild and not guild.unavailable and self._outbox.may_post(due.channel)
        return guild if usable else None

    async def _post(self, guild: discord.Guild, post: PostDue, day: str) -> None:
        resources = self._resources
        await self._drop_winners_who_left(guild, post, day)
        async with self._reading:
            await leaderboards.settle(resources, day, guild.id)
        reply = show_morning_post(_words(guild), await self._read_post(post, day))
        if await daily_posts.claim_post(resources, post, day):
            delivery = await self._outbox.post(post.channel, reply, f"daily {guild.id} {day}")
            if delivery.retry:
                await daily_posts.release_post(resources, post, day)

    async def _drop_winners_who_left(self, guild: discord.Guild, post: PostDue, day: str) -> None:
        asked: set[int] = set()
        for _ in range(_MOST_PODIUM_CHECKS):
            draft = await self._read_post(post, day)
            named = {each.player for each in (*draft.podium, *draft.champions)} - asked
            asked |= named
            if all([await self._members.check(guild, player) for player in sorted(named)]):
                return

    async def _read_post(self, post: PostDue, day: str) -> MorningPost:
        async with self._reading:
            return await daily_posts.morning_post(self._resources, post, day)

    async def _show_results(self, guild: discord.Guild, wanted: ResultsDue) -> None:
        resources, channel = self._resources, wanted.channel
        async with self._reading:
            reply = show_results(_words(guild), await daily_posts.results(resources, wanted))
        if wanted.message:
            delivery = await self._outbox.update(channel, wanted.message, reply)
        elif await daily_posts.claim_results(resources, wanted):
            key = f"results {channel} {wanted.period.first_day}"
            delivery = await self._outbox.post(channel, reply, key)
            if delivery.retry:
                await daily_posts.release_results(resources, wanted)
        else:
            return
        if not delivery.retry:
            await daily_posts.note_results(resources, wanted, delivery.message)

    async def _start_reminders(self) -> None:
        day = day_of(self._resources.clock())
        for player in await reminders.due(self._resources, _MOST_REMINDERS):
            self._outbox.start(("reminder", player), partial(self._remind, player, day))

    async def _remind(self, player: int, day: str) -> None:
        async with self._reading:
            reminder = await reminders.claim(self._resources, player, day)
        if reminder:
            key = f"reminder {player} {day}"
            if (await self._outbox.dm(player, show_reminder(reminder), key)).retry:
                await reminders.release(self._resources, player)

    async def _settle(self) -> None:
        day = day_of(self._resources.clock() - _SETTLE_AFTER_SECONDS)
        await leaderboards.settle(self._resources, day)


def _words(guild: discord.Guild) -> Words:
    return words_for(guild.preferred_locale.value)


async def _one_by_one(jobs: list[Job]) -> None:
    for job in jobs:
        await job()
