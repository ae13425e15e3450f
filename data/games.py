"""Games and their steps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from data import codec, keys
from data.engines import Row, Transaction
from data.errors import ConflictError, UnreadableSaveError
from data.records import Clock, Listed, Origin, Result, Save, Status
from freecell.game import Game, Step
from freecell.goals import Goal
from freecell.position import Position
from freecell.variants import VARIANTS, AutoPlay

ORIGIN_COLUMNS = """
    a.kind, a.variant, a.cells, a.deal, a.day, a.race, a.closes_at, a.challenge, a.stage, a.goal,
    a.event
"""
CLOCK_COLUMNS = "g.active_seconds, coalesce(g.counted_to, g.played_at, 0) AS counted_to, g.shown_at"
SAVE_COLUMNS = f"""
    g.id, g.key, g.attempt, g.status, g.autoplay, g.version, g.moves, g.recorded, g.par, g.line,
    g.hinted_version, coalesce(g.began_at, a.dealt_at) AS began_at, g.seconds,
    g.played_at, {CLOCK_COLUMNS}, a.player, {ORIGIN_COLUMNS}, a.started_at, a.tries,
    coalesce(CASE WHEN g.status = 'won' THEN g.hints END, a.hints) AS hints,
    coalesce(CASE WHEN g.status = 'won' THEN g.undos END, a.undos) AS undos,
    coalesce(CASE WHEN g.status = 'won' THEN g.helped END, a.helped) AS helped,
    CAST(s.step AS TEXT) AS step,
    r.won_at, r.seconds AS won_seconds, r.moves AS won_moves, r.par AS won_par,
    r.hints AS won_hints, r.undos AS won_undos, r.helped AS won_helped,
    r.fewest_moves, r.fewest_seconds, r.messages, coalesce(r.made_at, r.won_at) AS made_at
"""
SAVE_JOINS = """
    LEFT JOIN attempts a ON a.id = g.attempt
    LEFT JOIN results r ON r.attempt = g.attempt
    LEFT JOIN steps s ON s.game = g.id AND s.number = g.moves
