"""A game of one player's, as it is kept: storing each change together with all that follows."""

from abc import ABC
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import ClassVar

from bot.service import clocks, dealing, saves, streaks
from bot.service.boards.advice import Advice
from bot.service.boards.board import Board, Cards
from bot.service.daily.standings import day_period
from bot.service.errors import RefusedError
from bot.service.events import Change
from bot.service.player import Player
from bot.service.visibility import Address
from bot.service.workers.limits import DEAL_IN_MOVES, MAX_GAME_MOVES
from data import attempts, games, periods, players, puzzles, undone
from data.engines import Transaction
from data.records import Kind, Result, Save, Status
from freecell.game import Game, Step, wins
from freecell.moves import Move, with_places_swapped
from freecell.position import Position
from freecell.solver import Verdict

# Dealing the cards again at once does not clear help, but a later go can earn its stars.
_HELP_IS_REMEMBERED_SECONDS = 12 * 60 * 60


class StoredGame(Board, ABC):
    """Its methods leave the changed game both in `save` and as the player's current one."""

    # Whether the auto-play is the same for all who have these cards, and so is par.
    fixed_autoplay: ClassVar[bool] = False
    # Whether each line that is begun before the first win counts as a try.
    counts_tries: ClassVar[bool] = False

    def __init__(self, player: Player, save: Save) -> None:
        self.player = player
        self.save = save

    @property
    def move_limit(self) -> int | None:
        return None

    async def lock(self, tx: Transaction) -> None:
        """Lock what this game shares with others'. It is taken first, to prevent deadlock."""

    async def note_change(self, change: Change, save: Save, *, first_win: bool) -> Save:
        """Do what follows from a change, in the write that stores it. Return the game as it is."""
        return save

    async def had_help_elsewhere(self, winning: Sequence[Step]) -> bool:
        async with self.player.database.read() as tx:
            since = self.player.now - _HELP_IS_REMEMBERED_SECONDS
            return await attempts.had_help_on(tx, self.player.id, self.save.origin, since)

    @property
    def address(self) -> Address:
        return Address(self.save.id, self.save.version)

    @property
    def cards(self) -> Cards:
        save = self.save
        counts = save.moves, save.recorded, save.par, self.move_limit
        return Cards(save.step, save.autoplay, save.status, *counts)

    async def history(self) -> Game:
        return await self.player.history(self.save)

    async def advise(self, *, short: bool) -> Advice:
        """Keep to the hinted line while it wins: solving afresh each move can go in circles."""
        save = self.save
        if wins(save.position, save.line, save.autoplay):
            return Advice(Verdict.WINNABLE, save.line)
        return await super().advise(short=short)

    async def note_hint(self, line: Sequence[Move]) -> None:
        """It counts once for each position."""
        save = self.save
        new = int(save.hinted_version != save.version)
        hinted = replace(
            save, line=tuple(line), hinted_version=save.version, hints=save.hints + new, helped=True
        )
        async with self.player.database.write() as tx:
            await games.update_hint(tx, hinted)
            await attempts.add_help(tx, save.attempt, new)
        self._keep(hinted)

    async def note_verdict(self, verdict: Verdict) -> None:
        await self.note_help()

    async def note_help(self) -> None:
        """The version check keeps a win from slipping in, unhelped, while the solver works."""
        async with self.player.database.write() as tx:
            await games.hold(tx, self.save)
            await attempts.add_help(tx, self.save.attempt)
        self._keep(replace(self.save, helped=True))

    async def add_steps(self, steps: Sequence[Step]) -> None:
        player, save = self.player, self.save
        moves, last = save.moves + len(steps), steps[-1]
        if moves > MAX_GAME_MOVES:
            raise RefusedError("game_too_long", limit=MAX_GAME_MOVES)
        if self.move_limit is not None and moves > self.move_limit:
            raise RefusedError("too_many_moves", moves=self.move_limit)
        plays_over = save.recorded > save.moves
        over_a_win = await self._leads_to_a_win()
        # Moves that are played over are kept for the review, with the step that they start from.
        copied = DEAL_IN_MOVES + save.moves if over_a_win else 0
        player.charge_storage(len(steps) + plays_over + copied)
        position, line = save.position, save.line
        for step in steps:
            position, line = step.position, rest_of_line(line, position, step.move)
        par, helped, won = save.par, False, save.origin.is_won(last.position)
        if won:
            helped = not save.helped and await self.had_help_elsewhere(steps)
            par = par or await dealing.find_par(player, await player.start_of(save), save.autoplay)
        async with self.changing() as change:
            tx = change.tx
            if over_a_win:
                save = await _branch_off(change, save, player.made_at or change.now)
            changed = self._touched(save, change.now)
            changed = replace(
                changed, step=last, moves=moves, recorded=moves, line=line, started=True, par=par
            )
            if won:
                seconds = clocks.reading(changed, change.now)
                changed = replace(changed, status=Status.WON, seconds=seconds)
            changed = await games.update(tx, changed)
            if save.recorded > save.moves:
                await undone.keep(tx, save)
                await games.drop_steps_after(tx, save.id, save.moves)
            await games.add_steps(tx, save.id, save.moves + 1, steps, one_message=True)
            # A move that has waited may be earlier than the first that arrived.
            if not save.started or (player.queued and not save.moves):
                started_at = player.made_at or changed.played_at or change.now
                await attempts.set_started(tx, save.attempt, started_at)
            if helped:
                await attempts.add_help(tx, save.attempt)
            if self.counts_tries and plays_over and save.result is None:
                await puzzles.add_try(tx, save.attempt)
                changed = replace(changed, tries=save.tries + 1)
            changed = await self.follow_up(change, changed, player.made_at)
            await player.note_queued(tx, changed, self.save)
        self._keep(changed)

    async def go_to(self, number: int) -> None:
        """Each move taken back counts as an undo."""
        save, taken_back = self.save, max(self.save.moves - number, 0)
        async with self.changing() as change:
            tx = change.tx
            await games.hold(tx, save)
            step = await games.step(tx, save, number)
            changed = replace(
                self._touched(save, change.now),
                step=step,
                moves=number,
                line=(),
                status=Status.WON if save.origin.is_won(step.position) else Status.PLAYING,
                undos=save.undos + taken_back,
            )
            changed = await games.update(tx, changed)
            if taken_back:
                await attempts.add_undos(tx, save.attempt, taken_back)
            changed = await self.follow_up(change, changed, self.player.made_at)
            await self.player.note_queued(tx, changed, save)
        self._keep(changed)

    async def restart(self) -> None:
        """A fresh game in the same attempt, whose hints and undos stay."""
        player, left = self.player, self.save
        player.charge_storage(DEAL_IN_MOVES)
        start, par = await player.start_of(left), left.par
        if not self.fixed_autoplay:
            # The mode may have changed since the deal, and par with it.
            par = await dealing.find_par(player, start, left.autoplay)
        async with self.changing() as change:
            tx, game = change.tx, Game.begin(start, left.autoplay)
            await players.lock(tx, player.id)
            await games.hold(tx, left)
            await attempts.add_undos(tx, left.attempt, left.moves)
            # The clock runs on until the attempt's first win.
            running = (None, self._touched(left, change.now).clock.seconds)
            clock = (change.now, 0.0) if left.result else running
            save = await games.add(tx, left.attempt, game, left.autoplay, par, *clock)
            self.save = await self.follow_up(change, await saves.make_current(tx, save, change.now))
        await player.reload(self.save)

    async def resign(self) -> None:
        await self.set_status(Status.RESIGNED)

    async def set_status(self, status: Status) -> None:
        """Resign, or take that back."""
        player, save = self.player, self.save
        over_a_win = status is Status.RESIGNED and await self._leads_to_a_win()
        if over_a_win:
            player.charge_storage(DEAL_IN_MOVES + save.moves)
        async with self.changing() as change:
            await players.lock(change.tx, player.id)
            if over_a_win:
                save = await _branch_off(change, save, change.now)
            save = replace(self._touched(save, change.now), status=status)
            self.save = await self.follow_up(change, await games.update(change.tx, save))
        await player.reload(self.save)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Change]:
        async with self.player.resources.change() as change:
            await self.lock(change.tx)
            yield change

    async def follow_up(self, change: Change, save: Save, made_at: float | None = None) -> Save:
        """Once a game is written: record a win, do what follows, and return it as it now stands.

        `made_at` is for a change that has waited in a browser.
        """
        first_win = save.status is Status.WON and save.result is None
        if save.status is Status.WON:
            save = await _record_win(change, save.id, made_at or save.played_at or change.now)
        if first_win and (day := await streaks.day_made_up_by(change.tx, save)):
            await periods.note_day_made_up(change.tx, save.owner, day_period(day))
        return await self.note_change(change, save, first_win=first_win)

    def _keep(self, save: Save) -> None:
        self.save = self.player.saved = save

    def _touched(self, save: Save, now: float) -> Save:
        """The game as played just now, or when the browser's action was made."""
        if queued := self.player.queued:
            now, clock = queued.made_at, clocks.after_page(save, queued.seconds, queued.made_at)
        else:
            clock = clocks.after_command(save, self.player.caller, now)
        # Choices made within one instant are dated slightly ahead, and must keep their order.
        return replace(save, played_at=max(now, save.played_at or 0), clock=clock)

    async def _leads_to_a_win(self) -> bool:
        """Whether the moves that could be redone end in a win."""
        save = self.save
        # This spares most moves a query. Only an import can hold a win that has no result.
        may_hold_a_win = save.result or save.origin.kind == Kind.IMPORTED
        if save.recorded == save.moves or not may_hold_a_win:
            return False
        async with self.player.database.read() as tx:
            return save.origin.is_won((await games.step(tx, save, save.recorded)).position)


async def _branch_off(change: Change, save: Save, now: float) -> Save:
    """A win is never played over: its game goes back to it, and play goes on in a copy."""
    tx = change.tx
    await players.lock(tx, save.owner)
    copy = await games.branch(tx, save)
    await games.update(tx, replace(save, status=Status.WON, moves=save.recorded, line=()))
    if (await players.choice(tx, save.owner)).game == save.id:
        copy = await saves.make_current(tx, copy, now)
    return replace(copy, clock=save.clock)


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


def rest_of_line(line: tuple[Move, ...], position: Position, made: Move | None) -> tuple[Move, ...]:
    """The hinted line after a move that follows it, even into another empty cell or column."""
    if not line or made is None or replace(made, target=line[0].target) != line[0]:
        return ()
    hinted, chosen = line[0].target, made.target
    if hinted == chosen:
        return line[1:]
    if hinted.area is not chosen.area or position.cards_at(hinted) or position.cards_at(chosen):
        return ()
    return with_places_swapped(line[1:], hinted, chosen)
