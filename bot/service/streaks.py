"""Streaks of wins and of dailies, worked out from when games were dealt, begun and won."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from bot.service.days import day_after, day_of, number_of
from bot.service.player import Player
from bot.service.visibility import CONTESTS, VisibleGame, is_open
from data import dailies, games, history, last_played
from data.engines import Transaction
from data.errors import StoreError
from data.history import Outcome
from data.records import Kind, Save
from freecell.variants import VARIANTS

LOST, WON_WITH_HELP, WON = range(3)
# A missed daily can be made up on the next day, but only this often.
MAKE_UP_EVERY_DAYS = 7
# Enough to tell whether there is a streak, though not how long a long one is.
_LATEST_ATTEMPTS = 30
_NEVER = float("inf")

Times = NDArray[np.float64]
# LOST, WON_WITH_HELP or WON for each game that has been decided, in order.
Results = NDArray[np.int64]


def results_in_order(outcomes: Sequence[Iterable[float]], now: float) -> dict[int, Results]:
    """By number of cells. `outcomes` are as `Outcome` has them, and may be many thousands."""
    fields = len(Outcome._fields)
    table = np.fromiter(itertools.chain.from_iterable(outcomes), float, fields * len(outcomes))
    rows = table.reshape(-1, fields)
    cells = rows[:, Outcome._fields.index("cells")]
    return {int(each): _results(rows[cells == each], now) for each in np.unique(cells)}


def _results(rows: Times, now: float) -> Results:
    ids, _, series, closes_at, dealt_at, started_at, played_at, resigned_at, made_at, helped = (
        rows.T
    )
    started, won = started_at > 0, made_at > 0
    # A contest that is won after it has closed is a win all the same.
    lost_at = np.where(~won & (closes_at > 0) & (closes_at <= now), closes_at, _NEVER)
    # The player's own deal is lost when they turn to another. That is final once they begin or win
    # the other. A deal alone counts only if they have not played the first since.
    # A stage is lost in the same way, to another stage.
    for own in (series == history.CASUAL, series == history.STAGE):
        begun = np.flatnonzero(own & started)
        begun = begun[np.lexsort((ids[begun], started_at[begun]))]
        lost_at[begun] = np.minimum.reduce(
            [
                np.append(started_at[begun], _NEVER)[1:],
                _first_after(made_at[own & won], started_at[begun]),
                _first_after(dealt_at[own], _or_never(played_at[begun])),
            ]
        )
    lost_at = np.minimum(lost_at, _or_never(resigned_at))
    lost, won = started & (lost_at < _or_never(made_at)), started & won
    results = np.append(np.full(lost.sum(), LOST), WON - helped[won].astype(int))
    times, order = np.append(lost_at[lost], made_at[won]), np.append(ids[lost], ids[won])
    return results[np.lexsort((order, results > LOST, times))]


def _or_never(times: Times) -> Times:
    return np.where(times > 0, times, _NEVER)


def _first_after(times: Times, moments: Times) -> Times:
    ordered = np.sort(times)
    return np.append(ordered, _NEVER)[np.searchsorted(ordered, moments, "right")]


def runs(results: Results, least: int = WON_WITH_HELP) -> list[int]:
    """The lengths of the streaks of results that good. The last is the present one, or 0."""
    breaks = np.concatenate(([-1], np.flatnonzero(results < least), [len(results)]))
    lengths: list[int] = (np.diff(breaks) - 1).tolist()
    return lengths


def present_run(outcomes: Sequence[Outcome], now: float, least: int = WON_WITH_HELP) -> int:
    """For attempts under one set of rules."""
    return sum(runs(each, least)[-1] for each in results_in_order(outcomes, now).values())


async def all_results(player: Player, whose: int) -> dict[tuple[str, int], Results]:
    """By a game's key and its number of cells."""
    found: dict[tuple[str, int], Results] = {}
    for game in VARIANTS:
        async with player.database.read(slow=True) as tx:
            outcomes = await history.outcomes(tx, whose, player.now, game)
        if outcomes:
            by_cells = await player.run_slow(partial(results_in_order, outcomes, player.now))
            found |= {(game, cells): each for cells, each in by_cells.items()}
    return found


async def latest_outcomes(tx: Transaction, save: Save, now: float) -> list[Outcome]:
    return await history.latest_outcomes(tx, save.owner, now, save.variant, _LATEST_ATTEMPTS)


async def rests_on_this_contest(tx: Transaction, save: Save, now: float) -> bool:
    """Whether the player has a streak, which a move in this contest would put at stake."""
    if save.started or save.origin.kind not in CONTESTS or not is_open(save.origin, now):
        return False
    return present_run(await latest_outcomes(tx, save, now), now) > 0


async def rests_on_other_game(player: Player) -> VisibleGame | None:
    """The game to go back to, if playing on in the current one would end a streak for good."""
    save = player.save()
    if save.origin.kind != Kind.CASUAL or save.result:
        return None
    with suppress(StoreError):
        async with player.database.read() as tx:
            latest = await latest_outcomes(tx, save, player.now)
            casual = [each for each in latest if each.series == history.CASUAL]
            left = max(casual, key=attrgetter("started_at", "id"), default=None)
            if left is None or left.id == save.attempt or left.made_at:
                return None
            others = [each for each in latest if each is not left]
            if any(each.made_at > left.started_at for each in casual):
                return None
            # As if it had been gone back to, but it still ends the streak of the game before it.
            if present_run([*others, left._replace(played_at=0, resigned_at=0)], player.now):
                (game,) = await last_played.of_attempt(tx, left.id, 1)
                return player.see(await games.fetch(tx, game))
    return None


def days_in_a_row(won: set[str], last: str) -> int:
    return next(days for days in itertools.count() if day_after(last, -days) not in won)


@dataclass(frozen=True, slots=True)
class DailyStreak:
    won: set[str]
    # The days whose daily was won a day late, and that count all the same.
    made_up: set[str]

    def up_to(self, last: str) -> int:
        return days_in_a_row(self.won | self.made_up, last)

    def on(self, today: str) -> int:
        """The days in a row up to today, or up to yesterday while today is not won yet."""
        return self.up_to(today if today in self.won else day_after(today, -1))

    def longest(self, up_to: str) -> int:
        numbers = sorted(number_of(day) for day in self.won | self.made_up if day <= up_to)
        in_a_row = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        return max((len(list(days)) for _, days in in_a_row), default=0)

    def kept_by(self, day: str) -> int:
        """The length of the streak that a late win of that day would keep; 0 if it would not."""
        lately = {day_after(day, -back) for back in range(MAKE_UP_EVERY_DAYS)}
        return 0 if day in self.won or lately & self.made_up else self.up_to(day_after(day, -1))


async def of_dailies(tx: Transaction, player: int) -> DailyStreak:
    streak = DailyStreak(await dailies.days_won(tx, player), set())
    for day, won_at in sorted(await dailies.late_wins(tx, player)):
        if day_of(won_at) == day_after(day) and streak.kept_by(day):
            streak.made_up.add(day)
    return streak


async def day_made_up_by(tx: Transaction, won: Save) -> str | None:
    day = won.origin.day if won.origin.kind in {Kind.DAILY, Kind.PAST_DAILY} else None
    late = day and won.result and day_of(won.result.won_at) == day_after(day)
    return day if late and day in (await of_dailies(tx, won.owner)).made_up else None
