"""The review of a whole game, and trying one of its moments again."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from bot.service import saves
from bot.service.boards.actions import Verb
from bot.service.boards.losses import Loss, Mistake, find_loss, mistake_of, taken_back
from bot.service.boards.own import own_game
from bot.service.coach.move_costs import Line, MoveCosts
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import VisibleGame, is_open
from bot.service.workers.limits import REPLAY_COST, REVIEW_COST
from data import attempts, codec
from data import games as stored_games
from data.records import Kind, Origin, Save, Status
from freecell.game import Game, play
from freecell.moves import Move
from freecell.position import Position
from freecell.rules import is_stuck
from freecell.solver import Verdict

MOST_MOMENTS = 3
# In points of the graph, so that a long wander does not squeeze out the rest.
_WIDEST_LOST_STRETCH = 30
_MOST_POINTS = 150


class Harm(StrEnum):
    LOST = auto()
    # It lost the game, and was taken back.
    RESCUED = auto()
    SLOW = auto()


@dataclass(frozen=True, slots=True)
class Moment:
    """Moves `first` to `last`, with the position before them and a better line from there."""

    harm: Harm
    first: int
    last: int
    position: Position
    played: Move
    better: Line
    # Its place in the review's graph.
    point: int
    # None for a move that lost the game.
    cost: int | None = None
    exact: bool = True


class Point(NamedTuple):
    """Of the graph. Moves that were taken back have the number of the move that they followed."""

    number: int
    needed: int | None
    proved_lost: bool = False


@dataclass(frozen=True, slots=True)
class Review:
    # Of the last position.
    verdict: Verdict
    loss: Loss | None
    # The moves still needed at the deal and after each move; None where no win is known.
    needed: tuple[int | None, ...]
    graph: tuple[Point, ...]
    moments: tuple[Moment, ...]
    # The moves that the player chose, up to the last position that could be won.
    chosen: int
    # How many moves longer than the best line the win was, or could last have been.
    gap: int
    # The best line: so many of the moves played, which only spell out auto-play, and then these.
    best: tuple[int, Line]
    # The length of the deep search's own line from the deal.
    deep: int | None


class Reviewed(NamedTuple):
    game: VisibleGame
    review: Review


async def open_current(player: Player) -> Save:
    """The current game, if it may be reviewed. Reviewing one that is not won is help."""
    board, save = own_game(player), player.save()
    board.require(Verb.REVIEW)
    if save.status is Status.PLAYING and not is_stuck(save.position):
        # In an open daily, the refusal itself would say that the game can be won.
        if board.is_open and not save.helped:
            raise RefusedError("review_too_soon")
        player.charge()
        if (await player.solve(save.position, save.autoplay)).verdict is not Verdict.LOST:
            raise RefusedError("review_too_soon")
    if save.status is not Status.WON:
        await board.note_help()
    return save


def stamp_of(game: Save | VisibleGame) -> int:
    """For a review's buttons. It changes when a card moves."""
    return zlib.crc32(f"{game.moves} {codec.encode_position(game.position)}".encode())


async def reopen(player: Player, game: int, stamp: int) -> Save:
    """The game of a review's button, if its cards lie as they did."""
    async with player.database.read() as tx:
        save = await stored_games.find(tx, game)
    if save is None or stamp != stamp_of(player.see(save)):
        raise RefusedError("review_outdated")
    own_game(player, save).require(Verb.REVIEW)
    return save


async def review_of(player: Player, save: Save, on_start: Callable[[], None]) -> Review:
    """Remembered for a while. `on_start` is called before the seconds of working it out."""
    key = (review_of, save.id, save.version)
    return await player.resources.solver_pool.once(key, partial(_review, player, save, on_start))


async def _review(player: Player, save: Save, on_start: Callable[[], None]) -> Review:
    player.charge(REVIEW_COST)
    on_start()
    game, mode = await player.history(save), save.autoplay
    ending = await player.solve(game.position, mode, short=True)
    loss = await find_loss(player, game, mode) if ending.verdict is Verdict.LOST else None
    fatal = await mistake_of(player, game, mode, loss) if loss else None
    last = (loss.last_winnable or 0) if loss else game.moves
    costs = await player.run_slow(partial(MoveCosts, game, mode, last))
    if ending.verdict is Verdict.WINNABLE:
        await player.run_slow(partial(costs.add_line, game.position, ending.moves))
    losing = _losing_moves(game, fatal, await taken_back(player, save))
    for _, _, mistake in losing:
        await player.run_slow(partial(costs.add_line, mistake.position, mistake.better))
    if not loss or loss.last_winnable is not None:
        # One place is always kept for a slow move.
        room = max(MOST_MOMENTS - len(losing), 1)
        await costs.search(partial(player.resources.solver_pool.run, player.id), room)
    needed = (*costs.needed(), *[None] * (game.moves - last))
    graph, moments = _laid_out(game, costs, losing)
    first, latest = needed[0], needed[last]
    gap = 0 if first is None or latest is None else max(costs.moves + latest - first, 0)
    facts = (needed, graph, moments, costs.moves, gap, costs.best_line(), costs.deep_figure)
    return Review(ending.verdict, loss, *facts)


