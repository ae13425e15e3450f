"""Dealing a player puzzles that suit them, and helping with one."""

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
from freecell.position import Position
from freecell.solver.puzzles import LENGTHS, MODE, Puzzle, first_puzzle, shortest_win
from freecell.variants import Variant

# Some twenty deals make a puzzle, so these are never all needed unless none can.
MOST_DEALS = 2000
_TRIES_THAT_PASS = 2


class PuzzleAnswer(NamedTuple):
    line: Game


async def deal_puzzle(player: Player, variant: Variant, length: int | None) -> None:
    """One that the player has not seen. Without a length, their last puzzle decides it."""
    if length is not None and length not in LENGTHS:
        raise RefusedError("puzzle_length", least=LENGTHS[0], most=LENGTHS[-1])
    player.charge()
    async with player.database.read() as tx:
        length = length or length_after(await puzzles.latest(tx, player.id))
    pool, numbers = player.resources.solver_pool, dealing.random_numbers(dealing.SECRET_DEALS)
    deals = islice(numbers, MOST_DEALS)
    # In the player's turn, so that a later move cannot land on the game being left.
    await pool.until_ready()
    while found := await pool.run(player.id, partial(first_puzzle, variant, length, deals)):
        async with player.database.read() as tx:
            seen = await puzzles.game_from(tx, player.id, found.start)
        if not seen:
            await begin(player, found.start, length)
            return
    raise RefusedError("no_deal_found")


def length_after(last: Tried | None) -> int:
    """One longer after a quick success, one shorter after a failure, and otherwise the same."""
    if last is None:
        return LENGTHS[0]
    if last.solved:
        return min(last.length + (last.tries <= _TRIES_THAT_PASS), LENGTHS[-1])
    return max(last.length - (last.started or last.helped), LENGTHS[0])


async def take_up(player: Player, start: Position, length: int) -> None:
    """A puzzle that was shared. Whoever has had it goes on with their own tries and help."""
    async with player.database.read() as tx:
        game = await puzzles.game_from(tx, player.id, start)
    await (saves.go_to(player, game) if game else begin(player, start, length))


async def begin(player: Player, start: Position, length: int, origin: Origin | None = None) -> None:
    """The player's own puzzle before is given up, or those that failed would fill their list.

    The day's puzzle, which has an `origin`, takes the place of none.
    """
    if origin is None:
        origin = Origin(Kind.PUZZLE, start.variant, None)
        async with player.database.write() as tx:
            for game in await puzzles.own_in_play(tx, player.id):
                await games.update(tx, replace(await games.fetch(tx, game), status=Status.RESIGNED))
    await saves.begin(player, origin, Game.begin(start, MODE), MODE, length)


async def reveal(player: Player) -> Game:
    """The current puzzle's answer. A win after this is not a solve."""
    save = player.saved
    if not (isinstance(save, Save) and save.origin.kind == Kind.PUZZLE):
        raise RefusedError("no_puzzle_yet")
    player.charge(REPLAY_COST)
    start = await player.start_of(save)
    search = partial(shortest_win, start, save.par or 0)
    answer = await player.resources.solver_pool.run_once(player.id, search)
    if save.result is None:
        async with player.database.write() as tx:
            await games.hold(tx, save)
            await attempts.add_help(tx, save.attempt)
        player.saved = replace(save, helped=True)
    player.end_turn()
    return played_out(Puzzle(start, answer))


def played_out(puzzle: Puzzle) -> Game:
    game = Game.begin(puzzle.start, MODE)
    for move in puzzle.answer:
        game = game.play(move, MODE)
    return game
