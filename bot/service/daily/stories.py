"""What the morning post tells of yesterday: one true thing about the deal, and one honour."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from operator import attrgetter

from bot.service import streaks
from bot.service.daily import dailies
from bot.service.daily.standings import Leaderboard, Standing
from bot.service.days import number_of
from bot.service.errors import RefusedError
from bot.service.resources import Resources
from bot.service.workers.solver_pool import THE_BOT
from data import dailies as stored
from data import games
from data.engines import Transaction
from data.errors import UnreadableSaveError
from data.records import Save
from freecell import solver
from freecell.deals import deal
from freecell.game import Game
from freecell.moves import Area, Move
from freecell.position import Position
from freecell.solver import Verdict
from freecell.solver.difficulty import Rating, rate
from freecell.variants import AutoPlay, Variant

# Of the games that were not won, and of the moves in each.
_MOST_EXAMINED, _MOST_MOVES = 30, 200
_FEWEST_WINS_BEFORE_A_BEST = 3
_SHORTEST_STREAK = 3


@dataclass(frozen=True, slots=True)
class Trap:
    """The move with which the most players, and at least two, made the deal impossible to win."""

    position: Position
    move: Move
    players: int


@dataclass(frozen=True, slots=True)
class Opening:
    """The first move of the best game."""

    position: Position
    move: Move


class Feat(StrEnum):
    FASTEST = auto()
    NO_UNDO = auto()
    OWN_BEST = auto()
    STREAK = auto()


@dataclass(frozen=True, slots=True)
class Honour:
    feat: Feat
    standing: Standing
    days: int = 0


@dataclass(frozen=True, slots=True)
class Story:
    fact: Trap | Opening | Rating | None = None
    honour: Honour | None = None


async def story_of(
    resources: Resources, server: int, day: str, board: Leaderboard, *, may_show_best: bool
) -> Story:
    """`board` is that closed day's. The story depends on nothing else, and so is remembered."""
    if not board.played:
        return Story()
    listed = tuple((each.player, each.name, each.rank) for each in board.standings)
    key = story_of, server, day, board.variant, board.played, listed, may_show_best

    async def work() -> Story:
        async with resources.database.read(slow=True) as tx:
            honour = await _honour(tx, day, board)
        return Story(
            await _fact(resources, server, day, board, may_show_best=may_show_best), honour
        )

    with suppress(RefusedError, UnreadableSaveError):
        return await resources.solver_pool.begin_once(key, work)
    return Story()


async def _fact(
    resources: Resources, server: int, day: str, board: Leaderboard, *, may_show_best: bool
) -> Trap | Opening | Rating | None:
    variant, pool = board.variant, resources.solver_pool
    mode = variant.default_autoplay
    async with resources.database.read(slow=True) as tx:
        daily = await stored.find(tx, day, variant)
        unwon = await stored.unwon_games(tx, server, day, variant, _MOST_EXAMINED)
        played = [await _history(tx, await games.fetch(tx, each)) for each in unwon]
        first = next((each for each in board.standings if each.rank == 1), None)
        best = (
            first and may_show_best and await dailies.winning_game(tx, first.player, day, variant)
        )
        won = await _history(tx, best) if best else None
    await pool.until_ready()
    if len(played) > 1 and (trap := await pool.run(THE_BOT, partial(_trap, played, mode))):
        return trap
    # On other days the deal is rated, so that the post does not say the same each morning.
    if won and number_of(day) % 2 and (move := won.steps[1].move):
        return Opening(won.steps[0].position, move)
    start = deal(daily.deal, variant) if daily else None
    return await pool.run_once(THE_BOT, partial(rate, start, mode)) if start else None


async def _history(tx: Transaction, save: Save) -> Game:
    save = replace(save, moves=min(save.moves, _MOST_MOVES))
    return games.decode_history(
        save, await games.start(tx, save), await games.stored_steps(tx, save)
    )


def _trap(played: Sequence[Game], mode: AutoPlay) -> Trap | None:
    """Moves are alike if they put the same card on the same card, or in a cell."""
    fatal = [each for game in played if (each := _fatal_move(game, mode))]

    def kind(position: Position, move: Move) -> object:
        under = position.cards_at(move.target)[-1:] if move.target.area is Area.COLUMN else None
        return position.cards_at(move.source)[-move.count], move.target.area, under

    counts = Counter(kind(*each) for each in fatal)
    worst = max(fatal, key=lambda each: counts[kind(*each)], default=None)
    return Trap(*worst, counts[kind(*worst)]) if worst and counts[kind(*worst)] > 1 else None


def _fatal_move(game: Game, mode: AutoPlay) -> tuple[Position, Move] | None:
    """Only where a win is proved just before it, and a loss just after."""

    def verdict(number: int) -> Verdict:
        return solver.solve(game.steps[number].position, mode, quick=True).verdict

    winnable, lost = 0, game.moves
    if verdict(lost) is not Verdict.LOST:
        return None
    while lost - winnable > 1:
        middle = (winnable + lost) // 2
        if (found := verdict(middle)) is Verdict.UNKNOWN:
            return None
        winnable, lost = (winnable, middle) if found is Verdict.LOST else (middle, lost)
    move = game.steps[lost].move
    return (game.steps[winnable].position, move) if move else None


async def _honour(tx: Transaction, day: str, board: Leaderboard) -> Honour | None:
    """The feats take turns by day, but one that the winner did not earn comes first."""
    wins = [each for each in board.standings if not each.helped]
    feats, turn, found = [*Feat], number_of(day) % len(Feat), []
    for feat in feats[turn:] + feats[:turn]:
        if honour := await _earned(tx, feat, wins, day, board.variant):
            if honour.standing.rank != 1:
                return honour
            found.append(honour)
    return next(iter(found), None)


async def _earned(
    tx: Transaction, feat: Feat, wins: Sequence[Standing], day: str, variant: Variant
) -> Honour | None:
    others_first = sorted(wins, key=lambda each: each.rank == 1)
    match feat:
        case Feat.FASTEST:
            by_time = sorted(wins, key=attrgetter("seconds"))
            if len(wins) > 1 and by_time[0].seconds < by_time[1].seconds:
                return Honour(feat, by_time[0])
        case Feat.NO_UNDO:
            return next((Honour(feat, each) for each in others_first if not each.undos), None)
        case Feat.OWN_BEST:
            for each in others_first:
                count, best = await stored.record_before(tx, each.player, variant, day)
                if count >= _FEWEST_WINS_BEFORE_A_BEST and each.moves - (each.par or 0) < best:
                    return Honour(feat, each)
        case Feat.STREAK if wins:
            days = [(await streaks.of_dailies(tx, each.player)).up_to(day) for each in others_first]
            if max(days) >= _SHORTEST_STREAK:
                return Honour(feat, others_first[days.index(max(days))], max(days))
    return None
