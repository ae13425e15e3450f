"""Races and their racers."""

from dataclasses import dataclass
from enum import StrEnum

from data.engines import Transaction
from data.records import Status, Terms
from data.rivals import Score
from freecell.variants import Variant

IS_OPEN = "stage IN ('lobby', 'running')"


class RaceStage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Racer:
    player: int
    name: str
    joined_at: float
    status: Status = Status.PLAYING
    cards_home: int = 0
    moves: int = 0
    finished_at: float | None = None
    helped: bool = False
    place: int | None = None
    # Against this race's winner, so far. The service works it out; it is not stored.
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class Race:
    """`racers` are in the order of joining."""

    id: int
    server: int
    channel: int
    language: str
    terms: Terms
    # None in a race that the service hands out before it is over.
    deal: int | None
    par: int
    stage: RaceStage
    started_at: float | None
    active_at: float
    revision: int
    places_given: int
    racers: tuple[Racer, ...]

    @property
    def variant(self) -> Variant:
        return self.terms.variant

    def racer(self, player: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.player == player), None)


async def find(tx: Transaction, race: int) -> Race | None:
    row = await tx.one(
        """SELECT id, server, channel, language, variant, cells, autoplay, level, deal,
               par, stage, started_at, active_at, revision, places_given
           FROM races WHERE id = $1""",
        race,
    )
    if row is None:
        return None
    rows = await tx.all(
        """SELECT player, name, joined_at, status, cards_home, moves, finished_at, helped, place
           FROM racers WHERE race = $1 ORDER BY joined_at, player""",
        race,
    )
    racers = tuple(
        Racer(player, name, joined, Status(status), home, moves, finished, bool(helped), place)
        for player, name, joined, status, home, moves, finished, helped, place in rows
    )
    return Race(
        id=row["id"],
        server=row["server"],
        channel=row["channel"],
        language=row["language"],
        terms=Terms.from_row(row),
        deal=row["deal"],
        par=row["par"],
        stage=RaceStage(row["stage"]),
        started_at=row["started_at"],
        active_at=row["active_at"],
        revision=row["revision"],
        places_given=row["places_given"],
        racers=racers,
    )


async def locked(tx: Transaction, race: int) -> Race | None:
    """The race, which nobody else can change until the transaction ends."""
    await tx.lock("race", race)
    return await find(tx, race)


async def open_in(tx: Transaction, channel: int) -> int | None:
    row = await tx.one(f"SELECT id FROM races WHERE channel = $1 AND {IS_OPEN}", channel)
    return row[0] if row else None


async def open_in_server(tx: Transaction, server: int) -> list[int]:
    query = f"SELECT id FROM races WHERE server = $1 AND {IS_OPEN} ORDER BY id"
    return [row[0] for row in await tx.all(query, server)]


async def servers_with_open(tx: Transaction) -> list[int]:
    return [row[0] for row in await tx.all(f"SELECT server FROM races WHERE {IS_OPEN}")]


async def open_for(tx: Transaction, player: int) -> list[int]:
    query = (
        f"SELECT id FROM racers JOIN races ON id = race WHERE player = $1 AND {IS_OPEN} ORDER BY id"
    )
    return [row[0] for row in await tx.all(query, player)]


async def open_unless_between(
    tx: Transaction, active_from: float, active_to: float, started_from: float
) -> list[int]:
    """The open races that were last active outside those times, or started before that one."""
    query = f"""SELECT id FROM races
                WHERE {IS_OPEN} AND (active_at NOT BETWEEN $1 AND $2 OR started_at <= $3)"""
    return [row[0] for row in await tx.all(query, active_from, active_to, started_from)]


async def add(
    tx: Transaction,
    *,
    server: int,
    channel: int,
    language: str,
    terms: Terms,
    deal: int,
    par: int,
    now: float,
) -> None:
    """Open a lobby, unless the channel has an open race."""
    await tx.execute(
        """INSERT INTO races
               (server, channel, language, variant, cells, autoplay, level, deal, par, active_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING""",
        *(server, channel, language, *terms.for_row, deal, par, now),
    )


async def update(tx: Transaction, race: Race) -> None:
    await tx.execute(
        """UPDATE races SET stage = $2, started_at = $3, active_at = $4, revision = $5,
               places_given = $6 WHERE id = $1""",
        *(race.id, race.stage.value, race.started_at, race.active_at, race.revision),
        race.places_given,
    )


async def store_racer(tx: Transaction, race: int, racer: Racer) -> None:
    await tx.execute(
        """INSERT INTO racers (race, player, name, joined_at, status, cards_home, moves,
               finished_at, helped, place) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
           ON CONFLICT (race, player) DO UPDATE SET status = excluded.status,
               cards_home = excluded.cards_home, moves = excluded.moves, place = excluded.place,
               finished_at = excluded.finished_at, helped = excluded.helped""",
        *(race, racer.player, racer.name, racer.joined_at, racer.status.value, racer.cards_home),
        *(racer.moves, racer.finished_at, int(racer.helped), racer.place),
    )


async def delete_racer(tx: Transaction, race: int, player: int) -> None:
    await tx.execute("DELETE FROM racers WHERE race = $1 AND player = $2", race, player)


async def record_of(tx: Transaction, player: int) -> tuple[int, int]:
    """How many races the player has started, and won."""
    ((raced, won),) = await tx.all(
        """SELECT count(*), count(CASE WHEN place = 1 THEN 1 END)
           FROM racers JOIN races ON id = race WHERE player = $1 AND started_at IS NOT NULL""",
        player,
    )
    return raced, won
