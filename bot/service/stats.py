"""A player's record in each variant, and with each number of cells."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from bot.service import streaks
from bot.service.daily.standings import is_champion, preferences_in, week_period
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import is_open
from bot.settings import LEADERBOARD, PRIVATE
from data import attempts, challenges, members, periods, puzzles, races
from data.attempts import Outcome
from data.challenges import ChallengeOutcome
from data.puzzles import Record as PuzzleRecord
from data.records import Kind
from freecell.variants import VARIANTS, Variant

_TREND_LENGTH = 30


class DayPlayed(IntEnum):
    """A day's dailies show as the best of them."""

    PLAYED = auto()
    HELPED = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Rivalry:
    races: int
    races_won: int
    challenges_won: int
    challenges_lost: int
    challenges_drawn: int


class Win(NamedTuple):
    """`deal` is None while it is a secret."""

    deal: int | None
    moves: int
    seconds: float
    # None after help, or with no par.
    over_par: int | None


@dataclass(slots=True)
class Record:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: Win | None = None
    fastest: Win | None = None
    # Of the latest wins, oldest first.
    over_par: list[int] = field(default_factory=list)
    # Of all wins together.
    moves: int = 0
    seconds: float = 0

    def add_win(self, win: Win) -> None:
        self.won += 1
        self.streak += 1
        self.moves += win.moves
        self.seconds += win.seconds
        self.best_streak = max(self.best_streak, self.streak)
        if self.fewest_moves is None or win.moves < self.fewest_moves.moves:
            self.fewest_moves = win
        if self.fastest is None or win.seconds < self.fastest.seconds:
            self.fastest = win
        if win.over_par is not None:
            self.over_par.append(win.over_par)
            del self.over_par[:-_TREND_LENGTH]


@dataclass(frozen=True, slots=True)
class Stats:
    player: int
    name: str
    # The game that is shown first.
    variant: Variant
    # Only the variants that have been played. An attempt counts once, from its first move.
    records: dict[Variant, Record]
    today: str
    days: dict[str, DayPlayed]
    daily_streak: int
    weeks_won: int
    rivalry: Rivalry
    puzzles: PuzzleRecord


async def stats_of(player: Player, whose: int) -> Stats:
    own, today = whose == player.id, player.today
    name = player.caller.name if own else await _name_if_shown(player, whose)
    async with player.database.read(slow=True) as tx:
        stored = await attempts.outcomes(tx, whose)
        places = await periods.weekly_places(tx, whose)
        raced, races_won = await races.record_of(tx, whose)
        challenged = await challenges.outcomes(tx, whose)
        streak = (await streaks.of_dailies(tx, whose)).on(today)
        solved = await puzzles.record_of(tx, whose)
    outcomes = await player.run_slow(lambda: list(stored))
    records = await player.run_slow(partial(_records, outcomes, player.now))
    days = await player.run_slow(partial(days_of, outcomes))
    most_played = max(records, key=lambda each: records[each].played, default=player.rules)
    weeks_won = await player.run_slow(partial(_weeks_as_champion, outcomes, places))
    rivalry = Rivalry(raced, races_won, *(challenged[each] for each in ChallengeOutcome))
    variant = player.rules if own else most_played
    return Stats(whose, name, variant, records, today, days, streak, weeks_won, rivalry, solved)


async def _name_if_shown(player: Player, other: int) -> str:
    """One refusal for all reasons, so that it does not tell who has opted out."""
    async with player.database.read() as tx:
        member = await members.find(tx, player.server().id, other)
    if member:
        chosen = preferences_in(member.preferences)
        if chosen[LEADERBOARD] and not chosen[PRIVATE]:
            return member.name
    raise RefusedError("no_stats")


def _won_in_time(outcome: Outcome) -> bool:
    return outcome.won_at is not None and is_open(outcome, outcome.won_at)


def _weeks_as_champion(outcomes: list[Outcome], places: list[tuple[int, str, int]]) -> int:
    wins = Counter(
        (week_period(each.day).first_day, each.variant)
        for each in outcomes
        if each.kind == Kind.DAILY and each.day and _won_in_time(each)
    )
    return len({week for week, game, place in places if is_champion(place, wins[week, game])})


def days_of(outcomes: list[Outcome]) -> dict[str, DayPlayed]:
    days: dict[str, DayPlayed] = {}
    for each in outcomes:
        if each.kind == Kind.DAILY and each.day:
            played = DayPlayed.PLAYED
            if _won_in_time(each):
                played = DayPlayed.HELPED if each.helped else DayPlayed.WON
            days[each.day] = max(played, days.get(each.day, played))
    return days


def _records(outcomes: list[Outcome], now: float) -> dict[Variant, Record]:
    by_rules: defaultdict[tuple[str, int], list[Outcome]] = defaultdict(list)
    for each in outcomes:
        by_rules[each.variant, each.cells].append(each)
    records = {rules: _record(alike, now) for rules, alike in by_rules.items()}
    return {
        variant.with_cells(cells): records[key, cells]
        for key, variant in VARIANTS.items()
        for cells in range(variant.cells, -1, -1)
        if (key, cells) in records and records[key, cells].played
    }


def _record(outcomes: list[Outcome], now: float) -> Record:
    record = Record(played=sum(streaks.counts(each, now) for each in outcomes))
    for won in streaks.wins_and_losses(outcomes, now):
        if won is None:
            record.streak = 0
            continue
        deal = None if is_open(won, now) else won.deal
        over_par = None if won.helped or not won.par else (won.moves or 0) - won.par
        record.add_win(Win(deal, won.fewest_moves or 0, won.fewest_seconds or 0, over_par))
    return record
