"""What the daily sends without a command: the morning post, which follows the day's wins."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import discord

from bot.chat.jobs.live import Drawer, LiveMessages, NotDrawnError
from bot.chat.jobs.members import MembershipChecks
from bot.chat.jobs.notices import Notices, words_in
from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, Rounds, until_next_hour
from bot.chat.sending.background import BackgroundSender
from bot.service.contests import same_cards
from bot.service.daily import posts, standings
from bot.service.daily.posts import MorningPost
from bot.service.daily.stories import story_of
from bot.service.days import day_after, day_of
from bot.service.errors import RefusedError
from bot.service.events import Event, ServerChanged
from bot.service.live import want
from bot.service.puzzles import daily as daily_puzzle
from bot.service.puzzles.daily import PuzzlePost
from bot.service.resources import Resources
from bot.views.daily.posts import show_morning_post
from bot.views.reply import Reply
from data.live_messages import Live, LiveKind

log = logging.getLogger(__name__)

# Between two batches of members or places, while there are more.
_BATCH_SECONDS = 60
# At midnight every server is due at once, and players' reads must not queue behind them all.
_MOST_READING = 2
# Time for the members who have left to be dropped, before the places are final.
_SETTLE_AFTER_SECONDS = 3600
_MOST_PODIUM_CHECKS = 5


class DailyJobs:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        background: BackgroundSender,
        live: LiveMessages,
        resources: Resources,
    ) -> None:
        self._client = client
        self._background = background
        self._live = live
        self._resources = resources
        self._members = MembershipChecks(client, resources)
        self._notices = Notices(background, resources)
        self._reading = asyncio.Semaphore(_MOST_READING)
        # Servers with a message due, in which the bot could not post at the last look.
        self._shut_out: set[int] = set()
        live.drawers[LiveKind.MORNING] = Drawer(self._draw, reposts=True)
        pause = SHARED_SECONDS if client.shard_ids else ALONE_SECONDS
        self.posts = Rounds(background, resources.clock, self._look_for_posts, pause)
        self.upkeep = Rounds(background, resources.clock, self._do_upkeep)

    def hear(self, event: Event) -> None:
        if isinstance(event, ServerChanged):
            self.posts.now()

    def permissions_changed(self, server: int) -> None:
        if server in self._shut_out:
            self.posts.soon()
        self._live.permissions_changed(server)

    async def _look_for_posts(self) -> float:
        now, wanted = self._resources.clock(), []
        due, pause = await posts.unposted(self._resources, now)
        self._shut_out.clear()
        for post, _, _, warned in due:
            guild = self._available(post)
            if guild and self._background.may_post(post.channel):
                wanted.append(post)
                if warned:
                    await posts.note_reachable(self._resources, guild.id)
                continue
            self._shut_out.add(post.subject.id)
            if guild and not warned:
                self.posts.run(("warn", guild.id), partial(self._notices.warn, guild, post.channel))
        if wanted:
            await want(self._resources, wanted)
        return min(until_next_hour(now), pause)

    def _available(self, post: Live) -> discord.Guild | None:
        guild = self._client.get_guild(post.subject.id)
        return guild if guild and not guild.unavailable else None

    async def _draw(self, post: Live) -> Reply | None:
        """One that was not posted on its own day never is."""
        (_, server, day), resources, usernames = post.subject, self._resources, {}
        if post.message is None and day != day_of(resources.clock()):
            return None
        if (guild := self._available(post)) is None:
            raise NotDrawnError
        if post.message is None:
            usernames = await self._look_up_winners(guild, post)
            async with self._reading:
                await standings.settle(resources, day, server)
        found = await self._read_post(post)
        async with self._reading:
            story = await story_of(
                resources,
                server,
                day_after(day, -1),
                found.yesterday,
                may_show_best=found.can_watch,
            )
            puzzle = await self._puzzle(post) if found.server.posts_puzzle else None
        reply = show_morning_post(words_in(guild), found, story, puzzle, usernames)
        # One that replaces a deleted post pings nobody again.
        return replace(reply, pinged_role=None) if post.message else reply

    async def _look_up_winners(self, guild: discord.Guild, post: Live) -> dict[int, str | None]:
        """Their usernames. Those who have left are dropped, and others move up to be looked up."""
        usernames: dict[int, str | None] = {}
        for _ in range(_MOST_PODIUM_CHECKS):
            draft = await self._read_post(post)
            named = {each.player for each in (*draft.podium, *draft.champions)} - usernames.keys()
            found = {player: await self._members.check(guild, player) for player in sorted(named)}
            usernames |= found
            if None not in found.values():
                break
        return usernames

    async def _read_post(self, post: Live) -> MorningPost:
        async with self._reading:
            return await posts.morning_post(self._resources, post)

    async def _puzzle(self, post: Live) -> PuzzlePost | None:
        try:
            return await daily_puzzle.post_for(self._resources, post)
        except RefusedError as error:
            log.warning("There is no puzzle to post: %s", error.code)
            return None

    async def _do_upkeep(self) -> float:
        pause = until_next_hour(self._resources.clock())
        await same_cards.delete_old_marks(self._resources, day_of(self._resources.clock()))
        await posts.forget_old(self._resources, day_of(self._resources.clock()))
        more_members = await self._members.check_some()
        day = day_of(self._resources.clock() - _SETTLE_AFTER_SECONDS)
        more_places = await standings.settle(self._resources, day)
        return _BATCH_SECONDS if more_members or more_places else pause
