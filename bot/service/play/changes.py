"""Storing a change to a game, together with all that follows from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.service.contests.contest import contest_of
from bot.service.events import Change
from bot.service.player import Player
from data import attempts, games
from data.records import Result, Save, Status


@asynccontextmanager
async def changing(player: Player, save: Save) -> AsyncIterator[Change]:
    async with player.resources.change() as change:
        if contest := contest_of(save.origin):
            await contest.lock(change.tx)
        yield change


async def follow_up(change: Change, save: Save) -> Save:
    """Once a game is written: record a win, tell its contest, and return it as it now stands."""
    first_win = save.status is Status.WON and save.result is None
    if save.status is Status.WON:
        save = await _record_win(change, await games.fetch(change.tx, save.id))
    contest = contest_of(save.origin)
    if contest is None:
        return save
    await contest.note_change(change, save, first_win=first_win)
    # The end of a game may have closed its contest, which makes the game public.
    return save if save.status is Status.PLAYING else await games.fetch(change.tx, save.id)


def seconds_at_win(save: Save, now: float) -> float:
    """A clock that was set back gives no negative time."""
    return max(now - save.began_at, 0)


async def _record_win(change: Change, save: Save) -> Save:
    if save.result:
        result = replace(save.result, fewest_moves=min(save.moves, save.result.fewest_moves))
    else:
        figures = (save.moves, save.par, save.hints, save.undos, save.helped)
        result = Result(change.now, seconds_at_win(save, change.now), *figures, save.moves)
    await attempts.store_result(change.tx, save.attempt, result)
    return replace(save, result=result)
