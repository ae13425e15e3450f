"""Dealing a player puzzles that suit them, and helping with one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.service import dealing, saves
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.workers.limits import REPLAY_COST
from data import attempts, games, puzzles
from data.puzzles import Tried
from data.records import Kind, Origin, Save, Status
from freecell.game import Game
from freecell.goals import Goal
from freecell.moves import Move
from freecell.position import Position
from freecell.solver import openings
from freecell.solver.puzzles import LENGTHS, MODE, Puzzle, first_puzzle, shortest_win
from freecell.variants import FREECELL, Variant

# Some twenty deals make a puzzle, so these are never all needed unless none can.
MOST_DEALS = 2000
_TRIES_THAT_PASS = 2
_MOST_LOOKED_BACK = 200


class PuzzleAnswer(NamedTuple):
    line: Game
    goal: Goal | None = None
    # How many puzzles were solved in the run that asking for it ended.
    ended_run: int | None = None


async def deal_puzzle(player: Player, variant: Variant, length: int | None) -> None:
    """One that the player has not seen. Without a length, their last puzzle decides it."""
    length = await _length(player, length, LENGTHS, opening=False)
    await begin(
        player, (await unseen(player, partial(first_puzzle, variant, length))).start, length
    )


async def deal_opening(player: Player, variant: Variant | None, length: int | None) -> None:
    if variant and variant not in openings.GAMES:
        raise RefusedError("no_openings", game=variant)
    variant = variant or (player.variant if player.variant in openings.GAMES else FREECELL)
    length = await _length(player, length, openings.LENGTHS, opening=True)
    start, _, goal = await unseen(player, partial(openings.first_opening, variant, length))
    await begin(player, start, length, Origin(Kind.PUZZLE, start.variant, None, goal=goal))


async def _length(player: Player, asked: int | None, lengths: range, *, opening: bool) -> int:
    if asked is not None and asked not in lengths:
        code = "opening_length" if opening else "puzzle_length"
        raise RefusedError(code, least=lengths[0], most=lengths[-1])
    async with player.database.read() as tx:
        return asked or length_after(await puzzles.latest(tx, player.id, opening=opening), lengths)


async def unseen(player: Player, choose: Callable[[Iterable[int]], Puzzle | None]) -> Puzzle:
    """`choose` makes a puzzle from some of the deals that it is given."""
    player.charge()
    pool = player.resources.solver_pool
    deals = islice(dealing.random_numbers(dealing.SECRET_DEALS), MOST_DEALS)
    # In the player's turn, so that a later move cannot land on the game being left.
    await pool.until_ready()
    while found := await pool.run(player.id, partial(choose, deals)):
        async with player.database.read() as tx:
            if not await puzzles.game_from(tx, player.id, found.start):
                return found
    raise RefusedError("no_deal_found")


def length_after(last: Tried | None, lengths: range = LENGTHS) -> int:
    """One longer after a quick success, one shorter after a failure, and otherwise the same."""
    if last is None:
        return lengths[0]
    if last.solved:
        return min(last.length + (last.tries <= _TRIES_THAT_PASS), lengths[-1])
    return max(last.length - (last.started or last.helped), lengths[0])


async def failed_game(player: Player) -> int | None:
    """Of the puzzles that the player failed and has not won since, the one tried longest ago."""
    async with player.database.read() as tx:
        attempts_made = await puzzles.past(tx, player.id, _MOST_LOOKED_BACK)
    failed: dict[str, int] = {}
    seen = set()
    for each in attempts_made:
        if each.start in seen:
            fails = failed.pop(each.start, None) is not None and each.won_helped is None
        else:
            fails = (each.started or each.helped) and each.won_helped != 0
        seen.add(each.start)
        if fails and (each.closes_at or 0) <= player.now:
            failed[each.start] = each.game
    return next(iter(failed.values()), None)


async def retry(player: Player) -> None:
    if (game := await failed_game(player)) is None:
        raise RefusedError("nothing_to_retry")
    async with player.database.read() as tx:
        save = await games.fetch(tx, game)
        start = await games.start(tx, save)
    origin = Origin(Kind.PUZZLE, save.variant, None, goal=save.origin.goal)
    await begin(player, start, save.par or 0, origin)
    async with player.database.write() as tx:
        await attempts.raise_counts(tx, player.save().attempt, 0, 0, save.tries + 1, helped=False)
    await player.reload()


async def take_up(player: Player, start: Position, length: int, goal: Goal | None) -> None:
    """A puzzle that was shared. Whoever has had it goes on with their own tries and help."""
    async with player.database.read() as tx:
        game = await puzzles.game_from(tx, player.id, start)
    origin = Origin(Kind.PUZZLE, start.variant, None, goal=goal)
    await (saves.go_to(player, game) if game else begin(player, start, length, origin))


def shortest_answer(position: Position, goal: Goal | None, most: int) -> tuple[Move, ...]:
    """Empty if there is none within that many moves."""
    if goal is None:
        return shortest_win(position, most)
    return next(iter(openings.ways_to_goal(position, goal, most)), ())


async def begin(player: Player, start: Position, length: int, origin: Origin | None = None) -> None:
    """The player's own puzzle before is given up, or those that failed would fill their list.

    The day's puzzle takes the place of none.
    """
    origin = origin or Origin(Kind.PUZZLE, start.variant, None)
    if origin.day is None:
        async with player.database.write() as tx:
            for game in await puzzles.own_in_play(tx, player.id):
                await games.update(tx, replace(await games.fetch(tx, game), status=Status.RESIGNED))
    await saves.begin(player, origin, Game.begin(start, MODE), MODE, length)


async def reveal(player: Player) -> PuzzleAnswer:
    """The current puzzle's answer. A win after this is not a solve."""
    save = player.saved
    if not (isinstance(save, Save) and save.origin.kind == Kind.PUZZLE):
        raise RefusedError("no_puzzle_yet")
    player.charge(REPLAY_COST)
    start = await player.start_of(save)
    search = partial(shortest_answer, start, save.origin.goal, save.par or 0)
    answer = await player.resources.solver_pool.run_once(player.id, search)
    if save.result is None:
        async with player.database.write() as tx:
            await games.hold(tx, save)
            await attempts.add_help(tx, save.attempt)
        player.saved = replace(save, helped=True)
    player.end_turn()
    step = save.origin.stage
    ended_run = step - 1 if step and save.result is None else None
    return PuzzleAnswer(played_out(Puzzle(start, answer)), save.origin.goal, ended_run)


def played_out(puzzle: Puzzle) -> Game:
    game = Game.begin(puzzle.start, MODE)
    for move in puzzle.answer:
        game = game.play(move, MODE)
    return game
