"""Moving cards, and taking moves back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service import clocks, dealing, saves
from bot.service.contests import same_cards
from bot.service.contests.contest import contest_of
from bot.service.errors import RefusedError
from bot.service.events import Change
from bot.service.play import changes
from bot.service.player import Player
from bot.service.workers.limits import DEAL_IN_MOVES, MAX_GAME_MOVES
from data import attempts, games, players, puzzles, undone
from data.records import Kind, Save, Status
from freecell.finishing import steps_home
from freecell.game import Step
from freecell.moves import Move, with_places_swapped
from freecell.phrases import Phrase, play_phrases
from freecell.position import Position


@dataclass(frozen=True, slots=True)
class Moved:
    """`before_last` is the position in which the last of the steps was made."""

    steps: Sequence[Step]
    before_last: Position


async def move(player: Player, phrases: Sequence[Phrase]) -> Moved:
    """All of the moves or none."""
    save = player.save_in_play()
    return await append(player, save, play_phrases(save.position, phrases, save.autoplay))


async def send_home(player: Player) -> Moved:
    """The fewest moves home that win, or else every card that fits, each as a move of its own."""
    save = player.save_in_play()
    steps = steps_home(save.position, save.autoplay)
    if not steps:
        raise RefusedError("nothing_fits_home")
    return await append(player, save, steps)


async def append(player: Player, save: Save, steps: Sequence[Step]) -> Moved:
    """Make moves, in place of whatever could have been redone."""
    moves, last = save.moves + len(steps), steps[-1]
    if moves > MAX_GAME_MOVES:
        raise RefusedError("game_too_long", limit=MAX_GAME_MOVES)
    is_puzzle = save.origin.kind is Kind.PUZZLE
    if is_puzzle and moves > (save.par or 0):
        raise RefusedError("puzzle_too_long", moves=save.par)
    another_try = is_puzzle and save.recorded > save.moves and save.result is None
    over_a_win = await leads_to_a_win(player, save)
    # Moves that are played over are kept for the review, with the step that they start from.
    kept = 1 if save.recorded > save.moves else 0
    player.charge_storage(len(steps) + kept + (DEAL_IN_MOVES + save.moves if over_a_win else 0))
    positions, line = [save.position, *(step.position for step in steps[:-1])], save.line
    for position, step in zip(positions, steps, strict=True):
        line = rest_of_line(line, position, step.move)
    par, helped = save.par, False
    if last.position.won:
        helped = await _had_help_elsewhere(player, save, steps)
        par = par or await dealing.find_par(player, await player.start_of(save), save.autoplay)
    async with changes.changing(player, save.origin) as change:
        tx = change.tx
        before = save
        if over_a_win:
            save = await branch_off(change, save, player.made_at or change.now)
        changed = changes.touched(player, save, change.now)
        changed = replace(
            changed, step=last, moves=moves, recorded=moves, line=line, started=True, par=par
        )
        if last.position.won:
            seconds = clocks.reading(changed, change.now)
            changed = replace(changed, status=Status.WON, seconds=seconds)
        changed = await games.update(tx, changed)
        if save.recorded > save.moves:
            await undone.keep(tx, save)
            await games.drop_steps_after(tx, save.id, save.moves)
        await games.add_steps(tx, save.id, save.moves + 1, steps, one_message=True)
        # A move that has waited may be earlier than the first that arrived.
        if not save.started or (player.queued and not save.moves):
            await attempts.set_started(
                tx, save.attempt, player.made_at or changed.played_at or change.now
            )
        if helped:
            await attempts.add_help(tx, save.attempt)
        if another_try:
            await puzzles.add_try(tx, save.attempt)
            changed = replace(changed, tries=save.tries + 1)
        changed = await changes.follow_up(change, changed, player.made_at)
        await player.note_queued(tx, changed, before)
    player.saved = changed
    return Moved(steps, positions[-1])


async def leads_to_a_win(player: Player, save: Save) -> bool:
    """Whether the moves that could be redone end in a win."""
    # This spares most moves a query. Only an import can hold a win that has no result.
    may_hold_a_win = save.result or save.origin.kind is Kind.IMPORTED
    if save.recorded == save.moves or not may_hold_a_win:
        return False
    async with player.database.read() as tx:
        return (await games.step(tx, save, save.recorded)).position.won


async def branch_off(change: Change, save: Save, now: float) -> Save:
    """A win is never played over: its game goes back to it, and play goes on in a copy."""
    tx = change.tx
    await players.lock(tx, save.owner)
    copy = await games.branch(tx, save)
    await games.update(tx, replace(save, status=Status.WON, moves=save.recorded, line=()))
    if (await players.choice(tx, save.owner)).game == save.id:
        copy = await saves.make_current(tx, copy, now)
    return replace(copy, clock=save.clock)


async def _had_help_elsewhere(player: Player, save: Save, winning: Sequence[Step]) -> bool:
    if save.helped:
        return False
    if contest_of(save.origin):
        # Only the first win counts, so a later one need not be compared with other games.
        return not save.result and await same_cards.were_played_elsewhere(player, save, winning)
    async with player.database.read() as tx:
        return await attempts.was_line_shown(tx, player.id, save.origin)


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


async def undo(player: Player, count: int) -> int:
    """Return how many moves were taken back."""
    save = _with_history(player, count)
    if not save.moves:
        raise RefusedError("nothing_to_undo")
    count = min(count, save.moves)
    await go_to(player, save, save.moves - count)
    return count


async def redo(player: Player, count: int) -> int:
    save = _with_history(player, count)
    if save.moves == save.recorded:
        raise RefusedError("nothing_to_redo")
    count = min(count, save.recorded - save.moves)
    await go_to(player, save, save.moves + count)
    return count


def _with_history(player: Player, count: int) -> Save:
    save = player.save()
    if save.status is Status.RESIGNED:
        raise RefusedError("game_resigned")
    if count < 1:
        raise RefusedError("count_zero")
    return save


async def go_to(player: Player, save: Save, number: int) -> None:
    """Undo or redo to a recorded step. Each move taken back counts as an undo."""
    taken_back = max(save.moves - number, 0)
    async with changes.changing(player, save.origin) as change:
        tx = change.tx
        await games.hold(tx, save)
        step = await games.step(tx, save, number)
        status = Status.WON if step.position.won else Status.PLAYING
        changed = replace(
            changes.touched(player, save, change.now),
            step=step,
            moves=number,
            line=(),
            status=status,
            undos=save.undos + taken_back,
        )
        changed = await games.update(tx, changed)
        if taken_back:
            await attempts.add_undos(tx, save.attempt, taken_back)
        changed = await changes.follow_up(change, changed, player.made_at)
        await player.note_queued(tx, changed, save)
    player.saved = changed


async def earlier_position(player: Player, game: int, number: int) -> tuple[Position, bool] | None:
    """A recorded position of one of the player's own games, and whether it is private."""
    async with player.database.read() as tx:
        save = await games.find(tx, game)
        if save is None:
            return None
        private = player.see(save).private
        if number > save.recorded:
            return None
        return (await games.step(tx, save, number)).position, private
