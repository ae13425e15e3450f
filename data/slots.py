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


@dataclass(slots=True)
class Slots:
    games: dict[str, Summary] = field(default_factory=dict)
    current: Summary | None = None
    put_away: Summary | None = None
    interrupted: Summary | None = None


async def load(tx: Transaction, player: int) -> Slots:
    rows = await tx.all(
        """SELECT k.slot, k.pointer, g.id, g.attempt, g.status, g.moves, g.recorded, a.closes_at,
               a.started_at, r.won_at, a.left_at, a.kind
           FROM (SELECT slot, '' AS pointer, game FROM slots WHERE player = $1
               UNION ALL SELECT '', 'current', current_game FROM players WHERE id = $1
               UNION ALL SELECT '', 'put_away', put_away_game FROM players WHERE id = $1
               UNION ALL SELECT '', 'interrupted', interrupted_game FROM players WHERE id = $1) AS k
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


async def set_current(
    tx: Transaction, player: int, slot: str, game: int, interrupted: int | None
) -> None:
    await tx.execute(
        """INSERT INTO slots VALUES ($1, $2, $3)
           ON CONFLICT (player, slot) DO UPDATE SET game = excluded.game""",
        *(player, slot, game),
    )
    query = "UPDATE players SET current_game = $2, interrupted_game = $3 WHERE id = $1"
    await tx.execute(query, player, game, interrupted)


async def set_put_away(tx: Transaction, player: int, game: int) -> None:
    await tx.execute("UPDATE players SET put_away_game = $2 WHERE id = $1", player, game)


async def game_of(tx: Transaction, player: int, origin: Origin) -> tuple[int, Status] | None:
    """The player's game of that daily or challenge: the one in a slot, or else the newest."""
    row = await tx.one(
        """SELECT g.id, g.status FROM attempts a JOIN games g ON g.attempt = a.id
           LEFT JOIN slots s ON s.player = a.player AND s.game = g.id
           WHERE a.player = $1 AND a.deal = $2 AND a.kind = $3 AND a.variant = $4
               AND (a.day = $5 OR a.challenge = $6)
           ORDER BY s.game IS NULL, g.id DESC LIMIT 1""",
        *(player, origin.deal, origin.kind.value, origin.variant.key, origin.day, origin.challenge),
    )
    return (row[0], Status(row[1])) if row else None
