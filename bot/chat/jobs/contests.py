"""What happens to races and challenges without a command: updates, deadlines, announcements."""

import logging
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import tasks

from bot.chat.sending.background import Outbox
from bot.service.contests import announcements, challenges, races
from bot.service.resources import Resources
from bot.views.contests.challenges import show_outcome, show_taken
from bot.views.contests.races import show_news, show_race
from bot.views.reply import Reply
from data.announcements import Announcement, Event
from data.errors import StoreError
from data.races import Race

log = logging.getLogger(__name__)

# Within a channel's rate limit, however many racers are moving.
_RACE_SECONDS = 3
_REMEMBERED = 10_000


class ContestTasks:
    def __init__(
        self, client: discord.AutoShardedClient, outbox: Outbox, resources: Resources
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._resources = resources
        self._just_shown: TTLCache[int, bool] = TTLCache(_REMEMBERED, _RACE_SECONDS)
        self._loop = tasks.loop(seconds=_RACE_SECONDS)(self._tend)

    def start(self) -> None:
        if not self._loop.is_running():
            self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    def after(self, reply: Reply) -> None:
        """Show a racer's move at once, unless the message was edited a moment ago."""
        save = reply.save
        if not reply.ok or save is None or not (save.origin.race or save.origin.challenge):
            return
        racing = save.origin.race is not None and save.origin.race not in self._just_shown
        if racing or not save.playing or not save.started:
            self._outbox.start("races", self._tend)

    def _serves(self, server: int) -> bool:
        ids, count = self._client.shard_ids, self._client.shard_count
        return ids is None or count is None or (server >> 22) % count in ids

    async def _tend(self) -> None:
        try:
            await races.close_overdue(self._resources)
            await challenges.close_overdue(self._resources)
            for due in await announcements.waiting(self._resources):
                if self._serves(due.server):
                    self._outbox.start((due.event, due.subject), partial(self._announce, due))
            for race in await races.outdated(self._resources):
                if self._serves(race.server):
                    self._outbox.start(("race", race.id), partial(self._refresh, race))
        except StoreError as error:
            log.warning("Races and challenges will be updated later: %s", error)
        except Exception:
            log.exception("Races and challenges could not be updated")

    async def _refresh(self, race: Race) -> None:
        assert race.message is not None
        self._just_shown[race.id] = True
        delivery = await self._outbox.update(race.channel, race.message, show_race(race))
        # With no message it is not tried again: Discord blocks a bot that is refused too often.
        if not delivery.retry:
            await races.note_refreshed(self._resources, race, delivery.message)

    async def _announce(self, due: Announcement) -> None:
        subject = await announcements.claim(self._resources, due)
        if isinstance(subject, Race):
            reply = show_news(subject, due.event)
        elif subject and due.event is Event.CHALLENGE_DECIDED:
            reply = show_outcome(subject)
        elif subject and len(subject.entrants) == 2:
            reply = show_taken(subject)
        else:
            return
        if (await self._outbox.post(due.channel, reply, f"{due.event} {due.subject}")).retry:
            await announcements.release(self._resources, due)
