"""Storing a change to a game, together with all that follows from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.service.contests import challenges, races
from bot.service.daily import leaderboards
from bot.service.player import Player
from data import attempts, games
from data.engines import Transaction
from data.records import Result, Save, Status


@asynccontextmanager
async def changing(player: Player, save: Save) -> AsyncIterator[Transaction]:
    """A contest's lock comes before any other, so that two rivals never wait for each other."""
    async with player.database.write() as tx:
        if save.origin.race is not None:
            await tx.lock("race", save.origin.race)
        if save.origin.challenge is not None:
            await tx.lock("challenge", save.origin.challenge)
        yield tx


async def follow_up(tx: Transaction, save: Save, now: float) -> Save:
    """Once a change is written: record a win, tell its race or challenge, and return the game."""
    if save.status is Status.WON:
        await _record_win(tx, await games.fetch(tx, save.id), now)
    await races.note_progress(tx, save, now)
    await challenges.note_progress(tx, save, now)
    # The end of a game may have made a result or closed a race; any other change is known.
    return save if save.status is Status.PLAYING else await games.fetch(tx, save.id)


def seconds_at_win(save: Save, now: float) -> float:
    """A clock that was set back gives no negative time."""
    return max(now - save.began_at, 0)


async def _record_win(tx: Transaction, save: Save, now: float) -> None:
    fewest = min(save.moves, save.result.fewest_moves) if save.result else save.moves
    seconds = seconds_at_win(save, now)
    result = Result(now, seconds, save.moves, save.par, save.hints, save.undos, save.helped, fewest)
    await attempts.store_result(tx, save.attempt, result)
    if save.result is None:
        await leaderboards.note_win(tx, save, now)
