"""What the daily sends without a command: the morning post, its puzzle, and the results."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.chat.jobs.members import MembershipChecks
from bot.chat.jobs.notices import Notices, words_in
from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, Rounds, until_next_hour
from bot.chat.sending.background import BackgroundSender, Delivery, TryLaterError
from bot.service.contests import same_cards
from bot.service.daily import posts, standings
from bot.service.daily.posts import MorningPost
from bot.service.days import day_of
from bot.service.errors import RefusedError
from bot.service.events import DailyWon, Event, ServerChanged
from bot.service.puzzles import daily as daily_puzzle
from bot.service.resources import Resources
from bot.views.daily.posts import show_morning_post, show_results
from bot.views.puzzles import show_puzzle_post
from bot.views.reply import Reply
from data.morning_posts import Outdated, PostDue
from data.periods import ResultsDue
from data.puzzles import Post

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

# Between two batches of members or places, while there are more.
_BATCH_SECONDS = 60
# At midnight every server is due at once, and players' reads must not queue behind them all.
_MOST_READING = 2
# Time for the members who have left to be dropped, before the places are final.
_SETTLE_AFTER_SECONDS = 3600
_MOST_PODIUM_CHECKS = 5


class DailyJobs:
    def __init__(
        self, client: discord.AutoShardedClient, background: BackgroundSender, resources: Resources
    ) -> None:
        self._client = client
        self._background = background
        self._resources = resources
        self._members = MembershipChecks(client, resources)
        self._notices = Notices(background, resources)
        self._reading = asyncio.Semaphore(_MOST_READING)
        # Servers with a message due, in which the bot could not post at the last look.
        self._shut_out: set[int] = set()
        pause = SHARED_SECONDS if client.shard_ids else ALONE_SECONDS
        self.posts = Rounds(background, resources.clock, self._look_for_posts, pause)
        self.upkeep = Rounds(background, resources.clock, self._do_upkeep)

    def hear(self, event: Event) -> None:
        if isinstance(event, DailyWon | ServerChanged):
            self.posts.now()

    def permissions_changed(self, server: int) -> None:
        if server in self._shut_out:
            self.posts.soon()

    async def _look_for_posts(self) -> float:
        now = self._resources.clock()
        day, due = day_of(now), await posts.due(self._resources, now)
        self._shut_out.clear()
        jobs: defaultdict[int, list[Job]] = defaultdict(list)
        for post in due.mornings:
            if guild := self._reachable(post):
                jobs[guild.id].append(partial(self._post, guild, post, day))
            elif not post.warned and (guild := self._available(post.server)):
                jobs[guild.id].append(partial(self._notices.warn, guild, post.channel))
        for old in due.outdated:
            if guild := self._reachable(old.post):
                jobs[guild.id].append(partial(self._rewrite, guild, old))
        for puzzle in await daily_puzzle.posts_due(self._resources, day):
            too_early = puzzle.message is None and puzzle.server in due.waiting
            if not too_early and (guild := self._reachable(puzzle)):
                jobs[guild.id].append(partial(self._show_puzzle, guild, puzzle))
        for wanted in due.results:
            if guild := self._reachable(wanted):
                jobs[guild.id].append(partial(self._show_results, guild, wanted))
        for server, in_order in jobs.items():
            self.posts.run(("daily", server), partial(_one_by_one, in_order))
        return min([until_next_hour(now), *due.waiting.values()])

    def _available(self, server: int) -> discord.Guild | None:
        guild = self._client.get_guild(server)
        return guild if guild and not guild.unavailable else None

    def _reachable(self, due: PostDue | Post | ResultsDue) -> discord.Guild | None:
        guild = self._available(due.server)
        if guild and self._background.may_post(due.channel):
            return guild
        self._shut_out.add(due.server)
        return None

    async def _post(self, guild: discord.Guild, post: PostDue, day: str) -> None:
        reply = await self._morning_post(guild, post, day)
        sending = partial(self._background.post, post.channel, reply, f"daily {guild.id} {day}")
        delivery = await self._background.send_once(posts.post_claim(post, day), sending)
        if delivery and delivery.message:
            await posts.note_posted(self._resources, post, day, delivery.message)

    async def _rewrite(self, guild: discord.Guild, old: Outdated) -> None:
        reply = await self._morning_post(guild, old.post, old.day)
        delivery = await self._background.update(old.post.channel, old.message, reply, repost=False)
        if delivery.retry:
            raise TryLaterError
        await posts.note_rewritten(self._resources, old)

    async def _morning_post(self, guild: discord.Guild, post: PostDue, day: str) -> Reply:
        usernames = await self._look_up_winners(guild, post, day)
        async with self._reading:
            await standings.settle(self._resources, day, guild.id)
        return show_morning_post(words_in(guild), await self._read_post(post, day), usernames)

    async def _look_up_winners(
        self, guild: discord.Guild, post: PostDue, day: str
    ) -> dict[int, str | None]:
        """Their usernames. Those who have left are dropped, and others move up to be looked up."""
        usernames: dict[int, str | None] = {}
        for _ in range(_MOST_PODIUM_CHECKS):
            draft = await self._read_post(post, day)
            named = {each.player for each in (*draft.podium, *draft.champions)} - usernames.keys()
            found = {player: await self._members.check(guild, player) for player in sorted(named)}
            usernames |= found
            if None not in found.values():
                break
        return usernames

    async def _read_post(self, post: PostDue, day: str) -> MorningPost:
        async with self._reading:
            return await posts.morning_post(self._resources, post, day)

    async def _show_results(self, guild: discord.Guild, wanted: ResultsDue) -> None:
        background, channel = self._background, wanted.channel
        async with self._reading:
            reply = show_results(words_in(guild), await posts.results(self._resources, wanted))
        delivery: Delivery | None
        if wanted.message:
            delivery = await background.update(channel, wanted.message, reply)
        else:
            key = f"results {channel} {wanted.period.first_day}"
            sending = partial(background.post, channel, reply, key)
            delivery = await background.send_once(posts.results_claim(wanted), sending)
        if delivery and delivery.retry:
            raise TryLaterError
        if delivery:
            await posts.note_results(self._resources, wanted, delivery.message)

    async def _show_puzzle(self, guild: discord.Guild, post: Post) -> None:
        background = self._background
        try:
            async with self._reading:
                found = await daily_puzzle.post_for(self._resources, post)
        except RefusedError as error:
            # The solver is broken. The day's results must still go out, and the next look retries.
            log.warning("There is no puzzle to post: %s", error.code)
            return
        reply = show_puzzle_post(words_in(guild), found)
        delivery: Delivery | None
        if post.message:
            delivery = await background.update(post.channel, post.message, reply, repost=False)
        else:
            sending = partial(background.post, post.channel, reply, f"puzzle {guild.id} {post.day}")
            delivery = await background.send_once(daily_puzzle.post_claim(post), sending)
        if delivery and delivery.retry:
            raise TryLaterError
        if delivery:
            await daily_puzzle.note_shown(self._resources, post, delivery.message)

    async def _do_upkeep(self) -> float:
        pause = until_next_hour(self._resources.clock())
        await same_cards.delete_old_marks(self._resources, day_of(self._resources.clock()))
        more_members = await self._members.check_some()
        day = day_of(self._resources.clock() - _SETTLE_AFTER_SECONDS)
        more_places = await standings.settle(self._resources, day)
        return _BATCH_SECONDS if more_members or more_places else pause


async def _one_by_one(jobs: list[Job]) -> None:
    for job in jobs:
        await job()
