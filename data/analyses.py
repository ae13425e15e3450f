"""The stored analysis of a game. It can be worked out again, so one that is unreadable is none."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from data import codec
from data.engines import Transaction
from data.records import Save
from freecell.moves import Move
from freecell.solver import Verdict

Line = Annotated[
    tuple[Move, ...], PlainSerializer(codec.encode_moves), PlainValidator(codec.decode_moves)
]


class Slip(NamedTuple):
    """Moves `first` to `last`, which left the win `cost` moves further off than need be."""

    first: int
    last: int
    cost: int


class Shortcut(NamedTuple):
    """Fewer moves that lead where moves `first` to `last` did. For a detour there are none."""

    first: int
    last: int
    moves: Line


class LosingMove(NamedTuple):
    """Move `number` lost, and the game went on for `lost_moves`, that one included.

    If it was taken back, `fork` is the move of the game as it stands at which it branched off.
    """

    number: int
    # As `codec.encode_position` has it.
    position: str
    played: Line
    better: Line
    lost_moves: int
    exact: bool
    fork: int | None


@dataclass(frozen=True, slots=True)
class Analysis:
    # Of the last position. If that is lost, the rest are those of a `Loss`.
    verdict: Verdict = Verdict.UNKNOWN
    last_winnable: int | None = None
    exact: bool = True
    # The moves still needed at the deal and after each move; None where no win is known.
    needed: tuple[int | None, ...] = ()
    # The shortest known win after a move, where that does not begin with the next move played.
    lines: dict[int, Line] = field(default_factory=dict)
    slips: tuple[Slip, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    losing: tuple[LosingMove, ...] = ()
    # The length of the deep search's own line from the deal.
    deep: int | None = None
    finished: bool = False


_JSON = TypeAdapter(Analysis)


async def find(tx: Transaction, save: Save) -> Analysis | None:
    query = "SELECT found FROM analyses WHERE game = $1 AND version = $2"
    row = await tx.one(query, save.id, save.version)
    try:
        return _JSON.validate_json(row[0]) if row else None
    except (KeyError, ValueError):
        return None


async def store(tx: Transaction, save: Save, analysis: Analysis) -> None:
    """Unless the game has changed or been deleted meanwhile."""
    await tx.execute(
        """INSERT INTO analyses (game, version, found)
           SELECT id, version, CAST($3 AS TEXT) FROM games WHERE id = $1 AND version = $2
           ON CONFLICT (game) DO UPDATE SET version = excluded.version, found = excluded.found""",
        *(save.id, save.version, _JSON.dump_json(analysis).decode()),
    )
