"""Posts that are still to be made about races and challenges."""

from dataclasses import dataclass
from enum import StrEnum, auto

from data.engines import Transaction


class Occasion(StrEnum):
    RACE_STARTED = auto()
    RACE_WON = auto()
    CHALLENGE_TAKEN = auto()
    CHALLENGE_DECIDED = auto()
    CHALLENGE_DECLINED = auto()
    # Nobody took it up, neither player moved, or one of them used `forget`.
    CHALLENGE_LAPSED = auto()


@dataclass(frozen=True, slots=True)
class Announcement:
    event: Occasion
    subject: int
    server: int
    channel: int
    made_at: float


async def add(tx: Transaction, due: Announcement) -> None:
    await tx.execute(
        """INSERT INTO announcements (event, subject, server, channel, made_at)
           VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING""",
        *(due.event.value, due.subject, due.server, due.channel, due.made_at),
    )


async def waiting(tx: Transaction) -> list[Announcement]:
    query = "SELECT event, subject, server, channel, made_at FROM announcements ORDER BY made_at"
    return [Announcement(Occasion(event), *rest) for event, *rest in await tx.all(query)]


async def delete(tx: Transaction, due: Announcement) -> bool:
    """True for one caller only."""
    query = "DELETE FROM announcements WHERE event = $1 AND subject = $2"
    return await tx.execute(query, due.event.value, due.subject) == 1
