"""Which games a player can go back to."""

from dataclasses import dataclass, field

from data.engines import Transaction
from data.records import Origin, Status


@dataclass(frozen=True, slots=True)
class Summary:
    """A game without its cards, so that an unreadable one can still be replaced."""

    id: int
    attempt: int
    status: str
    moves: int
    recorded: int
    closes_at: float | None
    started_at: float | None
    won_at: float | None
    left_at: float | None
    kind: str
    came_from: int | None


@dataclass(slots=True)
class Slots:
    games: dict[str, Summary] = field(default_factory=dict)
    current: Summary | None = None
    put_away: Summary | None = None
    # The one that the current game came from.
    way_back: Summary | None = None


async def load(tx: Transaction, player: int) -> Slots:
    rows = await tx.all(
        """SELECT k.slot, k.pointer, g.id, g.attempt, g.status, g.moves, g.recorded, a.closes_at,
               a.started_at, r.won_at, a.left_at, a.kind, g.came_from
           FROM (SELECT slot, '' AS pointer, game FROM slots WHERE player = $1
               UNION ALL SELECT '', 'current', current_game FROM players WHERE id = $1
               UNION ALL SELECT '', 'put_away', put_away_game FROM players WHERE id = $1
               UNION ALL SELECT '', 'way_back', came_from FROM games
                   WHERE id = (SELECT current_game FROM players WHERE id = $1)) AS k
           JOIN games g ON g.id = k.game JOIN attempts a ON a.id = g.attempt
           LEFT JOIN results r ON r.attempt = a.id""",
        player,
    )
    slots = Slots()
    for slot, pointer, *fields in rows:
        if pointer:
            setattr(slots, pointer, Summary(*fields))
        else:
            slots.games[slot] = Summary(*fields)
    return slots


async def fill(tx: Transaction, player: int, slot: str, game: int) -> None:
    await tx.execute(
        """INSERT INTO slots VALUES ($1, $2, $3)
           ON CONFLICT (player, slot) DO UPDATE SET game = excluded.game""",
        *(player, slot, game),
    )


async def set_current(tx: Transaction, player: int, game: int) -> None:
    await tx.execute("UPDATE players SET current_game = $2 WHERE id = $1", player, game)


async def set_put_away(tx: Transaction, player: int, game: int) -> None:
    await tx.execute("UPDATE players SET put_away_game = $2 WHERE id = $1", player, game)


async def game_of(tx: Transaction, player: int, origin: Origin) -> tuple[int, Status] | None:
    """The player's game of that contest or past daily: the one in a slot, or else the newest."""
    row = await tx.one(
        """SELECT g.id, g.status FROM attempts a JOIN games g ON g.attempt = a.id
           LEFT JOIN slots s ON s.player = a.player AND s.game = g.id
           WHERE a.player = $1 AND a.deal = $2 AND a.kind = $3 AND a.variant = $4
               AND (a.day = $5 OR a.challenge = $6 OR a.race = $7)
           ORDER BY s.game IS NULL, g.id DESC LIMIT 1""",
        *(player, origin.deal, origin.kind.value, origin.variant.key, origin.day, origin.challenge),
        origin.race,
    )
    return (row[0], Status(row[1])) if row else None
