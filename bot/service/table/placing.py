"""Finding or making the game that a browser's actions go into.

They need one that stands at exactly the line on which they were made. The game that the page names
usually does. Otherwise the line becomes another game of the same attempt, and stats count attempts,
so it cannot count twice.
"""

from dataclasses import dataclass, replace
from functools import partial

from bot.service import saves
from bot.service.boards.own import own_game, policy_of
from bot.service.errors import RefusedError
from bot.service.events import Change
from bot.service.player import Player
from bot.service.table import sources
from bot.service.table.lines import (
    Arrival,
    Choose,
    Due,
    Line,
    Look,
    MakeMoves,
    Restart,
    Source,
    played,
)
from bot.service.table.sources import Dealt
from bot.service.visibility import CONTESTS, is_open
from bot.service.workers.limits import DEAL_IN_MOVES
from data import attempts, games, last_played, players, puzzles, receipts
from data.engines import Transaction
from data.errors import ConflictError, UnreadableSaveError
from data.records import Kind, Save, Status
from freecell.game import Game, Step

# Of one attempt, which is searched for a line only this far back.
_MOST_GAMES = 20


@dataclass(frozen=True, slots=True)
class Held:
    """A stored game with its line."""

    save: Save
    line: Line

    def stands_at(self, line: Line) -> bool:
        return self.line == line and self.save.status is not Status.RESIGNED

    def lags_behind(self, line: Line) -> bool:
        """As after a restore: the line only goes on from where this game ends."""
        at_its_end = self.save.status is Status.PLAYING and self.save.moves == self.save.recorded
        return at_its_end and line.holds(self.line)


async def named_by(player: Player, arrival: Arrival) -> Held | None:
    if isinstance(player.saved, Save) and player.saved.key == arrival.key:
        return await _held(player, player.saved.id, arrival.source)
    async with player.database.read() as tx:
        game = await games.by_key(tx, player.id, arrival.key)
    return await _held(player, game, arrival.source) if game else None


async def _held(player: Player, game: int, source: Source | None) -> Held | None:
    """None if it cannot be read, or has other cards: an old game's key is its row number."""
    save = player.saved
    try:
        async with player.database.read() as tx:
            if not (isinstance(save, Save) and save.id == game):
                save = await games.fetch(tx, game)
            opening, steps = await games.recorded_moves(tx, save)
    except UnreadableSaveError:
        return None
    return None if source and opening != source.opening else Held(save, Line(steps, save.moves))


async def find_room(
    player: Player, arrival: Arrival, named: Held | None, due: list[Due]
) -> tuple[Save, list[Due]] | None:
    """The game, and the actions that are left to apply to it; None if none is left."""
    source = arrival.source
    if named is None and not any(isinstance(d.action, MakeMoves | Choose | Restart) for d in due):
        await _pass_over(player, arrival, [], due)
        return None
    if named:
        held = await _games_of(player, named.save.attempt, source, named)
    elif source is None:
        raise RefusedError("game_gone")
    elif not (held := await _games_of(player, await sources.by_key(player, source), source)):
        dealt = await sources.dealt_from(player, source)
        held = await _games_of(player, await sources.by_cards(player, source, dealt), source)
        if not held:
            return await _add_game(player, arrival, dealt, due[0], due[0].before), due
    if named is None and isinstance(due[0].action, Restart):
        return await _add_game(player, arrival, held[0].save, due[0], due[0].before), due
    if standing := _standing_at(held, due[0].before):
        return standing, due
    new = (n for n, each in enumerate(due) if _adds_to(held, each))
    passed = next(new, len(due))
    if passed:
        await _pass_over(player, arrival, held, due[:passed])
    if not (rest := due[passed:]):
        return None
    first = rest[0]
    if standing := _standing_at(held, first.before):
        return standing, rest
    if named and named.lags_behind(first.before):
        return await _catch_up(player, arrival, named.save, first), rest
    # Moves that could be redone need no second copy, which for a win would be a second win.
    made = Line(first.before.steps[: first.before.moves], first.before.moves)
    line = made if any(each.line.holds(first.before) for each in held) else first.before
    if standing := _standing_at(held, line):
        return standing, rest
    return await _add_game(player, arrival, held[0].save, first, line), rest


async def _games_of(
    player: Player, attempt: int | None, source: Source | None, named: Held | None = None
) -> list[Held]:
    """The one that the page names comes first."""
    if attempt is None:
        return []
    async with player.database.read() as tx:
        ids = await last_played.of_attempt(tx, attempt, _MOST_GAMES)
    others = [each for each in ids if not (named and named.save.id == each)]
    return list(filter(None, [named, *[await _held(player, each, source) for each in others]]))


def _standing_at(held: list[Held], line: Line) -> Save | None:
    return next((each.save for each in held if each.stands_at(line)), None)


def _adds_to(held: list[Held], due: Due) -> bool:
    """A player whose browser has forgotten its last minute makes the same moves again."""
    return isinstance(due.action, MakeMoves) and not any(h.line.holds(due.after) for h in held)


async def _pass_over(player: Player, arrival: Arrival, held: list[Held], due: list[Due]) -> None:
    """These add no step to what is stored, but all else about them counts."""
    async with player.resources.change() as change:
        tx, last = change.tx, due[-1].queued
        await players.lock(tx, player.id)
        await receipts.store(tx, last.sign_in, last.receipt, due[0].queued.replacing)
        for each in due if held else ():
            await _count(player, change, arrival, held, each)
    await player.reload()