def _losing_moves(
    game: Game, fatal: Mistake | None, rescued: list[tuple[int, Mistake]]
) -> list[tuple[Harm, int, Mistake]]:
    """Each one once, with the move of the game after which its lost stretch is drawn."""
    distinct = {(each.position, each.played): (fork, each) for fork, each in reversed(rescued)}
    if fatal:
        distinct.pop((fatal.position, fatal.played), None)
    losing = [(Harm.RESCUED, *pair) for pair in distinct.values()]
    return [*losing, (Harm.LOST, game.moves, fatal)] if fatal else losing


def _laid_out(
    game: Game, costs: MoveCosts, losing: list[tuple[Harm, int, Mistake]]
) -> tuple[tuple[Point, ...], tuple[Moment, ...]]:
    """The graph, with a stretch for each loss where it branched off, and the worst moments."""
    needed, moments = costs.needed(), list[Moment]()
    last = len(needed) - 1
    stride = max(-(-last // _MOST_POINTS), 1)
    graph = [Point(number, needed[number]) for number in (*range(0, last, stride), last)]
    for harm, fork, each in sorted(losing, key=lambda entry: entry[1]):
        point = bisect_right(graph, fork, key=attrgetter("number"))
        width = min(-(-each.lost_moves // stride), _WIDEST_LOST_STRETCH)
        numbers = [fork] * width
        if harm is Harm.LOST:
            numbers = [last + each.lost_moves * n // width for n in range(1, width + 1)]
        graph[point:point] = [
            Point(number, None, each.exact or n == width) for n, number in enumerate(numbers, 1)
        ]
        better = costs.line_from(each.position) or each.better
        facts = (each.number, each.number, each.position, each.played, better)
        moments.insert(0, Moment(harm, *facts, point, exact=each.exact))
    moments.sort(key=lambda moment: moment.harm is not Harm.LOST)
    slips = [each for each in costs.slips() if costs.line_after(each.first - 1)]
    del moments[MOST_MOMENTS - bool(slips) :]
    for slip in slips[: MOST_MOMENTS - len(moments)]:
        before, step = game.steps[slip.first - 1 : slip.first + 1]
        assert step.move is not None
        facts = (
            slip.first,
            slip.last,
            before.position,
            step.move,
            costs.line_after(slip.first - 1),
        )
        point = bisect_left(graph, slip.first, key=attrgetter("number"))
        moments.append(Moment(Harm.SLOW, *facts, point, slip.cost))
    return tuple(graph), tuple(moments)


async def best_game(player: Player, save: Save, review: Review) -> Game:
    """The best line as a game to replay, which like any replay waits until a daily closes."""
    if is_open(save.origin, player.now):
        raise RefusedError("secret")
    played, line = review.best
    if not line:
        raise RefusedError("no_best_line")
    player.charge(REPLAY_COST)
    await _note_line_shown(player, save)
    history = await player.history(replace(save, moves=played))
    steps = list(history.steps)
    for move in line:
        steps.append(play(steps[-1].position, move, save.autoplay))
    return Game(history.start, tuple(steps))


async def practise(player: Player, save: Save, moment: Moment) -> None:
    """A game of its own from the moment, whose hints follow the better line.

    Cards from an open daily stay secret until that closes.
    """
    closes_at = save.origin.closes_at if is_open(save.origin, player.now) else None
    origin = Origin(Kind.PRACTICE, save.variant, None, closes_at=closes_at)
    par = len(moment.better)
    game = Game.begin(moment.position, save.autoplay)
    await _note_line_shown(player, save)
    await saves.begin(player, origin, game, save.autoplay, par, reviewed=save.id)
    planned = replace(player.save(), line=moment.better)
    async with player.database.write() as tx:
        await stored_games.update_hint(tx, planned)
    player.saved = planned


async def _note_line_shown(player: Player, save: Save) -> None:
    """A later win of this deal could be a copy of the line, and so counts as helped."""
    async with player.database.write() as tx:
        await attempts.set_line_shown(tx, save.attempt)
