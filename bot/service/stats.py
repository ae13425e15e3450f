"""A player's record in each variant, and with each number of cells."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from operator import attrgetter
from typing import NamedTuple

from bot.service import streaks
from bot.service.daily.standings import is_champion, is_public, week_period
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.progress import badges, levels, skill
from bot.service.progress.badges import Held
from bot.service.progress.journey import Journey, journeys_of
from data import challenges, dailies, events, history, members, periods, puzzles, races, rivals
from data.challenges import ChallengeOutcome
from data.dailies import Played
from data.engines import Transaction
from data.history import Totals, Win
from data.puzzles import Record as PuzzleRecord
from data.rivals import Score
from freecell.solver.difficulty import Level
from freecell.variants import VARIANTS, Variant

_TREND_LENGTH = 40
_RIVALS_SHOWN = 2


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
    events_won: int
    # The names of those most often played in this server, and the score against each.
    rivals: list[tuple[str, Score]]


class Share(NamedTuple):
    won: int
    played: int


@dataclass(frozen=True, slots=True)
class Record:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: Win | None = None
    fastest: Win | None = None
    # Of the wins.
    mean_moves: float | None = None
    mean_seconds: float | None = None
    # Only the levels that have been played, and only the games that have been rated.
    levels: tuple[tuple[Level, Share], ...] = ()


@dataclass(frozen=True, slots=True)
class Stats:
    player: int
    name: str
    # The game that is shown first.
    variant: Variant
    # Only the variants that have been played. An attempt counts once, from its first move.
    records: dict[Variant, Record]
    # By a game's key, whatever its cells: the figure after each of the latest deals.
    skill: dict[str, list[int]]
    badges: list[Held]
    journeys: dict[str, Journey]
    today: str
    days: dict[str, DayPlayed]
    daily_streak: int
    weeks_won: int
    rivalry: Rivalry
    puzzles: PuzzleRecord
    best_run: int

    def skill_in(self, variant: Variant) -> int | None:
        return next(reversed(self.skill.get(variant.key, ())), None)


class BadgeList(NamedTuple):
    stats: Stats


async def stats_of(player: Player, whose: int) -> Stats:
    own, today, now = whose == player.id, player.today, player.now
    name = player.caller.name if own else await _name_if_shown(player, whose)
    # Each of these reads all of the player's games, so they go side by side.
    results, (totals, counts) = await asyncio.gather(
        streaks.all_results(player, whose), _totals_and_feats(player, whose)
    )
    async with player.database.read(slow=True) as tx:
        best = (attempt for each in totals for attempt in (each.shortest, each.fastest) if attempt)
        wins, games = await history.wins(tx, now, best), {each.variant for each in totals}
        trends = {game: await skill.trend(tx, whose, now, game, _TREND_LENGTH) for game in games}
        played = await dailies.played_by(tx, whose)
        weeks_won = _weeks_as_champion(played, await periods.weekly_places(tx, whose))
        raced, races_won = await races.record_of(tx, whose)
        challenged = await challenges.outcomes(tx, whose)
        events_won, rivals_here = (
            await events.count_won(tx, whose),
            await _rivals(tx, player, whose),
        )
        streak = await streaks.of_dailies(tx, whose)
        solved, best_run = await puzzles.record_of(tx, whose), await puzzles.best_run(tx, whose)
    records, journeys = _records(totals, wins, results), await journeys_of(player, whose)
    counts |= {
        "games": len({each.variant for each in totals if each.won}),
        "in_a_row": max(
            (max(streaks.runs(each, streaks.WON)) for each in results.values()), default=0
        ),
        "weeks_won": weeks_won,
        "best_run": best_run,
        **badges.of_dailies(streak, today),
        **badges.of_journeys(journeys.values()),
    }
    if any(each.level is None for each in totals):
        levels.catch_up(player, whose, sum(each.played for each in totals if each.level is None))
    most_played = max(records, key=lambda each: records[each].played, default=player.own_rules)
    won, lost, drawn = (challenged[each] for each in ChallengeOutcome)
    return Stats(
        whose,
        name,
        player.own_rules if own else most_played,
        records,
        trends,
        badges.held(counts),
        journeys,
        today,
        days_of(played),
        streak.on(today),
        weeks_won,
        Rivalry(raced, races_won, won, lost, drawn, events_won, rivals_here),
        solved,
        best_run,
    )


async def _totals_and_feats(player: Player, whose: int) -> tuple[list[Totals], dict[str, int]]:
    async with player.database.read(slow=True) as tx:
        totals = await history.totals(tx, whose, player.now)
        return totals, await history.feat_counts(tx, whose, player.now)


async def _name_if_shown(player: Player, other: int) -> str:
    """One refusal for all reasons, so that it does not tell who has opted out."""
    async with player.database.read() as tx:
        member = await members.find(tx, player.server().id, other)
    if member and is_public(member.preferences):
        return member.name
    raise RefusedError("no_stats")


async def _rivals(tx: Transaction, asker: Player, whose: int) -> list[tuple[str, Score]]:
    """Outside a server, those of the one in which the player was last."""
    server = asker.caller.server or next(iter(await members.servers_of(tx, whose)), 0)
    found: list[tuple[str, Score]] = []
    for rival, score in (await rivals.scores(tx, whose)).items():
        member = await members.find(tx, server, rival)
        if member and is_public(member.preferences):
            found.append((member.name, score))
        if len(found) == _RIVALS_SHOWN:
            break
    return found


def _weeks_as_champion(played: list[Played], places: list[tuple[int, str, int]]) -> int:
    won = (each for each in played if each.helped is not None and places)
    wins = Counter((week_period(each.day).first_day, each.variant) for each in won)
    return len({week for week, game, place in places if is_champion(place, wins[week, game])})


def days_of(dailies_played: list[Played]) -> dict[str, DayPlayed]:
    days: dict[str, DayPlayed] = {}
    for day, _, helped in dailies_played:
        played = {None: DayPlayed.PLAYED, 1: DayPlayed.HELPED, 0: DayPlayed.WON}[helped]
        days[day] = max(played, days.get(day, played))
    return days


def _records(
    totals: list[Totals], wins: dict[int, Win], results: dict[tuple[str, int], streaks.Results]
) -> dict[Variant, Record]:
    records = {}
    for key, variant in VARIANTS.items():
        for cells in range(variant.cells, -1, -1):
            if alike := [each for each in totals if (each.variant, each.cells) == (key, cells)]:
                runs = streaks.runs(results[key, cells]) if (key, cells) in results else [0]
                records[variant.with_cells(cells)] = _record(alike, wins, runs)
    return records


def _record(by_level: Sequence[Totals], wins: dict[int, Win], runs: list[int]) -> Record:
    won = sum(each.won for each in by_level)
    shortest = (wins[each.shortest] for each in by_level if each.shortest in wins)
    fastest = (wins[each.fastest] for each in by_level if each.fastest in wins)
    shares = {each.level: Share(each.won, each.played) for each in by_level}
    return Record(
        sum(each.played for each in by_level),
        won,
        runs[-1],
        max(runs),
        min(shortest, key=attrgetter("moves"), default=None),
        min(fastest, key=attrgetter("seconds"), default=None),
        sum(each.moves for each in by_level) / won if won else None,
        sum(each.seconds for each in by_level) / won if won else None,
        tuple((level, shares[level]) for level in Level if level in shares),
    )
