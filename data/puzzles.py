"""Attempts at puzzles, and the puzzle of each day."""

from typing import NamedTuple

from data import codec
from data.engines import Transaction
from freecell.position import Position
from freecell.solver.puzzles import Puzzle
from freecell.variants import VARIANTS, Variant

# The kind is written out in each query, since the indexes hold only that kind.
_AT_PUZZLES = "attempts a LEFT JOIN results r ON r.attempt = a.id WHERE a.kind = 'puzzle'"
# Solved so that its run goes on.
_RUN_ON = f"{_AT_PUZZLES} AND a.stage IS NOT NULL AND r.helped = 0 AND r.undos = 0"


class Tried(NamedTuple):
    length: int
    started: bool
    # Won without a hint or a look at the answer.
    solved: bool
    helped: bool
    tries: int


class Record(NamedTuple):
    tried: int
    solved: int
    longest: int | None


class Solver(NamedTuple):
    player: int
    name: str
    # As stored, for `players.decode_preferences`.
    preferences: str
    tries: int


class Past(NamedTuple):
    """An attempt at a puzzle. `won_helped` is None without a win."""

    game: int
    start: str
    started: bool
    helped: bool
    won_helped: int | None
    closes_at: float | None


async def latest(tx: Transaction, player: int, *, opening: bool) -> Tried | None:
    """The player's last puzzle of that kind that was chosen to suit them."""
    row = await tx.one(
        f"""SELECT (SELECT min(par) FROM games WHERE attempt = a.id), a.started_at, r.helped,
                a.helped, a.tries
            FROM {_AT_PUZZLES} AND a.player = $1 AND a.day IS NULL AND a.stage IS NULL
                AND a.goal IS {"NOT NULL" if opening else "NULL"}
            ORDER BY a.id DESC LIMIT 1""",
        player,
    )
    return None if row is None else Tried(row[0], bool(row[1]), row[2] == 0, bool(row[3]), row[4])


async def past(tx: Transaction, player: int, most: int) -> list[Past]:
    """The latest of the player's attempts, the oldest of them first."""
    rows = await tx.all(
        f"""SELECT (SELECT max(id) FROM games WHERE attempt = a.id), a.start, a.started_at,
                a.helped, r.helped, a.closes_at
            FROM {_AT_PUZZLES} AND a.player = $1 ORDER BY a.id DESC LIMIT $2""",
        *(player, most),
    )
    return [
        Past(game, start, bool(started), bool(helped), won_helped, closes_at)
        for game, start, started, helped, won_helped, closes_at in reversed(rows)
    ]


async def earlier_help(tx: Transaction, attempt: int) -> bool | None:
    """Whether an earlier attempt at the same puzzle had help; None if there was no such attempt."""
    ((helped,),) = await tx.all(
        """SELECT max(b.helped) FROM attempts a JOIN attempts b ON b.player = a.player
           WHERE a.id = $1 AND b.kind = 'puzzle' AND b.id < a.id AND b.start = a.start""",
        attempt,
    )
    return None if helped is None else bool(helped)


async def last_in_run(tx: Transaction, player: int) -> int | None:
    """The game of the latest puzzle of any run."""
    ((game,),) = await tx.all(
        """SELECT max(id) FROM games WHERE attempt = (
               SELECT max(id) FROM attempts
               WHERE player = $1 AND kind = 'puzzle' AND stage IS NOT NULL)""",
        player,
    )
    return None if game is None else int(game)


async def best_run(tx: Transaction, player: int, besides: int = 0) -> int:
    query = f"SELECT max(a.stage) FROM {_RUN_ON} AND a.player = $1 AND a.id != $2"
    ((best,),) = await tx.all(query, player, besides)
    return int(best or 0)


async def best_runs(tx: Transaction, server: int) -> list[tuple[int, str, str, int]]:
    """Each member's id, name, stored preferences and longest run, the longest first."""
    rows = await tx.all(
        f"""SELECT * FROM (
                SELECT m.player, m.name, p.preferences,
                    (SELECT max(a.stage) FROM {_RUN_ON} AND a.player = m.player) AS best
                FROM members m JOIN players p ON p.id = m.player WHERE m.server = $1) AS runs
            WHERE best IS NOT NULL ORDER BY best DESC, player""",
        server,
    )
    return [(player, name, chosen, best) for player, name, chosen, best in rows]


