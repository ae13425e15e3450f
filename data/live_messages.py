"""Messages that are kept up to date. data/migrations describes the fields."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from data.engines import Transaction

_ONE = "kind = $1 AND subject = $2 AND day = $3 AND channel = $4"


class LiveKind(StrEnum):
    """Those that are due in one channel are sent in this order."""

    MORNING = auto()
    EVENT = auto()
    # These two are messages of their own, since an edit notifies nobody.
    EVENT_START = auto()
    EVENT_END = auto()
    RACE = auto()
    OFFER = auto()
    SHARED = auto()
    BOARD = auto()


class Subject(NamedTuple):
    kind: LiveKind
    id: int
    day: str = ""


class Live(NamedTuple):
    subject: Subject
    channel: int
    server: int | None
    variant: str | None = None
    message: int | None = None
    version: int = 1
    shown: int = 0
    digest: str | None = None
    posting_at: float | None = None

    @property
    def key(self) -> tuple[str, int, str, int]:
        return self.subject.kind.value, self.subject.id, self.subject.day, self.channel


class Unposted(NamedTuple):
    """A server whose daily channel lacks a day's morning post."""

    live: Live
    # When its morning is: minutes after midnight, in that time zone.
    minute: int
    zone: str
    # Whether it has been told that the bot cannot post in that channel.
    warned: bool


async def _where(tx: Transaction, condition: str, *values: str | int) -> list[Live]:
    columns = ", ".join(Live._fields[1:])
    query = f"SELECT kind, subject, day, {columns} FROM live_messages WHERE {condition}"
    rows = await tx.all(query, *values)
    return [Live(Subject(LiveKind(row[0]), row[1], row[2]), *row[3:]) for row in rows]


async def due(tx: Transaction) -> list[Live]:
    return await _where(tx, "shown < version")


async def reread(tx: Transaction, live: Live) -> Live | None:
    return next(iter(await _where(tx, _ONE, *live.key)), None)


async def of_days(
    tx: Transaction, kind: LiveKind, subject: int, first: str, last: str
) -> list[Live]:
    condition = "kind = $1 AND subject = $2 AND day BETWEEN $3 AND $4"
    return await _where(tx, condition, kind.value, subject, first, last)


async def unposted(tx: Transaction, day: str) -> list[Unposted]:
    rows = await tx.all(
        """SELECT id, daily_channel, daily_game, post_minute, post_zone, warned FROM servers v
           WHERE daily_channel IS NOT NULL AND NOT EXISTS (
               SELECT 1 FROM live_messages
               WHERE kind = 'morning' AND subject = v.id AND day = $1)""",
        day,
    )
    return [
        Unposted(Live(Subject(LiveKind.MORNING, server, day), channel, server, game), *rest)
        for server, channel, game, *rest in rows
    ]


async def add(tx: Transaction, new: Live) -> None:
    """Unless it is there already, or is the board of a player who is not stored."""
    await tx.execute(
        """INSERT INTO live_messages (kind, subject, day, channel, server, variant, player)
           SELECT $1, $2, $3, $4, $5, $6, p.id
           FROM (SELECT 1) AS one_row LEFT JOIN players p ON p.id = $7
           WHERE p.id IS NOT NULL OR CAST($7 AS BIGINT) IS NULL ON CONFLICT DO NOTHING""",
        *(*new.key, new.server, new.variant),
        new.subject.id if new.subject.kind is LiveKind.BOARD else None,
    )


async def touch(tx: Transaction, subjects: Iterable[Subject]) -> None:
    await tx.many(
        """UPDATE live_messages SET version = version + 1
           WHERE kind = $1 AND subject = $2 AND day = $3""",
        [(kind.value, subject, day) for kind, subject, day in sorted(subjects)],
    )


async def store(tx: Transaction, live: Live, *, touched: bool = False) -> None:
    """All but its version, which others may have raised meanwhile."""
    await tx.execute(
        f"""UPDATE live_messages SET message = $5, shown = $6, digest = $7, posting_at = $8,
                version = version + $9 WHERE {_ONE}""",
        *(*live.key, live.message, live.shown, live.digest, live.posting_at, int(touched)),
    )


async def delete_old(tx: Transaction, today: str, kept: int) -> None:
    """Each subject keeps that many of its latest days, and any that is not past."""
    await tx.execute(
        """DELETE FROM live_messages WHERE day != '' AND day < $1 AND $2 <= (
               SELECT count(*) FROM live_messages later WHERE later.kind = live_messages.kind
                   AND later.subject = live_messages.subject AND later.day > live_messages.day)""",
        *(today, kept),
    )
