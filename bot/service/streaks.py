"""What ends a player's streak of wins, and how long a streak of dailies is."""

import itertools

from bot.service.days import day_after
from bot.service.visibility import CONTESTS, is_open
from data import attempts
from data.attempts import Outcome
from data.engines import Transaction
from data.records import Kind, Save
from data.slots import Summary

# The kinds of game that count in stats and streaks.
COUNTED_KINDS = CONTESTS | {Kind.CASUAL}


async def leave(tx: Transaction, game: Summary, now: float) -> None:
    """Resigning or replacing an attempt ends the streak, if it was started and never won."""
    if game.left_at is None and game.started_at is not None and game.won_at is None:
        await attempts.set_left(tx, game.attempt, now)


async def take_leaving_back(tx: Transaction, save: Save, game: Summary) -> None:
    """`resume` restores the streak, unless another game of the variant was started meanwhile."""
    if game.left_at is not None and not await attempts.any_started_after(
        tx, save.owner, save.variant, COUNTED_KINDS, game.left_at, game.attempt
    ):
        await attempts.set_left(tx, game.attempt, None)


def ended_at(outcome: Outcome, now: float) -> float | None:
    """When a started attempt was left, or its daily or race closed before it was won."""
    won_or_open = outcome.won_at or is_open(outcome, now)
    return outcome.left_at or (None if won_or_open else outcome.closes_at)


def days_in_a_row(won: set[str], last: str) -> int:
    return next(days for days in itertools.count() if day_after(last, -days) not in won)


def of_dailies(today: str, won: set[str]) -> int:
    """The days won in a row up to today, or up to yesterday while today is not won yet."""
    return days_in_a_row(won, today if today in won else day_after(today, -1))
