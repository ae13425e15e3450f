"""The running score between two players, over their races and challenges."""

from typing import NamedTuple

from data.engines import Transaction


class Score(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def reversed(self) -> "Score":
        return Score(self.lost, self.won, self.drawn)


async def scores(tx: Transaction, player: int) -> dict[int, Score]:
    """By rival, the most played first.

    In a race the better place wins, and two without a place have no result. A challenge on a won
    game is friendly, and left out.
    """
    rows = await tx.all(
        """SELECT rival, count(CASE WHEN outcome = 'won' THEN 1 END),
               count(CASE WHEN outcome = 'lost' THEN 1 END),
               count(CASE WHEN outcome = 'drawn' THEN 1 END)
           FROM (
               SELECT other.player AS rival, own.outcome
               FROM challengers own JOIN challenges ON id = own.challenge
               JOIN challengers other ON other.challenge = id AND other.player != own.player
               WHERE own.player = $1 AND own.outcome IS NOT NULL AND won_game IS NULL
               UNION ALL
               SELECT other.player, CASE WHEN other.place IS NULL OR own.place < other.place
                   THEN 'won' ELSE 'lost' END
               FROM racers own
               JOIN racers other ON other.race = own.race AND other.player != own.player
               WHERE own.player = $1 AND coalesce(own.place, other.place) IS NOT NULL
           ) AS results GROUP BY rival ORDER BY count(*) DESC, rival""",
        player,
    )
    return {rival: Score(*counts) for rival, *counts in rows}
