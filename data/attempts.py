"""Attempts, each one player's go at one deal, and their results."""

from collections.abc import Collection, Iterator
from dataclasses import astuple
from typing import Literal, NamedTuple

from data import codec
from data.challenges import ChallengeStage
from data.engines import Transaction
from data.records import Kind, Origin, Result, Save
from freecell.position import Position
from freecell.variants import Variant


class Outcome(NamedTuple):
    """How a started attempt went. The win's fields are None without one."""

    id: int
    variant: str
    cells: int
    kind: str
    deal: int | None
    closes_at: float | None
    left_at: float | None
    won_at: float | None
    moves: int | None
    par: int | None
    fewest_moves: int | None
    fewest_seconds: float | None
    helped: int | None
    day: str | None


async def add(tx: Transaction, player: int, origin: Origin, start: Position, now: float) -> int:
    ((attempt,),) = await tx.all(
        """INSERT INTO attempts
               (player, kind, variant, cells, deal, start, day, race, closes_at, dealt_at,
                challenge)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id""",
        *(player, origin.kind.value, origin.variant.key, origin.variant.cells, origin.deal),
        *(codec.encode_position(start), origin.day, origin.race, origin.closes_at, now),
        origin.challenge,
    )
    return int(attempt)


async def set_started(tx: Transaction, attempt: int, now: float) -> None:
    await tx.execute("UPDATE attempts SET started_at = $2 WHERE id = $1", attempt, now)


async def left_at(tx: Transaction, attempt: int) -> float | None:
    row = await tx.one("SELECT left_at FROM attempts WHERE id = $1", attempt)
    return row[0] if row else None


async def set_left(tx: Transaction, attempt: int, when: float | None) -> None:
    await tx.execute("UPDATE attempts SET left_at = $2 WHERE id = $1", attempt, when)


async def add_undos(tx: Transaction, attempt: int, undos: int) -> None:
    await tx.execute("UPDATE attempts SET undos = undos + $2 WHERE id = $1", attempt, undos)


async def add_help(tx: Transaction, attempt: int, hints: int = 0) -> None:
    query = "UPDATE attempts SET helped = 1, hints = hints + $2 WHERE id = $1"
    await tx.execute(query, attempt, hints)


async def store_result(tx: Transaction, attempt: int, result: Result) -> None:
    """Of a result that is there already, only the fewest moves and seconds change."""
    *figures, helped, fewest_moves, fewest_seconds, messages = astuple(result)
    await tx.execute(
        """INSERT INTO results (attempt, won_at, seconds, moves, par, hints, undos, helped,
               fewest_moves, fewest_seconds, messages)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (attempt) DO UPDATE
           SET fewest_moves = excluded.fewest_moves, fewest_seconds = excluded.fewest_seconds""",
        *(attempt, *figures, int(helped), fewest_moves, fewest_seconds, messages),
    )


async def any_started_after(
    tx: Transaction,
    player: int,
    variant: Variant,
    kinds: Collection[Kind],
    when: float,
    attempt: int,
) -> bool:
    """Counts those kinds only. Of two started at the same instant, the higher id is later."""
    rows = await tx.all(
        """SELECT DISTINCT kind FROM attempts WHERE player = $1 AND variant = $2 AND cells = $3
               AND started_at >= $4 AND (started_at > $4 OR id > $5)""",
        *(player, variant.key, variant.cells, when, attempt),
    )
    return any(row[0] in kinds for row in rows)


async def outcomes(tx: Transaction, player: int) -> Iterator[Outcome]:
    """Of every started attempt, but those at a challenge that was dropped.

    They are made as they are taken, since many thousands would hold up the event loop.
    """
    rows = await tx.all(
        """SELECT a.id, a.variant, a.cells, a.kind, a.deal, a.closes_at, a.left_at,
               r.won_at, r.moves, r.par, r.fewest_moves, r.fewest_seconds, r.helped, a.day
           FROM attempts a LEFT JOIN results r ON r.attempt = a.id
           WHERE a.player = $1 AND a.started_at IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM challenges WHERE id = a.challenge AND stage = $2)""",
        *(player, ChallengeStage.DROPPED.value),
    )
    return map(Outcome._make, rows)


async def fewest_moves_on(tx: Transaction, save: Save, server: int | None) -> dict[int, int]:
    """Other wins of the save's deal without help, by its owner and by the server's members."""
    rows = await tx.all(
        """SELECT a.player, min(CASE WHEN a.helped = 0 THEN r.fewest_moves ELSE r.moves END)
           FROM attempts a JOIN results r ON r.attempt = a.id AND r.helped = 0
           WHERE a.deal = $1 AND a.variant = $2 AND a.cells = $3 AND a.kind = $4 AND a.id != $5
               AND (a.player = $6
                   OR EXISTS (SELECT 1 FROM members WHERE server = $7 AND player = a.player))
           GROUP BY a.player""",
        *(save.origin.deal, save.variant.key, save.variant.cells, save.origin.kind.value),
        *(save.attempt, save.owner, server),
    )
    return {row[0]: row[1] for row in rows}


async def close(
    tx: Transaction, contest: Literal["race", "challenge"], key: int, when: float
) -> None:
    await tx.execute(f"UPDATE attempts SET closes_at = $2 WHERE {contest} = $1", key, when)


async def set_line_shown(tx: Transaction, attempt: int) -> None:
    await tx.execute("UPDATE attempts SET line_shown = 1, helped = 1 WHERE id = $1", attempt)


async def was_line_shown(tx: Transaction, player: int, origin: Origin) -> bool:
    """In any of the player's attempts at that numbered deal."""
    query = """SELECT 1 FROM attempts
               WHERE deal = $2 AND player = $1 AND variant = $3 AND line_shown = 1 LIMIT 1"""
    return await tx.one(query, player, origin.deal, origin.variant.key) is not None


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
