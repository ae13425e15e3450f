"""What ends a player's streak of wins, and how long a streak of dailies is."""

import itertools
from dataclasses import dataclass

from bot.service.days import day_after, day_of
from bot.service.visibility import CONTESTS, is_open
from data import attempts, dailies, slots
from data.attempts import Outcome
from data.engines import Transaction
from data.records import Kind, Save
from data.slots import Slots, Summary

# The kinds of game that count in stats and streaks.
COUNTED_KINDS = CONTESTS | {Kind.CASUAL}
# A missed daily can be made up on the next day, but only this often.
MAKE_UP_EVERY_DAYS = 7


async def leave(tx: Transaction, game: Summary, now: float) -> None:
    """Resigning or replacing an attempt ends the streak, if it was started and never won."""
    if game.left_at is None and game.started_at is not None and game.won_at is None:
        await attempts.set_left(tx, game.attempt, now)


async def note_replacement(tx: Transaction, before: Slots, save: Save, now: float) -> None:
    """A casual game replaces the one before it in its variant. An import or a contest does not."""
    if save.origin.kind is Kind.CASUAL:
        slot = f"counted {save.variant.key}"
        if (replaced := before.games.get(slot)) and replaced.attempt != save.attempt:
            await leave(tx, replaced, now)
        await slots.fill(tx, save.owner, slot, save.id)


async def take_leaving_back(tx: Transaction, save: Save) -> None:
    """Going back to a game restores the streak, unless another of its variant was started since."""
    left_at = await attempts.left_at(tx, save.attempt)
    if left_at is not None and not await attempts.any_started_after(
        tx, save.owner, save.variant, COUNTED_KINDS, left_at, save.attempt
    ):
        await attempts.set_left(tx, save.attempt, None)


def ended_at(outcome: Outcome, now: float) -> float | None:
    """When a started attempt was left, or its daily or race closed before it was won."""
    won_or_open = outcome.won_at or is_open(outcome, now)
    return outcome.left_at or (None if won_or_open else outcome.closes_at)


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