"""


@contextmanager
def _decoding(game: int) -> Iterator[None]:
    try:
        yield
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise UnreadableSaveError(f"Game {game} cannot be read: {error!r}") from error


def _origin_from(row: Row) -> Origin:
    variant = VARIANTS[row["variant"]].with_cells(row["cells"])
    facts = (row[name] for name in ("deal", "day", "race", "closes_at", "challenge", "stage"))
    origin = Origin(row["kind"], variant, *facts)
    return replace(origin, goal=row["goal"] and Goal(row["goal"]), event=row["event"])


def clock_from(row: Row) -> Clock:
    """From a row with `CLOCK_COLUMNS`."""
    return Clock(row["active_seconds"], row["counted_to"], row["shown_at"])


def save_from(row: Row) -> Save:
    """From a row with `SAVE_COLUMNS`."""
    with _decoding(row["id"]):
        origin, result = _origin_from(row), None
        if row["won_at"] is not None:
            result = Result(
                won_at=row["won_at"],
                seconds=row["won_seconds"],
                moves=row["won_moves"],
                par=row["won_par"],
                hints=row["won_hints"],
                undos=row["won_undos"],
                helped=bool(row["won_helped"]),
                fewest_moves=row["fewest_moves"],
                fewest_seconds=row["fewest_seconds"],
                messages=row["messages"],
                made_at=row["made_at"],
            )
        return Save(
            id=row["id"],
            key=row["key"],
            owner=row["player"],
            attempt=row["attempt"],
            origin=origin,
            status=Status(row["status"]),
            autoplay=AutoPlay(row["autoplay"]),
            version=int(row["version"]),
            moves=int(row["moves"]),
            recorded=int(row["recorded"]),
            par=row["par"],
            line=codec.decode_moves(row["line"]),
            hinted_version=row["hinted_version"],
            hints=int(row["hints"]),
            undos=int(row["undos"]),
            helped=bool(row["helped"] or row["won_helped"]),
            started=row["started_at"] is not None,
            began_at=float(row["began_at"]),
            seconds=row["seconds"],
            step=codec.decode_step(row["step"], origin.variant),
            result=result,
            played_at=row["played_at"],
            clock=clock_from(row),
            tries=row["tries"],
        )


async def find(tx: Transaction, game: int) -> Save | None:
    row = await tx.one(f"SELECT {SAVE_COLUMNS} FROM games g {SAVE_JOINS} WHERE g.id = $1", game)
    return None if row is None else save_from(row)


async def by_key(tx: Transaction, player: int, key: str) -> int | None:
    row = await tx.one("SELECT id FROM games WHERE player = $1 AND key = $2", player, key)
    return row[0] if row else None


async def fetch(tx: Transaction, game: int) -> Save:
    save = await find(tx, game)
    if save is None:
        raise UnreadableSaveError(f"Game {game} is missing")
    return save


async def listed(tx: Transaction, player: int, skip: int, most: int) -> list[Listed]:
    """The player's games: those still being played first, and then the latest played first.

    One that cannot be read is left out, and so is a deal that was left without a move, unless it
    is a contest's.
    """
    rows = await tx.all(
        f"""SELECT g.id, g.status, g.moves, g.played_at, g.recorded, g.seconds, {ORIGIN_COLUMNS}
            FROM games g JOIN attempts a ON a.id = g.attempt WHERE g.id IN (
                SELECT id FROM games WHERE player = $1 AND played_at IS NOT NULL AND (recorded > 0
                    OR id = (SELECT current_game FROM players WHERE id = $1)
                    OR (SELECT kind FROM attempts WHERE id = attempt)
                        IN ('daily', 'race', 'challenge', 'event'))
                ORDER BY (status = 'playing') DESC, played_at DESC, id DESC LIMIT $3 OFFSET $2)
            ORDER BY (g.status = 'playing') DESC, g.played_at DESC, g.id DESC""",
        *(player, skip, most),
    )
    found = []
    for row in rows:
        with suppress(UnreadableSaveError), _decoding(row["id"]):
            origin, status = _origin_from(row), Status(row["status"])
            undone = status is Status.PLAYING and row["seconds"] is not None
            facts = row["moves"], row["played_at"], row["recorded"] if undone else None
            found.append(Listed(row["id"], origin, status, *facts))
    return found


async def start(tx: Transaction, save: Save) -> Position:
    """The position before any auto-play."""
    row = await tx.one("SELECT start FROM attempts WHERE id = $1", save.attempt)
    with _decoding(save.id):
        return codec.decode_position(row[0] if row else "", save.variant)


async def step(tx: Transaction, save: Save, number: int) -> Step:
    row = await tx.one("SELECT step FROM steps WHERE game = $1 AND number = $2", save.id, number)
    with _decoding(save.id):
        return codec.decode_step(row[0] if row else "", save.variant)


async def stored_steps(tx: Transaction, save: Save) -> list[str]:
    """Up to the present step, for `decode_history`."""
    query = "SELECT step FROM steps WHERE game = $1 AND number <= $2 ORDER BY number"
    return [row[0] for row in await tx.all(query, save.id, save.moves)]


async def recorded_moves(tx: Transaction, save: Save) -> tuple[Position, list[str]]:
    """The opening position, and each step as far as redo goes, as `codec.step_word` has it."""
    steps = await stored_steps(tx, replace(save, moves=save.recorded))
    with _decoding(save.id):
        opening = codec.decode_step(steps[0], save.variant).position
        return opening, list(map(codec.step_word, steps[1:]))


def decode_history(save: Save, first: Position, steps: Sequence[str]) -> Game:
    """Apart from the query, since a long game takes too long for the event loop."""
    with _decoding(save.id):
        if len(steps) != save.moves + 1:
            raise ValueError("steps are missing")
        return Game(first, tuple(codec.decode_step(text, save.variant) for text in steps))


async def add(
    tx: Transaction,
    attempt: int,
    game: Game,
    autoplay: AutoPlay,
    par: int | None,
    began_at: float | None = None,
    active_seconds: float | None = 0,
    key: str | None = None,
) -> Save:
    status = Status.WON if game.position.won else Status.PLAYING
    ((game_id,),) = await tx.all(
        """INSERT INTO games (attempt, player, status, autoplay, moves, recorded, par, began_at,
               active_seconds, key)
           SELECT id, player, $2, $3, $4, $4, $5, $6, $7, $8 FROM attempts WHERE id = $1
           RETURNING id""",
        *(attempt, status.value, autoplay.value, game.moves, par, began_at, active_seconds),
        key or keys.new(),
    )
    await add_steps(tx, game_id, 0, game.steps)
    return await fetch(tx, game_id)


async def branch(tx: Transaction, save: Save) -> Save:
    """A new game of the same attempt, with this one's steps up to its present one."""
    ((game,),) = await tx.all(
        """INSERT INTO games (attempt, player, status, autoplay, moves, recorded, par, began_at,
               active_seconds, played_at, key)
           SELECT attempt, player, status, autoplay, moves, moves, par, began_at,
               active_seconds, played_at, $2 FROM games WHERE id = $1 RETURNING id""",
        *(save.id, keys.new()),
    )
    await tx.execute(
        """INSERT INTO steps SELECT CAST($2 AS BIGINT), number, step, chained FROM steps
           WHERE game = $1 AND number <= $3""",
        *(save.id, game, save.moves),
    )
    return await fetch(tx, game)


