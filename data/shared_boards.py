"""Channels' shared boards, and who made each of their moves."""

from dataclasses import dataclass
from enum import StrEnum, auto

from data import codec
from data.engines import Transaction
from data.records import Terms
from freecell.game import Step
from freecell.moves import Move

_STORED_AS_THEY_ARE = (
    *("id", "server", "channel", "language", "deal", "par", "moved_at", "actor"),
    *("version", "moves", "last_mover", "revision"),
)


class Stage(StrEnum):
    PLAYING = auto()
    WON = auto()
    ENDED = auto()


class LastEvent(StrEnum):
    BEGAN = auto()
    MOVED = auto()
    UNDID = auto()
    HINTED = auto()
    RESCUED = auto()
    RESTARTED = auto()
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class SharedGame:
    """data/migrations describes the fields. A player is None once they have used `forget`."""

    id: int
    server: int
    channel: int
    language: str
    terms: Terms
    deal: int
    par: int
    moved_at: float
    actor: int | None
    last_event: LastEvent = LastEvent.BEGAN
    stage: Stage = Stage.PLAYING
    version: int = 1
    moves: int = 0
    lost: bool = False
    helped: bool = False
    hint: Move | None = None
    last_mover: int | None = None
    revision: int = 1


@dataclass(frozen=True, slots=True)
class Made:
    """`name` is None for someone who has left the server or used `forget`."""

    step: Step
    player: int | None
    name: str | None
    username: str | None


async def find(tx: Transaction, board: int) -> SharedGame | None:
    row = await tx.one("SELECT *, NULL AS level FROM shared_boards WHERE id = $1", board)
    if row is None:
        return None
    return SharedGame(
        **{name: row[name] for name in _STORED_AS_THEY_ARE},
        terms=Terms.from_row(row),
        last_event=LastEvent(row["last_event"]),
        stage=Stage(row["stage"]),
        lost=bool(row["lost"]),
        helped=bool(row["helped"]),
        hint=next(iter(codec.decode_moves(row["hint"])), None),
    )


async def open_in(tx: Transaction, channel: int) -> int | None:
    query = "SELECT id FROM shared_boards WHERE channel = $1 AND stage = 'playing'"
    row = await tx.one(query, channel)
    return row[0] if row else None


async def steps_from(tx: Transaction, board: SharedGame, first: int) -> list[Made]:
    """Step 0 is the opening."""
    rows = await tx.all(
        """SELECT s.step, s.player, m.name, m.username FROM shared_steps s
           LEFT JOIN members m ON m.player = s.player AND m.server = $2
           WHERE s.board = $1 AND s.number >= $3 ORDER BY s.number""",
        *(board.id, board.server, first),
    )
    variant = board.terms.variant
    return [Made(codec.decode_step(step, variant), *rest) for step, *rest in rows]


async def only_player(tx: Transaction, board: SharedGame) -> int | None:
    """Whoever made all of its moves. With none made, it is whoever last began it."""
    if not board.moves and board.last_event in {LastEvent.BEGAN, LastEvent.RESTARTED}:
        return board.actor
    query = "SELECT DISTINCT player FROM shared_steps WHERE board = $1 AND number >= $2 LIMIT 2"
    rows = await tx.all(query, board.id, min(board.moves, 1))
    return rows[0][0] if len(rows) == 1 else None


def _changing_fields(board: SharedGame) -> tuple[int | float | str | None, ...]:
    hint = codec.encode_moves([board.hint] if board.hint else [])
    return (
        *(board.stage.value, board.version, board.moves, int(board.lost), int(board.helped), hint),
        *(board.last_mover, board.moved_at, board.last_event.value, board.actor, board.revision),
    )


async def add(tx: Transaction, new: SharedGame) -> int:
    """Raises ConflictError if the channel has an open board."""
    ((board,),) = await tx.all(
        """INSERT INTO shared_boards (stage, version, moves, lost, helped, hint, last_mover,
               moved_at, last_event, actor, revision, server, channel, language, variant, cells,
               autoplay, deal, par)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
               $19) RETURNING id""",
        *_changing_fields(new),
        *(new.server, new.channel, new.language, *new.terms.for_row[:3], new.deal, new.par),
    )
    return int(board)


async def update(tx: Transaction, changed: SharedGame) -> bool:
    """False unless the stored board is one revision behind it. Steps after its last are dropped."""
    rows = await tx.execute(
        """UPDATE shared_boards SET stage = $1, version = $2, moves = $3, lost = $4, helped = $5,
               hint = $6, last_mover = $7, moved_at = $8, last_event = $9, actor = $10,
               revision = $11
           WHERE id = $12 AND revision + 1 = $11""",
        *_changing_fields(changed),
        changed.id,
    )
    if rows:
        query = "DELETE FROM shared_steps WHERE board = $1 AND number > $2"
        await tx.execute(query, changed.id, changed.moves)
    return rows == 1


async def add_step(tx: Transaction, board: int, number: int, step: Step, player: int) -> None:
    query = "INSERT INTO shared_steps VALUES ($1, $2, $3, $4)"
    await tx.execute(query, board, number, codec.encode_step(step), player)


async def best_before(tx: Transaction, board: SharedGame) -> int | None:
    """The fewest moves over par of the server's other wins without help."""
    ((best,),) = await tx.all(
        """SELECT min(moves - par) FROM shared_boards
           WHERE server = $1 AND id != $2 AND stage = 'won' AND helped = 0 AND moved_at <= $3""",
        *(board.server, board.id, board.moved_at),
    )
    return None if best is None else int(best)


async def has_played(tx: Transaction, player: int, deal: int) -> bool:
    """Whether the player started or moved on a shared board of that deal."""
    query = """SELECT 1 FROM shared_steps JOIN shared_boards ON id = board
               WHERE player = $1 AND deal = $2 LIMIT 1"""
    return await tx.one(query, player, deal) is not None


async def note_name_gone(tx: Transaction, player: int) -> list[int]:
    """Return the open boards that may name the player, which must be shown anew."""
    rows = await tx.all(
        """UPDATE shared_boards SET revision = revision + 1
           WHERE stage = 'playing' AND (actor = $1 OR last_mover = $1) RETURNING id""",
        player,
    )
    return [row[0] for row in rows]
