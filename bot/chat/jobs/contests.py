"""What happens to contests without a command: updates, deadlines, announcements."""

import math
from collections.abc import Callable
from functools import partial

import discord

from bot.chat.jobs.live import Drawer, LiveMessages
from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, SOON_SECONDS, Rounds
from bot.chat.sending.background import BackgroundSender, Delivery
from bot.chat.shards import serves
from bot.service.contests import announcements, challenges, events, races
from bot.service.contests.events import Overview
from bot.service.events import AnnouncementAdded, DeadlineAdded, Event, RaceChanged
from bot.service.resources import Resources
from bot.views.contests.challenges import show_challenge_news, show_offer
from bot.views.contests.events import show_end, show_live, show_start
from bot.views.contests.races import show_news, show_race
from bot.views.reply import Reply
from data.announcements import Announcement
from data.live_messages import Live, LiveKind
from data.races import Race


class ContestJobs:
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
        live.drawers[LiveKind.RACE] = Drawer(self._draw_race, reposts=True)
        live.drawers[LiveKind.OFFER] = Drawer(self._draw_offer)
        live.drawers[LiveKind.EVENT] = Drawer(partial(self._draw_event, show_live), reposts=True)
        live.drawers[LiveKind.EVENT_START] = Drawer(partial(self._draw_event, show_start))
        live.drawers[LiveKind.EVENT_END] = Drawer(partial(self._draw_event, show_end))
        pause = SHARED_SECONDS if client.shard_ids else ALONE_SECONDS
        self.rounds = Rounds(background, resources.clock, self._look, pause)

    def hear(self, event: Event) -> None:
        if isinstance(event, AnnouncementAdded | DeadlineAdded):
            self.rounds.now()
        elif isinstance(event, RaceChanged):
            self.rounds.soon()

    async def _look(self) -> float:
        resources, is_ours = self._resources, partial(serves, self._client)
        await races.close_overdue(resources)
        await challenges.close_overdue(resources)
        next_event = await events.advance_overdue(resources) or math.inf
        for due in await announcements.waiting(resources):
            if is_ours(due.server):
                self.rounds.run((due.event, due.subject), partial(self._announce, due))
        if any(map(is_ours, await races.servers_racing(resources))):
            # A race's deadline shifts with every move, which may be made through another process.
            self._live.rounds.now()
            return SOON_SECONDS
        return (
            min(await challenges.next_closing(resources) or math.inf, next_event)
            - resources.clock()
        )

    async def _draw_race(self, live: Live) -> Reply | None:
        race = await races.by_id(self._resources, live.subject.id)
        return show_race(race) if race else None

    async def _draw_event(
        self, show: Callable[[Overview], Reply | None], live: Live
    ) -> Reply | None:
        found = await events.overview(self._resources, live.subject.id)
        return show(found) if found and found.event.channel == live.channel else None

    async def _draw_offer(self, live: Live) -> Reply | None:
        challenge = await challenges.find(self._resources, live.subject.id)
        return show_offer(challenge) if challenge else None

    async def _announce(self, due: Announcement) -> None:
        await self._background.send_once(announcements.claim(due), partial(self._send, due))

    async def _send(self, due: Announcement) -> Delivery:
        """The subject is read after the claim, so that a change meanwhile is announced anew."""
        subject = await announcements.subject_of(self._resources, due)
        if subject is None:
            return Delivery(None)
        if isinstance(subject, Race):
            reply = show_news(subject, due.event)
        elif news := show_challenge_news(subject, due.event):
            reply = news
        else:
            return Delivery(None)
        return await self._background.post(due.channel, reply, f"{due.event} {due.subject}")