async def record_of(tx: Transaction, player: int) -> Record:
    (row,) = await tx.all(
        f"""SELECT count(DISTINCT a.start), count(DISTINCT CASE WHEN r.helped = 0 THEN a.start END),
                max(CASE WHEN r.helped = 0 THEN r.moves END)
            FROM {_AT_PUZZLES} AND a.player = $1 AND (a.started_at IS NOT NULL OR a.helped = 1)""",
        player,
    )
    return Record(*row)


async def game_from(tx: Transaction, player: int, start: Position) -> int | None:
    """The player's latest game of that puzzle."""
    (row,) = await tx.all(
        """SELECT max(g.id) FROM attempts a JOIN games g ON g.attempt = a.id
           WHERE a.kind = 'puzzle' AND a.player = $1 AND a.start = $2 AND a.variant = $3""",
        *(player, codec.encode_position(start), start.variant.key),
    )
    return None if row[0] is None else int(row[0])


async def has_solved(tx: Transaction, player: int, day: str) -> bool:
    query = f"SELECT 1 FROM {_AT_PUZZLES} AND a.day = $2 AND a.player = $1 AND r.helped = 0"
    return await tx.one(query, player, day) is not None


async def add_try(tx: Transaction, attempt: int) -> None:
    await tx.execute("UPDATE attempts SET tries = tries + 1 WHERE id = $1", attempt)


async def own_in_play(tx: Transaction, player: int) -> list[int]:
    """The games of the player's last puzzle that are unfinished, leaving out the day's and runs."""
    rows = await tx.all(
        """SELECT id FROM games WHERE status = 'playing' AND attempt = (
               SELECT max(id) FROM attempts
               WHERE kind = 'puzzle' AND player = $1 AND day IS NULL AND stage IS NULL)""",
        player,
    )
    return [row[0] for row in rows]


async def game_of_day(tx: Transaction, player: int, day: str, variant: Variant) -> int | None:
    (row,) = await tx.all(
        """SELECT max(g.id) FROM attempts a JOIN games g ON g.attempt = a.id
           WHERE a.kind = 'puzzle' AND a.day = $2 AND a.player = $1 AND a.variant = $3""",
        *(player, day, variant.key),
    )
    return None if row[0] is None else int(row[0])


async def of_day(tx: Transaction, day: str, variant: Variant) -> Puzzle | None:
    query = "SELECT start, answer FROM daily_puzzles WHERE day = $1 AND variant = $2"
    row = await tx.one(query, day, variant.key)
    if row is None:
        return None
    return Puzzle(codec.decode_position(row[0], variant), codec.decode_moves(row[1]))


async def starts_of_day(tx: Transaction, day: str) -> list[Position]:
    rows = await tx.all("SELECT variant, start FROM daily_puzzles WHERE day = $1", day)
    return [codec.decode_position(start, VARIANTS[game]) for game, start in rows]


async def add_of_day(tx: Transaction, day: str, puzzle: Puzzle) -> Puzzle:
    """The first that is stored for a day stays, whatever a later release would choose."""
    start, answer, _ = puzzle
    await tx.execute(
        "INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        *(day, start.variant.key, codec.encode_position(start), codec.encode_moves(answer)),
    )
    return await of_day(tx, day, start.variant) or puzzle


async def solvers(tx: Transaction, server: int, day: str, variant: Variant) -> list[Solver]:
    """The server's members who solved it in time and without help, in the order of their tries."""
    rows = await tx.all(
        """SELECT a.player, m.name, p.preferences, a.tries
           FROM attempts a JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at
           JOIN members m ON m.player = a.player AND m.server = $1 JOIN players p ON p.id = a.player
           WHERE a.kind = 'puzzle' AND a.day = $2 AND a.variant = $3 AND r.helped = 0
           ORDER BY a.tries, r.won_at, a.id""",
        *(server, day, variant.key),
    )
    return [Solver(*row) for row in rows]
