"""Attempts, each one player's go at one deal, and their results."""

from typing import Literal

from data import codec, keys
from data.engines import Transaction
from data.records import Origin, Result, Save
from freecell.position import Position


async def add(
    tx: Transaction,
    player: int,
    origin: Origin,
    start: Position,
    now: float,
    *,
    reviewed: int | None = None,
    key: str | None = None,
) -> int:
    ((attempt,),) = await tx.all(
        """INSERT INTO attempts
               (player, kind, variant, cells, deal, start, day, race, closes_at, dealt_at,
                challenge, reviewed_game, key, stage, goal, event)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
           RETURNING id""",
        *(player, str(origin.kind), origin.variant.key, origin.variant.cells, origin.deal),
        *(codec.encode_position(start), origin.day, origin.race, origin.closes_at, now),
        *(origin.challenge, reviewed, key or keys.new(), origin.stage),
        origin.goal and origin.goal.value,
        origin.event,
    )
    return int(attempt)


async def set_started(tx: Transaction, attempt: int, when: float) -> None:
    """The earliest first move counts, in whatever order its games arrive."""
    query = """UPDATE attempts SET started_at = $2
               WHERE id = $1 AND (started_at IS NULL OR started_at > $2)"""
    await tx.execute(query, attempt, when)


async def by_key(tx: Transaction, player: int, key: str) -> int | None:
    row = await tx.one("SELECT id FROM attempts WHERE player = $1 AND key = $2", player, key)
    return row[0] if row else None


async def latest_at(tx: Transaction, player: int, origin: Origin, start: Position) -> int | None:
    (row,) = await tx.all(
        """SELECT max(id) FROM attempts WHERE player = $1 AND variant = $2 AND kind = $3
               AND start = $4 AND coalesce(day, '') = $5""",
        *(player, origin.variant.key, str(origin.kind), codec.encode_position(start)),
        origin.day or "",
    )
    return None if row[0] is None else int(row[0])


async def key_and_times(tx: Transaction, attempt: int) -> tuple[str, float, float | None]:
    """When it was dealt, and when it was started."""
    (row,) = await tx.all("SELECT key, dealt_at, started_at FROM attempts WHERE id = $1", attempt)
    return row[0], row[1], row[2]


async def raise_counts(
    tx: Transaction, attempt: int, hints: int, undos: int, tries: int, *, helped: bool
) -> None:
    """None of them is lowered."""
    await tx.execute(
        """UPDATE attempts SET hints = CASE WHEN hints < $2 THEN $2 ELSE hints END,
               undos = CASE WHEN undos < $3 THEN $3 ELSE undos END,
               tries = CASE WHEN tries < $4 THEN $4 ELSE tries END,
               helped = CASE WHEN helped < $5 THEN $5 ELSE helped END
           WHERE id = $1""",
        *(attempt, hints, undos, tries, int(helped)),
    )


async def reviewed_game(tx: Transaction, attempt: int) -> int | None:
    row = await tx.one("SELECT reviewed_game FROM attempts WHERE id = $1", attempt)
    return row[0] if row else None


async def add_undos(tx: Transaction, attempt: int, undos: int) -> None:
    await tx.execute("UPDATE attempts SET undos = undos + $2 WHERE id = $1", attempt, undos)


async def add_help(tx: Transaction, attempt: int, hints: int = 0) -> None:
    query = "UPDATE attempts SET helped = 1, hints = hints + $2 WHERE id = $1"
    await tx.execute(query, attempt, hints)


async def store_result(tx: Transaction, attempt: int, result: Result) -> None:
    await tx.execute("DELETE FROM results WHERE attempt = $1", attempt)
    await tx.execute(
        """INSERT INTO results (attempt, won_at, seconds, moves, par, hints, undos, helped,
               fewest_moves, fewest_seconds, messages, made_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)""",
        *(attempt, result.won_at, result.seconds, result.moves, result.par, result.hints),
        *(result.undos, int(result.helped), result.fewest_moves, result.fewest_seconds),
        *(result.messages, result.made_at),
    )


