"""Storing a change to a game, together with all that follows from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.service import clocks, streaks
from bot.service.contests.contest import contest_of
from bot.service.daily.standings import day_period
from bot.service.events import Change, DailyWon
from bot.service.player import Player
from data import attempts, games, members, periods, puzzles
from data.records import Kind, Origin, Result, Save, Status


@asynccontextmanager
async def changing(player: Player, origin: Origin) -> AsyncIterator[Change]:
    async with player.resources.change() as change:
        if contest := contest_of(origin):
            await contest.lock(change.tx)
        yield change


async def follow_up(change: Change, save: Save, made_at: float | None = None) -> Save:
    """Once a game is written: record a win, tell its contest, and return it as it now stands.

    `made_at` is for a change that has waited in a browser.
    """
    first_win = save.status is Status.WON and save.result is None
    if save.status is Status.WON:
        save = await _record_win(change, save.id, made_at or save.played_at or change.now)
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
    """The game as played just now, or when the browser's action was made."""
    if queued := player.queued:
        now, clock = queued.made_at, clocks.after_page(save, queued.seconds, queued.made_at)
    else:
        clock = clocks.after_command(save, player.caller, now)
    # Choices made within one instant are dated slightly ahead, and must keep their order.
    return replace(save, played_at=max(now, save.played_at or 0), clock=clock)


async def _record_win(change: Change, game: int, made_at: float) -> Save:
    await games.keep_figures(change.tx, game)
    save = await games.fetch(change.tx, game)
    seconds = clocks.reading(save, change.now) if save.seconds is None else save.seconds
    figures = (save.moves, save.par, save.hints, save.undos, save.helped, save.moves, seconds)
    this = Result(
        change.now, seconds, *figures, await games.count_messages(change.tx, save), made_at
    )
    first = before = save.result or this
    # An earlier win may arrive later. Where others are ranked against the first, that one stands.
    if made_at < before.made_at and save.origin.closes_at is None:
        first = replace(this, won_at=before.won_at)
    result = replace(
        first,
        fewest_moves=min(before.fewest_moves, save.moves),
        fewest_seconds=min(before.fewest_seconds, seconds),
        made_at=min(before.made_at, made_at),
    )
    await attempts.store_result(change.tx, save.attempt, result)
    return replace(save, result=result)
