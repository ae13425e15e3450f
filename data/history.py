"""What a player's attempts add up to. Each query is written to be quick on 20,000 of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from data.challenges import ChallengeStage
from data.engines import Row, Transaction
from data.records import Save
from freecell.variants import Variant

_WHOLE_GAME = "a.kind IN ('casual', 'daily', 'race', 'challenge', 'journey', 'event')"
# A challenge counts once it is over, unless it was dropped. $2 is the time.
_NOT_HIDDEN = f"""(a.challenge IS NULL OR a.closes_at <= $2 AND NOT EXISTS (
    SELECT 1 FROM challenges WHERE id = a.challenge AND stage = '{ChallengeStage.DROPPED}'))"""
_ATTEMPTS = "attempts a LEFT JOIN results r ON r.attempt = a.id WHERE a.player = $1"
_WINS = f"attempts a JOIN results r ON r.attempt = a.id WHERE a.player = $1 AND {_NOT_HIDDEN}"
_MADE_AT = "coalesce(r.made_at, r.won_at)"
# A figure and an id in one number, so that `min` finds the attempt with the lowest figure.
_IDS = 2**32

_CLEAN = f"r.helped = 0 AND {_WHOLE_GAME}"
_SOLVED = "a.kind = 'puzzle' AND r.helped = 0"
# Kinds of win that badges count.
FEATS = {
    "wins": _WHOLE_GAME,
    "pars": f"r.moves <= r.par AND {_CLEAN}",
    "under_par": f"r.moves < r.par AND {_CLEAN}",
    "no_undo": f"r.undos = 0 AND {_CLEAN}",
    "flawless": f"r.moves <= r.par AND r.undos = 0 AND {_CLEAN}",
    "one_cell": f"a.cells <= 1 AND {_CLEAN}",
    "no_cell": f"a.cells = 0 AND {_CLEAN}",
    "hard": f"a.level = 'hard' AND {_CLEAN}",
    # A solution that was pasted in takes no time.
    "quick": f"r.seconds < 180 AND coalesce(r.messages, 3) > 2 AND {_CLEAN}",
    "races": """a.race IS NOT NULL AND EXISTS (
        SELECT 1 FROM racers WHERE race = a.race AND player = $1 AND place = 1)""",
    "challenges": """a.challenge IS NOT NULL AND r.helped = 0 AND EXISTS (
        SELECT 1 FROM challengers JOIN challenges ON id = challenge
        WHERE id = a.challenge AND player = $1 AND outcome = 'won' AND won_game IS NULL)""",
    "puzzles": _SOLVED,
    "long_puzzle": f"{_SOLVED} AND r.moves >= 7 AND a.goal IS NULL",
    "openings": f"{_SOLVED} AND a.goal IS NOT NULL",
}


CASUAL, STAGE = 1, 2


class Outcome(NamedTuple):
    """How an attempt went, for streaks. A time is 0 where there is none."""

    id: int
    cells: int
    # CASUAL, STAGE, or 0 for a contest.
    series: int
    closes_at: float
    dealt_at: float
    started_at: float
    # When it was last played, if it is not won; and when it was resigned, if it still is.
    played_at: float
    resigned_at: float
    made_at: float
    helped: int


_OUTCOMES = f"""
    SELECT a.id, a.cells,
        CASE a.kind WHEN 'casual' THEN {CASUAL} WHEN 'journey' THEN {STAGE} ELSE 0 END,
        coalesce(a.closes_at, 0), a.dealt_at, coalesce(a.started_at, 0),
        coalesce(CASE WHEN r.attempt IS NULL
            THEN (SELECT max(played_at) FROM games WHERE attempt = a.id) END, 0),
        coalesce((SELECT min(played_at) FROM games
            WHERE attempt = a.id AND status = 'resigned'), 0),
        coalesce(r.made_at, r.won_at, 0), coalesce(r.helped, 0)
    FROM {_ATTEMPTS} AND a.variant = $3 AND {_WHOLE_GAME} AND {_NOT_HIDDEN}"""


async def outcomes(tx: Transaction, player: int, now: float, game: str) -> Sequence[Row]:
    """As `Outcome` has them, of every attempt at that game that is started or no contest."""
    query = f"{_OUTCOMES} AND (a.started_at IS NOT NULL OR a.closes_at IS NULL)"
    return await tx.all(query, player, now, game)


async def latest_outcomes(
    tx: Transaction, player: int, now: float, variant: Variant, most: int
) -> list[Outcome]:
    """Of those that were started last, with that variant's number of cells."""
    rows = await tx.all(
        f"""{_OUTCOMES} AND a.cells = $4 AND a.started_at IS NOT NULL
            ORDER BY a.started_at DESC LIMIT $5""",
        *(player, now, variant.key, variant.cells, most),
    )
    return list(map(Outcome._make, rows))


class Totals(NamedTuple):
    """Of the started games with one set of rules and one level. The bests are attempts' ids."""

    variant: str
    cells: int
    level: str | None
    played: int
    won: int
    moves: int
    seconds: float
    shortest: int | None
    fastest: int | None


async def totals(tx: Transaction, player: int, now: float) -> list[Totals]:
    rows = await tx.all(
        f"""SELECT a.variant, a.cells, a.level, count(*), count(r.attempt),
                CAST(coalesce(sum(r.fewest_moves), 0) AS BIGINT),
                coalesce(sum(r.fewest_seconds), 0),
                min(r.fewest_moves * {_IDS} + a.id) % {_IDS},
                min(CAST(r.fewest_seconds AS BIGINT) * {_IDS} + a.id) % {_IDS}
            FROM {_ATTEMPTS} AND a.started_at IS NOT NULL AND {_WHOLE_GAME} AND {_NOT_HIDDEN}
            GROUP BY a.variant, a.cells, a.level""",
        *(player, now),
    )
    return list(map(Totals._make, rows))


