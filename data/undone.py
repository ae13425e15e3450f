"""Moves that were undone and then played over, which are kept for the review."""

from dataclasses import dataclass

from data import codec
from data.engines import Transaction
from data.records import Save
from freecell.game import Game

# Of one game. Older ones are deleted.
MOST_BRANCHES = 200
# With the moves that could still be redone, under the game's present version.
_BRANCHES = """(
    SELECT version, number, step FROM undone_steps WHERE game = $1
    UNION ALL SELECT g.version, s.number, s.step FROM games g JOIN steps s ON s.game = g.id
    WHERE g.id = $1 AND g.recorded > g.moves AND s.number >= g.moves
)"""


@dataclass(frozen=True, slots=True)
class Branch:
    """Moves that were made after move `base`, and taken back."""

    version: int
    base: int
    # The stored steps that it starts from and ends with.
    ends: tuple[str, str]


async def keep(tx: Transaction, save: Save) -> None:
    """Copy the steps that the next move will replace, with the one that they start from."""
    await tx.execute(
        """INSERT INTO undone_steps (game, version, number, step)
           SELECT game, CAST($2 AS BIGINT), number, step FROM steps
           WHERE game = $1 AND number >= $3""",
        *(save.id, save.version, save.moves),
    )
    # Not DISTINCT, with which SQLite 3.40 ignores a subquery's OFFSET.
    await tx.execute(
        """DELETE FROM undone_steps WHERE game = $1 AND version <= (
               SELECT version FROM undone_steps WHERE game = $1
               GROUP BY version ORDER BY version DESC LIMIT 1 OFFSET $2)""",
        *(save.id, MOST_BRANCHES),
    )


async def branches(tx: Transaction, game: int) -> list[Branch]:
    """The latest first."""
    rows = await tx.all(
        f"""WITH b AS {_BRANCHES}, spans AS (
                SELECT version, min(number) AS base, max(number) AS tip FROM b
                GROUP BY version)
            SELECT b.version, b.number, b.step FROM b JOIN spans ON spans.version = b.version
            WHERE b.number IN (spans.base, spans.tip) ORDER BY b.version DESC, b.number""",
        game,
    )
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [Branch(first[0], first[1], (first[2], last[2])) for first, last in pairs]


async def stored_steps(tx: Transaction, game: int, branch: Branch) -> list[str]:
    query = f"SELECT step FROM {_BRANCHES} AS b WHERE version = $2 ORDER BY number"
    return [row[0] for row in await tx.all(query, game, branch.version)]


def decode(save: Save, stored: tuple[str, ...]) -> Game:
    """As a game that starts where the branch does."""
    steps = tuple(codec.decode_step(text, save.variant) for text in stored)
    return Game(steps[0].position, steps)
