"""The posts that are still to be made about races and challenges."""

from bot.service.claims import Claim
from bot.service.contests import challenges, races
from bot.service.contests.challenges import VisibleChallenge
from bot.service.resources import Resources
from data import announcements
from data.announcements import Announcement, Occasion
from data.races import Race

# After a long outage, a ping that a race has started would only mislead.
_RACE_NEWS_SECONDS = 15 * 60


async def waiting(resources: Resources) -> list[Announcement]:
    async with resources.database.read() as tx:
        return await announcements.waiting(tx)


async def subject_of(resources: Resources, due: Announcement) -> Race | VisibleChallenge | None:
    """None if there is nothing left to say."""
    if due.event not in {Occasion.RACE_STARTED, Occasion.RACE_WON}:
        return await challenges.find(resources, due.subject)
    recent = resources.clock() - due.made_at < _RACE_NEWS_SECONDS
    return await races.by_id(resources, due.subject) if recent else None


def claim(due: Announcement) -> Claim:
    return Claim(lambda tx: announcements.delete(tx, due), lambda tx: announcements.add(tx, due))