async def _count(
    player: Player, change: Change, arrival: Arrival, held: list[Held], due: Due
) -> None:
    tx, save, at = change.tx, held[0].save, due.queued.made_at
    await attempts.add_undos(tx, save.attempt, due.before.undos_in(due.action))
    await _count_try(tx, save, due)
    if isinstance(due.action, Choose | Restart):
        await choose(player, change, save, at, arrival)
    elif not isinstance(due.action, Look):
        await games.note_played(tx, save.id, at)
    if isinstance(due.action, MakeMoves):
        await attempts.set_started(tx, save.attempt, at)
        # A game has its time once it has been won.
        if any(h.line.steps == due.after.steps and h.save.seconds is not None for h in held):
            seconds = None if save.origin.kind in CONTESTS else due.queued.seconds
            await attempts.note_same_win(tx, save.attempt, at, seconds)


async def _count_try(tx: Transaction, save: Save, due: Due) -> None:
    is_unsolved = policy_of(save.origin.kind).counts_tries and save.result is None
    if is_unsolved and due.before.is_tried_again_by(due.action):
        await puzzles.add_try(tx, save.attempt)


async def _catch_up(player: Player, arrival: Arrival, save: Save, due: Due) -> Save:
    steps = await _steps(player, save, save.step, due.before, save.moves)
    async with own_game(player, save).changing() as change:
        await players.lock(change.tx, player.id)
        save = await _write_line(player, change, save, steps, arrival, due)
    await player.reload()
    return save


async def _add_game(
    player: Player, arrival: Arrival, like: Save | Dealt, due: Due, line: Line
) -> Save:
    """In the attempt of the game that it is `like`, or in a new one."""
    player.charge_storage(DEAL_IN_MOVES)
    source, receipt = arrival.source, due.queued.receipt
    async with player.database.read() as tx:
        taken = await games.by_key(tx, player.id, arrival.key)
        if isinstance(like, Save):
            first = Game(await games.start(tx, like), (await games.step(tx, like, 0),))
        else:
            first = like.game
    # Either way it is the same if these actions come again, through another process.
    key = f"{receipt.visit}.{receipt.done}" if taken else arrival.key
    steps = await _steps(player, like, first.steps[0], line, 0)
    async with player.resources.change() as change:
        tx = change.tx
        if isinstance(like, Save):
            await own_game(player, like).lock(tx)
        await players.lock(tx, player.id)
        if await games.by_key(tx, player.id, key):
            raise ConflictError("Another process has stored this line")
        seconds: float | None
        if isinstance(like, Dealt):
            assert source is not None
            attempt = await sources.add_attempt(tx, player.id, source, like, receipt.made_at)
            began_at, seconds = None, 0.0
        elif like.result and isinstance(due.action, Restart):
            attempt, began_at, seconds = like.attempt, change.now, 0.0
        else:
            attempt, began_at, seconds = like.attempt, like.began_at, like.clock.seconds
        save = await games.add(tx, attempt, first, like.autoplay, like.par, began_at, seconds, key)
        save = await _write_line(player, change, save, steps, arrival, replace(due, before=line))
        if line != due.before:
            await _count_try(tx, save, due)
    await player.reload()
    return save


async def _steps(
    player: Player, like: Save | Dealt, start: Step, line: Line, skipping: int
) -> list[Step]:
    """The line's steps from that one on, with `start` first."""
    written = line.steps[skipping:]
    player.charge_storage(len(written))
    playing = partial(played, start.position, written, like.origin, like.autoplay)
    return [start, *await player.run_slow(playing)]


async def _write_line(
    player: Player, change: Change, save: Save, steps: list[Step], arrival: Arrival, due: Due
) -> Save:
    """Bring a game that ends at `steps[0]` to the line on which the action was made."""
    tx, line, queued = change.tx, due.before, due.queued
    # The receipt stays as it is. Writing it shows that the player has not used `forget` meanwhile.
    unchanged = queued.receipt._replace(done=queued.replacing)
    await receipts.store(tx, queued.sign_in, unchanged, queued.replacing)
    await games.hold(tx, save)
    await games.add_steps(tx, save.id, save.recorded + 1, steps[1:])
    step = await games.step(tx, save, line.moves)
    status = Status.WON if save.origin.is_won(step.position) else Status.PLAYING
    played_at = max(queued.made_at, save.played_at or 0)
    changed = replace(save, moves=line.moves, recorded=len(line.steps), status=status, line=())
    await games.update(tx, replace(changed, played_at=played_at))
    source = arrival.source
    if line.steps:
        started_at = source and source.started_at
        await attempts.set_started(
            tx, save.attempt, min(started_at or queued.made_at, queued.made_at)
        )
    if source:
        counts = source.hints, source.undos, source.tries
        await attempts.raise_counts(tx, save.attempt, *counts, helped=source.helped)
    save = await games.fetch(tx, save.id)
    if status is Status.WON:
        save = await own_game(player, save).follow_up(change, save, queued.made_at)
    # Only after a restore has the page heard of a later choice than the saves have.
    await choose(player, change, save, arrival.chosen_at, arrival)
    await games.set_played(tx, save.id, played_at)
    return await games.fetch(tx, save.id)


async def choose(player: Player, change: Change, save: Save, at: float, arrival: Arrival) -> None:
    """Make it the current game, unless the player has chosen or played another since.

    Nor does it take a player out of a race of which the page had not heard.
    """
    tx, current = change.tx, player.saved
    last = await players.choice(tx, player.id)
    racing = (
        isinstance(current, Save)
        and current.origin.kind == Kind.RACE
        and current.status is Status.PLAYING
        and is_open(current.origin, change.now)
        and current.began_at > arrival.chosen_at
    )
    if last.at < at <= change.now + saves.AHEAD_SECONDS and not racing:
        if last.game != save.id:
            await players.set_unseen(tx, player.id, unseen=True)
        await saves.make_current(tx, save, at)
    elif at <= change.now:
        await games.note_played(tx, save.id, at)
