"""Analysing a game in the background, and storing the result."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.service.boards.losses import Mistake, find_loss, mistake_of, taken_back
from bot.service.coach.known_wins import KnownWins
from bot.service.coach.move_costs import Job, MoveCosts
from bot.service.player import Player
from bot.service.workers.limits import REVIEW_COST
from data import analyses, codec
from data.analyses import Analysis, LosingMove
from data.errors import StoreError
from data.records import Save
from freecell.game import Game
from freecell.solver import Verdict

MOST_MOMENTS = 5
# Those that are kept for slow moves, however many moves lost the game.
_FEWEST_SLIPS = 2


async def so_far(player: Player, save: Save, game: Game) -> Analysis:
    """At once. Unless it is finished, the work goes on, and asking again gives more."""
    if stored := await _stored(player, save):
        return stored
    work = _under_way(player, save, game)
    return work.result() if work.done() else player.resources.analyses.get(_key(save), Analysis())


async def finished(player: Player, save: Save, game: Game, on_wait: Job) -> Analysis:
    """`on_wait` is called before the seconds of working it out."""
    if stored := await _stored(player, save):
        return stored
    work = _under_way(player, save, game)
    if not work.done():
        on_wait()
    return await asyncio.shield(work)


def _key(save: Save) -> tuple[int, str, int]:
    return save.id, save.key, save.version


async def _stored(player: Player, save: Save) -> Analysis | None:
    async with player.database.read() as tx:
        return await analyses.find(tx, save)


def _under_way(player: Player, save: Save, game: Game) -> asyncio.Task[Analysis]:
    pool, key = player.resources.solver_pool, (_analyse, _key(save))
    if not pool.remembers(key):
        # Refused here if the solver is not ready, where the caller can wait for it.
        pool.require_ready()
        player.charge(REVIEW_COST)
    return pool.begin_once(key, partial(_analyse, player, save, game))


async def _analyse(player: Player, save: Save, game: Game) -> Analysis:
    try:
        found = replace(await _search(player, save, game), finished=True)
    finally:
        player.resources.analyses.pop(_key(save), None)
    # The player has their answer either way.
    with suppress(StoreError):
        async with player.database.write() as tx:
            await analyses.store(tx, save, found)
    return found


async def _search(player: Player, save: Save, game: Game) -> Analysis:
    mode = save.autoplay
    ending = await player.solve(game.position, mode)
    loss = await find_loss(player, game, mode) if ending.verdict is Verdict.LOST else None
    last = loss.last_winnable if loss else game.moves
    found = Analysis(ending.verdict, last, loss.exact if loss else True)
    fatal = await mistake_of(player, game, mode, loss) if loss else None
    known = await player.run_slow(partial(KnownWins, game, mode, last or 0))
    costs = await player.run_slow(partial(MoveCosts, known))

    def with_figures(analysis: Analysis) -> Analysis:
        needed = (*known.needed(), *[None] * (game.moves - (last or 0)))
        return replace(analysis, needed=needed, lines=costs.lines())

    async def run(jobs: Iterable[Job]) -> None:
        for job in jobs:
            await player.resources.solver_pool.run(player.id, job)

    if last is None:
        return await player.run_slow(partial(with_figures, found))
    if fatal or ending.moves:
        position, line = (fatal.position, fatal.better) if fatal else (game.position, ending.moves)
        await player.run_slow(partial(known.add_line, position, line))
    for look in (costs.first_look, costs.closer_look):
        await run(look())
        player.resources.analyses[_key(save)] = await player.run_slow(partial(with_figures, found))
    mistakes = _distinct(fatal, await taken_back(player, save))[: MOST_MOMENTS - _FEWEST_SLIPS]
    for mistake, _ in mistakes:
        await player.run_slow(partial(known.add_line, mistake.position, mistake.better))
    await run(costs.blame(MOST_MOMENTS - len(mistakes)))
    found = replace(
        found,
        slips=costs.slips(),
        shortcuts=costs.shortcuts(),
        losing=tuple(_losing(known, *each) for each in mistakes),
        deep=costs.deep_figure,
    )
    return await player.run_slow(partial(with_figures, found))


def _distinct(
    fatal: Mistake | None, rescued: list[tuple[int, Mistake]]
) -> list[tuple[Mistake, int | None]]:
    """The one that lost the game as it stands, and then the latest first, each with its fork."""
    found: dict[object, tuple[Mistake, int | None]] = {}
    for fork, each in [*([(None, fatal)] if fatal else []), *rescued]:
        found.setdefault((each.position, each.played), (each, fork))
    return list(found.values())


def _losing(known: KnownWins, mistake: Mistake, fork: int | None) -> LosingMove:
    position, better = mistake.position, known.line_from(mistake.position) or mistake.better
    moves = codec.encode_position(position), (mistake.played,), better
    return LosingMove(mistake.number, *moves, mistake.lost_moves, mistake.exact, fork)