async def keep_figures(tx: Transaction, game: int) -> None:
    """Copy the attempt's hints, undos and help to a game, the first time that it is won."""
    await tx.execute(
        """UPDATE games SET (hints, undos, helped) =
               (SELECT hints, undos, helped FROM attempts WHERE id = games.attempt)
           WHERE id = $1 AND hints IS NULL""",
        game,
    )


async def set_played(tx: Transaction, game: int, when: float) -> None:
    """The version stays, since no card has moved."""
    await tx.execute("UPDATE games SET played_at = $2 WHERE id = $1", game, when)


async def note_played(tx: Transaction, game: int, when: float) -> None:
    """As `set_played`, unless the game is finished or has been played since."""
    query = """UPDATE games SET played_at = $2
               WHERE id = $1 AND status = 'playing' AND played_at < $2"""
    await tx.execute(query, game, when)


async def set_clock(tx: Transaction, game: int, clock: Clock, version: int | None = None) -> None:
    """The version stays. If one is given and the game has another by now, so does the clock."""
    await tx.execute(
        """UPDATE games SET active_seconds = $2, counted_to = $3, shown_at = $4
           WHERE id = $1 AND version = coalesce($5, version)""",
        *(game, clock.seconds, clock.counted_to, clock.shown_at, version),
    )


async def add_steps(
    tx: Transaction, game: int, first: int, steps: Sequence[Step], *, one_message: bool = False
) -> None:
    await tx.many(
        "INSERT INTO steps VALUES ($1, $2, $3, $4)",
        [
            (game, number, codec.encode_step(each), int(one_message and number > first))
            for number, each in enumerate(steps, first)
        ],
    )


async def count_messages(tx: Transaction, save: Save) -> int:
    """How many messages or taps the game's moves came in, without those that were taken back."""
    query = "SELECT count(*) FROM steps WHERE game = $1 AND number BETWEEN 1 AND $2 AND chained = 0"
    ((messages,),) = await tx.all(query, save.id, save.moves)
    return int(messages)


async def drop_steps_after(tx: Transaction, game: int, number: int) -> None:
    await tx.execute("DELETE FROM steps WHERE game = $1 AND number > $2", game, number)


async def update(tx: Transaction, changed: Save) -> Save:
    """Store the next version; raise ConflictError if the one it came from is no longer current."""
    rows = await tx.execute(
        """UPDATE games SET version = version + 1, status = $3, autoplay = $4, moves = $5,
               recorded = $6, par = $7, line = $8, seconds = $9, played_at = $10,
               active_seconds = $11, counted_to = $12, shown_at = $13
           WHERE id = $1 AND version = $2""",
        *(changed.id, changed.version, changed.status.value, changed.autoplay.value),
        *(changed.moves, changed.recorded, changed.par, codec.encode_moves(changed.line)),
        *(changed.seconds, changed.played_at),
        *(changed.clock.seconds, changed.clock.counted_to, changed.clock.shown_at),
    )
    _require_current(rows, changed)
    return replace(changed, version=changed.version + 1)


async def update_hint(tx: Transaction, changed: Save) -> None:
    """Like `update` for the hint alone. The version stays, since no card has moved."""
    rows = await tx.execute(
        "UPDATE games SET line = $3, hinted_version = $4 WHERE id = $1 AND version = $2",
        *(changed.id, changed.version, codec.encode_moves(changed.line), changed.hinted_version),
    )
    _require_current(rows, changed)


async def hold(tx: Transaction, save: Save) -> None:
    """Keep the game at this version until the transaction ends, or raise ConflictError."""
    query = "UPDATE games SET version = version WHERE id = $1 AND version = $2"
    _require_current(await tx.execute(query, save.id, save.version), save)


def _require_current(rows: int, save: Save) -> None:
    if rows != 1:
        raise ConflictError(f"Game {save.id} is no longer at version {save.version}")
