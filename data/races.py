"""Races, from lobby to result."""

import sqlite3
from dataclasses import dataclass
from enum import StrEnum

from data import racers
from data.database import reads, writes
from data.players import enrol
from data.records import Kind, Origin, Status
from data.slots import begin_attempt
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import VARIANTS, Variant

_OPEN = "stage IN ('lobby', 'running')"
_OPEN_IN_CHANNEL = f"SELECT id FROM races WHERE channel = ? AND {_OPEN}"


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Racer:
    player: int
    name: str
    status: Status
    cards_home: int
    moves: int
    finished_at: float | None
    helped: bool


@dataclass(frozen=True, slots=True)
class Race:
    """`racers` are in the order of joining, and then of finishing and progress."""

    id: int
    server: int
    channel: int
    message: int | None
    language: str
    variant: Variant
    deal: int
    par: int
    stage: Stage
    started_at: float | None
    revision: int
    racers: tuple[Racer, ...]

    def has(self, player: int) -> bool:
        return any(racer.player == player for racer in self.racers)


def _fetch(connection: sqlite3.Connection, race: int | None) -> Race:
    row = connection.execute("SELECT * FROM races WHERE id = ?", (race,)).fetchone()
    entrants = connection.execute(
        """SELECT player, name, status, cards_home, moves, finished_at, helped FROM racers
           WHERE race = ? ORDER BY finished_at IS NULL, helped, finished_at, status = 'resigned',
               cards_home DESC, joined_at""",
        (race,),
    )
    return Race(
        **{name: row[name] for name in ("id", "server", "channel", "message", "language")},
        **{name: row[name] for name in ("deal", "par", "started_at", "revision")},
        variant=VARIANTS[row["variant"]],
        stage=Stage(row["stage"]),
        racers=tuple(
            Racer(**{**entrant, "status": Status(entrant["status"])}) for entrant in entrants
        ),
    )


@reads
def find(connection: sqlite3.Connection, race: int) -> Race | None:
    found = connection.execute("SELECT 1 FROM races WHERE id = ?", (race,)).fetchone()
    return _fetch(connection, race) if found else None


@reads
def open_in(connection: sqlite3.Connection, channel: int) -> Race | None:
    row = connection.execute(_OPEN_IN_CHANNEL, (channel,)).fetchone()
    return _fetch(connection, row[0]) if row else None


@reads
def latest_of(connection: sqlite3.Connection, player: int) -> int | None:
    """The race whose game is in the player's slot."""
    row = connection.execute(
        """SELECT a.race FROM slots s JOIN games g ON g.id = s.game
           JOIN attempts a ON a.id = g.attempt WHERE s.player = ? AND s.slot = 'race'""",
        (player,),
    ).fetchone()
    return row[0] if row else None


@writes
def create(
    connection: sqlite3.Connection,
    where: tuple[int, int],
    host: tuple[int, str],
    language: str,
    origin: Origin,
    par: int,
    now: float,
) -> Race:
    """Open a lobby in (server, channel) for (player, name), or return the race already there."""
    connection.execute(
        """INSERT OR IGNORE INTO races (server, channel, language, variant, deal, par, active_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (*where, language, origin.variant.key, origin.deal, par, now),
    )
    (race,) = connection.execute(_OPEN_IN_CHANNEL, (where[1],)).fetchone()
    return _join(connection, race, *host, now)


def _join(connection: sqlite3.Connection, race: int, player: int, name: str, now: float) -> Race:
    enrol(connection, player)
    connection.execute(
        """INSERT OR IGNORE INTO racers (race, player, name, joined_at)
           SELECT id, ?, ?, ? FROM races WHERE id = ? AND stage = 'lobby'""",
        (player, name, now, race),
    )
    racers.touch(connection, race, now)
    return _fetch(connection, race)


join = writes(_join)


@writes
def leave(connection: sqlite3.Connection, race: int, player: int, now: float) -> Race:
    connection.execute(
        """DELETE FROM racers WHERE player = ?
           AND race = (SELECT id FROM races WHERE id = ? AND stage = 'lobby')""",
        (player, race),
    )
    racers.touch(connection, race, now)
    return _fetch(connection, race)


@writes
def start(connection: sqlite3.Connection, race_id: int, now: float) -> Race:
    """Deal to every racer at once. Starting twice deals once."""
    race = _fetch(connection, race_id)
    if race.stage is not Stage.LOBBY:
        return race
    connection.execute(
        "UPDATE races SET stage = 'running', started_at = ? WHERE id = ?", (now, race.id)
    )
    mode = race.variant.default_autoplay
    game = Game.begin(deal(race.deal, race.variant), mode)
    origin = Origin(Kind.RACE, race.variant, race.deal, race=race.id)
    for racer in race.racers:
        _drop_out_elsewhere(connection, race.id, racer.player, now)
        save = begin_attempt(connection, racer.player, origin, game, mode, race.par, now)
        racers.note_progress(connection, save, now)
    return _fetch(connection, race.id)


def _drop_out_elsewhere(connection: sqlite3.Connection, race: int, player: int, now: float) -> None:
    others = connection.execute(
        """SELECT race FROM racers JOIN races ON races.id = race
           WHERE player = ? AND race != ? AND status = 'playing' AND stage = 'running'""",
        (player, race),
    ).fetchall()
    for (other,) in others:
        connection.execute(
            "UPDATE racers SET status = 'resigned' WHERE race = ? AND player = ?", (other, player)
        )
        racers.touch(connection, other, now)


@reads
def overdue(connection: sqlite3.Connection, idle_since: float, started_before: float) -> list[int]:
    query = f"SELECT id FROM races WHERE {_OPEN} AND (active_at < ? OR started_at < ?)"
    return [race for (race,) in connection.execute(query, (idle_since, started_before))]


@writes
def close(connection: sqlite3.Connection, race: int) -> None:
    connection.execute(
        f"""UPDATE races SET revision = revision + 1,
                stage = CASE stage WHEN 'lobby' THEN 'cancelled' ELSE 'finished' END
            WHERE id = ? AND {_OPEN}""",
        (race,),
    )


@reads
def outdated(connection: sqlite3.Connection) -> list[Race]:
    """The races whose message no longer shows how they stand."""
    query = "SELECT id FROM races WHERE shown_revision < revision AND message IS NOT NULL"
    return [_fetch(connection, race) for (race,) in connection.execute(query).fetchall()]


@writes
def note_shown(connection: sqlite3.Connection, race: Race, message: int | None) -> int | None:
    """Record what the message shows, and return the race's earlier message if it had another."""
    (before,) = connection.execute("SELECT message FROM races WHERE id = ?", (race.id,)).fetchone()
    connection.execute(
        "UPDATE races SET message = ?, shown_revision = ? WHERE id = ?",
        (message, race.revision, race.id),
    )
    return before if before != message else None


@writes
def note_refreshed(connection: sqlite3.Connection, race: Race, message: int | None) -> None:
    """Like `note_shown`, unless the race got another message meanwhile."""
    connection.execute(
        "UPDATE races SET message = ?, shown_revision = ? WHERE id = ? AND message IS ?",
        (message, race.revision, race.id, race.message),
    )
