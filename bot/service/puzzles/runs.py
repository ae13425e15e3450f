"""A run: puzzles that grow longer, until the first miss."""

from functools import partial

from bot.service import saves
from bot.service.boards.endings import Run
from bot.service.daily.standings import is_public
from bot.service.player import Player
from bot.service.puzzles import solving
from bot.service.visibility import VisibleGame
from data import games, puzzles, rulings
from data.records import Kind, Origin, Save, Status
from freecell.rules import is_stuck
from freecell.solver.puzzles import LENGTHS, first_puzzle
from freecell.variants import Variant

_OF_EACH_LENGTH = 2


def is_missed(game: Save | VisibleGame) -> bool:
    """Taking a move back is a miss too, and so is help."""
    if game.result:
        return bool(game.result.helped or game.result.undos)
    at_an_end = game.status is Status.RESIGNED or game.moves == game.par or is_stuck(game.position)
    return bool(at_an_end or game.helped or game.undos)


async def go_on(player: Player, variant: Variant | None) -> None:
    """With the run under way, unless another game is named; or else with a new one."""
    async with player.database.read() as tx:
        game = await puzzles.last_in_run(tx, player.id)
        last = await games.fetch(tx, game) if game else None
    step = 1
    if last and not is_missed(last) and variant in {None, last.variant}:
        if last.result is None:
            await saves.go_to(player, last.id)
            return
        step, variant = (last.origin.stage or 0) + 1, last.variant
    variant = variant or player.variant
    length = min(LENGTHS[0] + (step - 1) // _OF_EACH_LENGTH, LENGTHS[-1])
    found = await solving.unseen(player, partial(first_puzzle, variant, length))
    await solving.begin(player, found.start, length, Origin(Kind.PUZZLE, variant, None, stage=step))


async def bests(player: Player, *, in_server: bool) -> Run:
    server, holder = player.caller.server, None
    async with player.database.read(slow=True) as tx:
        own = await puzzles.best_run(tx, player.id)
        if server and in_server:
            runs = await puzzles.best_runs(tx, server)
            excluded = await rulings.excluded(tx, server, [each[0] for each in runs])
            shown = (
                (name, best)
                for member, name, stored, best in runs
                if member not in excluded and is_public(stored)
            )
            holder = next(shown, None)
    return Run(own, holder)
