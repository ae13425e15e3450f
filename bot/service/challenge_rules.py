"""How a challenge is decided. Each function that writes needs the challenge's lock."""

from dataclasses import replace

from bot.service.visibility import is_open
from data import announcements, challenges, games
from data.announcements import Announcement, Event
from data.challenges import Challenge, ChallengeOutcome, Challenger, ChallengeStage
from data.engines import Transaction
from data.records import Save, Status

SECONDS_TO_PLAY = 2 * 24 * 60 * 60


def is_under_way(challenge: Challenge) -> bool:
    return challenge.stage in {ChallengeStage.OFFERED, ChallengeStage.TAKEN}


def _score(side: Challenger) -> tuple[float, ...]:
    """Lower is better: a win, without help, in fewer moves, then undos, then whole seconds."""
    if side.status is not Status.WON:
        return (2,)
    return side.helped, side.moves, side.undos, round(side.seconds)


def outcome_of(side: Challenger, rival: Challenger) -> ChallengeOutcome:
    if _score(side) == _score(rival):
        return ChallengeOutcome.DRAWN
    return ChallengeOutcome.WON if _score(side) < _score(rival) else ChallengeOutcome.LOST


async def announce(tx: Transaction, challenge: Challenge, event: Event, now: float) -> None:
    if challenge.server is not None and challenge.channel is not None:
        due = Announcement(event, challenge.id, challenge.server, challenge.channel, now)
        await announcements.add(tx, due)


async def close(tx: Transaction, challenge: Challenge, now: float) -> None:
    """Decide it as it stands, or drop it if it has only one side."""
    if len(challenge.sides) < 2:
        await drop(tx, challenge, now)
        return
    for side, rival in (challenge.sides, challenge.sides[::-1]):
        await challenges.store_side(
            tx, challenge.id, replace(side, outcome=outcome_of(side, rival))
        )
    await challenges.update(tx, replace(challenge, stage=ChallengeStage.DECIDED))
    await challenges.close_attempts(tx, challenge.id, min(now, challenge.closes_at))
    await announce(tx, challenge, Event.CHALLENGE_DECIDED, now)


async def drop(tx: Transaction, challenge: Challenge, now: float) -> None:
    """It counts for nobody, not even in stats, and its cards are no longer secret.

    Who declined is kept, so that they are not asked again at once.
    """
    invited = challenge.invited if now < challenge.closes_at else None
    await challenges.update(tx, replace(challenge, stage=ChallengeStage.DROPPED, invited=invited))
    await challenges.close_attempts(tx, challenge.id, min(now, challenge.closes_at))


async def note_progress(tx: Transaction, save: Save, now: float) -> None:
    """The first win is final. A resignation can be taken back until the rival's result is in."""
    if save.origin.challenge is None or not is_open(save.origin, now):
        return
    challenge = await challenges.locked(tx, save.origin.challenge)
    side = challenge.side_of(save.owner) if challenge and is_under_way(challenge) else None
    if challenge is None or side is None or side.status in {Status.WON, save.status}:
        return
    side = replace(side, status=save.status)
    if save.status is Status.WON and (win := (await games.fetch(tx, save.id)).result):
        side = replace(
            side, moves=win.moves, undos=win.undos, seconds=win.seconds, helped=win.helped
        )
    await challenges.store_side(tx, challenge.id, side)
    sides = tuple(side if each.player == side.player else each for each in challenge.sides)
    if len(sides) == 2 and all(each.status is not Status.PLAYING for each in sides):
        await close(tx, replace(challenge, sides=sides), now)
