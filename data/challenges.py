"""Challenges and their two sides."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from data.engines import Transaction
from data.records import Status, Terms
from freecell.variants import Variant

# As a condition in SQL.
IS_OPEN = "stage IN ('offered', 'taken')"


class ChallengeStage(StrEnum):
    OFFERED = auto()
    TAKEN = auto()
    DECIDED = auto()
    # Declined, withdrawn, or never taken up.
    DROPPED = auto()


class ChallengeOutcome(StrEnum):
    WON = auto()
    LOST = auto()
    DRAWN = auto()


@dataclass(frozen=True, slots=True)
class Challenger:
    """The figures are those of the first win."""

    player: int
    name: str
    side: int
    status: Status = Status.PLAYING
    moves: int = 0
    undos: int = 0
    seconds: float = 0
    helped: bool = False
    outcome: ChallengeOutcome | None = None


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    server: int | None
    channel: int | None
    language: str
    terms: Terms
    deal: int
    par: int
    invited: int | None
    stage: ChallengeStage
    closes_at: float
    sides: tuple[Challenger, ...]
    # The challenger's own game, if they had won the deal before they made the challenge.
    won_game: int | None = None

    @property
    def variant(self) -> Variant:
        return self.terms.variant

    def side_of(self, player: int) -> Challenger | None:
        return next((side for side in self.sides if side.player == player), None)


async def find(tx: Transaction, challenge: int) -> Challenge | None:
    row = await tx.one(
        """SELECT server, channel, language, deal, par, invited, stage, closes_at,
               won_game, variant, cells, autoplay, level
           FROM challenges WHERE id = $1""",
        challenge,
    )
    if row is None:
        return None
    rows = await tx.all(
        """SELECT player, name, side, status, moves, undos, seconds, helped, outcome
           FROM challengers WHERE challenge = $1 ORDER BY side""",
        challenge,
    )
    sides = tuple(
        Challenger(
            player,
            name,
            side,
            Status(status),
            moves,
            undos,
            seconds,
            bool(helped),
            ChallengeOutcome(outcome) if outcome else None,
        )
        for player, name, side, status, moves, undos, seconds, helped, outcome in rows
    )
    server, channel, language, deal, par, invited, stage, closes_at, won_game = row[:9]
    return Challenge(
        challenge,
        server,
        channel,
        language,
        Terms.from_row(row),
        deal,
        par,
        invited,
        ChallengeStage(stage),
        closes_at,
        sides,
        won_game,
    )


async def locked(tx: Transaction, challenge: int) -> Challenge | None:
    """The challenge, which nobody else can change until the transaction ends."""
    await tx.lock("challenge", challenge)
    return await find(tx, challenge)


async def add(tx: Transaction, new: Challenge) -> int:
    """Store it without its sides, under an id of its own."""
    ((challenge,),) = await tx.all(
        """INSERT INTO challenges
               (server, channel, language, variant, cells, autoplay, level, deal, par, invited,
                stage, closes_at, won_game)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING id""",
        *(new.server, new.channel, new.language, *new.terms.for_row, new.deal, new.par),
        *(new.invited, new.stage.value, new.closes_at, new.won_game),
    )
    return int(challenge)


async def update(tx: Transaction, changed: Challenge) -> None:
    query = "UPDATE challenges SET invited = $2, stage = $3 WHERE id = $1"
    await tx.execute(query, changed.id, changed.invited, changed.stage.value)


async def store_side(tx: Transaction, challenge: int, side: Challenger) -> None:
    await tx.execute(
        """INSERT INTO challengers
               (challenge, player, name, side, status, moves, undos, seconds, helped, outcome)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (challenge, player)
           DO UPDATE SET status = excluded.status, moves = excluded.moves, undos = excluded.undos,
               seconds = excluded.seconds, helped = excluded.helped, outcome = excluded.outcome""",
        *(challenge, side.player, side.name, side.side, side.status.value, side.moves, side.undos),
        *(float(side.seconds), int(side.helped), side.outcome.value if side.outcome else None),
    )


async def open_for(tx: Transaction, player: int) -> list[int]:
    """Those that the player is in or is invited to, oldest first."""
    rows = await tx.all(
        f"""SELECT id FROM challengers JOIN challenges ON id = challenge
            WHERE player = $1 AND {IS_OPEN}
            UNION SELECT id FROM challenges WHERE invited = $1 AND {IS_OPEN} ORDER BY id""",
        player,
    )
    return [row[0] for row in rows]


async def offered_in(tx: Transaction, channel: int) -> list[int]:
    """Those that anyone in the channel may take up, oldest first."""
    query = """SELECT id FROM challenges
               WHERE channel = $1 AND stage = 'offered' AND invited IS NULL ORDER BY id"""
    return [row[0] for row in await tx.all(query, channel)]


async def has_invited(tx: Transaction, player: int, invited: int, closing_after: float) -> bool:
    """Whether such an invitation is waiting, or was declined."""
    row = await tx.one(
        """SELECT 1 FROM challenges JOIN challengers ON challenge = id
           WHERE invited = $2 AND player = $1 AND closes_at > $3""",
        *(player, invited, closing_after),
    )
    return row is not None


async def open_until(tx: Transaction, when: float) -> list[int]:
    query = f"SELECT id FROM challenges WHERE {IS_OPEN} AND closes_at <= $1 ORDER BY id"
    return [row[0] for row in await tx.all(query, when)]


async def first_closing(tx: Transaction) -> float | None:
    ((when,),) = await tx.all(f"SELECT min(closes_at) FROM challenges WHERE {IS_OPEN}")
    return None if when is None else float(when)


async def clear_invitations(tx: Transaction, player: int) -> None:
    await tx.execute("UPDATE challenges SET invited = NULL WHERE invited = $1", player)


async def outcomes(tx: Transaction, player: int) -> Counter[ChallengeOutcome]:
    """One on a won game is friendly, and left out."""
    rows = await tx.all(
        """SELECT outcome, count(*) FROM challengers JOIN challenges ON id = challenge
           WHERE player = $1 AND outcome IS NOT NULL AND won_game IS NULL GROUP BY outcome""",
        player,
    )
    return Counter({ChallengeOutcome(outcome): count for outcome, count in rows})