class Win(NamedTuple):
    """`deal` is None while it is a secret."""

    deal: int | None
    moves: int
    seconds: float


async def wins(tx: Transaction, now: float, attempts: Iterable[int]) -> dict[int, Win]:
    rows = await tx.all(
        f"""SELECT a.id, CASE WHEN a.closes_at > $1 THEN NULL ELSE a.deal END, r.fewest_moves,
                r.fewest_seconds
            FROM attempts a JOIN results r ON r.attempt = a.id
            WHERE a.id IN ({", ".join(f"{each:d}" for each in (0, *attempts))})""",
        now,
    )
    return {attempt: Win(*facts) for attempt, *facts in rows}


async def feat_counts(tx: Transaction, player: int, now: float) -> dict[str, int]:
    counts = ", ".join(f"count(CASE WHEN {condition} THEN 1 END)" for condition in FEATS.values())
    (row,) = await tx.all(f"SELECT {counts} FROM {_WINS}", player, now)
    return dict(zip(FEATS, row, strict=True))


async def feats_so_far(
    tx: Transaction, won: Save, now: float, most: dict[str, int]
) -> dict[str, int]:
    """For each feat that this win is, how many there had been with it. It counts only to `most`."""
    assert won.result is not None
    earlier = f"({_MADE_AT}, a.id) <= ($4, $3)"
    counts = ", ".join(
        f"""CASE WHEN {FEATS[feat]} THEN (SELECT count(*) FROM (
                SELECT 1 FROM {_WINS} AND {FEATS[feat]} AND {earlier} LIMIT {limit:d}
            ) AS found) END"""
        for feat, limit in most.items()
    )
    facts = won.owner, now, won.attempt, won.result.made_at
    row = await tx.one(f"SELECT {counts} FROM {_WINS} AND a.id = $3", *facts)
    return {feat: count for feat, count in zip(most, row or (), strict=False) if count}


async def is_best_ever(
    tx: Transaction, won: Save, now: float, fewest_wins: int
) -> tuple[bool, bool]:
    """Whether it is shorter, and faster, than each of at least so many others under its rules."""
    others = f"""SELECT 1 FROM {_WINS} AND a.variant = $3 AND a.cells = $4 AND a.id != $5
        AND {_WHOLE_GAME}"""
    ((enough, shorter, faster),) = await tx.all(
        f"""SELECT (SELECT count(*) FROM ({others} LIMIT {fewest_wins:d}) AS found),
                ({others} AND r.fewest_moves <= $6 ORDER BY a.started_at DESC LIMIT 1),
                ({others} AND r.fewest_seconds <= $7 ORDER BY a.started_at DESC LIMIT 1)""",
        *(won.owner, now, won.variant.key, won.variant.cells, won.attempt, won.moves),
        float(won.seconds or 0),
    )
    return (not shorter, not faster) if enough == fewest_wins else (False, False)


async def games_won(
    tx: Transaction, player: int, now: float, keys: Iterable[str], besides: int = 0
) -> set[str]:
    """Those of the games of which the player has a win, in another attempt than that one."""
    query = f"SELECT 1 FROM {_WINS} AND a.variant = $3 AND a.id != $4 AND {_WHOLE_GAME} LIMIT 1"
    return {key for key in keys if await tx.one(query, player, now, key, besides)}


class FirstGo(NamedTuple):
    """An attempt at a deal that was new to the player. `moves` is None without a win."""

    id: int
    closes_at: float | None
    resigned: int | None
    moves: int | None
    par: int | None
    helped: int | None


async def first_goes(
    tx: Transaction, player: int, now: float, game: str, most: int
) -> list[FirstGo]:
    """The latest started first."""
    # Adding '' keeps SQLite on the index by deal, and off the one by player and game.
    rows = await tx.all(
        f"""SELECT a.id, a.closes_at,
                (SELECT 1 FROM games WHERE attempt = a.id AND status = 'resigned' LIMIT 1),
                r.moves, r.par, r.helped
            FROM {_ATTEMPTS} AND a.variant = $3 AND a.started_at IS NOT NULL AND {_WHOLE_GAME}
                AND {_NOT_HIDDEN} AND NOT EXISTS (
                    SELECT 1 FROM attempts b WHERE b.deal = a.deal AND b.player = $1
                        AND b.variant || '' = $3 AND (b.started_at, b.id) < (a.started_at, a.id))
            ORDER BY a.started_at DESC, a.id DESC LIMIT $4""",
        *(player, now, game, most),
    )
    return list(map(FirstGo._make, rows))


async def unrated(tx: Transaction, player: int, now: float, most: int) -> list[int]:
    """A game of each of the latest attempts that have no level yet, and are no secret."""
    rows = await tx.all(
        f"""SELECT (SELECT min(id) FROM games WHERE attempt = a.id) FROM attempts a
            WHERE a.player = $1 AND a.level IS NULL AND a.started_at IS NOT NULL AND {_WHOLE_GAME}
                AND (a.closes_at IS NULL OR a.closes_at <= $2) ORDER BY a.id DESC LIMIT $3""",
        *(player, now, most),
    )
    return [game for (game,) in rows if game]


async def is_rated(tx: Transaction, attempt: int) -> bool:
    query = "SELECT 1 FROM attempts WHERE id = $1 AND level IS NOT NULL"
    return await tx.one(query, attempt) is not None


async def set_level(tx: Transaction, attempt: int, level: str) -> None:
    await tx.execute("UPDATE attempts SET level = $2 WHERE id = $1", attempt, level)