async def note_same_win(
    tx: Transaction, attempt: int, made_at: float, seconds: float | None
) -> None:
    """A win that is stored already was made again elsewhere, perhaps earlier or faster."""
    await tx.execute(
        """UPDATE results SET
               made_at = CASE WHEN coalesce(made_at, won_at) > $2 THEN $2 ELSE made_at END,
               fewest_seconds = CASE WHEN fewest_seconds > $3 THEN $3 ELSE fewest_seconds END
           WHERE attempt = $1""",
        *(attempt, made_at, seconds),
    )


async def has_started_any(tx: Transaction, player: int) -> bool:
    query = "SELECT 1 FROM attempts WHERE player = $1 AND started_at IS NOT NULL LIMIT 1"
    return await tx.one(query, player) is not None


async def fewest_moves_on(tx: Transaction, save: Save, server: int | None) -> dict[int, int]:
    """Other wins of the save's deal without help, by its owner and by the server's members."""
    rows = await tx.all(
        """SELECT a.player, min(CASE WHEN a.helped = 0 THEN r.fewest_moves ELSE r.moves END)
           FROM attempts a JOIN results r ON r.attempt = a.id AND r.helped = 0
           WHERE a.deal = $1 AND a.variant = $2 AND a.cells = $3 AND a.kind = $4 AND a.id != $5
               AND (a.player = $6
                   OR EXISTS (SELECT 1 FROM members WHERE server = $7 AND player = a.player))
           GROUP BY a.player""",
        *(save.origin.deal, save.variant.key, save.variant.cells, str(save.origin.kind)),
        *(save.attempt, save.owner, server),
    )
    return {row[0]: row[1] for row in rows}


async def close(
    tx: Transaction, contest: Literal["race", "challenge", "event"], key: int, when: float
) -> None:
    await tx.execute(f"UPDATE attempts SET closes_at = $2 WHERE {contest} = $1", key, when)


async def set_line_shown(tx: Transaction, attempt: int) -> None:
    await tx.execute("UPDATE attempts SET line_shown = 1, helped = 1 WHERE id = $1", attempt)


async def had_help_on(tx: Transaction, player: int, origin: Origin, since: float) -> bool:
    """At that numbered deal: its best line ever, or any help in a game that was played since."""
    query = """SELECT 1 FROM attempts a WHERE deal = $2 AND player = $1 AND variant = $3
        AND (line_shown = 1 OR helped = 1 AND EXISTS (
            SELECT 1 FROM games WHERE attempt = a.id AND played_at > $4)) LIMIT 1"""
    return await tx.one(query, player, origin.deal, origin.variant.key, since) is not None


async def in_challenge(tx: Transaction, challenge: int) -> dict[int, bool]:
    """For each player who has been dealt its cards, whether they have moved."""
    rows = await tx.all("SELECT player, started_at FROM attempts WHERE challenge = $1", challenge)
    return {player: started_at is not None for player, started_at in rows}


async def starts_since(tx: Transaction, player: int, since: float) -> list[tuple[int, str, str]]:
    """The id, kind and stored start of each of the player's attempts that were dealt since."""
    query = "SELECT id, kind, start FROM attempts WHERE player = $1 AND dealt_at >= $2"
    return [(attempt, kind, start) for attempt, kind, start in await tx.all(query, player, since)]


async def steps_of(tx: Transaction, attempt: int) -> list[str]:
    """The stored steps of all of the attempt's games, those that were taken back included."""
    rows = await tx.all(
        """SELECT step FROM games g JOIN steps ON game = g.id WHERE g.attempt = $1
           UNION SELECT step FROM games g JOIN undone_steps ON game = g.id WHERE g.attempt = $1""",
        attempt,
    )
    return [row[0] for row in rows]


async def has_daily(tx: Transaction, player: int, day: str) -> bool:
    query = "SELECT 1 FROM attempts WHERE kind = 'daily' AND player = $1 AND day = $2 LIMIT 1"
    return await tx.one(query, player, day) is not None


async def has_won(tx: Transaction, player: int, variant: str) -> bool:
    """A puzzle or an import is no whole game, and does not count."""
    query = """
        SELECT 1 FROM attempts JOIN results ON results.attempt = attempts.id
        WHERE player = $1 AND variant = $2 AND kind NOT IN ('puzzle', 'imported') LIMIT 1
    """
    return await tx.one(query, player, variant) is not None
