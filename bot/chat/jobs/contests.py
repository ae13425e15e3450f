"""What happens to races and challenges without a command: updates, deadlines, announcements."""

import math
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, SOON_SECONDS, Rounds
from bot.chat.sending.background import BackgroundSender, Delivery, TryLaterError
from bot.chat.shards import serves
from bot.service.contests import announcements, challenges, races
from bot.service.events import AnnouncementAdded, Event, RaceChanged
from bot.service.resources import Resources
from bot.views.contests.challenges import show_challenge_news, show_offer
from bot.views.contests.races import show_news, show_race
from data.announcements import Announcement, Occasion
from data.races import Race, RaceStage

_REMEMBERED = 10_000


class ContestJobs:
    def __init__(
        self, client: discord.AutoShardedClient, background: BackgroundSender, resources: Resources
    ) -> None:
        self._client = client
        self._background = background
        self._resources = resources
        # Races whose message waits for the next round, to stay within its channel's rate limit.
        self._just_shown: TTLCache[int, bool] = TTLCache(_REMEMBERED, SOON_SECONDS)
        pause = SHARED_SECONDS if client.shard_ids else ALONE_SECONDS
        self.rounds = Rounds(background, resources.clock, self._look, pause)

    def hear(self, event: Event) -> None:
        match event:
            case RaceChanged(stage=RaceStage.LOBBY | RaceStage.CANCELLED):
                # The answer to whoever joined or left shows the change already.
                self.rounds.soon()
            case RaceChanged(race, RaceStage.RUNNING) if race in self._just_shown:
                self.rounds.soon()
            case RaceChanged() | AnnouncementAdded():
                self.rounds.now()

    async def _look(self) -> float:
        resources, is_ours = self._resources, partial(serves, self._client)
        await races.close_overdue(resources)
        await challenges.close_overdue(resources)
        for due in await announcements.waiting(resources):
            if is_ours(due.server):
                self.rounds.run((due.event, due.subject), partial(self._announce, due))
        for race in await races.outdated(resources):
            if is_ours(race.server):
                self.rounds.run(("race", race.id), partial(self._refresh, race))
        if any(map(is_ours, await races.servers_racing(resources))):
            # A race's deadline shifts with every move, which may be made through another process.
            return SOON_SECONDS
        return (await challenges.next_closing(resources) or math.inf) - resources.clock()

    async def _refresh(self, race: Race) -> None:
        assert race.message is not None
        self._just_shown[race.id] = True
        delivery = await self._background.update(race.channel, race.message, show_race(race))
        if delivery.retry:
            raise TryLaterError
        # A refused update is not tried again, since Discord blocks a bot that is refused often.
        await races.note_refreshed(self._resources, race, delivery.message)

    async def _announce(self, due: Announcement) -> None:
        await self._background.send_once(announcements.claim(due), partial(self._send, due))

    async def _send(self, due: Announcement) -> Delivery:
        """The subject is read after the claim, so that a change meanwhile is announced anew."""
        subject = await announcements.subject_of(self._resources, due)
        if subject is None:
            return Delivery(None)
        if isinstance(subject, Race):
            reply = show_news(subject, due.event)
        elif due.event is Occasion.OFFER_CHANGED and subject.message:
            offer = show_offer(subject)
            return await self._background.update(due.channel, subject.message, offer, repost=False)
        elif news := show_challenge_news(subject, due.event):
            reply = news
        else:
            return Delivery(None)
        return await self._background.post(due.channel, reply, f"{due.event} {due.subject}")
