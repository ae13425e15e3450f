"""The review of a whole game, and trying one of its moments again."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial

from bot.service import dealing, saves
from bot.service.coach import hints
from bot.service.coach.losses import Loss, Mistake, find_loss, mistake_of, taken_back
from bot.service.coach.move_costs import Line, Timeline
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import is_open
from bot.service.workers.limits import REPLAY_COST, REVIEW_COST
from data import games as stored_games
from data.records import Kind, Origin, Save, Status
from freecell import solver
from freecell.game import Game, play
from freecell.moves import Move
from freecell.position import Position
from freecell.rules import is_stuck
from freecell.solver import Verdict

MOST_MOMENTS = 3
# In points of the graph, so that a long wander does not squeeze out the rest.
_WIDEST_LOST_STRETCH = 30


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
    cost: int = 0
    exact: bool = True


@dataclass(frozen=True, slots=True)
class Review:
    # Of the last position.
    verdict: Verdict
    loss: Loss | None
    # The moves still needed at each point, and the points that are proved lost.
    needed: tuple[int | None, ...]
    lost: frozenset[int]
    moments: tuple[Moment, ...]
    # How many moves longer than the best line the win was, or could last have been.
    gap: int
    # The best line: so many of the moves played, and then these.
    best: tuple[int, Line] | None
    # The length of the deep search's own line from the deal.
    deep: int | None

    @property
    def shortest(self) -> int | None:
        return self.best[0] + len(self.best[1]) if self.best else None


async def open_current(player: Player) -> Save:
    """The current game, if it may be reviewed. Reviewing one that is not won is help."""
    save = hints.require_coaching(player, player.save())
    if save.status is Status.PLAYING and not is_stuck(save.position):
        # In an open daily, the refusal itself would say that the game can be won.
        if is_open(save.origin, player.now):
            raise RefusedError("review_too_soon")
        player.charge()
        if (await player.solve(save.position, save.autoplay)).verdict is not Verdict.LOST:
            raise RefusedError("review_too_soon")
    if save.status is not Status.WON:
        await hints.note_help(player, save)
    return save


async def reopen(player: Player, game: int, version: int) -> Save:
    """The game of a review's button, if it is the player's and is still as it was reviewed."""
    async with player.database.read() as tx:
        save = await stored_games.find(tx, game)
    if save is None or player.see(save).version != version:
        raise RefusedError("review_outdated")
    return hints.require_coaching(player, save)


async def review_of(player: Player, save: Save) -> Review:
    """Remembered for a while, so that turning its pages costs nothing."""
    key = (review_of, save.id, save.version)
    return await player.resources.solver_pool.once(key, partial(_review, player, save))


async def _review(player: Player, save: Save) -> Review:
    player.charge(REVIEW_COST)
    game, mode = await player.history(save), save.autoplay
    ending = await player.solve(game.position, mode, short=True)
    loss = await find_loss(player, game, mode) if ending.verdict is Verdict.LOST else None
    fatal = await mistake_of(player, game, mode, loss) if loss else None
    last = (loss.last_winnable or 0) if loss else game.moves
    deep = await _deep_line(player, game.steps[0].position, save)
    timeline = Timeline(game, mode, last)
    if deep:
        timeline.add(0, deep)
    if fatal or ending.verdict is Verdict.WINNABLE:
        timeline.add(last, fatal.better if fatal else ending.moves)
    await timeline.search(player)
    rescued = await taken_back(player, save)
    needed, lost, moments = _laid_out(game, timeline, loss, fatal, rescued)
    gap = sum(stretch.cost for stretch in timeline.stretches())
    return Review(
        ending.verdict, loss, needed, lost, moments, gap, timeline.best(), len(deep) or None
    )


async def _deep_line(player: Player, start: Position, save: Save) -> Line:
    """Only after a win is found, so that a failed search is not repeated to shorten nothing."""
    if not (await player.solve(start, save.autoplay)).moves:
        return ()
    search = partial(solver.solve, start, save.autoplay, deep=True)
    return (await player.resources.solver_pool.run_once(player.id, search)).moves


def _laid_out(
    game: Game,
    timeline: Timeline,
    loss: Loss | None,
    fatal: Mistake | None,
    rescued: list[tuple[int, Mistake]],
) -> tuple[tuple[int | None, ...], frozenset[int], tuple[Moment, ...]]:
    """The graph, with a stretch for each loss where it branched off, and the worst moments."""
    distinct = {(each.position, each.played): (fork, each) for fork, each in reversed(rescued)}
    if fatal:
        distinct.pop((fatal.position, fatal.played), None)
    losing = [(Harm.RESCUED, *pair) for pair in distinct.values()]
    losing += [(Harm.LOST, game.moves, fatal)] if fatal else []
    figures, numbers = timeline.needed(), list(timeline.numbers)
    needed = [figures.get(number) for number in numbers]
    proved = [loss is not None and loss.exact and not figures] * len(numbers)
    moments: list[Moment] = []
    for harm, fork, each in sorted(losing, key=lambda entry: entry[1]):
        point = bisect_right(numbers, fork)
        width = min(-(-each.lost_moves // timeline.stride), _WIDEST_LOST_STRETCH)
        numbers[point:point] = [fork] * width
        needed[point:point] = [None] * width
        proved[point:point] = [*[each.exact] * (width - 1), True]
        facts = (each.number, each.number, each.position, each.played, each.better)
        moments.insert(0, Moment(harm, *facts, point, exact=each.exact))
    moments.sort(key=lambda moment: moment.harm is not Harm.LOST)
    stretches = timeline.stretches()
    del moments[MOST_MOMENTS - bool(stretches) :]
    for stretch in stretches[: MOST_MOMENTS - len(moments)]:
        before, step = game.steps[stretch.before : stretch.before + 2]
        assert step.move is not None
        first, better = stretch.before + 1, timeline.lines[stretch.before]
        facts = (first, stretch.after, before.position, step.move, better)
        moments.append(Moment(Harm.SLOW, *facts, bisect_left(numbers, first), stretch.cost))
    lost = frozenset(point for point, is_lost in enumerate(proved) if is_lost)
    return tuple(needed), lost, tuple(moments)


async def best_game(player: Player, save: Save, review: Review) -> Game:
    """The best line as a game to replay, which like any replay waits until a daily closes."""
    if is_open(save.origin, player.now):
        raise RefusedError("secret")
    if review.best is None:
        raise RefusedError("no_best_line")
    player.charge(REPLAY_COST)
    played, line = review.best
    history = await player.history(replace(save, moves=played))
    steps = list(history.steps)
    for move in line:
        steps.append(play(steps[-1].position, move, save.autoplay))
    return Game(history.start, tuple(steps))


async def practise(player: Player, save: Save, moment: Moment) -> saves.Begun:
    """A game of its own from the moment, whose hints follow the better line.

    Cards from an open daily stay secret until that closes.
    """
    closes_at = save.origin.closes_at if is_open(save.origin, player.now) else None
    origin = Origin(Kind.PRACTICE, save.variant, None, closes_at=closes_at)
    par = await dealing.find_par(player, moment.position, save.autoplay)
    game = Game.begin(moment.position, save.autoplay)
    begun = await saves.begin(player, origin, game, save.autoplay, par)
    planned = replace(player.save(), line=moment.better)
    async with player.database.write() as tx:
        await stored_games.update_hint(tx, planned)
    player.saved = planned
    return begun
