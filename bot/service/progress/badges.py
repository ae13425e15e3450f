"""The badges. Each is earned when one of a player's counts reaches its goal."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.service.progress.journey import MOST_STARS, Journey
from bot.service.streaks import DailyStreak
from freecell.variants import VARIANTS


@dataclass(frozen=True, slots=True)
class Badge:
    """`count` is one of `history.FEATS`, or else is worked out here or in `stats`."""

    key: str
    count: str
    goal: int = 1


BADGES = (
    Badge("first_win", "wins"),
    Badge("hundred_wins", "wins", 100),
    Badge("thousand_wins", "wins", 1000),
    Badge("every_game", "games", len(VARIANTS)),
    Badge("no_undo", "no_undo"),
    Badge("first_par", "pars"),
    Badge("ten_pars", "pars", 10),
    Badge("under_par", "under_par"),
    Badge("flawless", "flawless"),
    Badge("quick", "quick"),
    Badge("hard_deal", "hard"),
    Badge("one_cell", "one_cell"),
    Badge("no_cell", "no_cell"),
    Badge("ten_in_a_row", "in_a_row", 10),
    Badge("daily_week", "daily_streak", 7),
    Badge("daily_hundred", "daily_streak", 100),
    Badge("daily_month", "months"),
    Badge("champion", "weeks_won"),
    Badge("race_won", "races"),
    Badge("challenge_won", "challenges"),
    Badge("perfect_chapter", "best_chapter", 10 * MOST_STARS),
    Badge("journey_done", "journeys"),
    Badge("fifty_puzzles", "puzzles", 50),
    Badge("long_puzzle", "long_puzzle"),
    Badge("ten_openings", "openings", 10),
    Badge("long_run", "best_run", 10),
)
Counts = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Held:
    """A badge, and how far a player is towards it."""

    badge: Badge
    count: int

    @property
    def earned(self) -> bool:
        return self.count >= self.badge.goal


def held(counts: Counts) -> list[Held]:
    return [Held(each, min(counts[each.count], each.goal)) for each in BADGES]


def newly_earned(before: Counts, after: Counts) -> list[Badge]:
    """Counts that neither has are unchanged."""
    return [
        each for each in BADGES if before.get(each.count, 0) < each.goal <= after.get(each.count, 0)
    ]


def of_dailies(streak: DailyStreak, up_to: str) -> Counts:
    months = Counter(day[:7] for day in streak.won | streak.made_up if day <= up_to)
    whole = sum(
        days == monthrange(int(month[:4]), int(month[5:]))[1] for month, days in months.items()
    )
    return {"daily_streak": streak.longest(up_to), "months": whole}


def of_journeys(journeys: Iterable[Journey]) -> Counts:
    """A journey that is won with help is done all the same."""
    best, done = 0, 0
    for each in journeys:
        for stages in each.chapters.values():
            best = max(best, sum(each.stars[stage.number] for stage in stages))
        done += all(each.stars.values())
    return {"best_chapter": best, "journeys": done}
