"""Keeping each played deal's level, since rating one takes a search."""

from contextlib import suppress
from functools import partial

from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.resources import Resources
from data import games, history
from data.errors import StoreError, UnreadableSaveError
from data.records import Save
from freecell import solver
from freecell.solver.difficulty import Rating, rate

_MOST_AT_ONCE = 60
# The solver's queue is by player. With an id that nobody has, this holds up no player's hint.
_QUEUE = -1


async def note(resources: Resources, save: Save, rating: Rating) -> None:
    async with resources.database.read() as tx:
        if await history.is_rated(tx, save.attempt):
            return
    async with resources.database.write() as tx:
        await history.set_level(tx, save.attempt, str(rating.level or ""))


def catch_up(player: Player, whose: int, unrated: int) -> None:
    """Rate some of the rest in the background, such as those that were left or are from before.

    It is not begun again for a while, unless the given count of unrated games has changed.
    """
    if solver.is_ready():
        work = partial(_rate_some, player.resources, whose)
        player.resources.solver_pool.begin_once((catch_up, whose, unrated), work)


async def _rate_some(resources: Resources, whose: int) -> None:
    with suppress(RefusedError, StoreError):
        async with resources.database.read(slow=True) as tx:
            unrated = await history.unrated(tx, whose, resources.clock(), _MOST_AT_ONCE)
        for game in unrated:
            with suppress(UnreadableSaveError):
                async with resources.database.read(slow=True) as tx:
                    save = await games.fetch(tx, game)
                    start = await games.start(tx, save)
                rating = await resources.solver_pool.run(
                    _QUEUE, partial(rate, start, save.autoplay)
                )
                await note(resources, save, rating)
