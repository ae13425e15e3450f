"""Finding a player's games by when they were last played."""

from collections.abc import Collection

from data.engines import Transaction
from data.engines.interface import Value
from data.records import Kind, Origin, Status
from freecell.variants import Variant

_OWN_DEAL = "a.kind IN ('casual', 'imported')"


def _latest(condition: str, *, playing: bool) -> str:
    """The index is sorted by status first, so each status is a query of its own."""
    return f"""SELECT g.id, g.played_at FROM games g JOIN attempts a ON a.id = g.attempt
        WHERE g.player = $1 AND g.played_at IS NOT NULL
            AND (g.status = 'playing') = (1 = {playing:d}) AND {condition}
        ORDER BY g.played_at DESC, g.id DESC LIMIT 1"""


def _latest_of_all(condition: str) -> str:
    return f"""SELECT id FROM (
            SELECT * FROM ({_latest(condition, playing=True)}) AS in_play
            UNION ALL SELECT * FROM ({_latest(condition, playing=False)}) AS finished
        ) AS found ORDER BY played_at DESC, id DESC LIMIT 1"""


# Of the games of one attempt, only the one that was played last is gone back to.
_OTHER = """g.id != $2 AND (a.closes_at IS NULL OR a.closes_at > $3) AND NOT EXISTS (
    SELECT 1 FROM games
    WHERE attempt = g.attempt AND id != $2 AND played_at > g.played_at AND recorded > 0)"""
# A deal without a move counts only until another is dealt. What a restart replaced counts in any
# kind of game, until the first move after it.
_OWN_UNFINISHED = _latest(
    f"""{_OTHER} AND ({_OWN_DEAL} AND (g.recorded > 0 OR g.id = ({_latest_of_all(_OWN_DEAL)}))
        OR g.recorded > 0 AND a.id = (SELECT attempt FROM games WHERE id = $2 AND recorded = 0))""",
    playing=True,
)
_ANY_NOT_WON = _latest_of_all(
    f"""{_OTHER} AND a.kind NOT IN ('puzzle', 'practice')
        AND (g.status = 'playing' OR g.status = 'resigned' AND {_OWN_DEAL})
        AND NOT EXISTS (SELECT 1 FROM results WHERE attempt = a.id)"""
)


async def _first(tx: Transaction, query: str, *args: Value) -> int | None:
    row = await tx.one(query, *args)
    return row[0] if row else None


async def unfinished(tx: Transaction, player: int, besides: int, now: float) -> int | None:
    """One of the player's own deals; failing that, any whole game that can still be won."""
    facts = player, besides, now
    return await _first(tx, _OWN_UNFINISHED, *facts) or await _first(tx, _ANY_NOT_WON, *facts)


async def of_kinds(
    tx: Transaction, player: int, kinds: Collection[Kind], variant: Variant | None
) -> int | None:
    """With any number of cells, and with no variant given in any variant."""
    listed = ", ".join(f"'{kind.value}'" for kind in kinds)
    query = _latest_of_all(f"a.kind IN ({listed}) AND a.variant = coalesce($2, a.variant)")
    return await _first(tx, query, player, variant.key if variant else None)


async def of_attempt(tx: Transaction, attempt: int, most: int) -> list[int]:
    """The last played first."""
    query = """SELECT id FROM games WHERE attempt = $1
               ORDER BY played_at DESC NULLS LAST, id DESC LIMIT $2"""
    return [row[0] for row in await tx.all(query, attempt, most)]


async def of_origin(tx: Transaction, player: int, origin: Origin) -> tuple[int, Status] | None:
    """The player's game of that contest or past daily."""
    row = await tx.one(
        """SELECT g.id, g.status FROM attempts a JOIN games g ON g.attempt = a.id
           WHERE a.player = $1 AND a.deal = $2 AND a.kind = $3 AND a.variant = $4
               AND (a.day = $5 OR a.challenge = $6 OR a.race = $7 OR a.event = $8)
           ORDER BY g.played_at DESC NULLS LAST, g.id DESC LIMIT 1""",
        *(player, origin.deal, str(origin.kind), origin.variant.key, origin.day, origin.challenge),
        *(origin.race, origin.event),
    )
    return (row[0], Status(row[1])) if row else None
