"""Storing a change to a game, together with all that follows from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.service import streaks
from bot.service.contests.contest import contest_of
from bot.service.daily.standings import day_period
from bot.service.events import Change, DailyWon
from bot.service.player import Player
from data import attempts, games, members, periods, puzzles
from data.records import Kind, Result, Save, Status

# Outside contests, a longer pause between two moves is a break, and counts as only this long.
_LONGEST_THOUGHT_SECONDS = 10 * 60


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
        save = await _record_win(change, save.id)
    if first_win and save.origin.kind is Kind.PUZZLE and save.origin.day:
        for server in sorted(await members.servers_of(change.tx, save.owner)):
            await puzzles.note_change(change.tx, server, save.origin.day)
        change.events.append(DailyWon(save.owner))
    if first_win and (day := await streaks.day_made_up_by(change.tx, save)):
        await periods.note_day_made_up(change.tx, save.owner, day_period(day))
    contest = contest_of(save.origin)
    if contest is None:
        return save
    await contest.note_change(change, save, first_win=first_win)
    # The contest may have closed just now, which makes the game public.
    return await games.fetch(change.tx, save.id)


def touched(player: Player, save: Save, now: float) -> Save:
    """The game with its time at the cards brought up to now."""
    pause = min(max(now - (save.played_at or now), 0), _LONGEST_THOUGHT_SECONDS)
    if player.queued:
        pause = player.queued.seconds
    active = None if save.active_seconds is None else save.active_seconds + pause
    return replace(save, played_at=now, active_seconds=active)


def clock_reading(save: Save, now: float) -> float:
    """A contest's clock never stops. A clock that was set back gives no negative time."""
    if save.active_seconds is None or contest_of(save.origin):
        return max(now - save.began_at, 0)
    return save.active_seconds


async def _record_win(change: Change, game: int) -> Save:
    await games.keep_figures(change.tx, game)
    save = await games.fetch(change.tx, game)
    seconds = clock_reading(save, change.now) if save.seconds is None else save.seconds
    figures = (save.moves, save.par, save.hints, save.undos, save.helped)
    first = save.result or Result(
        change.now,
        seconds,
        *figures,
        save.moves,
        seconds,
        await games.count_messages(change.tx, save),
    )
    result = replace(
        first,
        fewest_moves=min(first.fewest_moves, save.moves),
        fewest_seconds=min(first.fewest_seconds, seconds),
    )
    await attempts.store_result(change.tx, save.attempt, result)
    return replace(save, result=result)
