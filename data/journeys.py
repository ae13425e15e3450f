"""A player's games of the journey's stages."""

from typing import NamedTuple

from data.engines import Transaction


class StageGame(NamedTuple):
    """`won_in` is None unless it has been won. A win that is undone stays in its game."""

    game: int
    variant: str
    stage: int
    won_in: int | None
    helped: int | None
    status: str


async def games_of(tx: Transaction, player: int) -> list[StageGame]:
    """The last played last."""
    rows = await tx.all(
        """SELECT g.id, a.variant, a.stage, CASE WHEN g.helped IS NOT NULL THEN g.recorded END,
               g.helped, g.status
           FROM attempts a JOIN games g ON g.attempt = a.id
           WHERE a.player = $1 AND a.kind = 'journey' AND a.stage IS NOT NULL
           ORDER BY coalesce(g.played_at, 0), g.id""",
        player,
    )
    return list(map(StageGame._make, rows))
