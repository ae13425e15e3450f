"""Streaks of wins and of dailies, worked out from when games were dealt, begun and won."""

import itertools
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter

from bot.service.days import day_after, day_of
from bot.service.player import Player
from bot.service.visibility import CONTESTS, VisibleGame, is_open
from data import attempts, dailies, games, last_played
from data.attempts import Outcome
from data.engines import Transaction
from data.errors import StoreError
from data.records import Kind, Save

# The kinds of game that count in stats and streaks.
COUNTED_KINDS = CONTESTS | {Kind.CASUAL}
# A missed daily can be made up on the next day, but only this often.
MAKE_UP_EVERY_DAYS = 7
# Enough to tell whether there is a streak, though not how long it is.
_LATEST_ATTEMPTS = 30
_NEVER = float("inf")


def counts(outcome: Outcome, now: float) -> bool:
    """A challenge's result is hidden until the other is in."""
    hidden = outcome.kind == Kind.CHALLENGE and is_open(outcome, now)
    return outcome.kind in COUNTED_KINDS and outcome.started_at is not None and not hidden


def wins_and_losses(outcomes: Sequence[Outcome], now: float) -> list[Outcome | None]:
    """For attempts under one set of rules, in order: each that was won, and None for each loss."""
    counted = [each for each in outcomes if counts(each, now)]
    events: list[tuple[float, bool, int, Outcome | None]] = [
        (each.made_at, True, each.id, each) for each in counted if each.made_at
    ]
    left = dict(_left_at(outcomes))
    for each in counted:
        closed = each.closes_at if each.closes_at and not is_open(each, now) else _NEVER
        # A contest that is won after it has closed is a win all the same.
        lost_at = min(
            left.get(each.id, _NEVER if each.made_at else closed), each.resigned_at or _NEVER
        )
        if lost_at < (each.made_at or _NEVER):
            events.append((lost_at, False, each.id, None))
    return [outcome for *_, outcome in sorted(events)]


def _left_at(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, float]]:
    """For each casual attempt that was started: when the player turned to another.

    That is final once they begin or win the other. A deal alone counts only if they have not
    played the first since, so going back to it takes that back.
    """
    casual = [each for each in outcomes if each.kind == Kind.CASUAL]
    starts = sorted(
        (each.started_at, each.id, each.played_at) for each in casual if each.started_at
    )
    deals = sorted(each.dealt_at for each in casual)
    wins = sorted(each.made_at for each in casual if each.made_at)
    next_starts = [*(started_at for started_at, _, _ in starts[1:]), _NEVER]
    for (started_at, attempt, played_at), begun in zip(starts, next_starts, strict=False):
        won, dealt = _first_after(wins, started_at), _first_after(deals, played_at or _NEVER)
        yield attempt, min(begun, won, dealt)


def _first_after(times: Sequence[float], moment: float) -> float:
    later = bisect_right(times, moment)
    return times[later] if later < len(times) else _NEVER


def _is_running(outcomes: Sequence[Outcome], now: float) -> bool:
    return any(wins_and_losses(outcomes, now)[-1:])


async def rests_on_this_contest(tx: Transaction, save: Save, now: float) -> bool:
    """Whether the player has a streak, which a move in this contest would put at stake."""
    if save.started or save.origin.kind not in CONTESTS or not is_open(save.origin, now):
        return False
    latest = await attempts.latest_outcomes(tx, save.owner, save.variant, _LATEST_ATTEMPTS)
    return _is_running(latest, now)


async def rests_on_other_game(player: Player) -> VisibleGame | None:
    """The game to go back to, if playing on in the current one would end a streak for good."""
    save = player.save()
    if save.origin.kind != Kind.CASUAL or save.result:
        return None
    with suppress(StoreError):
        async with player.database.read() as tx:
            latest = await attempts.latest_outcomes(tx, player.id, save.variant, _LATEST_ATTEMPTS)
            casual = [each for each in latest if each.kind == Kind.CASUAL]
            left = max(casual, key=attrgetter("started_at", "id"), default=None)
            if left is None or left.id == save.attempt or left.made_at:
                return None
            others = [each for each in latest if each is not left]
            wins = sorted(each.made_at for each in casual if each.made_at)
            if _first_after(wins, left.started_at or 0) < _NEVER:
                return None
            # As if it had been gone back to, but it still ends the streak of the game before it.
            if _is_running([*others, left._replace(played_at=None, resigned_at=None)], player.now):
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
