"""Handing each announcement to one sender, once."""

from bot.service.contests import challenges, races
from bot.service.contests.challenges import VisibleChallenge
from bot.service.resources import Resources
from data import announcements
from data.announcements import Announcement, Event
from data.races import Race

# After a long outage, a ping that a race has started would only mislead.
_RACE_NEWS_SECONDS = 15 * 60


async def waiting(resources: Resources) -> list[Announcement]:
    async with resources.database.read() as tx:
        return await announcements.waiting(tx)


async def claim(resources: Resources, due: Announcement) -> Race | VisibleChallenge | None:
    """Its subject, for one caller only. A crash can then skip the post, but never double it."""
    subject: Race | VisibleChallenge | None = None
    if due.event not in {Event.RACE_STARTED, Event.RACE_WON}:
        subject = await challenges.find(resources, due.subject)
    elif resources.clock() - due.made_at < _RACE_NEWS_SECONDS:
        subject = await races.by_id(resources, due.subject)
    async with resources.database.write() as tx:
        return subject if await announcements.delete(tx, due) else None


async def release(resources: Resources, due: Announcement) -> None:
    """For a post that certainly did not arrive."""
    async with resources.database.write() as tx:
        await announcements.add(tx, due)
