"""The events that managers set: their deals, sign-ups, entries and final places."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from data.dailies import Entry
from data.engines import Transaction
from data.records import Status, Terms

IS_OPEN = "stage IN ('coming', 'running')"


class EventStage(StrEnum):
    COMING = auto()
    RUNNING = auto()
    OVER = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class ServerEvent:
    """Its deals are read apart, so that they cannot reach a front with it."""

    id: int
    server: int
    channel: int
    language: str
    name: str
    terms: Terms
    deals: int
    by_time: bool
    starts_at: float
    ends_at: float
    stage: EventStage

    @property
    def is_open(self) -> bool:
        return self.stage in {EventStage.COMING, EventStage.RUNNING}


async def _where(tx: Transaction, condition: str, *values: float) -> list[ServerEvent]:
    rows = await tx.all(
        f"""SELECT id, server, channel, language, name, variant, cells, autoplay, level, by_time,
                starts_at, ends_at, stage,
                (SELECT count(*) FROM event_deals WHERE event = id) AS deals
            FROM events WHERE {condition}""",
        *values,
    )
    return [
        ServerEvent(
            id=row["id"],
            server=row["server"],
            channel=row["channel"],
            language=row["language"],
            name=row["name"],
            terms=Terms.from_row(row),
            deals=row["deals"],
            by_time=bool(row["by_time"]),
            starts_at=row["starts_at"],
            ends_at=row["ends_at"],
            stage=EventStage(row["stage"]),
        )
        for row in rows
    ]


async def find(tx: Transaction, event: int) -> ServerEvent | None:
    return next(iter(await _where(tx, "id = $1", event)), None)


async def of_server(tx: Transaction, server: int, ended_since: float) -> list[ServerEvent]:
    """With those that are open. The last to end is first."""
    condition = f"server = $1 AND (ends_at >= $2 OR {IS_OPEN}) ORDER BY ends_at DESC, id DESC"
    return await _where(tx, condition, server, ended_since)


async def still_open(tx: Transaction) -> list[ServerEvent]:
    return await _where(tx, IS_OPEN)


async def add(tx: Transaction, new: ServerEvent, deals: Sequence[tuple[int, int]]) -> int:
    """Each of `deals` is a number and its par."""
    ((event,),) = await tx.all(
        """INSERT INTO events (server, channel, language, name, variant, cells, autoplay, level,
               by_time, starts_at, ends_at, stage)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id""",
        *(new.server, new.channel, new.language, new.name, *new.terms.for_row),
        *(int(new.by_time), new.starts_at, new.ends_at, new.stage.value),
    )
    rows = [(event, number, *each) for number, each in enumerate(deals, 1)]
    await tx.many("INSERT INTO event_deals VALUES ($1, $2, $3, $4)", rows)
    return int(event)


async def update(tx: Transaction, event: ServerEvent) -> None:
    query = "UPDATE events SET channel = $2, ends_at = $3, stage = $4 WHERE id = $1"
    await tx.execute(query, event.id, event.channel, event.ends_at, event.stage.value)


async def deal(tx: Transaction, event: int, number: int) -> tuple[int, int]:
    """Its number and its par."""
    query = "SELECT deal, par FROM event_deals WHERE event = $1 AND number = $2"
    (row,) = await tx.all(query, event, number)
    return row[0], row[1]


async def sign_ups(tx: Transaction, event: int) -> list[int]:
    query = "SELECT player FROM event_sign_ups WHERE event = $1 ORDER BY player"
    return [row[0] for row in await tx.all(query, event)]


async def set_signed_up(tx: Transaction, event: int, player: int, *, wanted: bool) -> None:
    adding = "INSERT INTO event_sign_ups VALUES ($1, $2) ON CONFLICT DO NOTHING"
    deleting = "DELETE FROM event_sign_ups WHERE event = $1 AND player = $2"
    await tx.execute(adding if wanted else deleting, event, player)


async def entries(
    tx: Transaction, event: ServerEvent, day_of: Callable[[float], str]
) -> list[Entry]:
    """Of the server's members. Each has the day on which it was won, or else started."""
    # Names are read apart, since ten deals would otherwise read each ten times.
    named = await tx.all(
        """SELECT m.player, m.name, p.preferences FROM members m JOIN players p ON p.id = m.player
           WHERE m.server = $2 AND m.player IN (SELECT player FROM attempts WHERE event = $1)""",
        *(event.id, event.server),
    )
    rows = await tx.all(
        """SELECT a.player, coalesce(r.won_at, a.started_at), a.stage,
               r.moves, r.par, r.undos, r.seconds, r.helped, r.messages, r.won_at
           FROM attempts a LEFT JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at
           WHERE a.event = $1 AND a.started_at < a.closes_at""",
        event.id,
    )
    who = {row[0]: (*row, event.terms.variant.key) for row in named}
    return [
        Entry._make((*who[player], day_of(at), *figures, event.id, stage))
        for player, at, stage, *figures in rows
        if player in who
    ]


async def progress(tx: Transaction, event: int, player: int) -> dict[int, Status]:
    """By the number of each deal that the player has been dealt. A first win is final."""
    rows = await tx.all(
        """SELECT a.stage, CASE WHEN r.attempt IS NOT NULL THEN 'won' ELSE (
               SELECT status FROM games WHERE attempt = a.id
               ORDER BY played_at DESC NULLS LAST, id DESC LIMIT 1) END
           FROM attempts a LEFT JOIN results r ON r.attempt = a.id
           WHERE a.event = $1 AND a.player = $2""",
        *(event, player),
    )
    return {number: Status(status) for number, status in rows if status}


async def open_deals_of(tx: Transaction, player: int, now: float) -> list[tuple[int, float]]:
    """The number and closing time of each that the player has been dealt."""
    query = """SELECT deal, closes_at FROM attempts
               WHERE player = $1 AND kind = 'event' AND stage IS NOT NULL AND closes_at > $2"""
    return [(row[0], row[1]) for row in await tx.all(query, player, now)]


async def games_as_long_as_win(tx: Transaction, event: int, player: int, number: int) -> list[int]:
    rows = await tx.all(
        """SELECT g.id FROM attempts a JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at
           JOIN games g ON g.attempt = a.id AND g.recorded = r.moves
           WHERE a.event = $1 AND a.player = $2 AND a.stage = $3 ORDER BY g.id LIMIT 10""",
        *(event, player, number),
    )
    return [row[0] for row in rows]


async def places(tx: Transaction, event: int) -> dict[int, int]:
    rows = await tx.all("SELECT player, place FROM event_places WHERE event = $1", event)
    return {row[0]: row[1] for row in rows}


async def set_places(tx: Transaction, event: int, by_player: Mapping[int, int]) -> None:
    await tx.execute("DELETE FROM event_places WHERE event = $1", event)
    rows = [(event, *each) for each in by_player.items()]
    await tx.many("INSERT INTO event_places SELECT $1, id, $3 FROM players WHERE id = $2", rows)


async def count_won(tx: Transaction, player: int) -> int:
    query = "SELECT count(*) FROM event_places WHERE player = $1 AND place = 1"
    ((won,),) = await tx.all(query, player)
    return int(won)
